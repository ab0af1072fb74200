//! What the names and constants in a statement's operands stand for in C++.

use super::instructions::cpp_type;
use super::parser::is_in_name;
use crate::names::compat::Part;
use crate::names::rows;

/// What `"=r"` or the like says about an operand of the `asm` statement.
#[derive(Clone, Copy)]
pub struct Constraint {
    pub(super) cpp_type: &'static str,
    pub(super) is_output: bool,
}

impl Constraint {
    pub fn parse(text: &str) -> Option<Self> {
        let cpp_type = match text.trim_start_matches(['=', '+', '&']) {
            "h" => "uint16_t",
            "r" => "uint32_t",
            "l" => "uint64_t",
            "f" => "float",
            "d" => "double",
            "n" | "i" => "int64_t",
            _ => return None,
        };
        let is_output = text.starts_with(['=', '+']);
        Some(Self { cpp_type, is_output })
    }

    /// Whether the operand is a constant, and no register.
    pub fn is_immediate(self) -> bool {
        self.cpp_type == "int64_t"
    }
}

struct Declared<'a> {
    /// For `r<4>`, which declares `r0` to `r3`, the part before the count.
    name: &'a str,
    count: Option<usize>,
    cpp_type: &'static str,
    block: usize,
}

/// The registers of `.reg`, by the blocks in which they are seen.
#[derive(Default)]
pub struct Registers<'a> {
    declared: Vec<Declared<'a>>,
    open_blocks: Vec<usize>,
    blocks: usize,
    /// Each one in use, by its block and its own name, with its type.
    used: Vec<(usize, &'a str, &'static str)>,
}

impl<'a> Registers<'a> {
    pub fn open(&mut self) {
        self.blocks += 1;
        self.open_blocks.push(self.blocks);
    }

    /// Whether there was a block to close.
    pub fn close(&mut self) -> bool {
        let closed = self.open_blocks.pop();
        self.declared.retain(|it| Some(it.block) != closed);
        closed.is_some()
    }

    pub fn are_blocks_closed(&self) -> bool {
        self.open_blocks.is_empty()
    }

    /// One that can't be declared is reported at its first use.
    pub fn declare(&mut self, kind: &str, written: &'a str) {
        let counted = written.strip_suffix('>').and_then(|rest| rest.split_once('<'));
        let counted = counted.and_then(|(name, count)| Some((name.trim(), count.trim().parse().ok()?)));
        self.declared.extend(cpp_type(kind).map(|cpp_type| Declared {
            name: counted.map_or(written, |(name, _)| name),
            count: counted.map(|(_, count)| count),
            cpp_type,
            block: self.open_blocks.last().copied().unwrap_or_default(),
        }));
    }

    fn find(&self, name: &str) -> Option<&Declared<'a>> {
        self.declared.iter().rfind(|it| match it.count {
            Some(count) => (name.strip_prefix(it.name).and_then(|index| index.parse().ok()))
                .is_some_and(|index: usize| index < count),
            None => it.name == name,
        })
    }

    pub fn is_predicate(&self, name: &str) -> bool {
        self.find(name).is_some_and(|it| it.cpp_type == "bool")
    }

    /// The variable for a register, or for `_`, which takes what is not wanted.
    pub fn variable(&mut self, name: &'a str) -> Option<String> {
        let own = match self.find(name).filter(|_| name.chars().all(is_in_name)) {
            Some(found) => (found.block, name, found.cpp_type),
            None => (name == "_").then_some((0, "unused", "uint64_t"))?,
        };
        let index = self.used.iter().position(|it| *it == own).unwrap_or_else(|| {
            self.used.push(own);
            self.used.len() - 1
        });
        Some(self.name_of(index))
    }

    /// Two blocks may each have a register of one name, and `%t` is not `t`.
    fn name_of(&self, index: usize) -> String {
        let name = identifier(self.used[index].1);
        let is_taken = self.used[..index].iter().any(|it| identifier(it.1) == name);
        if is_taken { format!("{name}_{index}_") } else { name }
    }

    /// They all come first, so that no jump passes one.
    pub fn declarations(&self) -> Vec<String> {
        let mut types: Vec<_> = self.used.iter().map(|it| it.2).collect();
        types.sort_unstable();
        types.dedup();
        let declaration = |cpp_type| {
            let own = (0..self.used.len()).filter(|&index| self.used[index].2 == cpp_type);
            let names: Vec<_> = own.map(|index| self.name_of(index)).collect();
            format!("hipify_bits<{cpp_type}> {};", names.join(", "))
        };
        types.into_iter().map(declaration).collect()
    }
}

/// The prefix keeps a register's or a label's name from C++'s keywords and the project's macros.
pub fn identifier(name: &str) -> String {
    format!("ptx_{}", name.replace('%', "").replace('$', "S"))
}

/// The expression for `%laneid` or the like, with the part that it needs.
pub fn special(name: &str) -> Option<(&'static str, Option<Part>)> {
    let [_, expression, part] = rows(include_str!("../../data/ptx_registers.tsv")).find(|row| row[0] == name)?;
    Some((expression, Part::from_name(part)))
}
