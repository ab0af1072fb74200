//! Lines that end in LF, CRLF or a lone CR.

use memchr::{memchr2, memchr2_iter, memrchr2};

pub fn line_start(text: &[u8], offset: usize) -> usize {
    memrchr2(b'\n', b'\r', &text[..offset]).map_or(0, |at| at + 1)
}

/// Where the line's text stops, before its line ending.
pub fn line_end(text: &[u8], offset: usize) -> usize {
    memchr2(b'\n', b'\r', &text[offset..]).map_or(text.len(), |at| offset + at)
}

/// The line ending in use at an offset, for the lines that are added there.
pub fn line_ending(text: &[u8], offset: usize) -> &'static str {
    let at = memchr2(b'\n', b'\r', &text[offset..]).map(|at| offset + at);
    match at.or_else(|| memrchr2(b'\n', b'\r', text)) {
        Some(at) if text[at..].starts_with(b"\r\n") || text[..=at].ends_with(b"\r\n") => "\r\n",
        Some(at) if text[at] == b'\r' => "\r",
        _ => "\n",
    }
}

/// Where each line of a text starts.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn new(text: &[u8], first: usize) -> Self {
        let ends = memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n"));
        Self(std::iter::once(first).chain(ends.map(|at| at + 1)).collect())
    }

    /// The line that holds an offset, counted from 0.
    pub fn index(&self, offset: usize) -> usize {
        self.0.partition_point(|&start| start <= offset).saturating_sub(1)
    }

    /// The offset of a line and a column of bytes, both counted from 1.
    pub fn offset(&self, line: usize, column: usize) -> Option<usize> {
        Some(self.0.get(line.checked_sub(1)?)? + column.checked_sub(1)?)
    }

    pub fn start(&self, index: usize) -> usize {
        self.0[index]
    }
}
