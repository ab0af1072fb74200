//! Byte ranges of an original text, and edits to them that are applied in one pass.

use std::collections::BTreeMap;
use std::ops::Range;

/// A half-open range of bytes. Files are far smaller than 4 GiB, so offsets take 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self {
            start: start as u32,
            end: end.max(start) as u32,
        }
    }

    pub fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: Vec<u8>,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<Vec<u8>>) -> Self {
        Self {
            span,
            text: text.into(),
        }
    }

    pub fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }

    pub fn before(span: Span, text: impl Into<Vec<u8>>) -> Self {
        Self::replace(Span::at(span.start()), text)
    }

    pub fn after(span: Span, text: impl Into<Vec<u8>>) -> Self {
        Self::replace(Span::at(span.end()), text)
    }
}

/// Two edits want different things for these bytes.
#[derive(Debug, PartialEq, Eq)]
pub struct Conflict(pub Span);

/// Edits that don't overlap. Insertions at one offset keep the order in which they came.
#[derive(Clone, Debug, Default)]
pub struct EditSet {
    edits: BTreeMap<Span, Vec<u8>>,
}

impl EditSet {
    /// Adds all of a group, or none of it. A replacement that is already there merges.
    pub fn add(&mut self, group: impl IntoIterator<Item = Edit>) -> Result<(), Conflict> {
        let mut accepted = Self::default();
        for edit in group {
            if self.clashes(&edit) || accepted.clashes(&edit) {
                return Err(Conflict(edit.span));
            }
            accepted.put(edit);
        }
        if self.is_empty() {
            *self = accepted;
        } else {
            (accepted.edits.into_iter()).for_each(|(span, text)| self.put(Edit { span, text }));
        }
        Ok(())
    }

    /// Inserts text ahead of whatever else is inserted at an offset.
    pub fn prepend(&mut self, offset: usize, text: Vec<u8>) -> Result<(), Conflict> {
        let edit = Edit::replace(Span::at(offset), text);
        if self.clashes(&edit) {
            return Err(Conflict(edit.span));
        }
        self.edits.entry(edit.span).or_default().splice(0..0, edit.text);
        Ok(())
    }

    fn put(&mut self, edit: Edit) {
        if edit.span.is_empty() {
            self.edits.entry(edit.span).or_default().extend(edit.text);
        } else {
            self.edits.insert(edit.span, edit.text);
        }
    }

    fn clashes(&self, edit: &Edit) -> bool {
        if let Some(text) = self.edits.get(&edit.span) {
            return !edit.span.is_empty() && *text != edit.text;
        }
        let before = self.edits.range(..edit.span).next_back();
        let after = self.edits.range(edit.span..).next();
        before.is_some_and(|(span, _)| span.end > edit.span.start)
            || after.is_some_and(|(span, _)| span.start < edit.span.end)
    }

    /// Whether an edit replaces some of a span.
    pub fn touches(&self, span: Span) -> bool {
        let mut earlier = self.edits.range(..Span::at(span.end())).rev().map(|(span, _)| span);
        earlier.find(|it| !it.is_empty()).is_some_and(|it| it.end > span.start)
    }

    /// Drops the edits that `apply_within` applies.
    pub fn remove_within(&mut self, part: Span) {
        let inner = self.edits.range(Span::at(part.start())..=Span::at(part.end()));
        let spans: Vec<_> = inner
            .map(|(&span, _)| span)
            .filter(|span| span.end <= part.end)
            .collect();
        for span in spans {
            self.edits.remove(&span);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.edits.is_empty()
    }

    /// In the order of the text.
    pub fn iter(&self) -> impl Iterator<Item = (Span, &[u8])> {
        self.edits.iter().map(|(&span, text)| (span, &text[..]))
    }

    /// Gives the place that a span has once the edits are made. One that starts or ends inside a replacement takes all of that.
    pub fn mover(&self) -> impl Fn(Span) -> Span {
        let (mut old_end, mut new_end) = (0, 0);
        let pairs = Vec::from_iter(self.iter().map(|(old, text)| {
            let start = new_end + old.start() - old_end;
            (old_end, new_end) = (old.end(), start + text.len());
            (old, Span::new(start, new_end))
        }));
        move |span| {
            let last = |is_before: &dyn Fn(Span) -> bool| pairs[..pairs.partition_point(|it| is_before(it.0))].last();
            let start = match last(&|old| old.start <= span.start) {
                Some((old, new)) if span.start < old.end => new.start(),
                Some((old, new)) => new.end() + span.start() - old.end(),
                None => span.start(),
            };
            let end = last(&|old| old.start < span.end).map_or(span.end(), |(old, new)| {
                new.end() + span.end().saturating_sub(old.end())
            });
            Span::new(start, end)
        }
    }

    pub fn apply(&self, original: &[u8]) -> Vec<u8> {
        self.apply_within(original, Span::new(0, original.len()))
    }

    /// One part of the text as the edits leave it, with the insertions at both of its ends.
    pub fn apply_within(&self, original: &[u8], part: Span) -> Vec<u8> {
        let mut result = Vec::with_capacity(part.range().len() + 64);
        let mut done = part.start();
        for (span, text) in self.edits.range(Span::at(part.start())..=Span::at(part.end())) {
            if span.end <= part.end {
                result.extend_from_slice(&original[done..span.start()]);
                result.extend_from_slice(text);
                done = span.end();
            }
        }
        result.extend_from_slice(&original[done..part.end()]);
        result
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_group_with_one_conflict_leaves_nothing() {
        let mut edits = EditSet::default();
        edits.add([Edit::replace(Span::new(2, 5), "X")]).unwrap();
        let group = [Edit::replace(Span::new(0, 1), "Y"), Edit::replace(Span::at(3), "Z")];
        assert_eq!(edits.add(group), Err(Conflict(Span::at(3))));
        assert_eq!(edits.apply(b"abcdef"), b"abXf");
    }

    #[test]
    fn equal_replacements_merge_and_insertions_queue() {
        let mut edits = EditSet::default();
        let word = Span::new(1, 2);
        for _ in 0..2 {
            edits.add([Edit::replace(word, "X"), Edit::after(word, ")")]).unwrap();
        }
        edits.add([Edit::before(word, "(")]).unwrap();
        edits.prepend(1, b"!".to_vec()).unwrap();
        assert_eq!(edits.apply(b"abc"), b"a!(X))c");
    }

    #[test]
    fn a_span_follows_the_edits() {
        let (mut edits, word) = (EditSet::default(), Span::new(1, 4));
        edits
            .add([
                Edit::before(word, "(("),
                Edit::replace(word, "X"),
                Edit::after(word, ")"),
            ])
            .unwrap();
        let (text, moved) = (edits.apply(b"abcdef"), edits.mover());
        for (start, end, expected) in [
            (0, 1, "a"),
            (1, 4, "X"),
            (2, 3, "X"),
            (4, 6, "ef"),
            (0, 5, "a((X)e"),
            (6, 6, ""),
        ] {
            assert_eq!(&text[moved(Span::new(start, end)).range()], expected.as_bytes());
        }
    }

    proptest! {
        #[test]
        fn accepted_deletions_remove_exactly_their_bytes(ranges in prop::collection::vec((0..40usize, 0..6usize), 0..20)) {
            let original: Vec<u8> = (0..48).collect();
            let mut edits = EditSet::default();
            let mut expected = original.clone();
            for (start, length) in ranges {
                let span = Span::new(start, start + length);
                if edits.add([Edit::delete(span)]).is_ok() {
                    expected.retain(|&byte| !span.range().contains(&usize::from(byte)));
                }
            }
            prop_assert_eq!(edits.apply(&original), expected);
        }
    }
}
