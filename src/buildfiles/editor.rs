//! A build file's text, and the edits and findings gathered for it.

use std::ops::Range;

use bstr::ByteSlice;

use super::{Tree, Unchanged};
use crate::diagnostic::{Concern, Finding};
use crate::edit::{Edit, Span};
use crate::engine::{Draft, OptOuts, Topic};
use crate::source::{Source, line_end, line_ending, line_start};

/// Stands for each byte that is not ASCII. No edit may copy it.
const FOREIGN: char = '\x7f';

/// The longest text that is compared word by word, which can take quadratic time.
const MAX_REVISED: usize = 2048;

/// The text in ASCII with LF line ends, byte for byte, so that offsets are the file's.
pub fn plain_text(source: &Source) -> String {
    let (text, start) = (source.masked(), source.start());
    let is_plain = |byte: u8| (1..0x80).contains(&byte);
    let mut plain: Vec<_> = text
        .iter()
        .map(|&byte| if is_plain(byte) { byte } else { FOREIGN as u8 })
        .collect();
    plain[..start].fill(b'\n');
    for at in memchr::memchr_iter(b'\r', &text).filter(|at| text.get(at + 1) != Some(&b'\n')) {
        plain[at] = b'\n';
    }
    String::from_utf8(plain).unwrap_or_default()
}

/// Refuses a text in which the guess at the encoding carries a comment into the next line, or leaves a string open.
pub fn check_encoding(source: &Source, text: &str) -> anyhow::Result<()> {
    let mut checked = 0;
    for at in source.guessed_backslashes() {
        if at < checked {
            continue;
        }
        checked = line_end(source.text(), at);
        let line = &text[line_start(source.text(), at)..checked];
        let is_open = line.replace("\\\\", "").replace("\\\"", "").matches('"').count() % 2 == 1;
        let is_continued = line.ends_with('\\');
        let is_unlikely = if line.trim_start().starts_with('#') {
            is_continued
        } else {
            is_open && !is_continued
        };
        if is_unlikely {
            return Err(source.doubt(at));
        }
    }
    Ok(())
}

pub struct Editor<'a> {
    source: &'a Source,
    pub text: &'a str,
    pub tree: &'a dyn Tree,
    opt_outs: OptOuts,
    draft: Draft,
}

impl<'a> Editor<'a> {
    pub fn new(source: &'a Source, text: &'a str, tree: &'a dyn Tree) -> Self {
        Self {
            source,
            text,
            tree,
            opt_outs: OptOuts::default(),
            draft: Draft::default(),
        }
    }

    /// For a text whose paths don't matter.
    pub fn alone(source: &'a Source, text: &'a str) -> Self {
        Self::new(source, text, &Unchanged(&|_| false))
    }

    pub fn read_comments(&mut self, comments: &[Span]) {
        self.opt_outs = OptOuts::new(self.source.text(), comments);
    }

    pub fn finish(self) -> (Draft, OptOuts) {
        (self.draft, self.opt_outs)
    }

    /// Where a piece of the text stands.
    pub fn place(&self, piece: &str) -> Range<usize> {
        let start = piece.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + piece.len()
    }

    /// A piece of the text as the file has it.
    pub fn bytes(&self, piece: &str) -> &'a [u8] {
        &self.source.text()[self.place(piece)]
    }

    /// Whether the text still has something of the toolkit's, so that this run is the one that ports it.
    pub fn names_toolkit(&self) -> bool {
        let is_sign = |word: &str| matches!(word, "CUDA" | "CUDAToolkit" | "lcudart" | "nvcc");
        runs(self.text, is_name_char).any(is_sign)
    }

    /// Whether an edit touches a piece of the text.
    pub fn is_edited(&self, piece: &str) -> bool {
        self.draft.edits.touches(self.place(piece).into())
    }

    /// Whether some edit's new text has a piece.
    pub fn writes(&self, piece: &str) -> bool {
        self.draft.edits.iter().any(|(_, new)| new.contains_str(piece))
    }

    /// Refuses the edits if the text would then have more faults by some count than it has.
    pub fn verify(&self, count_faults: fn(&str) -> usize) -> anyhow::Result<()> {
        let new = self.draft.edits.apply(self.text.as_bytes());
        anyhow::ensure!(
            self.draft.edits.is_empty() || count_faults(&new.to_str_lossy()) <= count_faults(self.text),
            "its port would not parse as it does now, so it is left as it is; port it by hand, or put `# hipify: off` around the odd lines"
        );
        Ok(())
    }

    pub fn is_off(&self, offset: usize) -> bool {
        self.opt_outs.is_off(offset)
    }

    /// The rules run from the most particular to the most general, and the first edit of a place stands.
    pub fn replace_range(&mut self, range: Range<usize>, new: &str) -> bool {
        if self.text[range.clone()] == *new || new.contains(FOREIGN) || self.opt_outs.is_off(range.start) {
            return false;
        }
        let new = new.replace('\n', line_ending(self.source.text(), range.start));
        let is_made = self.draft.edits.add([Edit::replace(range.into(), new)]).is_ok();
        *self.draft.counts.entry(Topic::Build).or_default() += usize::from(is_made);
        is_made
    }

    pub fn replace(&mut self, piece: &str, new: &str) -> bool {
        self.replace_range(self.place(piece), new)
    }

    /// Edits only the words that differ, so that later rules can still port the names and paths in the rest.
    pub fn revise(&mut self, range: Range<usize>, new: &str) {
        if range.len() > MAX_REVISED {
            self.replace_range(range, new);
            return;
        }
        let pieces = |text| {
            <[u8]>::chunk_by(text, |&a, &b| is_name_char(a.into()) && is_name_char(b.into())).collect::<Vec<_>>()
        };
        let (before, after) = (pieces(self.text[range.clone()].as_bytes()), pieces(new.as_bytes()));
        let (mut old_at, mut new_at) = (range.start, 0);
        for operation in similar::capture_diff_slices(similar::Algorithm::Myers, &before, &after) {
            let old_end = old_at + before[operation.old_range()].concat().len();
            let new_end = new_at + after[operation.new_range()].concat().len();
            self.replace_range(old_at..old_end, &new[new_at..new_end]);
            (old_at, new_at) = (old_end, new_end);
        }
    }

    pub fn insert(&mut self, offset: usize, new: &str) {
        self.replace_range(offset..offset, new);
    }

    /// Removes some words with the blanks before them, or with their whole line if they are alone on it.
    pub fn remove_range(&mut self, range: Range<usize>) {
        let (start, end) = self.line_around(&range);
        let (before, after) = (&self.text[start..range.start], &self.text[range.end..end]);
        let ending = if end == self.text.len() {
            0
        } else {
            line_ending(self.source.text(), end).len()
        };
        let continued = self.text[..start].trim_end_matches(['\r', '\n']).strip_suffix('\\');
        let wider = match (before.trim(), after.trim()) {
            ("", "" | "\\") if let Some(above) = continued => above.trim_end_matches([' ', '\t']).len()..range.end,
            ("", "") => start..end + ending,
            ("", _) => range.start..end - after.trim_start().len(),
            _ => start + before.trim_end().len()..range.end,
        };
        if !self.replace_range(wider, "") {
            self.replace_range(range, "");
        }
    }

    fn line_around(&self, range: &Range<usize>) -> (usize, usize) {
        let text = self.source.text();
        (
            line_start(text, range.start).max(self.source.start()).min(range.start),
            line_end(text, range.end),
        )
    }

    fn indented(&self, offset: usize, lines: &str) -> String {
        let line = &self.text[self.line_around(&(offset..offset)).0..offset];
        let indent = &line[..line.len() - line.trim_start().len()];
        lines
            .lines()
            .map(|line| format!("{indent}{line}"))
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Adds lines above the line that holds an offset, indented as it is.
    pub fn add_before(&mut self, offset: usize, lines: &str) {
        self.insert(
            self.line_around(&(offset..offset)).0,
            &(self.indented(offset, lines) + "\n"),
        );
    }

    /// Adds lines below a range's last line, indented as its first is.
    pub fn add_after(&mut self, range: &Range<usize>, lines: &str) {
        self.insert(
            self.line_around(range).1,
            &format!("\n{}", self.indented(range.start, lines)),
        );
    }

    pub fn report(&mut self, concern: Concern, piece: &str, message: String) {
        self.draft
            .findings
            .push(Finding::new(self.place(piece).into(), concern, message));
    }

    /// Updates the names of the retired hcc compiler in a piece of the text.
    pub fn update_hcc_names(&mut self, piece: &str) {
        for name in runs(piece, is_name_char).filter(|name| name.contains("hcc") || name.contains("HCC")) {
            let new = match name {
                "hip_hcc" | "lhip_hcc" | "libhip_hcc" => name.replace("hip_hcc", "amdhip64"),
                _ => name
                    .replace("HIP_HCC_FLAGS", "HIP_CLANG_FLAGS")
                    .replace("HIP_PLATFORM_HCC", "HIP_PLATFORM_AMD"),
            };
            self.replace(name, &new);
        }
    }
}

pub fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Where the bracket closes that a text starts with.
pub fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.find(|c: char| {
        depth += i32::from(matches!(c, '(' | '{')) - i32::from(matches!(c, ')' | '}'));
        depth == 0
    })
}

/// The longest pieces of a text that consist of some characters.
pub fn runs(text: &str, is_part: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    text.split(move |c| !is_part(c)).filter(|run| !run.is_empty())
}

pub fn is_path_char(c: char) -> bool {
    is_name_char(c) || matches!(c, '.' | '/' | '-' | '+' | '*' | '%' | FOREIGN)
}
