//! An exact C++ lexer: it alone decides what is a string, a comment or a directive.

use std::cell::Cell;

use anyhow::Result;
use memchr::{memchr2, memmem};

use super::bytes::{is_word_byte, spaces_end, word_end};
use super::index::Index;
use super::outline::Outline;
use super::outliner::Outliner;
use super::token::{Kind, Place, Token, TokenId, Tokens};
use crate::edit::Span;
use crate::names::{Vocabulary, Word};
use crate::source::{Source, line_end};

/// After this many tokens with no name or bracket among them, the rest of a table of numbers is one token.
const TABLE_LENGTH: usize = 512;

#[derive(Debug)]
pub struct Lexed {
    pub tokens: Vec<Token>,
    pub comments: Vec<Span>,
    pub outline: Outline,
    pub index: Index,
}

thread_local! {
    /// Tokens grow here, and are then copied to memory of just their size.
    static SCRATCH: Cell<Vec<Token>> = Cell::default();
}
/// A file with more tokens than this takes the scratch space with it.
const MAX_SCRATCH: usize = 1 << 18;

/// Refuses a text in which the guess at the encoding carries a comment into the next line, leaves a literal open,
/// or leaves a backslash outside one.
pub fn lex_source(source: &Source, vocabulary: &Vocabulary) -> Result<Lexed> {
    let text = source.masked();
    let lexed = lex(&text, source.start(), vocabulary)?;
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

/// Fails if brackets or conditionals nest too deeply.
pub fn lex(text: &[u8], start: usize, vocabulary: &Vocabulary) -> Result<Lexed> {
    let mut lexer = Lexer {
        text,
        at: start,
        vocabulary,
        tokens: SCRATCH.take(),
        comments: Vec::new(),
        index: Index::default(),
        outliner: Outliner::new(),
        directive: None,
        table_start: 0,
        line_start: 0,
    };
    while let Some(&byte) = text.get(lexer.at) {
        lexer.step(byte);
    }
    lexer.end_directive();
    let Lexer {
        tokens: mut scratch,
        comments,
        index,
        outliner,
        ..
    } = lexer;
    let tokens = if scratch.len() > MAX_SCRATCH {
        std::mem::take(&mut scratch)
    } else {
        scratch.clone()
    };
    scratch.clear();
    SCRATCH.set(scratch);
    Ok(Lexed {
        outline: outliner.finish(tokens.len())?,
        tokens,
        comments,
        index,
    })
}

struct Lexer<'a> {
    text: &'a [u8],
    at: usize,
    vocabulary: &'a Vocabulary,
    tokens: Vec<Token>,
    comments: Vec<Span>,
    index: Index,
    outliner: Outliner,
    /// The first token of the directive that is open.
    directive: Option<TokenId>,
    /// The last name or bracket, after which a table of numbers may start.
    table_start: TokenId,
    /// How many tokens there were when this line started.
    line_start: usize,
}

impl Lexer<'_> {
    #[inline(always)]
    fn step(&mut self, byte: u8) {
        let start = self.at;
        match byte {
            b' ' | b'\t' | 0 | 0x0b | 0x0c | 0x1a => self.at = spaces_end(self.text, start + 1),
            b'\n' | b'\r' => {
                if self.directive.is_some() {
                    self.end_directive();
                }
                self.line_start = self.tokens.len();
                self.at = spaces_end(self.text, start + 1);
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' | 0x80.. => self.identifier(),
            b',' | b';' => self.push(Kind::Punctuation, start + 1, Word::default()),
            b'(' | b'[' => self.bracket(Kind::Open),
            b'{' => {
                self.index.braces.push(self.tokens.len());
                self.bracket(Kind::Open);
            }
            b')' | b']' | b'}' => self.bracket(Kind::Close),
            b'0'..=b'9' => self.number(),
            b'\\' if self.past_splices(start) > start => self.at = self.past_splices(start),
            b'/' if self.peek(start + 1) == b'/' => self.comment(self.logical_line_end(start)),
            b'/' if self.peek(start + 1) == b'*' => self.comment(self.block_comment_end(start)),
            b'"' | b'<' if self.expects_header_name() && self.header_name(byte) => {}
            b'"' | b'\'' => self.literal(start),
            b'.' if self.peek(start + 1).is_ascii_digit() => self.number(),
            b'#' if self.line_start == self.tokens.len() => {
                self.directive = Some(self.tokens.len());
                self.push(Kind::DirectiveStart, start + 1, Word::default());
            }
            _ => self.punctuation(byte),
        }
    }

    #[inline(always)]
    fn push(&mut self, kind: Kind, end: usize, word: Word) {
        let place = if self.directive.is_some() {
            Place::Head
        } else {
            Place::Code
        };
        self.tokens
            .push(Token::new(self.at..end, kind, word, place, self.outliner.nesting.open));
        // One space is the usual gap, and skipping it here spares a turn of the loop.
        self.at = end + usize::from(self.text.get(end) == Some(&b' '));
        if self.directive.is_none()
            && (kind == Kind::Identifier && self.vocabulary.is_watched(word)
                || matches!(kind, Kind::String | Kind::LaunchOpen))
        {
            self.list(self.tokens.len() - 1);
        }
    }

    fn list(&mut self, id: TokenId) {
        let token = self.tokens[id];
        match token.kind() {
            Kind::Identifier if self.vocabulary.is_watched(token.word()) => self.index.watched.push(id),
            Kind::LaunchOpen => self.index.launches.push(id),
            Kind::String => self.index.strings.push(id),
            Kind::Punctuation if &self.text[token.range()] == b"##" => self.index.pastes.push(id),
            _ => {}
        }
    }

    #[inline(always)]
    fn bracket(&mut self, kind: Kind) {
        let id = self.tokens.len();
        self.table_start = id;
        self.push(kind, self.at + 1, Word::default());
        if self.directive.is_none() {
            self.outliner.nesting.pair(&mut self.tokens, id, self.text);
            if self.outliner.nesting.is_too_deep() {
                (self.outliner.too_deep, self.at) = (Some("brackets"), self.text.len());
            }
        }
    }

    #[inline(never)]
    fn end_directive(&mut self) {
        let Some(first) = self.directive.take() else { return };
        let range = Tokens::new(first, self.tokens.len() - 1);
        let directive = self.outliner.add_directive(&mut self.tokens, range, self.text);
        let (name, body) = (directive.macro_name(), directive.body);
        name.into_iter()
            .chain(body.into_iter().flat_map(Tokens::iter))
            .for_each(|id| self.list(id));
    }

    /// Skips backslash-newline pairs. Compilers allow spaces between the two.
    fn past_splices(&self, mut at: usize) -> usize {
        while self.text.get(at) == Some(&b'\\') {
            let blanks = self.text[at + 1..]
                .iter()
                .take_while(|byte| matches!(byte, b' ' | b'\t'))
                .count();
            match self.text[at + 1 + blanks..] {
                [b'\r', b'\n', ..] => at += blanks + 3,
                [b'\r' | b'\n', ..] => at += blanks + 2,
                _ => break,
            }
        }
        at
    }

    fn peek(&self, at: usize) -> u8 {
        self.text.get(self.past_splices(at)).copied().unwrap_or(0)
    }

    fn comment(&mut self, end: usize) {
        self.comments.push(Span::new(self.at, end));
        self.at = end;
    }

    fn logical_line_end(&self, mut at: usize) -> usize {
        while let Some(length) = memchr2(b'\n', b'\r', &self.text[at..]) {
            let line = &self.text[at..at + length];
            match line.iter().rposition(|byte| !matches!(byte, b' ' | b'\t')) {
                Some(last) if line[last] == b'\\' => at = self.past_splices(at + last),
                _ => return at + length,
            }
        }
        self.text.len()
    }

    fn block_comment_end(&self, start: usize) -> usize {
        let body = self.past_splices(start + 1) + 1;
        let star = memchr::memchr_iter(b'*', &self.text[body..]).find(|star| self.peek(body + star + 1) == b'/');
        star.map_or(self.text.len(), |star| self.past_splices(body + star + 1) + 1)
    }

    fn expects_header_name(&self) -> bool {
        let Some(first) = self.directive else { return false };
        let text = |token: &Token| &self.text[token.range()];
        match &self.tokens[first..] {
            [_, keyword] => matches!(text(keyword), b"include" | b"include_next" | b"import"),
            [.., name, open] => text(open) == b"(" && text(name).starts_with(b"__has_include"),
            _ => false,
        }
    }

    fn header_name(&mut self, open: u8) -> bool {
        let close = if open == b'<' { b'>' } else { b'"' };
        // No file system has longer paths, and the cap keeps a line of unclosed names linear.
        let rest = &self.text[self.at + 1..self.text.len().min(self.at + 4096)];
        let length = memchr::memchr3(close, b'\n', b'\r', rest).filter(|&length| rest[length] == close);
        length
            .map(|length| self.push(Kind::HeaderName, self.at + length + 2, Word::default()))
            .is_some()
    }

    /// A string or character literal, whose prefix starts the token and whose quote is at `open`.
    fn literal(&mut self, open: usize) {
        let quote = self.text[open];
        let mut at = open + 1;
        let kind = loop {
            match self.text.get(at) {
                None | Some(b'\n' | b'\r') => break Kind::Unterminated,
                Some(&byte) if byte == quote => {
                    at += 1;
                    break if quote == b'"' { Kind::String } else { Kind::Character };
                }
                Some(b'\\') if self.past_splices(at) > at => at = self.past_splices(at),
                Some(b'\\') => at = (self.past_splices(at + 1) + 1).min(self.text.len()),
                Some(_) => at += 1,
            }
        };
        self.push(kind, at, Word::default());
    }

    fn raw_string(&mut self, open: usize) {
        let rest = &self.text[open + 1..];
        let stop = rest.iter().take(17).position(|byte| b"()\\ \t\r\n".contains(byte));
        let Some(length) = stop.filter(|&length| rest[length] == b'(') else {
            return self.literal(open);
        };
        let close = [b")", &rest[..length], b"\""].concat();
        match memmem::find(rest, &close) {
            Some(at) => self.push(Kind::String, open + 1 + at + close.len(), Word::default()),
            None => self.push(Kind::Unterminated, self.text.len(), Word::default()),
        }
    }

    #[inline]
    fn number(&mut self) {
        let mut end = self.number_end(self.at + 1);
        while self.directive.is_none() && self.tokens.len() > self.table_start + TABLE_LENGTH {
            let gap = self.text[end..]
                .iter()
                .take_while(|byte| matches!(byte, b',' | b' ' | b'-' | b'\t' | b'\n' | b'\r'))
                .count();
            if !self.text.get(end + gap).is_some_and(u8::is_ascii_digit) {
                break;
            }
            end = self.number_end(end + gap + 1);
        }
        self.push(Kind::Number, end, Word::default());
    }

    #[inline]
    fn number_end(&self, mut end: usize) -> usize {
        loop {
            end = word_end(self.text, end);
            end = match self.text.get(end) {
                Some(b'.') => end + 1,
                Some(b'+' | b'-') if matches!(self.text[end - 1], b'e' | b'E' | b'p' | b'P') => end + 1,
                Some(b'\'') if self.peek(end + 1).is_ascii_alphanumeric() => end + 1,
                Some(b'\\') if self.peek(end).is_ascii_alphanumeric() => self.past_splices(end),
                _ => return end,
            };
        }
    }

    #[inline(always)]
    fn identifier(&mut self) {
        self.table_start = self.tokens.len();
        let end = word_end(self.text, self.at + 1);
        let name = &self.text[self.at..end];
        match (self.text.get(end), name) {
            (Some(b'"'), b"R" | b"LR" | b"uR" | b"UR" | b"u8R") => self.raw_string(end),
            (Some(b'"' | b'\''), b"L" | b"u" | b"U" | b"u8") => self.literal(end),
            (Some(b'\\'), _) => self.spliced_identifier(end),
            _ => self.name(end, name),
        }
    }

    #[cold]
    fn spliced_identifier(&mut self, mut end: usize) {
        let mut name = self.text[self.at..end].to_vec();
        while is_word_byte(self.peek(end)) {
            let piece = self.past_splices(end);
            end = word_end(self.text, piece);
            name.extend_from_slice(&self.text[piece..end]);
        }
        self.name(end, &name);
    }

    #[inline(always)]
    fn name(&mut self, end: usize, name: &[u8]) {
        if end - self.at > Token::MAX_NAME {
            // Nobody's name is this long, and no rule looks into a number.
            return self.push(Kind::Number, end, Word::default());
        }
        let word = self.vocabulary.word(name);
        self.push(Kind::Identifier, end, word);
    }

    /// `>` stays single, since only a parser can tell `>>` from two closing brackets.
    #[inline]
    fn punctuation(&mut self, byte: u8) {
        if byte == b'<'
            && let Some(end) = self.launch_open_end()
        {
            return self.push(Kind::LaunchOpen, end, Word::default());
        }
        let length = match self.text[self.at..] {
            [b'.', b'.', b'.', ..] | [b'<', b'<', b'=', ..] | [b'-', b'>', b'*', ..] => 3,
            [b'-', b'>', ..]
            | [
                b'<' | b'>' | b'=' | b'!' | b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^',
                b'=',
                ..,
            ] => 2,
            [b':' | b'#' | b'<' | b'+' | b'-' | b'&' | b'|', second, ..] if second == byte => 2,
            _ => 1,
        };
        self.push(Kind::Punctuation, self.at + length, Word::default());
    }

    fn launch_open_end(&self) -> Option<usize> {
        let mut at = self.at + 1;
        for _ in 0..2 {
            let crosses_lines = self.directive.is_none();
            let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t') || crosses_lines && matches!(byte, b'\n' | b'\r');
            at += self.text[at..].iter().take_while(is_blank).count();
            at = (self.text.get(at) == Some(&b'<')).then_some(at + 1)?;
        }
        let follows_operator = self
            .tokens
            .last()
            .is_some_and(|last| &self.text[last.range()] == b"operator");
        (!follows_operator && self.text.get(at) != Some(&b'<')).then_some(at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spellings(text: &str) -> Vec<&str> {
        lex(text.as_bytes(), 0, &Vocabulary::new([]))
            .unwrap()
            .tokens
            .iter()
            .map(|token| &text[token.range()])
            .collect()
    }

    #[test]
    fn literals_hide_comment_marks_and_quotes() {
        assert_eq!(
            spellings(r#"a "/*" '"' u8R"x()")x" 1'0e+3 b"#),
            ["a", r#""/*""#, r#"'"'"#, r#"u8R"x()")x""#, "1'0e+3", "b"]
        );
    }

    #[test]
    fn splices_continue_comments_strings_and_names() {
        assert_eq!(
            spellings("// a \\ \r\nb\nc /\\\n* d *\\\n/ \"e\\\r\nf\" g\\\nh"),
            ["c", "\"e\\\r\nf\"", "g\\\nh"]
        );
    }

    #[test]
    fn an_unterminated_literal_stops_at_its_line() {
        assert_eq!(
            spellings("#error don't /* x\nnext"),
            ["#", "error", "don", "'t /* x", "next"]
        );
    }

    #[test]
    fn header_names_are_single_tokens() {
        assert_eq!(
            spellings("#include <a//b.h>\n#include \"c\\\""),
            ["#", "include", "<a//b.h>", "#", "include", "\"c\\\""]
        );
    }

    #[test]
    fn a_launch_opens_with_or_without_spaces_but_not_after_operator() {
        assert_eq!(
            spellings("k<< <1 operator<<<T"),
            ["k", "<< <", "1", "operator", "<<", "<", "T"]
        );
    }
}
