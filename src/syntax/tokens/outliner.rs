//! Pairs brackets and conditionals while the lexer runs.

use anyhow::{Result, bail};

use super::outline::{Branch, Conditional, Directive, DirectiveKind, Outline};
use super::token::{Kind, NO_TOKEN, Place, Token, TokenId, Tokens};

/// The deepest nesting of brackets, and of conditionals. clang stops at 256 brackets.
const MAX_DEPTH: usize = 1024;

/// The innermost open bracket. The ones around it are its parents.
#[derive(Clone, Copy)]
pub struct Nesting {
    pub open: u32,
    depth: usize,
}

impl Nesting {
    const NONE: Self = Self {
        open: NO_TOKEN,
        depth: 0,
    };

    /// Pairs a bracket, whose parent is already set.
    #[inline(always)]
    pub fn pair(&mut self, tokens: &mut [Token], id: TokenId, text: &[u8]) {
        let bracket = |token: &Token| text[token.start()];
        let opener = match bracket(&tokens[id]) {
            b')' => b'(',
            b']' => b'[',
            b'}' => b'{',
            _ => {
                return *self = Self {
                    open: id as u32,
                    depth: self.depth + 1,
                };
            }
        };
        while opener == b'{' && tokens.get(self.open as usize).is_some_and(|open| bracket(open) != b'{') {
            self.leave(tokens);
        }
        if let Some(open) = tokens
            .get_mut(self.open as usize)
            .filter(|open| bracket(open) == opener)
        {
            open.set_partner(id as u32);
            tokens[id].set_partner(self.open);
            self.leave(tokens);
            tokens[id].set_context(tokens[id].place(), self.open);
        }
    }

    fn leave(&mut self, tokens: &[Token]) {
        *self = Self {
            open: tokens[self.open as usize].parent(),
            depth: self.depth - 1,
        };
    }

    pub fn is_too_deep(self) -> bool {
        self.depth > MAX_DEPTH
    }
}

struct OpenConditional {
    id: usize,
    /// Each branch starts from here, since branches often open the same bracket in different ways.
    nesting: Nesting,
    /// `#if 0` often holds prose, whose brackets must not count.
    is_prose: bool,
}

/// Builds an outline while the lexer runs, so that the tokens are not walked again.
pub struct Outliner {
    outline: Outline,
    open: Vec<OpenConditional>,
    /// Of the code outside directives.
    pub nesting: Nesting,
    /// What nested too deeply, if anything did.
    pub too_deep: Option<&'static str>,
}

impl Outliner {
    pub fn new() -> Self {
        Self {
            outline: Outline::default(),
            open: Vec::new(),
            nesting: Nesting::NONE,
            too_deep: None,
        }
    }

    /// Adds the directive that the last tokens make, and fills in their places and brackets.
    pub fn add_directive(&mut self, tokens: &mut [Token], range: Tokens, text: &[u8]) -> &Directive {
        let (kind, body) = split_directive(tokens, range, text);
        let mut nesting = Nesting::NONE;
        for id in body.into_iter().flat_map(Tokens::iter) {
            tokens[id].set_context(Place::Body, nesting.open);
            if matches!(tokens[id].kind(), Kind::Open | Kind::Close) {
                nesting.pair(tokens, id, text);
                self.too_deep = self.too_deep.or(nesting.is_too_deep().then_some("brackets"));
            }
        }
        let is_prose = body
            .and_then(Tokens::single)
            .is_some_and(|only| &text[tokens[only].range()] == b"0");
        let branch = self.outline.directives.last().and_then(|last| last.branch);
        let mut directive = Directive {
            kind,
            tokens: range,
            body,
            branch,
            conditional: None,
        };
        self.nest(&mut directive, is_prose);
        self.too_deep = self
            .too_deep
            .or((self.open.len() > MAX_DEPTH).then_some("conditionals"));
        self.outline.directives.push(directive);
        &self.outline.directives[self.outline.directives.len() - 1]
    }

    fn nest(&mut self, directive: &mut Directive, is_prose: bool) {
        use DirectiveKind::{Elif, Else, Endif, If, Other};
        let Outline {
            directives,
            branches,
            conditionals,
        } = &mut self.outline;
        if directive.kind == If {
            self.open.push(OpenConditional {
                id: conditionals.len(),
                nesting: self.nesting,
                is_prose,
            });
            conditionals.push(Conditional {
                parent: directive.branch,
                branches: Vec::new(),
                tokens: directive.tokens,
            });
        } else if !matches!(directive.kind, Elif | Else | Endif) {
            return;
        }
        let Some(current) = self.open.last() else {
            directive.kind = Other;
            return;
        };
        let conditional = &mut conditionals[current.id];
        directive.conditional = Some(current.id);
        if let Some(&last) = conditional.branches.last() {
            branches[last].end = directive.tokens.first;
        }
        if directive.kind != Endif || current.is_prose && conditional.branches.len() == 1 {
            self.nesting = current.nesting;
        }
        if directive.kind == Endif {
            conditional.tokens.last = directive.tokens.last;
            directive.branch = conditional.parent;
            self.open.pop();
        } else {
            directive.branch = Some(branches.len());
            conditional.branches.push(branches.len());
            branches.push(Branch {
                conditional: current.id,
                directive: directives.len(),
                end: 0,
            });
        }
    }

    /// A conditional with no `#endif` runs to the end of the file.
    pub fn finish(mut self, token_count: usize) -> Result<Outline> {
        if let Some(what) = self.too_deep {
            bail!("its {what} nest deeper than the limit of {MAX_DEPTH}");
        }
        for open in self.open {
            let conditional = &mut self.outline.conditionals[open.id];
            conditional.tokens.last = token_count - 1;
            conditional
                .branches
                .last()
                .into_iter()
                .for_each(|&last| self.outline.branches[last].end = token_count);
        }
        Ok(self.outline)
    }
}

fn split_directive(tokens: &[Token], range: Tokens, text: &[u8]) -> (DirectiveKind, Option<Tokens>) {
    let word = |offset: usize| {
        tokens[range.iter()]
            .get(offset)
            .map_or(&[][..], |token| &text[token.range()])
    };
    let (kind, body) = match word(1) {
        b"if" | b"ifdef" | b"ifndef" => (DirectiveKind::If, Some(2)),
        b"elif" | b"elifdef" | b"elifndef" => (DirectiveKind::Elif, Some(2)),
        b"else" => (DirectiveKind::Else, None),
        b"endif" => (DirectiveKind::Endif, None),
        b"include" | b"include_next" | b"import" => (DirectiveKind::Include, None),
        b"define" if !word(2).is_empty() => (
            DirectiveKind::Define,
            Some(macro_head_length(&tokens[range.iter()], text)),
        ),
        b"undef" => (DirectiveKind::Undef, Some(2)),
        b"pragma" => (DirectiveKind::Pragma, (word(2) == b"unroll").then_some(3)),
        b"error" => (DirectiveKind::Error, None),
        _ => (DirectiveKind::Other, None),
    };
    let first = body
        .map(|offset| range.first + offset)
        .filter(|&first| first <= range.last);
    (kind, first.map(|first| Tokens::new(first, range.last)))
}

/// A macro has parameters only where the bracket touches its name.
fn macro_head_length(directive: &[Token], text: &[u8]) -> usize {
    let is = |token: &Token, byte: u8| text[token.start()] == byte;
    match directive {
        [_, _, name, open, ..] if is(open, b'(') && open.start() == name.range().end => directive
            .iter()
            .position(|token| is(token, b')'))
            .map_or(directive.len(), |close| close + 1),
        _ => 3,
    }
}
