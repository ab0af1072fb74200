//! Reads an `asm` statement, and finds the calls that do exactly what its PTX does.

use super::{Model, Space};
use crate::names::compat::{Instruction, Part, Parts};
use crate::syntax::{Node, Query, Syntax};

pub const QUERY: Query = Query {
    name: "assembly",
    text: include_str!("../../queries/assembly.scm"),
};

pub const WORDS: &[&str] = &["asm", "__asm__", "__asm"];

/// Marks of PTX that no CPU's assembly has.
const SIGNS: &[&str] = &[
    ".b16",
    ".b32",
    ".b64",
    ".u16",
    ".u32",
    ".u64",
    ".s32",
    ".s64",
    ".f16",
    ".f32",
    ".f64",
    ".pred",
    ".sync",
    ".global",
    ".shared",
    ".async",
    ".cluster",
    "membar.",
    "fence.",
    "pmevent",
    "griddepcontrol",
    "trap;",
    "exit;",
    "brkpt;",
];

pub struct Asm<'a> {
    /// From the keyword to the closing bracket. None if it did not parse.
    pub node: Option<Node<'a>>,
    /// The PTX, with `?` for each piece that a macro supplies.
    code: String,
    /// Each operand's expression.
    pub operands: Vec<Node<'a>>,
}

/// The C++ for some PTX, in which `%0`, `%1` and so on still stand for the operands.
pub struct Equivalent {
    pub expressions: Vec<String>,
    pub parts: Parts,
}

impl<'a> Model<'a> {
    /// The statement at an `asm` keyword, if it holds PTX.
    pub fn ptx(&self, keyword: Node<'a>) -> Option<Asm<'a>> {
        Asm::at(&self.file.syntax, keyword)
    }
}

impl<'a> Asm<'a> {
    pub(super) fn at(syntax: &'a Syntax, keyword: Node<'a>) -> Option<Self> {
        let statement = keyword.matches(QUERY.name).next().filter(|found| !found.at.has_error());
        let pieces = syntax.strings_of_assembly(keyword.tokens().first)?;
        let piece =
            |string: Option<_>| string.map_or("?".to_owned(), |string| string_contents(&syntax.stream.text(string)));
        let code: String = pieces.map(piece).collect();

        let opcode = code.trim_start();
        let is_amd = ["v_", "s_", "ds_", "global_", "flat_", "buffer_"]
            .iter()
            .any(|prefix| opcode.starts_with(prefix));
        let is_arm = opcode.starts_with('v') && !opcode.starts_with("vote");
        let has_sign = !is_arm && SIGNS.iter().any(|sign| code.contains(sign));
        let is_comment = opcode.starts_with("//") && !opcode.contains(';');
        if is_amd || is_comment || opcode.is_empty() || !(has_sign || Space::at(syntax, keyword) == Space::Device) {
            return None;
        }
        Some(
            match statement.map(|found| found.at).filter(|whole| !whole.has_directive()) {
                Some(whole) => {
                    let lists = ["output_operands", "input_operands"]
                        .into_iter()
                        .filter_map(|list| whole.field(list));
                    let operands = lists
                        .flat_map(Node::children)
                        .filter_map(|operand| operand.field("value"));
                    Self {
                        node: Some(whole),
                        code,
                        operands: operands.collect(),
                    }
                }
                None => Self {
                    node: None,
                    code: code + "?",
                    operands: Vec::new(),
                },
            },
        )
    }

    /// The first instruction that has no equivalent, for a message.
    pub fn obstacle(&self) -> &str {
        let stuck = self
            .instructions()
            .find(|instruction| translate(instruction, &mut Parts::new()).is_none());
        stuck
            .or(self.instructions().next())
            .and_then(|text| text.split_whitespace().next())
            .unwrap_or_default()
    }

    pub fn has_equivalent(&self) -> bool {
        self.equivalent().is_some()
    }

    pub fn equivalent(&self) -> Option<Equivalent> {
        let mut parts = Parts::new();
        let expressions: Vec<Vec<String>> = self
            .instructions()
            .map(|text| translate(text, &mut parts))
            .collect::<Option<_>>()?;
        (!expressions.is_empty()).then(|| Equivalent {
            expressions: expressions.concat(),
            parts,
        })
    }

    fn instructions(&self) -> impl Iterator<Item = &str> {
        let code = self.code.trim();
        let code = code
            .strip_prefix('{')
            .and_then(|code| code.strip_suffix('}'))
            .unwrap_or(code);
        code.split(';').map(str::trim).filter(|text| !text.is_empty())
    }
}

fn string_contents(literal: &str) -> String {
    let inside = literal
        .split_once('"')
        .map_or("", |(_, rest)| rest.strip_suffix('"').unwrap_or(rest));
    ["\\n", "\\t", "\\\r\n", "\\\n"]
        .iter()
        .fold(inside.to_owned(), |text, blank| text.replace(blank, " "))
}

fn translate(instruction: &str, parts: &mut Parts) -> Option<Vec<String>> {
    let (opcode, rest) = instruction.split_once(char::is_whitespace).unwrap_or((instruction, ""));
    let rest: String = rest.split_whitespace().collect();
    if opcode.starts_with("ld.") || opcode.starts_with("st.") {
        parts.insert(Part::Ptx);
        return access(opcode, &rest);
    }
    let mut operands: Vec<_> = rest.split(',').filter(|operand| !operand.is_empty()).collect();
    let key = if matches!(opcode, "mov.u32" | "mov.s32" | "mov.b32") {
        operands.pop()?.replace("%%", "%")
    } else {
        opcode.to_owned()
    };
    let found = Instruction::find(&key)?;
    let (outputs, inputs) = operands.split_at_checked(usize::from(found.has_output))?;
    if inputs.len() != found.inputs
        || !outputs.iter().all(|output| is_placeholder(output))
        || !inputs.iter().all(|input| is_value(input))
    {
        return None;
    }
    parts.extend(found.part);
    let assignment: String = outputs.iter().map(|output| format!("{output} = ")).collect();
    Some(vec![format!("{assignment}{}({})", found.function, inputs.join(", "))])
}

fn is_placeholder(operand: &str) -> bool {
    operand
        .strip_prefix('%')
        .is_some_and(|index| index.parse::<u8>().is_ok())
}

fn is_value(operand: &str) -> bool {
    let digits = operand.trim_start_matches('-').trim_end_matches('U');
    is_placeholder(operand)
        || digits.parse::<u64>().is_ok()
        || digits
            .strip_prefix("0x")
            .is_some_and(|hex| u64::from_str_radix(hex, 16).is_ok())
}

/// A load or store in global memory. Shared memory's addresses and ordered accesses have no exact form.
fn access(opcode: &str, operands: &str) -> Option<Vec<String>> {
    let mut words: Vec<_> = opcode.split('.').collect();
    let (stored, bytes) = match words.pop()? {
        "b8" | "u8" => ("unsigned char", 1),
        "s8" => ("signed char", 1),
        "b16" | "u16" => ("unsigned short", 2),
        "s16" => ("short", 2),
        "b32" | "u32" => ("unsigned", 4),
        "s32" => ("int", 4),
        "f32" => ("float", 4),
        "b64" | "u64" | "s64" => ("unsigned long long", 8),
        "f64" => ("double", 8),
        _ => return None,
    };
    let mut kind = "";
    for &word in &words[1..] {
        match word {
            "volatile" | "cg" | "cv" | "wt" => kind = "_volatile",
            "global" | "weak" | "nc" | "ca" | "cs" | "lu" | "wb" | "v2" | "v4" => {}
            _ if word.starts_with("L1::") || word.starts_with("L2::") && word != "L2::cache_hint" => {}
            _ => return None,
        }
    }
    let (verb, (registers, address)) = match words[0] {
        "ld" => ("load", operands.strip_suffix(']')?.split_once(",[")?),
        _ => (
            "store",
            operands
                .strip_prefix('[')?
                .split_once("],")
                .map(|(address, registers)| (registers, address))?,
        ),
    };
    let (base, offset) = address.split_once('+').map_or(Some((address, 0)), |(base, offset)| {
        Some((base, offset.parse::<i32>().ok()?))
    })?;
    let registers: Vec<_> = registers.trim_matches(['{', '}']).split(',').collect();
    let call = |(index, register): (usize, &&str)| {
        let offset = i64::from(offset) + bytes * index as i64;
        (is_placeholder(register) && is_placeholder(base))
            .then(|| format!("hipify_ptx_{verb}{kind}<{stored}>({register}, {base}, {offset})"))
    };
    registers.iter().enumerate().map(call).collect()
}
