//! How a file's tokens nest: brackets, directives, and which `#endif` closes which `#if`.

use anyhow::{Result, bail};

use super::lexer::Lexed;
use super::token::{Kind, NO_TOKEN, Place, Token, TokenId, Tokens};

/// The deepest nesting of brackets, and of conditionals. clang stops at 256 brackets.
pub const MAX_DEPTH: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectiveKind {
    /// `#if`, `#ifdef` or `#ifndef`.
    If,
    /// `#elif`, `#elifdef` or `#elifndef`.
    Elif,
    Else,
    Endif,
    Include,
    Define,
    Undef,
    Pragma,
    Error,
    Other,
}

pub type BranchId = usize;

#[derive(Debug)]
pub struct Directive {
    pub kind: DirectiveKind,
    pub tokens: Tokens,
    /// The condition, or the macro's body.
    pub body: Option<Tokens>,
    /// The branch that holds what follows it.
    pub branch: Option<BranchId>,
    /// The conditional that it opens, continues or closes.
    pub conditional: Option<usize>,
}

#[derive(Debug)]
pub struct Branch {
    pub conditional: usize,
    /// The index of the directive that opens it.
    pub directive: usize,
    /// The first token after it: the `#` of the next branch or of the `#endif`.
    pub end: TokenId,
}

#[derive(Debug)]
pub struct Conditional {
    pub parent: Option<BranchId>,
    pub branches: Vec<BranchId>,
    /// From the `#` of `#if` to the end of `#endif`.
    pub tokens: Tokens,
}

#[derive(Debug, Default)]
pub struct Outline {
    pub directives: Vec<Directive>,
    pub branches: Vec<Branch>,
    pub conditionals: Vec<Conditional>,
}

/// The innermost open bracket. The ones around it are its parents.
#[derive(Clone, Copy)]
struct Nesting {
    open: u32,
    depth: usize,
}

impl Nesting {
    const NONE: Self = Self { open: NO_TOKEN, depth: 0 };

    fn pair(&mut self, tokens: &mut [Token], range: std::ops::Range<TokenId>) -> Result<()> {
        for id in range {
            tokens[id].parent = self.open;
            match tokens[id].first_byte {
                b'(' | b'[' | b'{' => *self = Self { open: id as u32, depth: self.depth + 1 },
                b')' => self.close(tokens, id, b'('),
                b']' => self.close(tokens, id, b'['),
                b'}' => {
                    while tokens.get(self.open as usize).is_some_and(|open| open.first_byte != b'{') {
                        self.leave(tokens);
                    }
                    self.close(tokens, id, b'{');
                }
                _ => {}
            }
            if self.depth > MAX_DEPTH {
                bail!("its brackets nest deeper than the limit of {MAX_DEPTH}");
            }
        }
        Ok(())
    }

    fn close(&mut self, tokens: &mut [Token], id: TokenId, opener: u8) {
        if let Some(open) = tokens.get_mut(self.open as usize).filter(|open| open.first_byte == opener) {
            open.partner = id as u32;
            tokens[id].partner = self.open;
            self.leave(tokens);
            tokens[id].parent = self.open;
        }
    }

    fn leave(&mut self, tokens: &[Token]) {
        *self = Self { open: tokens[self.open as usize].parent, depth: self.depth - 1 };
    }
}

struct OpenConditional {
    id: usize,
    /// Each branch starts from here, since branches often open the same bracket in different ways.
    nesting: Nesting,
    /// `#if 0` often holds prose, whose brackets must not count.
    is_prose: bool,
}

impl Outline {
    /// Also fills in each token's place, parent and partner.
    pub fn new(lexed: &mut Lexed, text: &[u8]) -> Result<Self> {
        let tokens = &mut lexed.tokens[..];
        let mut outline = Self::default();
        let mut open = Vec::new();
        let mut nesting = Nesting::NONE;
        let mut done = 0;
        for &range in &lexed.directives {
            nesting.pair(tokens, done..range.first)?;
            done = range.last + 1;
            let (kind, body) = split_directive(tokens, range, text);
            if let Some(body) = body {
                tokens[body.iter()].iter_mut().for_each(|token| token.place = Place::Body);
                { Nesting::NONE }.pair(tokens, body.first..done)?;
            }
            tokens[range.first].parent = nesting.open;
            let is_prose = body.and_then(Tokens::single).is_some_and(|only| &text[tokens[only].span.range()] == b"0");
            let mut directive = Directive { kind, tokens: range, body, branch: None, conditional: None };
            outline.nest(&mut directive, &mut open, &mut nesting, is_prose, tokens.len());
            outline.directives.push(directive);
            if open.len() > MAX_DEPTH {
                bail!("its conditionals nest deeper than the limit of {MAX_DEPTH}");
            }
        }
        nesting.pair(tokens, done..tokens.len())?;
        Ok(outline)
    }

    fn nest(
        &mut self,
        directive: &mut Directive,
        open: &mut Vec<OpenConditional>,
        nesting: &mut Nesting,
        is_prose: bool,
        token_count: usize,
    ) {
        use DirectiveKind::{Elif, Else, Endif, If, Other};
        directive.branch = self.directives.last().and_then(|last| last.branch);
        if directive.kind == If {
            open.push(OpenConditional { id: self.conditionals.len(), nesting: *nesting, is_prose });
            let tokens = Tokens::new(directive.tokens.first, token_count - 1);
            self.conditionals.push(Conditional { parent: directive.branch, branches: Vec::new(), tokens });
        } else if !matches!(directive.kind, Elif | Else | Endif) {
            return;
        }
        let Some(current) = open.last() else {
            directive.kind = Other;
            return;
        };
        let conditional = &mut self.conditionals[current.id];
        directive.conditional = Some(current.id);
        if let Some(&last) = conditional.branches.last() {
            self.branches[last].end = directive.tokens.first;
        }
        if directive.kind != Endif || current.is_prose && conditional.branches.len() == 1 {
            *nesting = current.nesting;
        }
        if directive.kind == Endif {
            conditional.tokens.last = directive.tokens.last;
            directive.branch = conditional.parent;
            open.pop();
        } else {
            directive.branch = Some(self.branches.len());
            conditional.branches.push(self.branches.len());
            self.branches.push(Branch { conditional: current.id, directive: self.directives.len(), end: token_count });
        }
    }
}

fn split_directive(tokens: &[Token], range: Tokens, text: &[u8]) -> (DirectiveKind, Option<Tokens>) {
    let word = |offset: usize| tokens[range.iter()].get(offset).map_or(&[][..], |token| &text[token.span.range()]);
    let (kind, body) = match word(1) {
        b"if" | b"ifdef" | b"ifndef" => (DirectiveKind::If, Some(2)),
        b"elif" | b"elifdef" | b"elifndef" => (DirectiveKind::Elif, Some(2)),
        b"else" => (DirectiveKind::Else, None),
        b"endif" => (DirectiveKind::Endif, None),
        b"include" | b"include_next" | b"import" => (DirectiveKind::Include, None),
        b"define" if !word(2).is_empty() => (DirectiveKind::Define, Some(macro_head_length(&tokens[range.iter()]))),
        b"undef" => (DirectiveKind::Undef, Some(2)),
        b"pragma" => (DirectiveKind::Pragma, (word(2) == b"unroll").then_some(3)),
        b"error" => (DirectiveKind::Error, None),
        _ => (DirectiveKind::Other, None),
    };
    let first = body.map(|offset| range.first + offset).filter(|&first| first <= range.last);
    (kind, first.map(|first| Tokens::new(first, range.last)))
}

/// A macro has parameters only where the bracket touches its name.
fn macro_head_length(directive: &[Token]) -> usize {
    match directive {
        [_, _, name, open, ..] if open.first_byte == b'(' && open.span.start() == name.span.end() => {
            let close = directive.iter().position(|token| token.kind == Kind::Punctuation && token.first_byte == b')');
            close.map_or(directive.len(), |close| close + 1)
        }
        _ => 3,
    }
}
