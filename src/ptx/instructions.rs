//! Finds the function for an opcode, in `data/ptx.tsv`.

use std::sync::LazyLock;

use super::parser::Operand;
use crate::names::compat::Part;
use crate::names::rows;

static TABLE: LazyLock<Vec<[&str; 7]>> = LazyLock::new(|| rows(include_str!("../../data/ptx.tsv")).collect());

/// One row's way to do what an opcode does.
pub struct Form {
    /// With its template arguments.
    pub function: String,
    /// A letter for each operand, as the table explains them.
    pub operands: String,
    pub part: Option<Part>,
}

/// What is known of the instructions that start as an opcode does.
pub struct Family {
    /// Each form with its types, and its function.
    pub ported: Vec<(String, &'static str)>,
    /// For the forms that have no function.
    pub advice: Option<&'static str>,
}

impl Family {
    /// None if PTX has no such instruction.
    pub fn of(opcode: &str) -> Option<Self> {
        let is_stem = |row: &str| opcode.split('.').next() == row.split('.').next();
        let agrees = |row: &str| row.split('.').zip(opcode.split('.')).all(|(a, b)| a == b);

        let kin: Vec<_> = TABLE
            .iter()
            .filter(|row| is_stem(row[0]) && !row[0].starts_with('$'))
            .collect();
        let is_near = |name: &str| name.split('.').all(|word| opcode.split('.').any(|it| it == word)) || agrees(name);
        let has_near = kin.iter().any(|row| is_near(row[0]));
        let form = |row: &&[&'static str; 7]| {
            let types = row[1]
                .split(' ')
                .filter(|slot| *slot != "-")
                .map(|slot| choice(&spelled_out(slot)));
            let modes = row[2..4]
                .iter()
                .filter(|list| **list != "-")
                .map(|list| spelled_out(list));
            let modes = Vec::from_iter(modes).join(",").replace(',', " .");
            let modes = if modes.is_empty() {
                modes
            } else {
                format!(", also with .{modes},")
            };
            (format!("{}{}{modes}", row[0], String::from_iter(types)), row[5])
        };
        let mut ported: Vec<_> = kin
            .iter()
            .filter(|row| !has_near || is_near(row[0]))
            .map(form)
            .collect();
        ported.dedup();
        // Branches are no row's work.
        ported.extend(is_stem("bra").then(|| ("bra to a label in its own statement".to_owned(), "goto")));
        // `cp.async` is ported, so the advice for `cp.async.bulk` is not for it.
        let is_meant = |name: &str| agrees(name) && (name.len() <= opcode.len() || !has_near);
        let advice = rows(include_str!("../../data/ptx_advice.tsv")).filter(|[name, _]| is_meant(name));
        let advice = advice.max_by_key(|[name, _]| name.len()).map(|[_, text]| text);
        (advice.is_some() || !ported.is_empty()).then_some(Self { ported, advice })
    }
}

/// `.b32`, or `.{f32,f64}`.
fn choice(list: &str) -> String {
    match list.contains(',') {
        true => format!(".{{{list}}}"),
        false => format!(".{list}"),
    }
}

/// A list of words, with the named lists in it written out.
fn spelled_out(list: &str) -> String {
    let item = |item: &str| match TABLE.iter().find(|row| item.starts_with('$') && row[0] == item) {
        Some(row) => spelled_out(row[1]),
        None => item.to_owned(),
    };
    Vec::from_iter(list.split('|').map(item)).join(",")
}

pub fn cpp_type(ptx: &str) -> Option<&'static str> {
    Some(match ptx {
        "pred" => "bool",
        "b8" | "u8" => "uint8_t",
        "b16" | "u16" => "uint16_t",
        "b32" | "u32" => "uint32_t",
        "b64" | "u64" => "uint64_t",
        "s8" => "int8_t",
        "s16" => "int16_t",
        "s32" => "int32_t",
        "s64" => "int64_t",
        "f32" => "float",
        "f64" => "double",
        "f16" => "hipify_f16",
        "f16x2" => "hipify_f16x2",
        "bf16" => "hipify_bf16",
        "bf16x2" => "hipify_bf16x2",
        "tf32" => "hipify_tf32",
        _ => return None,
    })
}

/// The type of an operand that is read: the opcode's last, but its first for the values that `slct` chooses from.
pub fn source_type(opcode: &str, operand: usize) -> Option<&str> {
    let mut types = opcode.split('.').filter(|word| cpp_type(word).is_some());
    if opcode.starts_with("slct.") && operand < 3 {
        types.next()
    } else {
        types.next_back()
    }
}

/// For `a.h1` as a source of a video instruction on whole words, the register, and the function that takes that part of it.
pub fn video_part<'a>(opcode: &str, index: usize, operand: &Operand<'a>) -> Option<(&'a str, String)> {
    let Operand::Scalar(text) = operand else { return None };
    let (register, part) = text.rsplit_once('.')?;
    let mut words = opcode.split('.');
    words
        .next()
        .filter(|stem| stem.starts_with('v') && !stem.ends_with(['2', '4']) && matches!(index, 1 | 2))?;
    let (width, place) = match part.as_bytes() {
        [b'b', place @ b'0'..=b'3'] => (8, place - b'0'),
        [b'h', place @ b'0'..=b'1'] => (16, place - b'0'),
        _ => return None,
    };
    let kind = words.filter_map(cpp_type).nth(index)?;
    Some((register, format!("hipify_ptx_part<{kind}, {width}, {place}>")))
}

/// The forms that an opcode has with some operands or other.
pub fn forms(opcode: &str) -> impl Iterator<Item = Form> {
    let is_hint = |word: &&str| word.starts_with("L1::") || word.starts_with("L2::");
    let words = opcode.split('.').filter(|word| !is_hint(word));
    let words: Vec<_> = words.map(|word| word.strip_suffix("::cta").unwrap_or(word)).collect();
    // The hint's policy is a last operand.
    let policy = if opcode.contains(".L2::cache_hint") { "x" } else { "" };
    TABLE.iter().filter_map(move |row| {
        let form = form(row, &words)?;
        Some(Form {
            operands: form.operands + policy,
            ..form
        })
    })
}

fn form(&[name, types, passed, ignored, operands, function, part]: &[&str; 7], words: &[&str]) -> Option<Form> {
    let mut required = name.split('.');
    let (_, rest) = words
        .split_first()
        .filter(|(first, _)| required.next() == Some(first))?;
    let mut rest = rest.to_vec();
    for word in required {
        rest.remove(rest.iter().position(|it| *it == word)?);
    }
    let (given, others): (Vec<_>, Vec<_>) = rest.into_iter().partition(|word| cpp_type(word).is_some());
    let slots: Vec<_> = types.split(' ').filter(|slot| *slot != "-").collect();
    let has_types = given.len() == slots.len() && given.iter().zip(slots).all(|(word, slot)| is_in(slot, word));
    let others = others.into_iter().filter(|word| !is_in(ignored, word));
    let others = others.map(|word| is_in(passed, word).then(|| format!("hipify_{word}")));
    let types = given.iter().map(|word| cpp_type(word).map(str::to_owned));
    let arguments: Vec<_> = types.chain(others).collect::<Option<_>>().filter(|_| has_types)?;
    Some(Form {
        function: match &arguments[..] {
            [] => function.to_owned(),
            _ => format!("{function}<{}>", arguments.join(", ")),
        },
        operands: operands.replace('-', ""),
        part: Part::from_name(part),
    })
}

fn is_in(list: &str, word: &str) -> bool {
    let is_in_named = |name| TABLE.iter().any(|row| row[0] == name && is_in(row[1], word));
    list.split('|')
        .any(|item| item == word || item.starts_with('$') && is_in_named(item))
}
