//! What a repair sees: an error, and the trees at the places that it names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Mend;
use crate::config::Language;
use crate::edit::{Edit, Span};
use crate::engine::{Change, OptOuts};
use crate::refusal::{Place, Refusal, Remark};
use crate::source::Lines;
use crate::syntax::{Match, Node, Syntax, Tokens};

/// Which compilers will read an edit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    /// The file is HIP for good.
    Hip,
    /// It is CUDA, and `hip_compat/` stands in for the toolkit.
    Both,
    /// It is HIP, and the edit is made in its CUDA source too.
    Copy,
}

/// A file that may be edited, as the compiler saw it.
pub struct Sourced {
    pub path: PathBuf,
    pub syntax: Syntax,
    pub reader: Reader,
}

pub trait Files {
    /// None for a file that is not the project's.
    fn get(&self, path: &Path) -> Option<&Sourced>;
    /// The source that is being compiled, and then all that it includes.
    fn included(&self) -> &[PathBuf];
}

pub struct Site<'a> {
    pub refusal: &'a Refusal,
    pub(super) files: &'a dyn Files,
    pub(super) query: &'static str,
}

/// A node, with its file.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub file: &'a Sourced,
    pub node: Node<'a>,
}

impl<'a> Site<'a> {
    pub fn error(&self) -> &'a Remark {
        &self.refusal.error
    }

    pub(super) fn spot(&self, place: &Place) -> Option<Spot<'a>> {
        let file = self.files.get(&place.path)?;
        let offset = Lines::new(file.syntax.source.text(), 0).offset(place.line, place.column)?;
        Some(Spot {
            file,
            node: file.syntax.node_holding(offset)?,
        })
    }

    /// The directive that has a place's line.
    pub(super) fn directive(&self, place: &Place) -> Option<(&'a Sourced, Tokens)> {
        let file = self.files.get(&place.path)?;
        let start = Lines::new(file.syntax.source.text(), 0).offset(place.line, 1)?;
        Some((file, file.syntax.directive_from(start)?))
    }

    /// The tokens that a remark is about: where the code stands, and where macros spell it.
    pub(super) fn spots(&self, remark: &Remark) -> Vec<Spot<'a>> {
        remark.places.iter().filter_map(|place| self.spot(place)).collect()
    }

    /// The repair's match for a token.
    pub(super) fn matched(&self, spot: Spot<'a>) -> Option<Match<'a>> {
        spot.node.matches(self.query).next()
    }

    /// The tokens of a remark that the repair's query matches.
    pub(super) fn matches(&self, remark: &Remark) -> Vec<(Spot<'a>, Match<'a>)> {
        self.spots(remark)
            .into_iter()
            .filter_map(|spot| Some((spot, self.matched(spot)?)))
            .collect()
    }

    /// The project's files that the compiler read, the source first.
    pub(super) fn sourced(&self) -> impl Iterator<Item = &'a Sourced> + use<'a> {
        let files = self.files;
        files.included().iter().filter_map(|path| files.get(path))
    }

    /// The bodies of the project's macros with some name.
    pub(super) fn macro_bodies(&self, name: &str) -> Vec<(&'a Sourced, Option<Tokens>)> {
        self.sourced()
            .flat_map(|file| file.syntax.macro_bodies(name).map(move |body| (file, body)))
            .collect()
    }

    /// Some code, and the bodies of all the macros that it leads to.
    pub(super) fn expanded(&self, file: &'a Sourced, code: Tokens) -> Vec<(&'a Sourced, Tokens)> {
        let (mut all, mut seen, mut done) = (vec![(file, code)], BTreeSet::new(), 0);
        while let Some(&(file, code)) = all.get(done) {
            let names = file
                .syntax
                .names(code)
                .map(Node::text)
                .filter(|it| seen.insert(it.clone()));
            all.extend(
                names
                    .flat_map(|it| self.macro_bodies(&it))
                    .filter_map(|(file, body)| Some((file, body?))),
            );
            done += 1;
        }
        all
    }

    /// The names with some spelling, in all the project's files that the compiler read.
    pub(super) fn spelled(&self, name: &str) -> Vec<Spot<'a>> {
        self.sourced()
            .flat_map(|file| file.syntax.namesakes(name).map(move |node| Spot { file, node }))
            .collect()
    }

    /// Those of them that the repair's query matches.
    pub(super) fn namesakes(&self, name: &str) -> Vec<(Spot<'a>, Match<'a>)> {
        self.spelled(name)
            .into_iter()
            .filter_map(|spot| Some((spot, self.matched(spot)?)))
            .collect()
    }

    pub(super) fn source(&self) -> Option<&'a Sourced> {
        self.files.get(self.files.included().first()?)
    }
}

impl Sourced {
    /// Whether no comment switches the tool or a repair off there.
    pub fn may_edit(&self, span: Span, repair: &str) -> bool {
        let opt_outs = OptOuts::new(self.syntax.source.text(), &self.syntax.comments);
        !opt_outs.is_off(span.start()) && !opt_outs.spares(repair, span.start())
    }

    pub(super) fn mend(&self, changes: impl IntoIterator<Item = Change>) -> Mend {
        let edits = changes.into_iter().flat_map(|change| change.edits_alone(&self.syntax));
        Mend {
            edits: edits.map(|edit| (self.path.clone(), edit)).collect(),
            ..Mend::default()
        }
    }

    /// Whether only a GPU's compiler reads it.
    pub(super) fn is_for_gpu(&self) -> bool {
        Language::of(&self.path).is_some_and(Language::is_gpu)
    }
}

/// The sides that a function is compiled for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sides {
    Host,
    Device,
    Both,
}

impl<'a> Spot<'a> {
    pub(super) fn mend(self, changes: impl IntoIterator<Item = Change>) -> Mend {
        self.file.mend(changes)
    }

    /// Puts lines above a declaration, and above the pragmas and comments that belong to it.
    pub(super) fn put_above(self, declaration: Node, lines: String) -> Mend {
        self.mend([Change::line_at(
            self.file.syntax.start_with_preface(declaration.tokens()),
            lines,
        )])
    }

    /// Replaces the `= …` of a variable or a parameter. None if a comment would go too.
    pub(super) fn replace_value(self, declared: Node, text: &str) -> Option<Mend> {
        let kept = declared
            .parts()
            .take_while(|it| it.kind() != "=" && it.role() != "value")
            .last()?;
        let span = Span::new(kept.span().end(), declared.span().end());
        let has_comment = self
            .file
            .syntax
            .comments
            .iter()
            .any(|it| span.range().contains(&it.start()));
        (!has_comment).then(|| Mend {
            edits: vec![(self.file.path.clone(), Edit::replace(span, text))],
            ..Mend::default()
        })
    }

    /// Whether it is the name that a remark is about, and no macro that leads to that name.
    pub(super) fn is_named_by(self, remark: &Remark) -> bool {
        remark.name() == Some(&*self.node.text())
    }

    /// The class whose body holds it.
    pub(super) fn class(self) -> Option<Node<'a>> {
        self.node
            .ancestors()
            .find(|it| it.field("body").is_some_and(|it| it.kind() == "field_declaration_list"))
    }

    /// For a function's name, the mends that add sides to its declaration: at its start, and else before the name.
    pub(super) fn add_sides(self, sides: Sides) -> [Mend; 2] {
        let (syntax, name) = (&self.file.syntax, self.node);
        // These macros are nothing to nvcc, or to a host compiler that doesn't know the words.
        let knows_words = self.file.is_for_gpu()
            || !syntax
                .spelled_in_code(&["__device__", "__global__", "__host__"])
                .is_empty();
        let lacks = |word: &str| !(name.declaration_start()..name.first_token()).any(|at| syntax.is(at, word));
        let is_plain = self.file.reader == Reader::Hip && knows_words;
        let wanted = [
            (Sides::Host, "__host__", "HOST_IF_HIP"),
            (Sides::Device, "__device__", "DEVICE_IF_HIP"),
        ];
        let wanted = wanted
            .into_iter()
            .filter(|&(side, word, own)| [side, Sides::Both].contains(&sides) && lacks(word) && lacks(own));
        let words = String::from_iter(wanted.map(|(_, word, own)| format!("{} ", if is_plain { word } else { own })));
        let function = name.near_ancestors().last().unwrap_or(name);
        [name.declaration_start(), name.qualified().first_token()].map(|token| Mend {
            extents: vec![(self.file.path.clone(), function.span())],
            ..self.mend([Change::before(syntax.span(token), words.clone())])
        })
    }
}
