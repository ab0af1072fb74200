//! An exact C++ lexer: it alone decides what is a string, a comment or a directive.

use memchr::{memchr2, memmem};

use super::token::{Kind, NO_TOKEN, Place, Token, Tokens};
use crate::edit::Span;
use crate::names::{Vocabulary, Word};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Lexed {
    pub tokens: Vec<Token>,
    pub comments: Vec<Span>,
    pub directives: Vec<Tokens>,
}

pub fn lex(text: &[u8], start: usize, vocabulary: &Vocabulary) -> Lexed {
    let lexed = Lexed { tokens: Vec::with_capacity(text.len() / 6), ..Lexed::default() };
    let mut lexer = Lexer { text, at: start, vocabulary, lexed, directive: None, is_line_start: true };
    while let Some(&byte) = text.get(lexer.at) {
        lexer.step(byte);
    }
    lexer.end_directive();
    lexer.lexed.tokens.shrink_to_fit();
    lexer.lexed
}

const IS_WORD_BYTE: [bool; 256] = {
    let mut table = [true; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
        byte += 1;
    }
    table
};

struct Lexer<'a> {
    text: &'a [u8],
    at: usize,
    vocabulary: &'a Vocabulary,
    lexed: Lexed,
    /// The first token of the directive that is open.
    directive: Option<usize>,
    is_line_start: bool,
}

impl Lexer<'_> {
    #[inline]
    fn step(&mut self, byte: u8) {
        let start = self.at;
        match byte {
            b' ' | b'\t' | 0 | 0x0b | 0x0c | 0x1a => {
                self.at += 1;
                while self.text.get(self.at) == Some(&b' ') {
                    self.at += 1;
                }
            }
            b'\n' | b'\r' => {
                self.end_directive();
                self.is_line_start = true;
                self.at += 1;
            }
            b'\\' if self.past_splices(start) > start => self.at = self.past_splices(start),
            b'/' if self.peek(start + 1) == b'/' => self.comment(self.logical_line_end(start)),
            b'/' if self.peek(start + 1) == b'*' => self.comment(self.block_comment_end(start)),
            b'"' | b'<' if self.expects_header_name() && self.header_name(byte) => {}
            b'"' | b'\'' => self.literal(start),
            b'0'..=b'9' => self.number(),
            b'.' if self.peek(start + 1).is_ascii_digit() => self.number(),
            b'#' if self.is_line_start => {
                self.directive = Some(self.lexed.tokens.len());
                self.push(Kind::DirectiveStart, start + 1, Word::default());
            }
            _ if IS_WORD_BYTE[usize::from(byte)] => self.identifier(),
            _ => self.punctuation(byte),
        }
    }

    #[inline]
    fn push(&mut self, kind: Kind, end: usize, word: Word) {
        let place = if self.directive.is_some() { Place::Head } else { Place::Code };
        let (span, first_byte) = (Span::new(self.at, end), self.text[self.at]);
        self.lexed.tokens.push(Token { span, word, kind, place, first_byte, parent: NO_TOKEN, partner: NO_TOKEN });
        self.at = end;
        self.is_line_start = false;
    }

    fn end_directive(&mut self) {
        if let Some(first) = self.directive.take() {
            self.lexed.directives.push(Tokens::new(first, self.lexed.tokens.len() - 1));
        }
    }

    /// Skips backslash-newline pairs. Compilers allow spaces between the two.
    fn past_splices(&self, mut at: usize) -> usize {
        while self.text.get(at) == Some(&b'\\') {
            let blanks = self.text[at + 1..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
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
        self.lexed.comments.push(Span::new(self.at, end));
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
        let text = |token: &Token| &self.text[token.span.range()];
        match &self.lexed.tokens[first..] {
            [_, keyword] => matches!(text(keyword), b"include" | b"include_next" | b"import"),
            [.., name, open] => open.first_byte == b'(' && text(name).starts_with(b"__has_include"),
            _ => false,
        }
    }

    fn header_name(&mut self, open: u8) -> bool {
        let close = if open == b'<' { b'>' } else { b'"' };
        // No file system has longer paths, and the cap keeps a line of unclosed names linear.
        let rest = &self.text[self.at + 1..self.text.len().min(self.at + 4096)];
        let length = memchr::memchr3(close, b'\n', b'\r', rest).filter(|&length| rest[length] == close);
        length.map(|length| self.push(Kind::HeaderName, self.at + length + 2, Word::default())).is_some()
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
        let Some(length) = stop.filter(|&length| rest[length] == b'(') else { return self.literal(open) };
        let close = [b")", &rest[..length], b"\""].concat();
        match memmem::find(rest, &close) {
            Some(at) => self.push(Kind::String, open + 1 + at + close.len(), Word::default()),
            None => self.push(Kind::Unterminated, self.text.len(), Word::default()),
        }
    }

    fn number(&mut self) {
        let mut end = self.at + 1;
        while let Some(&byte) = self.text.get(end) {
            end = match byte {
                b'+' | b'-' if matches!(self.text[end - 1], b'e' | b'E' | b'p' | b'P') => end + 1,
                b'\'' if self.peek(end + 1).is_ascii_alphanumeric() => end + 1,
                b'\\' if self.peek(end).is_ascii_alphanumeric() => self.past_splices(end),
                _ if byte == b'.' || IS_WORD_BYTE[usize::from(byte)] => end + 1,
                _ => break,
            };
        }
        self.push(Kind::Number, end, Word::default());
    }

    #[inline]
    fn word_end(&self, mut at: usize) -> usize {
        while self.text.get(at).is_some_and(|&byte| IS_WORD_BYTE[usize::from(byte)]) {
            at += 1;
        }
        at
    }

    #[inline]
    fn identifier(&mut self) {
        let end = self.word_end(self.at + 1);
        let name = &self.text[self.at..end];
        match (self.text.get(end), name) {
            (Some(b'"'), b"R" | b"LR" | b"uR" | b"UR" | b"u8R") => self.raw_string(end),
            (Some(b'"' | b'\''), b"L" | b"u" | b"U" | b"u8") => self.literal(end),
            (Some(b'\\'), _) => self.spliced_identifier(end),
            _ => self.push(Kind::Identifier, end, self.vocabulary.word(name)),
        }
    }

    #[cold]
    fn spliced_identifier(&mut self, mut end: usize) {
        let mut name = self.text[self.at..end].to_vec();
        while IS_WORD_BYTE[usize::from(self.peek(end))] {
            let piece = self.past_splices(end);
            end = self.word_end(piece);
            name.extend_from_slice(&self.text[piece..end]);
        }
        self.push(Kind::Identifier, end, self.vocabulary.word(&name));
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
            [b'(' | b')' | b',' | b';' | b'{' | b'}' | b'[' | b']', ..] => 1,
            [b'.', b'.', b'.', ..] | [b'<', b'<', b'=', ..] | [b'-', b'>', b'*', ..] => 3,
            [b'-', b'>', ..]
            | [b'<' | b'>' | b'=' | b'!' | b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^', b'=', ..] => 2,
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
        let follows_operator =
            self.lexed.tokens.last().is_some_and(|last| &self.text[last.span.range()] == b"operator");
        (!follows_operator && self.text.get(at) != Some(&b'<')).then_some(at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spellings(text: &str) -> Vec<&str> {
        lex(text.as_bytes(), 0, &Vocabulary::new([])).tokens.iter().map(|token| &text[token.span.range()]).collect()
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
        assert_eq!(spellings("// a \\ \r\nb\nc /\\\n* d *\\\n/ \"e\\\r\nf\" g\\\nh"), ["c", "\"e\\\r\nf\"", "g\\\nh"]);
    }

    #[test]
    fn an_unterminated_literal_stops_at_its_line() {
        assert_eq!(spellings("#error don't /* x\nnext"), ["#", "error", "don", "'t /* x", "next"]);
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
        assert_eq!(spellings("k<< <1 operator<<<T"), ["k", "<< <", "1", "operator", "<<", "<", "T"]);
    }
}
