//! Turns a statement's instructions into lines of C++, or finds what keeps it from that.

use std::collections::BTreeSet;

use super::constants::constant;
use super::instructions::{Form, forms, source_type, video_part};
use super::parser::{self, HOLE, Instruction, Operand, Statement};
use super::registers::{self, Constraint, Registers, identifier};
use crate::names::compat::{Part, Parts};

/// A longer statement is reported. Each register is looked up among all the others.
const MAX_STATEMENTS: usize = 2000;

/// Whether the compatibility header may be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Helpers {
    Allowed,
    Forbidden,
}

/// In its texts `%0`, `%1` and so on still stand for the operands.
pub struct Translation {
    /// One expression, if the PTX is one plain instruction that writes only to outputs.
    pub expression: Option<String>,
    /// The parameters of a function that takes the operands, and its statements.
    pub parameters: Vec<String>,
    pub body: Vec<String>,
    pub parts: Parts,
    /// The opcodes of its instructions.
    pub opcodes: Vec<String>,
}

/// Why there is no translation.
#[derive(Debug, PartialEq, Eq)]
pub struct Obstacle {
    /// The first one that has no replacement. None if the text shows none.
    pub instruction: Option<String>,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Instruction,
    /// It uses a special register, a variable or a label that the statement doesn't declare.
    Name(String),
    /// A macro or a directive supplies a piece of the statement.
    Macro,
    /// It opens or closes a block, or declares registers, for other statements.
    Fragment,
    Length,
    /// An operand has a string or a character, which no edit may copy.
    Quotes,
}

/// `constraints` is None if one of them is unknown.
pub fn translate(code: &str, constraints: Option<&[Constraint]>, helpers: Helpers) -> Result<Translation, Obstacle> {
    let text = parser::plain(code);
    let statements: Vec<_> = parser::statements(&text).take(MAX_STATEMENTS + 1).collect();
    let instructions = statements.iter().filter_map(|statement| match statement {
        Statement::Instruction(instruction) => Some(instruction),
        _ => None,
    });
    let at = |instruction: Option<&Instruction>, cause| {
        let known = instruction.and_then(|it| it.opcode.split(HOLE).next());
        let name = known.map(|it| it.trim_end_matches('.')).filter(|it| !it.is_empty());
        Obstacle {
            instruction: name.filter(|it| !it.starts_with('.')).map(str::to_owned),
            cause,
        }
    };
    let first = instructions.clone().next();
    if statements.len() > MAX_STATEMENTS {
        return Err(at(first, Cause::Length));
    }
    let Some(constraints) = constraints.filter(|_| !text.contains(HOLE)) else {
        let is_lacking = |it: &&Instruction| !it.opcode.contains(HOLE) && forms(it.opcode).next().is_none();
        let lacking = instructions.clone().find(|it| is_lacking(it) && it.opcode != "bra");
        let with_hole = instructions.clone().find(|it| it.opcode.contains(HOLE));
        return Err(lacking.map_or_else(
            || at(with_hole.or(first), Cause::Macro),
            |it| at(Some(it), Cause::Instruction),
        ));
    };
    let mut writer = Writer::new(&statements, constraints, helpers);
    let mut is_whole = first.is_some();
    for statement in &statements {
        match statement {
            Statement::Open => writer.registers.open(),
            Statement::Close => is_whole &= writer.registers.close(),
            Statement::Registers(kind, names) => names.iter().for_each(|name| writer.registers.declare(kind, name)),
            Statement::Label(name) => writer.lines.push(format!("{}_label:;", identifier(name))),
            Statement::Instruction(it) => writer.instruction(it).map_err(|cause| at(Some(it), cause))?,
        }
    }
    if !is_whole || !writer.registers.are_blocks_closed() {
        return Err(at(first, Cause::Fragment));
    }
    let opcodes = instructions.map(|it| it.opcode.to_owned()).collect();
    Ok(writer.finish(opcodes))
}

struct Writer<'a> {
    constraints: &'a [Constraint],
    helpers: Helpers,
    /// Empty if two would have one name in C++.
    labels: BTreeSet<&'a str>,
    registers: Registers<'a>,
    lines: Vec<String>,
    parts: Parts,
    /// Whether the lines need a function around them, however few they are.
    needs_function: bool,
}

impl<'a> Writer<'a> {
    fn new(statements: &[Statement<'a>], constraints: &'a [Constraint], helpers: Helpers) -> Self {
        let labels = statements.iter().filter_map(|statement| match statement {
            Statement::Label(name) => Some(*name),
            _ => None,
        });
        let are_distinct = BTreeSet::from_iter(labels.clone().map(identifier)).len() == labels.clone().count();
        Self {
            constraints,
            helpers,
            labels: labels.filter(|_| are_distinct).collect(),
            registers: Registers::default(),
            lines: Vec::new(),
            parts: Parts::new(),
            needs_function: false,
        }
    }

    fn finish(self, opcodes: Vec<String>) -> Translation {
        let parameter = |constraint: &Constraint| {
            let class = if constraint.is_output { "output" } else { "bits" };
            format!("hipify_{class}<{}>", constraint.cpp_type)
        };
        let body = [self.registers.declarations(), self.lines].concat();
        let only = body.first().filter(|_| body.len() == 1 && !self.needs_function);
        Translation {
            expression: only.map(|line| line.trim_end_matches(';').to_owned()),
            parameters: self.constraints.iter().map(parameter).collect(),
            body,
            parts: self.parts,
            opcodes,
        }
    }

    fn instruction(&mut self, instruction: &Instruction<'a>) -> Result<(), Cause> {
        let action = match (instruction.opcode, &instruction.operands[..]) {
            ("bra" | "bra.uni", [Operand::Scalar(label)]) => self.jump(label)?,
            (".pragma", _) => "(void)0".to_owned(),
            (
                "mov.u32" | "mov.s32" | "mov.b32" | "mov.u64" | "mov.b64",
                [Operand::Scalar(target), Operand::Scalar(origin)],
            ) if registers::special(origin).is_some() && self.is_integer_output(target) => {
                format!("{} = {}", self.target(target)?, self.source(origin, None)?)
            }
            _ => self.call(instruction)?,
        };
        let line = match instruction.predicate {
            Some(predicate) => format!("if ({}) {action};", self.source(predicate, None)?),
            None => format!("{action};"),
        };
        self.needs_function |= instruction.predicate.is_some();
        self.lines.push(line);
        Ok(())
    }

    fn jump(&mut self, label: &str) -> Result<String, Cause> {
        self.needs_function = true;
        if self.labels.contains(label) {
            Ok(format!("goto {}_label", identifier(label)))
        } else {
            Err(Cause::Name(label.to_owned()))
        }
    }

    /// Of several forms, the last that has a part is the best: the others convert by value.
    fn call(&mut self, instruction: &Instruction<'a>) -> Result<String, Cause> {
        let allowed = forms(instruction.opcode).filter(|form| self.helpers == Helpers::Allowed || form.part.is_none());
        let fitting = allowed.filter_map(|form| Some((self.letters(&form, &instruction.operands)?, form)));
        let (letters, form) = fitting
            .max_by_key(|(_, form)| form.part.is_some())
            .ok_or(Cause::Instruction)?;
        let (mut assignment, mut arguments) = (String::new(), Vec::new());
        for (index, (letter, operand)) in letters.into_iter().zip(&instruction.operands).enumerate() {
            match letter {
                'd' | 'e' | 'D' | '2' | '4' => assignment = self.targets(operand)? + " = ",
                'x' | 'y' => {}
                _ if let Some((register, function)) = video_part(instruction.opcode, index, operand) => {
                    arguments.push(format!("{function}({})", self.source(register, None)?));
                }
                _ => arguments.push(self.argument(operand, letter, source_type(instruction.opcode, index))?),
            }
        }
        self.parts.extend(form.part);
        Ok(format!("{assignment}{}({})", form.function, arguments.join(", ")))
    }

    /// The letters of the operands that are there, if each is of its letter's kind.
    fn letters(&self, form: &Form, operands: &[Operand]) -> Option<Vec<char>> {
        let is_short = form.operands.len() > operands.len();
        let letters = form.operands.chars().filter(|it| !is_short || !matches!(it, 'o' | 'y'));
        let letters: Vec<_> = letters.collect();
        let fits = |(letter, operand): (&char, &Operand)| match operand {
            _ if matches!(letter, 'x' | 'y') => true,
            Operand::Scalar(name) if *letter == 'p' => self.registers.is_predicate(name.trim_start_matches('!')),
            Operand::Scalar(_) => "deDaoA".contains(*letter),
            Operand::Pair(..) => *letter == 'e',
            Operand::Vector(all) => "DAV".contains(*letter) || letter.to_digit(10) == u32::try_from(all.len()).ok(),
            Operand::Address(_) => *letter == 'm',
        };
        (letters.len() == operands.len() && letters.iter().zip(operands).all(fits)).then_some(letters)
    }

    fn targets(&mut self, operand: &Operand<'a>) -> Result<String, Cause> {
        let names = match operand {
            Operand::Scalar(name) => return self.target(name),
            Operand::Pair(first, second) => &[*first, *second][..],
            Operand::Vector(names) | Operand::Address(names) => names,
        };
        let targets: Vec<_> = names.iter().map(|name| self.target(name)).collect::<Result<_, _>>()?;
        Ok(match &targets[..] {
            [only] => only.clone(),
            _ => format!("hipify_ptx_tie({})", targets.join(", ")),
        })
    }

    fn argument(&mut self, operand: &Operand<'a>, letter: char, kind: Option<&str>) -> Result<String, Cause> {
        match operand {
            Operand::Scalar(text) if letter == 'A' => Ok(format!("{{{}}}", self.source(text, kind)?)),
            Operand::Scalar(text) => self.source(text, kind),
            Operand::Vector(all) => {
                let sources: Vec<_> = all.iter().map(|it| self.source(it, kind)).collect::<Result<_, _>>()?;
                Ok(format!("{{{}}}", sources.join(", ")))
            }
            Operand::Address(terms) => {
                let terms: Vec<_> = terms.iter().map(|it| self.source(it, None)).collect::<Result<_, _>>()?;
                let at = |base, offset| format!("hipify_ptx_at({base}, {offset})");
                terms.into_iter().reduce(at).ok_or(Cause::Instruction)
            }
            Operand::Pair(..) => Err(Cause::Instruction),
        }
    }

    fn constraint(&self, name: &str) -> Option<Constraint> {
        let index = name.strip_prefix('%').filter(|it| !it.starts_with('+'))?;
        self.constraints.get(index.parse::<usize>().ok()?).copied()
    }

    fn is_integer_output(&self, name: &str) -> bool {
        self.constraint(name)
            .is_some_and(|it| it.is_output && it.cpp_type.starts_with("uint"))
    }

    /// PTX may use an input's register as its own.
    fn target(&mut self, name: &'a str) -> Result<String, Cause> {
        self.needs_function |= self.constraint(name).is_some_and(|it| !it.is_output);
        self.register(name).ok_or_else(|| Cause::Name(name.to_owned()))
    }

    fn register(&mut self, name: &'a str) -> Option<String> {
        let operand = self.constraint(name).map(|_| name.to_owned());
        operand.or_else(|| self.registers.variable(name))
    }

    fn source(&mut self, text: &'a str, kind: Option<&str>) -> Result<String, Cause> {
        if let Some((expression, part)) = registers::special(text) {
            self.parts.extend(part);
            return Ok(expression.to_owned());
        }
        let found = match text.strip_prefix('!') {
            Some(name) => self.register(name.trim_start()).map(|it| format!("!{it}")),
            None => self.register(text).or_else(|| constant(text, kind)),
        };
        found.ok_or_else(|| Cause::Name(text.to_owned()))
    }
}

impl Translation {
    pub fn uses_warps(&self) -> bool {
        self.parts.iter().any(|part| part.brings(Part::Warp))
    }
}
