//! What a pattern asks of the token at its `@at`. That needs no parse, so only the statements with such a token get one.

use super::predicates::Test;
use crate::syntax::clues::braces::Brace;
use crate::syntax::{Kind, Syntax, TokenId, Tokens};

#[derive(Default, PartialEq)]
pub struct Trigger {
    /// Its spellings, if the pattern gives any.
    pub words: Vec<&'static str>,
    start: Option<Start>,
    pub(in crate::syntax) tests: Vec<Test>,
}

/// The token that a node with no fixed spelling starts with.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    List,
    Block,
    Number,
}

impl Trigger {
    /// Notes the node that a pattern captures, which is in quotes if it is a keyword or a symbol.
    pub(in crate::syntax) fn starts_as(&mut self, node: &str, quoted: Option<&'static str>) {
        self.words.extend(quoted.filter(|_| node.ends_with('"')));
        self.start = match node.trim_matches(['(', ')']) {
            "initializer_list" => Some(Start::List),
            "compound_statement" => Some(Start::Block),
            "number_literal" => Some(Start::Number),
            _ => None,
        };
    }

    /// Whether the token must be in its rule's list.
    pub fn is_listed(&self) -> bool {
        self.tests.contains(&Test::Listed)
    }

    /// Whether its words count only beside others, as a member `x` does. Those are too common to watch.
    pub fn needs_neighbour(&self) -> bool {
        self.tests
            .iter()
            .any(|test| matches!(test, Test::After(_) | Test::Before(_)))
    }

    /// Whether the node that the pattern captures may start with a token.
    #[inline]
    pub fn may_start_at(&self, syntax: &Syntax, token: TokenId) -> bool {
        let is_list = || {
            // Most braces close after a semicolon, and need no closer look.
            let last = syntax.previous(syntax.end_of(token));
            !syntax.is_any(last, &[";", "{"]) && syntax.brace(token) == Some(Brace::List)
        };
        match self.start {
            Some(Start::List) => syntax.is(token, "{") && is_list(),
            Some(Start::Block) => syntax.is(token, "{"),
            Some(Start::Number) => syntax.kind(token) == Kind::Number,
            None if self.words == ["<<<"] => syntax.kind(token) == Kind::LaunchOpen,
            None => self.words.is_empty() || syntax.is_any(token, &self.words),
        }
    }

    #[inline]
    pub fn passes_tests(&self, syntax: &Syntax, token: TokenId) -> bool {
        self.tests.iter().all(|test| test.passes(syntax, token))
    }

    /// The tokens in some code at which its node may start.
    pub fn within(&self, syntax: &Syntax, code: Tokens) -> Vec<TokenId> {
        let fits = |&at: &TokenId| self.may_start_at(syntax, at);
        match (self.start, &self.words[..], self.tests.first()) {
            (Some(Start::List | Start::Block), ..) => code
                .slice_of(&syntax.index.braces)
                .iter()
                .copied()
                .filter(fits)
                .collect(),
            (_, ["<<<"], _) => code.slice_of(&syntax.index.launches).to_vec(),
            (_, [word], _) => syntax.spelled_in(word.as_bytes(), code).collect(),
            (None, [], Some(Test::Before(texts))) => {
                let seconds = code.iter().filter(|&at| syntax.is_any(at, texts));
                seconds
                    .filter_map(|at| syntax.previous(at).filter(|&it| syntax.is_name(it)))
                    .collect()
            }
            _ => code.iter().filter(fits).collect(),
        }
    }

    /// Some tokens among which are all that it takes, if the pattern has a word or a kind of token to go by.
    pub fn candidates(&self, syntax: &Syntax) -> Option<Vec<TokenId>> {
        match (self.start, &self.words[..], self.tests.first()) {
            (Some(Start::List | Start::Block), ..) => Some(syntax.index.braces.clone()),
            (_, ["<<<"], _) => Some(syntax.index.launches.clone()),
            (_, [_, ..], _) => Some(syntax.spelled(&self.words)),
            (_, _, Some(Test::After(texts))) if !self.is_listed() => {
                let firsts = Vec::from_iter(texts.iter().map(|text| text.trim_end_matches("::")));
                let after = |first| syntax.following(first).take(2);
                Some(syntax.spelled(&firsts).into_iter().flat_map(after).collect())
            }
            _ => None,
        }
    }
}
