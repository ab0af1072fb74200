//! The project's files with the mends so far, as the compiler gets them and as they are saved.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bstr::ByteSlice;
use rustc_hash::FxHashMap;

use super::owners::{Owner, Owners};
use super::text::{Id, Text};
use crate::edit::Span;
use crate::engine::Change;
use crate::project::run::state::Run;
use crate::refusal::Place;
use crate::repairs::{self, MACROS, Mend, Reader, Sourced};
use crate::source::{Alignment, Lines, Source};
use crate::syntax::{Node, Syntax};
use crate::translate;

/// The number under which a file gets the definitions of its macros.
const DEFINITIONS: Id = Id::MAX;

pub struct Files<'a> {
    run: &'a Run<'a>,
    pub owners: Owners,
    /// The texts that the compiler gets in place of those on the disk, before any mend.
    pub planned: FxHashMap<PathBuf, Vec<u8>>,
    edited: BTreeMap<PathBuf, Edited>,
    /// For a mend that has other words in a CUDA source, the copy's and those.
    in_cuda: FxHashMap<Id, (String, String)>,
}

struct Edited {
    /// It knows the encoding.
    source: Source,
    text: Text,
    owner: Owner,
    /// The CUDA source of a copy, as it was.
    cuda: Option<Source>,
}

/// A place in a file as it was before any mend.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Anchor {
    pub path: PathBuf,
    pub line: usize,
    pub column: usize,
}

impl<'a> Files<'a> {
    pub fn new(run: &'a Run<'a>, owners: Owners, planned: FxHashMap<PathBuf, Vec<u8>>) -> Self {
        Self {
            run,
            owners,
            planned,
            edited: BTreeMap::new(),
            in_cuda: FxHashMap::default(),
        }
    }

    pub fn decode(&self, bytes: Vec<u8>) -> Result<Source> {
        Source::decode(bytes, self.run.settings.encoding)
    }

    pub fn on_disk(&self, path: &Path) -> Result<Source> {
        self.decode(fs::read(path).with_context(|| format!("cannot read {}", path.display()))?)
    }

    /// A file as the compiler gets it now.
    pub fn current(&self, path: &Path) -> Result<Source> {
        match (self.edited.get(path), self.planned.get(path)) {
            (Some(it), _) => self.decode(it.source.encode(it.text.bytes())),
            (None, Some(bytes)) => self.decode(bytes.clone()),
            (None, None) => self.on_disk(path),
        }
    }

    fn syntax(&self, source: Source) -> Result<Syntax> {
        Syntax::new(source, translate::vocabulary(&self.run.options), &repairs::QUERIES)
    }

    /// None for a file that is not to be edited.
    pub fn parsed(&self, path: &Path) -> Option<Sourced> {
        let reader = self.owners.of(path)?.reader;
        Some(Sourced {
            path: path.to_owned(),
            syntax: self.syntax(self.current(path).ok()?).ok()?,
            reader,
        })
    }

    pub fn anchor(&self, Place { path, line, column }: &Place) -> Anchor {
        let moved = self
            .edited
            .get(path)
            .and_then(|it| Lines::new(&it.text.bytes(), 0).offset(*line, *column));
        let unmoved = || Anchor {
            path: path.clone(),
            line: *line,
            column: *column,
        };
        moved.map_or_else(unmoved, |offset| self.anchor_at(path, offset))
    }

    /// `offset` is in the file as it is now.
    pub fn anchor_at(&self, path: &Path, offset: usize) -> Anchor {
        let (lines, offset) = match self.edited.get(path) {
            Some(it) => (Lines::new(it.text.original(), 0), it.text.original_offset(offset)),
            None => (
                Lines::new(self.current(path).as_ref().map_or(&[], Source::text), 0),
                offset,
            ),
        };
        let index = lines.index(offset);
        Anchor {
            path: path.to_owned(),
            line: index + 1,
            column: offset - lines.start(index) + 1,
        }
    }

    fn open(&mut self, path: &Path) -> Option<&mut Edited> {
        if !self.edited.contains_key(path) {
            let (owner, source) = (self.owners.of(path)?, self.current(path).ok()?);
            let cuda = (owner.reader == Reader::Copy)
                .then(|| self.on_disk(&owner.source))
                .transpose()
                .ok()?;
            self.edited.insert(
                path.to_owned(),
                Edited {
                    text: Text::new(source.text().to_vec()),
                    source,
                    owner,
                    cuda,
                },
            );
        }
        self.edited.get_mut(path)
    }

    /// Whether a mend leaves the others whole, and in a copy keeps to the code that its source has too.
    pub fn allow(&mut self, mend: &Mend) -> bool {
        mend.edits.iter().all(|(path, edit)| {
            self.open(path).is_some_and(|it| {
                let start = it.text.original_offset(edit.span.start());
                let is_in_source = || it.in_source(&(start..start + edit.span.range().len())).is_some();
                it.text.allows(edit.span) && (it.cuda.is_none() || is_in_source())
            })
        })
    }

    /// The mends are allowed, and no two edit one place.
    pub fn apply(&mut self, mends: &[(Id, Mend)]) {
        let edits = mends
            .iter()
            .flat_map(|(id, mend)| mend.edits.iter().map(move |(path, edit)| (*id, path, edit)));
        let mut edits = Vec::from_iter(edits);
        // From the end on, so that the other offsets hold.
        edits.sort_by_key(|(_, _, edit)| edit.span);
        for (id, path, edit) in edits.into_iter().rev() {
            self.open(path)
                .into_iter()
                .for_each(|it| it.text.replace(id, edit.span, &edit.text));
        }
        self.in_cuda
            .extend(mends.iter().filter_map(|(id, mend)| Some((*id, mend.in_cuda.clone()?))));
        self.define_macros();
    }

    pub fn undo(&mut self, ids: &[Id]) {
        for it in self.edited.values_mut() {
            ids.iter().for_each(|&id| it.text.undo(id));
        }
        self.define_macros();
    }

    /// Gives each file the definitions of the macros that it has gained.
    fn define_macros(&mut self) {
        for path in Vec::from_iter(self.edited.keys().cloned()) {
            let Some(Edited { text, .. }) = self.edited.get_mut(&path) else {
                continue;
            };
            text.undo(DEFINITIONS);
            let is_new = |[name, ..]: &&[&str; 3]| {
                text.edits().any(|(.., new)| new.contains_str(name))
                    && !text.original().contains_str(format!("#define {name}"))
            };
            let macros = Vec::from_iter(MACROS.iter().filter(is_new));
            let lines =
                |side: usize| String::from_iter(macros.iter().map(|it| format!("#define {}{}\n", it[0], it[side])));
            let block = format!("#ifdef __HIP__\n{}#else\n{}#endif", lines(1), lines(2));
            let syntax = (!macros.is_empty())
                .then(|| self.syntax(self.current(&path).ok()?).ok())
                .flatten();
            let placed = |syntax: &Syntax| {
                let uses = macros.iter().filter_map(|it| syntax.first_spelled(it[0]));
                let change = match uses.min_by_key(|it| it.tokens().first).and_then(Node::include_above) {
                    Some(include) => Change::line_after(include, format!("\n{block}")),
                    None => Change::line_before(syntax.first_after_guard()?, format!("{block}\n")),
                };
                Some(change.edits_alone(syntax))
            };
            let edits = syntax.iter().filter_map(placed);
            for edit in Vec::from_iter(edits.flatten()) {
                self.edited
                    .entry(path.clone())
                    .and_modify(|it| it.text.replace(DEFINITIONS, edit.span, &edit.text));
            }
        }
    }

    /// The mended files, as the compiler gets them.
    pub fn compiled(&self) -> impl Iterator<Item = (&Path, Vec<u8>)> {
        self.edited
            .iter()
            .map(|(path, it)| (&**path, it.source.encode(it.text.bytes())))
    }

    /// The same before any mend.
    pub fn originals(&self) -> impl Iterator<Item = (&Path, Vec<u8>)> {
        self.edited
            .iter()
            .map(|(path, it)| (&**path, it.source.encode(it.text.original().to_vec())))
    }

    /// The user's files that the mends touch or have touched, each with its bytes before them and after.
    pub fn sources(&self) -> impl Iterator<Item = (&Path, [Vec<u8>; 2])> {
        self.edited.values().map(|it| {
            let Some(cuda) = &it.cuda else {
                return (
                    &*it.owner.source,
                    [it.text.original().to_vec(), it.text.bytes()].map(|text| it.source.encode(text)),
                );
            };
            let mut new = cuda.text().to_vec();
            for (id, range, added) in Vec::from_iter(it.text.edits()).into_iter().rev() {
                let added = self
                    .in_cuda
                    .get(&id)
                    .map_or(added.to_vec(), |(hip, cuda)| added.replace(hip, cuda));
                // Definitions go above the first line that the source has too.
                let nearest = || {
                    Span::at(
                        it.alignment(cuda)
                            .old_offset(range.start)
                            .unwrap_or_else(|it| it)
                            .max(cuda.start()),
                    )
                };
                new.splice(it.in_source(&range).unwrap_or_else(nearest).range(), added);
            }
            (
                &*it.owner.source,
                [cuda.text().to_vec(), new].map(|text| cuda.encode(text)),
            )
        })
    }
}

impl Edited {
    fn alignment<'a>(&'a self, cuda: &'a Source) -> Alignment<'a> {
        Alignment::new(cuda.text(), self.text.original())
    }

    /// Where the CUDA source has just the same code as a piece of the copy.
    fn in_source(&self, range: &std::ops::Range<usize>) -> Option<Span> {
        let cuda = self.cuda.as_ref()?;
        let start = self.alignment(cuda).old_offset(range.start).ok()?.max(cuda.start());
        let code = self.text.original().get(range.clone())?;
        cuda.text()[start..]
            .starts_with(code)
            .then(|| Span::new(start, start + code.len()))
    }
}
