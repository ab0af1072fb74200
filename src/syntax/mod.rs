//! A file's tokens, and tree-sitter's reading of the parts that a rule asks about.
//!
//! The lexer picks what is parsed and keeps strings and comments out of it. The queries in
//! `queries/` say what each token is.

mod bytes;
mod calls;
mod conditions;
#[cfg(fuzzing)]
pub mod fuzzing;
mod lexer;
mod outline;
mod parser;
mod roles;
mod scopes;
mod token;
mod window;

use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::Arc;

use anyhow::Result;
use rustc_hash::FxHashMap;

pub use calls::{Arguments, Launch};
pub use conditions::{Condition, Expression};
pub use outline::{BranchId, Directive, DirectiveKind, Outline};
pub use parser::{Grammar, Parsed};
pub use roles::{Declared, Role};
pub use scopes::Scope;
pub use token::{Kind, Place, Token, TokenId, Tokens};
pub use window::MAX_TOKENS;

use crate::edit::Span;
use crate::names::{Entry, Sieve, Vocabulary, Word};
use crate::source::{Source, line_end};
use lexer::{Lexed, Marks};
use token::NO_TOKEN;

/// No statement has this many directives in a row. Walks end there, so that each takes bounded time.
const MAX_SKIPPED: usize = 256;

pub struct Syntax {
    pub source: Source,
    pub tokens: Vec<Token>,
    pub comments: Vec<Span>,
    pub outline: Outline,
    pub marks: Marks,
    /// The watched identifiers again, sorted by word.
    by_word: Vec<TokenId>,
    /// Of their words. Rules ask for hundreds that a file doesn't have.
    sieve: Sieve<8>,
    vocabulary: Arc<Vocabulary>,
    grammar: Grammar,
    roles: RefCell<FxHashMap<TokenId, Role>>,
    scopes: RefCell<FxHashMap<TokenId, Scope>>,
}

impl Syntax {
    /// `is_cuda` says that the file's name makes it CUDA. CUDA's syntax in it does so too.
    pub fn new(source: Source, vocabulary: Arc<Vocabulary>, is_cuda: bool) -> Result<Self> {
        let Lexed {
            tokens,
            comments,
            outline,
            marks,
        } = lex_in_its_encoding(&source, &vocabulary)?;
        let mut by_word = marks.watched.clone();
        by_word.sort_by_key(|&token| tokens[token].word());
        let mut sieve = Sieve::default();
        for same in by_word.chunk_by(|&a, &b| tokens[a].word() == tokens[b].word()) {
            sieve.add(vocabulary.get(tokens[same[0]].word()).text.as_bytes());
        }
        let (roles, scopes) = Default::default();
        let mut syntax = Self {
            source,
            tokens,
            comments,
            outline,
            marks,
            by_word,
            sieve,
            vocabulary,
            grammar: Grammar::Cuda,
            roles,
            scopes,
        };
        if !is_cuda
            && syntax.marks.launches.is_empty()
            && syntax
                .occurrences_of(&["__global__", "__device__", "__host__"])
                .next()
                .is_none()
        {
            syntax.grammar = Grammar::Cpp;
        }
        Ok(syntax)
    }

    #[inline]
    pub fn bytes(&self, token: TokenId) -> &[u8] {
        &self.source.text()[self.tokens[token].range()]
    }

    pub fn text(&self, token: TokenId) -> Cow<'_, str> {
        match self.entry(token) {
            entry if entry.text.is_empty() || entry.text == Vocabulary::CUDNN => {
                String::from_utf8_lossy(self.bytes(token))
            }
            entry => Cow::Borrowed(&entry.text),
        }
    }

    /// The tokens' texts with nothing between them, for comparing code whatever its layout.
    pub fn spelling(&self, tokens: Tokens) -> String {
        tokens.iter().map(|token| self.text(token)).collect()
    }

    pub fn span(&self, tokens: impl Into<Tokens>) -> Span {
        let tokens = tokens.into();
        Span::new(self.tokens[tokens.first].start(), self.tokens[tokens.last].range().end)
    }

    pub fn kind(&self, token: TokenId) -> Kind {
        self.tokens[token].kind()
    }

    pub fn place(&self, token: TokenId) -> Place {
        self.tokens[token].place()
    }

    pub fn word(&self, token: TokenId) -> Word {
        self.tokens[token].word()
    }

    pub fn entry(&self, token: TokenId) -> &Entry {
        self.vocabulary.get(self.word(token))
    }

    /// Whether there is a token, and it is spelled so.
    #[inline]
    pub fn is(&self, token: impl Into<Option<TokenId>>, text: &str) -> bool {
        token.into().is_some_and(|token| self.bytes(token) == text.as_bytes())
    }

    #[inline]
    pub fn is_any(&self, token: impl Into<Option<TokenId>>, texts: &[&str]) -> bool {
        token
            .into()
            .map(|token| self.bytes(token))
            .is_some_and(|bytes| texts.iter().any(|text| bytes == text.as_bytes()))
    }

    /// Whether there is a token, and it is an identifier but no keyword.
    pub fn is_name(&self, token: impl Into<Option<TokenId>>) -> bool {
        token
            .into()
            .is_some_and(|token| self.kind(token) == Kind::Identifier && !self.entry(token).is_keyword)
    }

    /// The tokens of a watched word.
    #[inline]
    pub fn occurrences(&self, word: &str) -> &[TokenId] {
        if self.sieve.may_have(word.as_bytes()) {
            self.tokens_of(self.vocabulary.word(word.as_bytes()))
        } else {
            &[]
        }
    }

    fn tokens_of(&self, word: Word) -> &[TokenId] {
        let rest = &self.by_word[self.by_word.partition_point(|&token| self.word(token) < word)..];
        &rest[..rest.partition_point(|&token| self.word(token) == word)]
    }

    pub fn occurrences_of<'a>(&'a self, words: &'a [&str]) -> impl Iterator<Item = TokenId> + 'a {
        words.iter().flat_map(|word| self.occurrences(word)).copied()
    }

    /// The watched tokens in a range.
    pub fn watched_in(&self, tokens: Tokens) -> &[TokenId] {
        let rest = &self.marks.watched[self.marks.watched.partition_point(|&token| token < tokens.first)..];
        &rest[..rest.partition_point(|&token| token <= tokens.last)]
    }

    /// The open bracket that holds a token. A directive's `#` has the one that holds the directive.
    pub fn parent(&self, token: TokenId) -> Option<TokenId> {
        Some(self.tokens[token].parent())
            .filter(|&id| id != NO_TOKEN)
            .map(|id| id as TokenId)
    }

    pub fn ancestors(&self, token: TokenId) -> impl Iterator<Item = TokenId> {
        std::iter::successors(self.parent(token), |&open| self.parent(open))
    }

    pub fn partner(&self, bracket: TokenId) -> Option<TokenId> {
        Some(self.tokens[bracket].partner())
            .filter(|&id| id != NO_TOKEN)
            .map(|id| id as TokenId)
    }

    /// An open bracket, its contents and its partner.
    pub fn group(&self, open: TokenId) -> Option<Tokens> {
        self.partner(open)
            .filter(|&close| close > open)
            .map(|close| Tokens::new(open, close))
    }

    fn last_directive(&self, token: TokenId) -> Option<&Directive> {
        let directives = &self.outline.directives;
        directives[..directives.partition_point(|directive| directive.tokens.first <= token)].last()
    }

    /// The directive that a token is part of.
    pub fn directive(&self, token: TokenId) -> Option<&Directive> {
        (self.place(token) != Place::Code).then(|| self.last_directive(token))?
    }

    pub fn is_in_macro(&self, token: TokenId) -> bool {
        self.directive(token)
            .is_some_and(|directive| directive.kind == DirectiveKind::Define)
    }

    /// The innermost branch that holds a token. A condition stands outside its own conditional.
    pub fn branch(&self, token: TokenId) -> Option<BranchId> {
        let directive = self.last_directive(token)?;
        match directive.conditional {
            Some(conditional) if directive.tokens.contains(token) => self.outline.conditionals[conditional].parent,
            _ => directive.branch,
        }
    }

    /// The tokens between a branch's directive and the next one of its conditional.
    pub fn branch_body(&self, branch: BranchId) -> Option<Tokens> {
        let branch = &self.outline.branches[branch];
        let first = self.outline.directives[branch.directive].tokens.last + 1;
        (first < branch.end).then(|| Tokens::new(first, branch.end - 1))
    }

    /// The next token on one path through the conditionals. It never leaves or enters a directive.
    pub fn next(&self, token: TokenId) -> Option<TokenId> {
        let mut at = token + 1;
        if self.place(token) != Place::Code {
            return (self.tokens.get(at)?.place() == Place::Body).then_some(at);
        }
        for _ in 0..MAX_SKIPPED {
            if self.tokens.get(at)?.place() == Place::Code {
                return Some(at);
            }
            at = self.skipped(at)?.last + 1;
        }
        None
    }

    pub fn previous(&self, token: TokenId) -> Option<TokenId> {
        let mut at = token.checked_sub(1)?;
        if self.place(token) != Place::Code {
            return (self.place(at) == Place::Body && self.place(token) == Place::Body).then_some(at);
        }
        for _ in 0..MAX_SKIPPED {
            if self.place(at) == Place::Code {
                return Some(at);
            }
            at = self.skipped(at)?.first.checked_sub(1)?;
        }
        None
    }

    /// What a walk jumps over at a directive: the directive, or at a branch's border the whole conditional.
    fn skipped(&self, token: TokenId) -> Option<Tokens> {
        let directive = self.last_directive(token)?;
        let conditional = directive
            .conditional
            .filter(|_| matches!(directive.kind, DirectiveKind::Elif | DirectiveKind::Else));
        Some(conditional.map_or(directive.tokens, |id| self.outline.conditionals[id].tokens))
    }

    /// The tokens that follow in the same brackets. A nested group appears as its open bracket.
    pub fn following(&self, token: TokenId) -> impl Iterator<Item = TokenId> {
        let step = move |&at: &TokenId| {
            let end = if self.opens(at) { self.group(at)?.last } else { at };
            self.next(end).filter(|&next| !self.closes(next))
        };
        std::iter::successors(step(&token), step)
    }

    /// The tokens before it in the same brackets, nearest first, with groups as in `following`.
    pub fn preceding(&self, token: TokenId) -> impl Iterator<Item = TokenId> {
        let step = move |&at: &TokenId| match self.previous(at)? {
            before if self.closes(before) => self.partner(before),
            before => (!self.opens(before)).then_some(before),
        };
        std::iter::successors(step(&token), step)
    }

    /// The first token in a group, and those that follow it there.
    pub fn children(&self, open: TokenId) -> impl Iterator<Item = TokenId> {
        let first = self.next(open).filter(|&first| !self.closes(first));
        first
            .into_iter()
            .flat_map(|first| std::iter::once(first).chain(self.following(first)))
    }

    fn opens(&self, token: TokenId) -> bool {
        self.kind(token) == Kind::Open
    }

    fn closes(&self, token: TokenId) -> bool {
        self.kind(token) == Kind::Close
    }

    /// The last token of what starts at a token: the token, or the bracket that closes it.
    pub fn end_of(&self, token: TokenId) -> TokenId {
        self.group(token).map_or(token, |group| group.last)
    }

    /// Each watched word that the file has.
    pub fn watched_words(&self) -> impl Iterator<Item = Word> {
        self.by_word
            .chunk_by(|&a, &b| self.word(a) == self.word(b))
            .map(|same| self.word(same[0]))
    }

    /// The value of an integer literal.
    pub fn integer(&self, token: TokenId) -> Option<u64> {
        let text = self.text(token).to_lowercase().replace('\'', "");
        let digits = text.trim_end_matches(['u', 'l']);
        let (digits, radix) = match digits.as_bytes() {
            [b'0', b'x', ..] => (&digits[2..], 16),
            [b'0', b'b', ..] => (&digits[2..], 2),
            [b'0', ..] => (digits, 8),
            _ => (digits, 10),
        };
        u64::from_str_radix(digits, radix).ok()
    }
}

/// Refuses a text in which the guess at the encoding carries a comment into the next line, leaves a literal open,
/// or leaves a backslash outside one.
fn lex_in_its_encoding(source: &Source, vocabulary: &Vocabulary) -> Result<Lexed> {
    let text = source.masked();
    let lexed = lexer::lex(&text, source.start(), vocabulary)?;
    let continues_comment = |at: usize| {
        let comment = lexed
            .comments
            .get(lexed.comments.partition_point(|comment| comment.end() <= at));
        let is_in_line_comment =
            comment.is_some_and(|comment| comment.start() < at && text[comment.start()..].starts_with(b"//"));
        is_in_line_comment && text[at] == b'\\' && matches!(text[at + 1], b'\r' | b'\n')
    };
    let is_fault = |token: &&Token| token.kind() == Kind::Unterminated || text[token.range()] == *b"\\";
    let mut faults = lexed.tokens.iter().filter(is_fault).peekable();
    let mut line_stop = 0;
    for at in source.guessed_backslashes() {
        if at >= line_stop {
            line_stop = line_end(&text, at);
        }
        while faults.next_if(|token| token.range().end <= at).is_some() {}
        if continues_comment(at) || faults.peek().is_some_and(|token| token.start() < line_stop) {
            return Err(source.doubt(at));
        }
    }
    Ok(lexed)
}
