//! The encoding of a text that is not UTF-8, and which of its backslash bytes are halves of characters.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde::Deserialize;

/// An encoding, by one of the names in the WHATWG Encoding Standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    pub(super) fn guess(bytes: &[u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        Self(detector.guess(None, Utf8Detection::Deny))
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.0.decode_without_bom_handling(bytes).0
    }

    /// The backslash bytes that end a character, as in Shift-JIS `表`. They escape nothing.
    pub(super) fn halves(self, bytes: &[u8]) -> Vec<usize> {
        let mut start = 0;
        let is_half = |&at: &usize| {
            let piece = &bytes[std::mem::replace(&mut start, at + 1)..=at];
            !self.decode(piece).ends_with('\\')
        };
        memchr::memchr_iter(b'\\', bytes).filter(is_half).collect()
    }
}

impl std::str::FromStr for Encoding {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let keeps_syntax = |encoding: &&'static encoding_rs::Encoding| {
            encoding.is_ascii_compatible() || [encoding_rs::UTF_16LE, encoding_rs::UTF_16BE].contains(encoding)
        };
        // The standard lacks Windows' numbers for these.
        let label = match name.to_ascii_lowercase().as_str() {
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            "latin-1" => "latin1",
            _ => name,
        };
        encoding_rs::Encoding::for_label(label.as_bytes())
            .filter(keeps_syntax)
            .map(Self)
            .ok_or_else(|| {
                format!(
                    "`{name}` is no encoding that hipify-ts reads; try windows-1252, shift_jis, gbk, big5 or euc-kr"
                )
            })
    }
}

impl TryFrom<String> for Encoding {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}
