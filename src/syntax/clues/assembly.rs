//! The text of an `asm` statement, with the macros that the same file defines for parts of it.

use crate::syntax::{DirectiveKind, Kind, Syntax, TokenId, Tokens};

/// How deep macros may name each other, and how many strings they may come to.
const MAX_DEPTH: usize = 4;
const MAX_STRINGS: usize = 20_000;

/// A string as it is written, or None for a part that isn't known.
type Pieces = Vec<Option<String>>;

impl Syntax {
    /// What stands between the bracket of an `asm` statement and its first colon.
    pub(in crate::syntax) fn assembly_text(&self, open: TokenId) -> Option<Tokens> {
        let last = self
            .children(open)
            .take_while(|&at| !self.is_any(at, &[":", "::"]))
            .last()?;
        Some(Tokens::new(self.next(open)?, self.end_of(last)))
    }

    /// Whether a bracket is that of an `asm` statement.
    pub(in crate::syntax) fn opens_assembly(&self, open: TokenId) -> bool {
        let mut before = self.preceding(open).take(3);
        let keyword = before.find(|&at| !self.is_any(at, &["volatile", "__volatile__"]));
        self.is_any(keyword, &["asm", "__asm__", "__asm"])
    }

    /// The strings are what tells PTX from a CPU's assembly, even where macros keep the statement from parsing.
    pub fn strings_of_assembly(&self, keyword: TokenId) -> Option<Pieces> {
        let open = self.following(keyword).take(4).find(|&at| self.is(at, "("))?;
        let mut pieces = Pieces::new();
        if let Some(text) = self.assembly_text(open) {
            self.expand(text, &[], MAX_DEPTH, &mut pieces);
        }
        Some(pieces)
    }

    /// `arguments` are those of the macro whose body the tokens are.
    fn expand(&self, tokens: Tokens, arguments: &[Tokens], depth: usize, pieces: &mut Pieces) {
        let argument = |at: TokenId| self.macro_parameter(at).map(|index| arguments.get(index).copied());
        let mut next = Some(tokens.first);
        while let Some(at) = next.filter(|&at| at <= tokens.last) {
            let is_plain = |code: &Tokens| {
                code.iter()
                    .all(|at| !self.is_name(at) || self.macro_parameter(at).is_none())
            };
            let mut last = self.end_of(at);
            if self.kind(at) == Kind::String {
                pieces.push(Some(self.text(at).into_owned()));
            } else if self.is(at, "#") && at < tokens.last {
                last = at + 1;
                let given = argument(last).flatten().filter(is_plain);
                let source = |code: Tokens| String::from_utf8_lossy(&self.source.text()[self.span(code).range()]);
                pieces.push(given.map(|code| format!("\"{}\"", source(code))));
            } else if depth == 0 || pieces.len() > MAX_STRINGS {
                pieces.push(None);
            } else if let Some(given) = argument(at) {
                match given.filter(is_plain) {
                    Some(code) => self.expand(code, &[], depth - 1, pieces),
                    None => pieces.push(None),
                }
            } else {
                let open = self.next(at).filter(|&open| self.is(open, "(") && open < tokens.last);
                last = open.map_or(last, |open| self.end_of(open));
                match self.definition_of(at) {
                    Some(Some(body)) => self.expand(body, &self.items(open), depth - 1, pieces),
                    Some(None) => {}
                    None => pieces.push(None),
                }
            }
            next = self.next(last);
        }
    }

    /// The body of a macro that has one meaning. Of those for several of NVIDIA's GPUs or compilers, which are meant to
    /// do the same, the first counts.
    fn definition_of(&self, name: TokenId) -> Option<Option<Tokens>> {
        let outline = &self.outline;
        let is_named = |at: TokenId| at < self.count() && self.bytes(at) == self.bytes(name);
        let mut mentions = outline.directives.iter().filter(|it| {
            matches!(it.kind, DirectiveKind::Define | DirectiveKind::Undef)
                && self.is_name(name)
                && is_named(it.tokens.first + 2)
        });
        let first = mentions.next().filter(|it| it.kind == DirectiveKind::Define)?;
        let conditional = first.branch.map(|branch| outline.conditional_of(branch));
        let condition = conditional.and_then(|it| outline.opening(*it.branches.first()?).body);
        let tests = |start: &[u8]| condition.is_some_and(|it| it.iter().any(|at| self.bytes(at).starts_with(start)));
        let is_by_version = tests(b"__CUDA_ARCH__") || tests(b"__CUDACC_VER");
        // `#ifndef NAME` leaves the value to the command line.
        let is_default = condition.is_some_and(|it| it.iter().any(is_named));
        let mut others = mentions.filter(|it| it.kind == DirectiveKind::Define);
        let is_alone =
            others.all(|other| is_by_version && outline.are_exclusive(first.tokens.first, other.tokens.first));
        (is_alone && !is_default).then_some(first.body)
    }

    /// What the commas of a group part.
    fn items(&self, open: Option<TokenId>) -> Vec<Tokens> {
        let children: Vec<_> = open.into_iter().flat_map(|open| self.children(open)).collect();
        let item = |run: &[TokenId]| Some(Tokens::new(*run.first()?, self.end_of(*run.last()?)));
        children.split(|&at| self.is(at, ",")).map_while(item).collect()
    }
}
