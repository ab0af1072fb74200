//! The predicates that a query may ask of the token at its `@at`. `docs/architecture.md` has what each one means.

use crate::syntax::clues::braces::Brace;
use crate::syntax::clues::mentions::Mention;
use crate::syntax::{Stream, Syntax, TokenId, Tokens};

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
        let stream = &syntax.stream;
        let is_after = |texts: &[&str]| texts.iter().any(|text| follows(stream, token, text.as_bytes()));
        match self {
            // The list is the rule's.
            Self::Listed => true,
            Self::First => syntax.spelled_in(stream.bytes(token), Tokens::new(0, token)).next() == Some(token),
            Self::Free => !is_after(&[".", "->", "std::", ">::"]),
            Self::Declared => stream.may_declare(token),
            Self::Aggregate => !is_plain_list(stream, token),
            Self::Uncounted => !is_counted(stream, token),
            Self::SetInBranch => syntax
                .mentions_after(token)
                .next()
                .is_some_and(|it| it.is_assigned() && it.may_be_conditional(token)),
            Self::PassedLater => syntax.mentions_after(token).any(Mention::may_be_argument),
            Self::After(texts) => is_after(texts),
            Self::NotAfter(texts) => !is_after(texts),
            Self::Before(texts) => stream.is_any(stream.next(token), texts),
            Self::NotBefore(texts) => !stream.is_any(stream.next(token), texts),
        }
    }
}

/// Whether the tokens before one spell a text.
fn follows(stream: &Stream, token: TokenId, text: &[u8]) -> bool {
    let before = stream
        .previous(token)
        .and_then(|at| Some((at, text.strip_suffix(stream.bytes(at))?)));
    before.is_some_and(|(at, rest)| rest.is_empty() || follows(stream, at, rest))
}

/// Whether a list is a row of another, or its statement declares numbers or pointers to them.
fn is_plain_list(stream: &Stream, open: TokenId) -> bool {
    const NUMBERS: &[&str] = &["bool", "char", "short", "int", "long", "unsigned", "float", "double"];
    if stream.is_any(stream.previous(open), &["{", ","]) {
        return stream.parent(open).and_then(|around| stream.brace(around)) == Some(Brace::List);
    }
    let mut before = stream
        .preceding(open)
        .take(16)
        .skip_while(|&at| stream.is_any(at, &["=", "["]));
    let (name, last, earlier) = (before.next(), before.next(), before.next());
    let written = if stream.is(last, "*") { earlier } else { last };
    stream.is_name(name) && stream.is_any(written, NUMBERS)
}

/// Whether a `for` loop steps a variable that its condition needs, and so ends by itself.
fn is_counted(stream: &Stream, keyword: TokenId) -> bool {
    const STEPS: &[&str] = &["++", "--", "+=", "-=", "*=", "/=", "<<=", ">"];
    let head = Vec::from_iter(stream.next(keyword).into_iter().flat_map(|open| stream.children(open)));
    let [_, condition, update] = Vec::from_iter(head.split(|&at| stream.is(at, ";")))[..] else {
        // A loop over a range has no semicolon.
        return true;
    };
    let has = |part: &[TokenId], texts: &[&str]| part.iter().any(|&at| stream.is_any(at, texts));
    let is_tested =
        |&name: &TokenId| stream.is_name(name) && condition.iter().any(|&at| stream.bytes(at) == stream.bytes(name));
    let steps =
        |part: &[TokenId]| has(part, STEPS) && part.iter().filter(|&&at| stream.is_name(at)).take(1).any(is_tested);
    !has(condition, &["||"]) && update.split(|&at| stream.is(at, ",")).any(steps)
}
