//! A file's text with the edits of some mends, each of which can be taken back.

use std::ops::Range;

use crate::edit::Span;

/// A mend's number.
pub type Id = usize;

pub struct Text {
    original: Vec<u8>,
    pieces: Vec<Piece>,
}

#[derive(Clone)]
struct Piece {
    /// In the original. An added piece has only a place there.
    range: Range<usize>,
    added: Option<(Id, Vec<u8>)>,
    removed_by: Option<Id>,
}

impl Piece {
    fn len(&self) -> usize {
        match (&self.added, self.removed_by) {
            (Some((_, bytes)), _) => bytes.len(),
            (None, None) => self.range.len(),
            (None, Some(_)) => 0,
        }
    }
}

impl Text {
    pub fn new(original: Vec<u8>) -> Self {
        let pieces = vec![Piece {
            range: 0..original.len(),
            added: None,
            removed_by: None,
        }];
        Self { original, pieces }
    }

    pub fn original(&self) -> &[u8] {
        &self.original
    }

    pub fn bytes(&self) -> Vec<u8> {
        let shown = self.pieces.iter().filter(|it| it.removed_by.is_none());
        shown
            .flat_map(|it| it.added.as_ref().map_or(&self.original[it.range.clone()], |it| &it.1))
            .copied()
            .collect()
    }

    /// The pieces, each with where it starts in today's text.
    fn placed(&self) -> impl Iterator<Item = (usize, &Piece)> {
        self.pieces
            .iter()
            .scan(0, |at, piece| Some((std::mem::replace(at, *at + piece.len()), piece)))
    }

    /// Where an offset in today's text lies in the original.
    pub fn original_offset(&self, offset: usize) -> usize {
        match self.placed().find(|(start, piece)| offset < start + piece.len()) {
            Some((start, piece)) if piece.added.is_none() => piece.range.start + offset - start,
            Some((_, piece)) => piece.range.start,
            None => self.original.len(),
        }
    }

    /// Whether an edit of a span would leave all that has been added whole.
    pub fn allows(&self, span: Span) -> bool {
        let mut added = self.placed().filter(|(_, piece)| piece.added.is_some());
        added.all(|(start, piece)| span.end() <= start || start + piece.len() <= span.start())
    }

    /// The index of the piece that starts at an offset, once there is one.
    fn split(&mut self, offset: usize) -> usize {
        let holder = self
            .placed()
            .enumerate()
            .find(|(_, (start, piece))| offset < start + piece.len());
        let Some((index, within)) = holder.map(|(index, (start, _))| (index, offset - start)) else {
            return self.pieces.len();
        };
        if within > 0 {
            let mut rest = self.pieces[index].clone();
            rest.range.start += within;
            self.pieces[index].range.end = rest.range.start;
            self.pieces.insert(index + 1, rest);
        }
        index + usize::from(within > 0)
    }

    /// `span` is in today's text, and allowed.
    pub fn replace(&mut self, id: Id, span: Span, new: &[u8]) {
        let (first, end) = (self.split(span.start()), self.split(span.end()));
        let at = self.pieces.get(first).map_or(self.original.len(), |it| it.range.start);
        for piece in self.pieces[first..end].iter_mut().filter(|it| it.removed_by.is_none()) {
            piece.removed_by = Some(id);
        }
        if !new.is_empty() {
            self.pieces.insert(
                first,
                Piece {
                    range: at..at,
                    added: Some((id, new.to_vec())),
                    removed_by: None,
                },
            );
        }
    }

    pub fn undo(&mut self, id: Id) {
        self.pieces
            .retain(|piece| piece.added.as_ref().is_none_or(|it| it.0 != id));
        self.pieces
            .iter_mut()
            .for_each(|piece| _ = piece.removed_by.take_if(|it| *it == id));
    }

    /// Each edit of the original in its order, with its mend.
    pub fn edits(&self) -> impl Iterator<Item = (Id, Range<usize>, &[u8])> {
        self.pieces
            .iter()
            .filter_map(|piece| match (&piece.added, piece.removed_by) {
                (Some((id, bytes)), _) => Some((*id, piece.range.clone(), &bytes[..])),
                (None, id) => Some((id?, piece.range.clone(), &[][..])),
            })
    }
}

#[test]
fn an_edit_is_taken_back_from_among_later_ones() {
    let mut text = Text::new(b"static f<2>(x)".to_vec());
    text.replace(1, Span::at(7), b"this->");
    text.replace(2, Span::at(13), b"template ");
    text.replace(3, Span::new(0, 7), b"");
    assert_eq!(text.bytes(), b"this->template f<2>(x)");
    assert_eq!((text.original_offset(2), text.original_offset(20)), (7, 12));
    assert!(!text.allows(Span::at(2)) && text.allows(Span::at(6)));
    text.undo(1);
    text.undo(3);
    assert_eq!(text.bytes(), b"static template f<2>(x)");
}
