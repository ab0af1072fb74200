//! The changes that a fix is made of, and the edits of bytes that they come to.

use crate::edit::{Edit, EditSet, Span};
use crate::source::{line_end, line_ending, line_start};
use crate::syntax::{Syntax, TokenId, Tokens};

/// New code, which may quote the file's.
#[derive(Clone, Default)]
pub struct Text(Vec<Fragment>);

#[derive(Clone)]
enum Fragment {
    Literal(Vec<u8>),
    /// As the other fixes leave it, on one line and without its comments.
    Copy(Tokens),
    /// The blanks that open a token's line.
    Indent(Tokens),
}

pub struct Change {
    place: Place,
    text: Text,
}

enum Place {
    Replace(Tokens),
    /// They are copied elsewhere, and the other fixes in them go along.
    Vacate(Tokens),
    /// With the spaces beside them, unless those indent them.
    ReplaceWithBlanks(Tokens),
    /// Each with the blanks after it. Comments between them stay.
    Delete(Tokens),
    /// With their line, unless something else is on it.
    DeleteLine(Tokens),
    Before(Span),
    /// After the first span, as a part of the second.
    After(Span, Span),
    LineBefore(Tokens),
    LineAt(usize),
    LineAfter(Tokens),
}

/// The order of insertions at one offset: what closes comes first, from the inside out, and then what opens.
pub(super) type Rank = (bool, i64);

impl<T: AsRef<[u8]>> From<T> for Text {
    fn from(literal: T) -> Self {
        Self::default().then(literal)
    }
}

impl Text {
    pub fn then(mut self, literal: impl AsRef<[u8]>) -> Self {
        self.0.push(Fragment::Literal(literal.as_ref().to_vec()));
        self
    }

    pub fn then_copy(mut self, code: impl Into<Tokens>) -> Self {
        self.0.push(Fragment::Copy(code.into()));
        self
    }

    pub fn then_indent(mut self, code: impl Into<Tokens>) -> Self {
        self.0.push(Fragment::Indent(code.into()));
        self
    }

    pub fn then_text(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    fn render(&self, syntax: &Syntax, others: &EditSet) -> Vec<u8> {
        let source = syntax.source.text();
        let mut result = Vec::new();
        for fragment in &self.0 {
            match fragment {
                Fragment::Literal(bytes) => result.extend(bytes),
                Fragment::Copy(tokens) => result.extend(copy(syntax, others, *tokens)),
                Fragment::Indent(tokens) => {
                    let line = &source[line_start(source, syntax.span(*tokens).start())..];
                    result.extend(line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')));
                }
            }
        }
        result
    }
}

fn copy(syntax: &Syntax, edits: &EditSet, tokens: Tokens) -> Vec<u8> {
    let mut runs: Vec<Span> = Vec::new();
    for span in tokens.iter().map(|token| syntax.span(token)) {
        let start = runs.pop_if(|run| run.end() == span.start()).unwrap_or(span).start();
        runs.push(Span::new(start, span.end()));
    }
    runs.into_iter()
        .map(|run| edits.apply_within(syntax.source.text(), run))
        .collect::<Vec<_>>()
        .join(&b' ')
}

impl Change {
    fn new(place: Place, text: impl Into<Text>) -> Self {
        Self {
            place,
            text: text.into(),
        }
    }

    pub fn replace(code: impl Into<Tokens>, text: impl Into<Text>) -> Self {
        Self::new(Place::Replace(code.into()), text)
    }

    /// Replaces code that the same fix copies to another place.
    pub fn vacate(code: impl Into<Tokens>, text: impl Into<Text>) -> Self {
        Self::new(Place::Vacate(code.into()), text)
    }

    pub(super) fn vacated(&self) -> Option<Tokens> {
        match self.place {
            Place::Vacate(tokens) => Some(tokens),
            _ => None,
        }
    }

    pub fn replace_with_blanks(code: impl Into<Tokens>, text: impl Into<Text>) -> Self {
        Self::new(Place::ReplaceWithBlanks(code.into()), text)
    }

    pub fn delete(code: impl Into<Tokens>) -> Self {
        Self::new(Place::Delete(code.into()), "")
    }

    pub fn delete_line(code: impl Into<Tokens>) -> Self {
        Self::new(Place::DeleteLine(code.into()), "")
    }

    pub fn before(code: impl Into<Span>, text: impl Into<Text>) -> Self {
        Self::new(Place::Before(code.into()), text)
    }

    pub fn wrap(code: impl Into<Span>, before: impl Into<Text>, after: impl Into<Text>) -> [Self; 2] {
        let span = code.into();
        [Self::before(span, before), Self::new(Place::After(span, span), after)]
    }

    /// Adds to a list after its last item, and outside whatever is put around that.
    pub fn append(list: impl Into<Span>, last: impl Into<Span>, text: impl Into<Text>) -> Self {
        Self::new(Place::After(last.into(), list.into()), text)
    }

    /// Puts whole lines before and after some code, breaking its lines where needed. `\n` parts the lines.
    pub fn surround(code: impl Into<Tokens>, before: impl Into<Text>, after: impl Into<Text>) -> [Self; 2] {
        let tokens = code.into();
        [
            Self::new(Place::LineBefore(tokens), before),
            Self::new(Place::LineAfter(tokens), after),
        ]
    }

    /// Puts whole lines before some code. `\n` parts them.
    pub fn line_before(code: impl Into<Tokens>, text: impl Into<Text>) -> Self {
        Self::new(Place::LineBefore(code.into()), text)
    }

    /// Puts whole lines before an offset.
    pub fn line_at(offset: usize, text: impl Into<Text>) -> Self {
        Self::new(Place::LineAt(offset), text)
    }

    /// Puts whole lines after some code. `\n` parts them.
    pub fn line_after(code: impl Into<Tokens>, text: impl Into<Text>) -> Self {
        Self::new(Place::LineAfter(code.into()), text)
    }

    pub(super) fn removed(&self) -> Option<Tokens> {
        match self.place {
            Place::Replace(tokens)
            | Place::ReplaceWithBlanks(tokens)
            | Place::Delete(tokens)
            | Place::DeleteLine(tokens) => Some(tokens),
            _ => None,
        }
    }

    /// The token and its new text, if that is all that this does.
    pub(super) fn as_rename(&self) -> Option<(TokenId, String)> {
        match (&self.place, &self.text.0[..]) {
            (Place::Replace(tokens), [Fragment::Literal(new)]) => {
                Some((tokens.single()?, String::from_utf8(new.clone()).ok()?))
            }
            _ => None,
        }
    }

    pub(super) fn copies(&self) -> bool {
        self.text.0.iter().any(|fragment| matches!(fragment, Fragment::Copy(_)))
    }

    /// Its edits, where no other change is made beside it.
    pub fn edits_alone(&self, syntax: &Syntax) -> impl Iterator<Item = Edit> + use<> {
        self.edits(syntax, &EditSet::default())
            .into_iter()
            .map(|(_, edit)| edit)
    }

    pub(super) fn edits(&self, syntax: &Syntax, others: &EditSet) -> Vec<(Rank, Edit)> {
        let (source, text) = (syntax.source.text(), self.text.render(syntax, others));
        let size = |span: Span| span.range().len() as i64;
        let with_spaces_after = |span: Span| {
            let blanks = source[span.end()..]
                .iter()
                .take_while(|byte| matches!(byte, b' ' | b'\t'))
                .count();
            ((false, 0), Edit::delete(Span::new(span.start(), span.end() + blanks)))
        };
        vec![match self.place {
            Place::Delete(tokens) => {
                return tokens
                    .iter()
                    .map(|token| with_spaces_after(syntax.span(token)))
                    .collect();
            }
            Place::Replace(tokens) | Place::Vacate(tokens) => ((false, 0), Edit::replace(syntax.span(tokens), text)),
            Place::ReplaceWithBlanks(tokens) => (
                (false, 0),
                Edit::replace(with_blanks(source, syntax.span(tokens)), text),
            ),
            Place::DeleteLine(tokens) => ((false, 0), Edit::delete(with_line(source, syntax.span(tokens)))),
            Place::Before(span) => ((true, -size(span)), Edit::before(span, text)),
            Place::After(span, whole) => ((false, size(whole)), Edit::after(span, text)),
            Place::LineBefore(tokens) => ((true, i64::MIN), line_before(syntax, syntax.span(tokens), &text)),
            Place::LineAt(offset) => ((true, i64::MIN), line_before(syntax, Span::at(offset), &text)),
            Place::LineAfter(tokens) => ((false, i64::MAX), line_after(source, syntax.span(tokens), &text)),
        }]
    }
}

fn with_blanks(source: &[u8], span: Span) -> Span {
    let before = source[..span.start()]
        .iter()
        .rev()
        .take_while(|&&byte| byte == b' ')
        .count();
    let is_indent = matches!(
        source[..span.start() - before].last(),
        None | Some(b'\n' | b'\r' | b'\t')
    );
    let after = source[span.end()..].iter().take_while(|&&byte| byte == b' ').count();
    let is_splice = source.get(span.end() + after) == Some(&b'\\');
    Span::new(
        span.start() - if is_indent { 0 } else { before },
        span.end() + if is_splice { 0 } else { after },
    )
}

/// The line's ending before it goes too, so that what is added above the next line stays apart.
fn with_line(source: &[u8], span: Span) -> Span {
    let (start, end) = (line_start(source, span.start()), line_end(source, span.end()));
    let is_alone =
        source[start..span.start()].trim_ascii().is_empty() && source[span.end()..end].trim_ascii().is_empty();
    let ending = if source[..start].ends_with(b"\r\n") { 2 } else { 1 };
    start
        .checked_sub(ending)
        .filter(|_| is_alone)
        .map_or(span, |start| Span::new(start, end))
}

fn with_endings(source: &[u8], span: Span, pieces: &[&[u8]]) -> Vec<u8> {
    bstr::ByteSlice::replace(&pieces.concat()[..], "\n", line_ending(source, span.start()))
}

fn line_before(syntax: &Syntax, span: Span, lines: &[u8]) -> Edit {
    let source = syntax.source.text();
    let start = line_start(source, span.start()).max(syntax.source.start());
    if source[start..span.start()].trim_ascii().is_empty() {
        let opening: &[u8] = if syntax.source.is_continued(start) { b"\n" } else { b"" };
        Edit::replace(Span::at(start), with_endings(source, span, &[opening, lines, b"\n"]))
    } else {
        Edit::before(span, with_endings(source, span, &[b"\n", lines, b"\n"]))
    }
}

fn line_after(source: &[u8], span: Span, lines: &[u8]) -> Edit {
    let end = line_end(source, span.end());
    let rest = source[span.end()..end].trim_ascii();
    let is_comment = rest.starts_with(b"//") && !rest.ends_with(b"\\");
    if rest.is_empty() || is_comment {
        Edit::replace(Span::at(end), with_endings(source, span, &[b"\n", lines]))
    } else {
        Edit::after(span, with_endings(source, span, &[b"\n", lines, b"\n"]))
    }
}
