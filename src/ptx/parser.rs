//! Splits PTX into statements, and an instruction into its predicate, opcode and operands.

/// Stands in the text for a piece that a macro supplies.
pub const HOLE: char = '\u{fffd}';

#[derive(Debug, PartialEq, Eq)]
pub enum Statement<'a> {
    Open,
    Close,
    Label(&'a str),
    /// `.reg .u32 a, b<4>;` with its type and its names as written.
    Registers(&'a str, Vec<&'a str>),
    Instruction(Instruction<'a>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Instruction<'a> {
    /// `p` or `!p`.
    pub predicate: Option<&'a str>,
    pub opcode: &'a str,
    pub operands: Vec<Operand<'a>>,
}

/// Each string is one register, perhaps negated, or a constant.
#[derive(Debug, PartialEq, Eq)]
pub enum Operand<'a> {
    Scalar(&'a str),
    /// `d|p`
    Pair(&'a str, &'a str),
    /// `{a, b}`
    Vector(Vec<&'a str>),
    /// `[a + 4]`, by the terms of its sum.
    Address(Vec<&'a str>),
}

/// The text with a blank for each comment, and without the escapes of `asm`'s own.
pub fn plain(code: &str) -> String {
    let (mut text, mut rest) = (String::new(), code);
    while let Some((before, after)) = rest.split_once('/') {
        text += before;
        let end = match after.chars().next() {
            Some('/') => "\n",
            Some('*') => "*/",
            _ => {
                text.push('/');
                rest = after;
                continue;
            }
        };
        text.push(' ');
        rest = after[1..].split_once(end).map_or("", |(_, rest)| rest);
    }
    (text + rest).replace("%%", "%").replace("%=", "")
}

pub fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ';');
        let (name, after_name) = split_while(rest, is_in_name);
        let label = after_name.trim_start().strip_prefix(':');
        let (statement, after) = match rest.chars().next()? {
            '{' => (Statement::Open, &rest[1..]),
            '}' => (Statement::Close, &rest[1..]),
            _ if label.is_some() && !name.is_empty() => (Statement::Label(name), label?),
            _ => {
                let (own, after) = rest.split_at(outside_brackets(rest, ';').next().unwrap_or(rest.len()));
                (declaration(own).unwrap_or_else(|| instruction(own)), after)
            }
        };
        rest = after;
        Some(statement)
    })
}

pub fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '%')
}

fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}

/// The offsets of a separator outside all brackets, and of each bracket that closes more than the text opened.
fn outside_brackets(text: &str, separator: char) -> impl Iterator<Item = usize> {
    let mut depth = 0usize;
    text.char_indices().filter_map(move |(at, c)| {
        let is_wanted = depth == 0 && (c == separator || c == '}');
        match c {
            '{' | '[' | '(' => depth += 1,
            '}' | ']' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_wanted.then_some(at)
    })
}

fn split(text: &str, separator: char) -> Vec<&str> {
    let mut start = 0;
    let ends = outside_brackets(text, separator).chain([text.len()]);
    ends.map(|end| text[std::mem::replace(&mut start, end + 1)..end].trim())
        .collect()
}

fn declaration(text: &str) -> Option<Statement<'_>> {
    let typed = text.strip_prefix(".reg")?.trim_start().strip_prefix('.')?;
    let (kind, names) = split_while(typed, |c| c.is_ascii_alphanumeric() || c == HOLE);
    Some(Statement::Registers(kind, split(names, ',')))
}

fn instruction(text: &str) -> Statement<'_> {
    let guarded = text.strip_prefix('@');
    let guarded = guarded.map(|rest| split_while(rest.trim_start(), |c| is_in_name(c) || c == '!'));
    let text = guarded.map_or(text, |(_, rest)| rest.trim_start());
    let (opcode, rest) = split_while(text, |c| {
        c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | ':' | HOLE)
    });
    let operands = (!rest.trim().is_empty()).then(|| split(rest, ','));
    Statement::Instruction(Instruction {
        predicate: guarded.map(|(predicate, _)| predicate),
        opcode,
        operands: operands.into_iter().flatten().map(operand).collect(),
    })
}

fn operand(text: &str) -> Operand<'_> {
    let within = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    if let Some(list) = within('{', '}') {
        return Operand::Vector(split(list, ','));
    }
    if let Some(sum) = within('[', ']') {
        return Operand::Address(split(sum, '+'));
    }
    match split(text, '|')[..] {
        [first, second] if !second.starts_with(|c: char| c.is_ascii_digit() || c == '(') => {
            Operand::Pair(first, second)
        }
        _ => Operand::Scalar(text),
    }
}

#[test]
fn blocks_labels_and_every_kind_of_operand_are_read() {
    let text = plain("{.reg.pred p,q<2>; // a; b\n L%=: @!p ld.v2.u32 {%0,_}, [%1+4] /* } */; shfl.up r|p, (1|2)}");
    let instruction = |predicate, opcode, operands| {
        Statement::Instruction(Instruction {
            predicate,
            opcode,
            operands,
        })
    };
    let load = vec![Operand::Vector(vec!["%0", "_"]), Operand::Address(vec!["%1", "4"])];
    let expected = [
        Statement::Open,
        Statement::Registers("pred", vec!["p", "q<2>"]),
        Statement::Label("L"),
        instruction(Some("!p"), "ld.v2.u32", load),
        instruction(None, "shfl.up", vec![Operand::Pair("r", "p"), Operand::Scalar("(1|2)")]),
        Statement::Close,
    ];
    assert_eq!(statements(&text).collect::<Vec<_>>(), expected);
}
