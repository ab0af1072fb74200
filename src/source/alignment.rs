//! Which place in a text stands for one in its port.

use std::ops::Range;

use similar::{Algorithm, DiffOp};

pub struct Alignment<'a> {
    old: Pieces<'a>,
    new: Pieces<'a>,
    lines: Vec<DiffOp>,
}

/// A text in pieces, each with its offset.
struct Pieces<'a> {
    texts: Vec<&'a [u8]>,
    starts: Vec<usize>,
}

impl<'a> Pieces<'a> {
    fn new(texts: impl Iterator<Item = &'a [u8]>, start: usize) -> Self {
        let (texts, mut starts) = (Vec::from_iter(texts), vec![start]);
        texts
            .iter()
            .for_each(|it| starts.push(starts[starts.len() - 1] + it.len()));
        Self { texts, starts }
    }

    fn words(&self, lines: Range<usize>) -> Self {
        let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let words = self.texts[lines.clone()]
            .iter()
            .flat_map(|line| line.chunk_by(|a, b| is_name(a) && is_name(b)));
        Self::new(words, self.starts[lines.start])
    }

    /// The step of a diff that ends in these pieces and holds an offset.
    fn step_at(&self, steps: &[DiffOp], offset: usize) -> Option<DiffOp> {
        steps
            .iter()
            .copied()
            .find(|it| offset < self.starts[it.new_range().end])
    }
}

impl<'a> Alignment<'a> {
    pub fn new(old: &'a [u8], new: &'a [u8]) -> Self {
        let lines = |text: &'a [u8]| Pieces::new(text.split_inclusive(|&it| it == b'\n'), 0);
        let (old, new) = (lines(old), lines(new));
        let lines = similar::capture_diff_slices(Algorithm::Myers, &old.texts, &new.texts);
        Self { old, new, lines }
    }

    /// The offset in the old text. The error is the nearest one, for a place in code that only the new text has.
    pub fn old_offset(&self, offset: usize) -> Result<usize, usize> {
        let Some(step) = self.new.step_at(&self.lines, offset) else {
            return Ok(self.old.starts[self.old.texts.len()]);
        };
        if let DiffOp::Replace { .. } = step {
            let (old, new) = (self.old.words(step.old_range()), self.new.words(step.new_range()));
            let words = similar::capture_diff_slices(Algorithm::Myers, &old.texts, &new.texts);
            return follow(&old, &new, new.step_at(&words, offset).ok_or(old.starts[0])?, offset);
        }
        follow(&self.old, &self.new, step, offset)
    }
}

fn follow(old: &Pieces, new: &Pieces, step: DiffOp, offset: usize) -> Result<usize, usize> {
    let (start, within) = (
        old.starts[step.old_range().start],
        offset - new.starts[step.new_range().start],
    );
    match step {
        DiffOp::Equal { .. } => Ok(start + within),
        _ if within == 0 => Ok(start),
        _ => Err(start),
    }
}

#[test]
fn a_place_is_found_past_added_lines_and_renamed_words() {
    let (old, new) = ("a;\ncudaFree(first, x);\n", "#line 1\na;\nhipFree((void*)first, x);\n");
    let at = |word: &str| Alignment::new(old.as_bytes(), new.as_bytes()).old_offset(new.find(word).unwrap());
    for (word, old_word) in [("a;", "a;"), ("hipFree", "cudaFree"), ("first", "first"), ("x)", "x)")] {
        assert_eq!(at(word), Ok(old.find(old_word).unwrap()));
    }
    assert!(at("oid").is_err() && at("line").is_err());
}
