//! Reads an `asm` statement, and tells PTX from other assembly.

use std::borrow::Cow;

use super::{Model, Space};
use crate::ptx::{self, Constraint, HOLE, Helpers, Obstacle, Translation};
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
    ".cc.",
    ".lo.",
    ".hi.",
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
    ".b8",
    ".s8",
    ".u8",
    ".s16",
    ".bf16",
];

pub fn has_sign(code: &str) -> bool {
    SIGNS.iter().any(|sign| code.contains(sign))
}

pub struct Asm<'a> {
    /// From the keyword to the closing bracket. None if it did not parse.
    pub node: Option<Node<'a>>,
    /// The PTX, with a hole for each piece that is not known.
    code: String,
    /// Each operand's expression.
    pub operands: Vec<Node<'a>>,
    /// None if one is unknown.
    constraints: Option<Vec<Constraint>>,
}

impl<'a> Model<'a> {
    /// The statement at an `asm` keyword, if it holds PTX.
    pub fn ptx(&self, keyword: Node<'a>) -> Option<Asm<'a>> {
        Asm::at(&self.file.syntax, keyword)
    }
}

impl<'a> Asm<'a> {
    /// Whether the operand of some number has the constraint `"n"`.
    pub fn is_immediate(&self, index: usize) -> bool {
        self.constraints
            .iter()
            .flatten()
            .nth(index)
            .is_some_and(|it| it.is_immediate())
    }

    /// Whether AMD's target has each operand's constraint too.
    pub fn suits_clang(&self) -> bool {
        let constraint = |operand: &Node<'a>| Some(operand.near_parent()?.field("constraint")?.text());
        let is_shared = |text: Cow<str>| text.chars().all(|it| "\"=+&rn".contains(it));
        self.node.is_some() && self.operands.iter().all(|it| constraint(it).is_some_and(is_shared))
    }

    pub(super) fn at(syntax: &'a Syntax, keyword: Node<'a>) -> Option<Self> {
        let statement = keyword.matches(QUERY.name).next().filter(|found| !found.at.has_error());
        let pieces = syntax.strings_of_assembly(keyword.first_token())?;
        let piece = |string: Option<String>| string.map_or(HOLE.to_string(), |string| string_contents(&string));
        let code: String = pieces.into_iter().map(piece).collect();

        let opcode = code.trim_start();
        let is_amd = ["v_", "s_", "ds_", "global_", "flat_", "buffer_"]
            .iter()
            .any(|prefix| opcode.starts_with(prefix));
        // PTX's video instructions name the types of several operands.
        let suffixes = opcode.split_whitespace().take(1).flat_map(|it| it.split('.'));
        let is_video = suffixes.filter(|it| matches!(*it, "u32" | "s32")).count() > 1;
        let is_arm = opcode.starts_with('v') && !opcode.starts_with("vote") && !is_video;
        let has_sign = !is_arm && has_sign(&code);
        let is_comment = opcode.starts_with("//") && !opcode.contains(';');
        if is_amd || is_comment || opcode.is_empty() || !(has_sign || Space::at(syntax, keyword) == Space::Device) {
            return None;
        }
        let node = statement.map(|found| found.at).filter(|whole| !whole.has_directive());
        let lists = ["output_operands", "input_operands"].map(|list| node?.field(list));
        let operands: Vec<_> = lists.into_iter().flatten().flat_map(Node::children).collect();
        let constraint = |operand: &Node| Constraint::parse(&string_contents(&operand.field("constraint")?.text()));
        Some(Self {
            node,
            code,
            constraints: node.and_then(|_| operands.iter().map(constraint).collect()),
            operands: operands.iter().filter_map(|operand| operand.field("value")).collect(),
        })
    }

    pub fn translate(&self, helpers: Helpers) -> Result<Translation, Obstacle> {
        ptx::translate(&self.code, self.constraints.as_deref(), helpers)
    }

    pub fn has_equivalent(&self) -> bool {
        self.translate(Helpers::Allowed).is_ok()
    }
}

fn string_contents(literal: &str) -> String {
    let (prefix, rest) = literal.split_once('"').unwrap_or_default();
    if prefix.ends_with('R') {
        let inside = rest.split_once('(').and_then(|(_, rest)| rest.rsplit_once(')'));
        return inside.unwrap_or_default().0.to_owned();
    }
    let escapes = [
        ("\\\r\n", ""),
        ("\\\n", ""),
        ("\\n", "\n"),
        ("\\r", "\n"),
        ("\\t", " "),
        ("\\\"", "\""),
    ];
    let inside = rest.strip_suffix('"').unwrap_or(rest).to_owned();
    escapes
        .iter()
        .fold(inside, |text, (escape, meant)| text.replace(escape, meant))
}
