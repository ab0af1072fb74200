//! Finds the function for an opcode, in `data/ptx.tsv`.

use std::sync::LazyLock;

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
