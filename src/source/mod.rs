//! A file's text, and the way back to the bytes that it was saved as.

mod alignment;
mod encoding;
mod lines;

use std::borrow::Cow;
use std::fmt;

use anyhow::{Result, anyhow, bail};
use encoding_rs::{UTF_16BE, UTF_16LE};

pub use alignment::Alignment;
pub use encoding::Encoding;
pub use lines::{Lines, line_end, line_ending, line_start};

/// The largest file that is translated.
pub const MAX_BYTES: u64 = 64 << 20;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    /// Any encoding that keeps ASCII as it is. The bytes are never decoded.
    Bytes,
    Utf16Le,
    Utf16Be,
}

#[derive(Clone, Debug)]
pub struct Source {
    text: Vec<u8>,
    form: Form,
    /// The backslash bytes that are halves of characters.
    halves: Vec<usize>,
    /// The encoding, if it was guessed and decides what a backslash is.
    guess: Option<Encoding>,
    /// The one that the settings name for a text that is not UTF-8.
    named: Option<Encoding>,
}

/// The error for a file that is not text.
#[derive(Debug)]
pub struct Binary;

impl fmt::Display for Binary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("it has NUL bytes, so it is taken as binary and is not edited")
    }
}

impl std::error::Error for Binary {}

impl Source {
    /// `legacy` is the encoding of a file that is not UTF-8 and has no byte order mark. Without it, one is guessed.
    pub fn decode(bytes: Vec<u8>, legacy: Option<Encoding>) -> Result<Self> {
        check_size(bytes.len() as u64)?;
        let is_named = |encoding| legacy == Some(Encoding(encoding)) && bytes.contains(&0);
        let form = match bytes[..] {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => bail!("it is UTF-32; save it as UTF-8"),
            [0xff, 0xfe, ..] | [_, 0, _, 0, ..] => Form::Utf16Le,
            [0xfe, 0xff, ..] | [0, _, 0, _, ..] => Form::Utf16Be,
            _ if is_named(UTF_16LE) => Form::Utf16Le,
            _ if is_named(UTF_16BE) => Form::Utf16Be,
            _ => Form::Bytes,
        };
        let text = match form {
            Form::Bytes => bytes,
            Form::Utf16Le => from_utf16(UTF_16LE, &bytes)?,
            Form::Utf16Be => from_utf16(UTF_16BE, &bytes)?,
        };
        // Some editors pad a file's end.
        if memchr::memchr(0, &text).is_some_and(|first| text[first..].iter().any(|byte| !b"\0\r\n".contains(byte))) {
            bail!(Binary);
        }
        let mut source = Self {
            text,
            form,
            halves: Vec::new(),
            guess: None,
            named: legacy.filter(|encoding| encoding.0.is_ascii_compatible()),
        };
        // No other byte of a double-byte character means anything inside a comment or a literal.
        if source.backslashes_after_letters().next().is_some() && str::from_utf8(&source.text).is_err() {
            let encoding = source.named.unwrap_or_else(|| Encoding::guess(&source.text));
            source.halves = encoding.halves(&source.text);
            source.guess = source.named.is_none().then_some(encoding);
        }
        Ok(source)
    }

    #[inline]
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The encoding in which to show the text to people.
    pub fn encoding(&self) -> Encoding {
        match str::from_utf8(&self.text) {
            Ok(_) => Encoding(encoding_rs::UTF_8),
            Err(_) => self.named.unwrap_or_else(|| Encoding::guess(&self.text)),
        }
    }

    /// Where the text starts, after a byte order mark.
    pub fn start(&self) -> usize {
        if self.text.starts_with(BYTE_ORDER_MARK) {
            BYTE_ORDER_MARK.len()
        } else {
            0
        }
    }

    /// An edited copy of the text, in the encoding that the file came in.
    pub fn encode(&self, text: Vec<u8>) -> Vec<u8> {
        let to_bytes = match self.form {
            Form::Bytes => return text,
            Form::Utf16Le => u16::to_le_bytes,
            Form::Utf16Be => u16::to_be_bytes,
        };
        String::from_utf8_lossy(&text)
            .encode_utf16()
            .flat_map(to_bytes)
            .collect()
    }

    /// The text for a parser: each backslash that is half of a character is a byte that means nothing.
    pub fn masked(&self) -> Cow<'_, [u8]> {
        let mut masked = Cow::from(&self.text[..]);
        self.halves.iter().for_each(|&at| masked.to_mut()[at] = 0x80);
        masked
    }

    /// Whether a line starts at an offset, and the one before it ends in a backslash. No directive can start there.
    pub fn is_continued(&self, offset: usize) -> bool {
        let before = &self.text()[..offset];
        let line = [&b"\r\n"[..], b"\n", b"\r"]
            .iter()
            .find_map(|ending| before.strip_suffix(*ending));
        let last = line.and_then(|line| line.iter().rposition(|byte| !b" \t".contains(byte)));
        last.is_some_and(|at| before[at] == b'\\' && self.masked()[at] == b'\\')
    }

    fn backslashes_after_letters(&self) -> impl Iterator<Item = usize> {
        memchr::memchr_iter(b'\\', &self.text).filter(|&at| at > 0 && !self.text[at - 1].is_ascii())
    }

    /// The runs of backslashes before a quote or a line's end, whose meaning rests on the guess at the encoding.
    pub fn guessed_backslashes(&self) -> impl Iterator<Item = usize> {
        let decides = |&at: &usize| {
            matches!(
                self.text[at..].iter().find(|&&byte| byte != b'\\'),
                Some(b'"' | b'\'' | b'\r' | b'\n')
            )
        };
        self.guess
            .into_iter()
            .flat_map(|_| self.backslashes_after_letters())
            .filter(decides)
    }

    /// The error for one of those, where the guess gives a text that nobody would write.
    pub fn doubt(&self, backslash: usize) -> anyhow::Error {
        anyhow!(
            "the backslash on line {} may be an escape or half of a character, and the guess {} seems wrong; \
             set `encoding`, or save the file as UTF-8",
            Lines::new(&self.text, 0).index(backslash) + 1,
            self.guess.map_or("", Encoding::name)
        )
    }
}

fn from_utf16(encoding: &'static encoding_rs::Encoding, bytes: &[u8]) -> Result<Vec<u8>> {
    match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => Ok(text.into_owned().into_bytes()),
        None => bail!("it starts as UTF-16, but is not valid UTF-16; save it again"),
    }
}

pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_BYTES {
        bail!(
            "it is larger than the limit of {} MiB; split it, or exclude it",
            MAX_BYTES >> 20
        );
    }
    Ok(())
}
