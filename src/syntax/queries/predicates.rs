//! The predicates that a query may ask of the token at its `@at`. `docs/architecture.md` has what each one means.

use crate::syntax::clues::braces::Brace;
use crate::syntax::{Syntax, TokenId, Tokens};

#[derive(PartialEq)]
pub(in crate::syntax) enum Test {
    Listed,
    First,
    Free,
    Declared,
    Aggregate,
    Uncounted,
    SetInBranch,
    PassedLater,
    After(Vec<&'static str>),
    NotAfter(Vec<&'static str>),
    Before(Vec<&'static str>),
    NotBefore(Vec<&'static str>),
}

impl Test {
    pub(in crate::syntax) fn named(predicate: &str, words: Vec<&'static str>) -> Option<Self> {
        Some(match predicate {
            "listed?" => Self::Listed,
            "first?" => Self::First,
            "free?" => Self::Free,
            "declared?" => Self::Declared,
            "aggregate?" => Self::Aggregate,
            "uncounted?" => Self::Uncounted,
            "set-in-branch?" => Self::SetInBranch,
            "passed-later?" => Self::PassedLater,
            "after?" => Self::After(words),
            "not-after?" => Self::NotAfter(words),
            "before?" => Self::Before(words),
            "not-before?" => Self::NotBefore(words),
            _ => return None,
        })
    }

    #[inline]
    pub(in crate::syntax) fn passes(&self, syntax: &Syntax, token: TokenId) -> bool {
        let is_after = |texts: &[&str]| texts.iter().any(|text| follows(syntax, token, text.as_bytes()));
        match self {
            // The list is the rule's.
            Self::Listed => true,
            Self::First => syntax.spelled_in(syntax.bytes(token), Tokens::new(0, token)).next() == Some(token),
            Self::Free => !is_after(&[".", "->", "std::", ">::"]),
            Self::Declared => syntax.may_declare(token),
            Self::Aggregate => !is_plain_list(syntax, token),
            Self::Uncounted => !is_counted(syntax, token),
            Self::SetInBranch => syntax
                .mentions_after(token)
                .next()
                .is_some_and(|it| it.is_assigned() && it.may_be_conditional(token)),
            Self::PassedLater => is_passed_later(syntax, token),
            Self::After(texts) => is_after(texts),
            Self::NotAfter(texts) => !is_after(texts),
            Self::Before(texts) => syntax.is_any(syntax.next(token), texts),
            Self::NotBefore(texts) => !syntax.is_any(syntax.next(token), texts),
        }
    }
}

/// Whether the tokens before one spell a text.
fn follows(syntax: &Syntax, token: TokenId, text: &[u8]) -> bool {
    let before = syntax
        .previous(token)
        .and_then(|at| Some((at, text.strip_suffix(syntax.bytes(at))?)));
    before.is_some_and(|(at, rest)| rest.is_empty() || follows(syntax, at, rest))
}

/// Whether a name stands in a call's brackets, after the block of its next mention if that alone makes it conditional.
fn is_passed_later(syntax: &Syntax, name: TokenId) -> bool {
    let mut mentions = syntax.mentions_after(name);
    let block = mentions
        .next()
        .filter(|it| syntax.is_any(syntax.previous(it.token), &[";", "{", "}"]))
        .and_then(|it| syntax.parent(it.token));
    let end = block
        .filter(|_| block != syntax.parent(name))
        .map(|open| syntax.end_of(open));
    mentions.any(|it| Some(it.token) > end && it.may_be_argument())
}

/// Whether a list is a row of another, or its statement declares numbers or pointers to them.
fn is_plain_list(syntax: &Syntax, open: TokenId) -> bool {
    const NUMBERS: &[&str] = &["bool", "char", "short", "int", "long", "unsigned", "float", "double"];
    if syntax.is_any(syntax.previous(open), &["{", ","]) {
        return syntax.parent(open).and_then(|around| syntax.brace(around)) == Some(Brace::List);
    }
    let mut before = syntax
        .preceding(open)
        .take(16)
        .skip_while(|&at| syntax.is_any(at, &["=", "["]));
    let (name, last, earlier) = (before.next(), before.next(), before.next());
    let written = if syntax.is(last, "*") { earlier } else { last };
    syntax.is_name(name) && syntax.is_any(written, NUMBERS)
}

/// Whether a `for` loop steps a variable that its condition needs, and so ends by itself.
fn is_counted(syntax: &Syntax, keyword: TokenId) -> bool {
    // `>>=` is lexed in pieces.
    const STEPS: &[&str] = &["++", "--", "+=", "-=", "*=", "/=", "<<=", ">"];
    let head = Vec::from_iter(syntax.next(keyword).into_iter().flat_map(|open| syntax.children(open)));
    let [_, condition, update] = Vec::from_iter(head.split(|&at| syntax.is(at, ";")))[..] else {
        // A loop over a range has no semicolon.
        return true;
    };
    let has = |part: &[TokenId], texts: &[&str]| part.iter().any(|&at| syntax.is_any(at, texts));
    let is_tested =
        |&name: &TokenId| syntax.is_name(name) && condition.iter().any(|&at| syntax.bytes(at) == syntax.bytes(name));
    let steps = |part: &[TokenId]| {
        part.get(..2)
            .is_some_and(|pair| has(pair, STEPS) && pair.iter().any(is_tested))
    };
    !has(condition, &["||"]) && update.split(|&at| syntax.is(at, ",")).any(steps)
}
