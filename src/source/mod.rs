//! A file's text, and the way back to the bytes that it was saved as.

mod lines;

use anyhow::{Result, bail};
use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS};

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
}

/// A text in which some backslashes may be halves of double-byte characters, as in Shift-JIS `表`.
pub struct DoubleByte {
    /// The text, with those backslashes replaced by a byte that means nothing to a parser.
    pub masked: Vec<u8>,
    /// Whether it has runs of non-ASCII bytes, which Latin-1 prose does not.
    pub is_likely: bool,
}

impl Source {
    pub fn decode(bytes: Vec<u8>) -> Result<Self> {
        check_size(bytes.len() as u64)?;
        let form = match bytes[..] {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] | [_, 0, 0, 0, ..] => {
                bail!("it is UTF-32 or not text; save it as UTF-8")
            }
            [0xff, 0xfe, ..] | [_, 0, _, 0, ..] => Form::Utf16Le,
            [0xfe, 0xff, ..] | [0, _, 0, _, ..] => Form::Utf16Be,
            _ => return Ok(Self { text: bytes, form: Form::Bytes }),
        };
        let encoding = if form == Form::Utf16Le { encoding_rs::UTF_16LE } else { encoding_rs::UTF_16BE };
        match encoding.decode_without_bom_handling_and_without_replacement(&bytes) {
            Some(text) => Ok(Self { text: text.into_owned().into_bytes(), form }),
            None => bail!("it starts as UTF-16, but is not valid UTF-16; save it again"),
        }
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Where the text starts, after a byte order mark.
    pub fn start(&self) -> usize {
        if self.text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 }
    }

    /// An edited copy of the text, in the encoding that the file came in.
    pub fn encode(&self, text: Vec<u8>) -> Vec<u8> {
        let to_bytes = match self.form {
            Form::Bytes => return text,
            Form::Utf16Le => u16::to_le_bytes,
            Form::Utf16Be => u16::to_be_bytes,
        };
        String::from_utf8_lossy(&text).encode_utf16().flat_map(to_bytes).collect()
    }

    /// The other way to read this text, if there is one.
    pub fn as_double_byte(&self) -> Option<DoubleByte> {
        let text = &self.text;
        let follows_high_byte = |at: usize| at > 0 && !text[at - 1].is_ascii();
        if !memchr::memchr_iter(b'\\', text).any(follows_high_byte) || str::from_utf8(text).is_ok() {
            return None;
        }
        let is_valid =
            |encoding: &&'static Encoding| encoding.decode_without_bom_handling_and_without_replacement(text).is_some();
        [SHIFT_JIS, GBK, BIG5].into_iter().filter(is_valid).find_map(|encoding| DoubleByte::new(text, encoding))
    }
}

impl DoubleByte {
    fn new(text: &[u8], encoding: &'static Encoding) -> Option<Self> {
        let mut masked = text.to_vec();
        let mut is_likely = text.windows(3).any(|run| run.iter().all(|byte| !byte.is_ascii()));
        let mut at = 0;
        while at + 1 < masked.len() {
            let is_kana = encoding == SHIFT_JIS && (0xa1..=0xdf).contains(&masked[at]);
            if masked[at] > 0x80 && !is_kana {
                // Latin-1 has only control codes below 0xa0.
                is_likely |= masked[at] < 0xa0;
                at += 1;
                if masked[at] == b'\\' {
                    masked[at] = 0x80;
                }
            }
            at += 1;
        }
        (masked != text).then_some(Self { masked, is_likely })
    }
}

pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_BYTES {
        bail!("it is larger than the limit of {} MiB; split it, or exclude it", MAX_BYTES >> 20);
    }
    Ok(())
}
