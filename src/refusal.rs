//! A compiler's errors, as clang and GCC print them.

use std::path::PathBuf;

/// Lines and columns count from 1, and columns count bytes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub path: PathBuf,
    pub line: usize,
    pub column: usize,
}

/// An error's own message, or a note's.
#[derive(Clone, Debug)]
pub struct Remark {
    pub message: String,
    /// Where the code stands, and then where each macro on the way spells it. Never empty.
    pub places: Vec<Place>,
}

/// One error, with all that the compiler says about it.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub error: Remark,
    pub notes: Vec<Remark>,
    /// The includes that led to it, the nearest first.
    pub includers: Vec<Place>,
}

impl Remark {
    /// The text that stands for each `*` of a pattern, if the message starts as that does.
    pub fn parts(&self, pattern: &str) -> Option<Vec<&str>> {
        let mut literals = pattern.split('*');
        let mut rest = self.message.strip_prefix(literals.next()?)?;
        let part = |literal: &str| {
            let found;
            (found, rest) = if literal.is_empty() {
                (rest, "")
            } else {
                rest.split_once(literal)?
            };
            Some(found)
        };
        literals.map(part).collect()
    }

    pub fn is(&self, pattern: &str) -> bool {
        self.parts(pattern).is_some()
    }

    /// The first name in quotes, without its scopes and its template arguments.
    pub fn name(&self) -> Option<&str> {
        let quoted = self.message.split('\'').nth(1)?;
        quoted.split('<').next()?.rsplit("::").next()
    }
}

impl Refusal {
    /// Its own place, then those of the instantiations and calls that led there, and then the includes.
    pub fn way(&self) -> impl Iterator<Item = &Place> {
        let leads_here = |note: &&Remark| {
            ["in ", "called by", "while "]
                .iter()
                .any(|it| note.message.starts_with(it))
        };
        let remarks = std::iter::once(&self.error).chain(self.notes.iter().filter(leads_here));
        remarks.map(|it| &it.places[0]).chain(&self.includers)
    }

    /// Every place that it or its notes name.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        std::iter::once(&self.error)
            .chain(&self.notes)
            .flat_map(|it| &it.places)
    }

    pub fn notes_like(&self, pattern: &str) -> impl Iterator<Item = &Remark> {
        self.notes.iter().filter(move |note| note.is(pattern))
    }
}

/// `resolve` gives the file for a name as the compiler spells it.
pub fn read(text: &str, mut resolve: impl FnMut(&str) -> PathBuf) -> Vec<Refusal> {
    let mut place = |text: &str| {
        let split = |text| {
            let (rest, last) = str::rsplit_once(text, ':')?;
            Some((rest, last.parse().ok()?))
        };
        let (rest, last) = split(text)?;
        let (file, line, column) = split(rest).map_or((rest, last, 1), |(file, line)| (file, line, last));
        Some(Place {
            path: resolve(file),
            line,
            column,
        })
    };
    let (mut refusals, mut is_in_error) = (Vec::<Refusal>::new(), false);
    // clang doesn't repeat the way to a header, so the last one holds.
    let (mut includers, mut has_new_includers) = (Vec::new(), false);
    for line in text.lines() {
        if let Some(includer) = line.strip_prefix("In file included from ") {
            if !std::mem::replace(&mut has_new_includers, true) {
                includers.clear();
            }
            includers.splice(..0, place(includer.trim_end_matches([':', ','])));
            continue;
        }
        has_new_includers = false;
        let kinds = [": fatal error: ", ": error: ", ": warning: ", ": note: "];
        let Some((at, kind)) = kinds.iter().filter_map(|kind| Some((line.find(kind)?, *kind))).min() else {
            continue;
        };
        let Some(place) = place(&line[..at]) else { continue };
        let remark = Remark {
            message: line[at + kind.len()..].to_owned(),
            places: vec![place],
        };
        match (kind, refusals.last_mut()) {
            (": warning: ", _) => is_in_error = false,
            (": note: ", Some(last)) if is_in_error && remark.is("expanded from") => {
                last.notes
                    .last_mut()
                    .unwrap_or(&mut last.error)
                    .places
                    .extend(remark.places);
            }
            (": note: ", Some(last)) if is_in_error => last.notes.push(remark),
            (": note: ", _) => {}
            _ => {
                is_in_error = true;
                refusals.push(Refusal {
                    error: remark,
                    notes: Vec::new(),
                    includers: includers.clone(),
                });
            }
        }
    }
    refusals
}

#[test]
fn a_note_belongs_to_its_error_and_a_macros_places_to_their_remark() {
    let text = "In file included from a.cu:1:\nIn file included from b.h:2:\nc.h:3:4: error: no 'a::b<int>' in 'c'\n\
        c.h:1:9: note: expanded from macro 'M'\nd.h:5:6: note: in instantiation\nd.h:7:1: warning: unused\nd.h:8:1: note: here\n";
    let [refusal] = &read(text, |it| PathBuf::from(it))[..] else {
        panic!("not one")
    };
    assert_eq!(Vec::from_iter(refusal.way().map(|it| it.line)), [3, 5, 2, 1]);
    assert_eq!(Vec::from_iter(refusal.places().map(|it| it.line)), [3, 1, 5]);
    assert_eq!(refusal.error.parts("no '*' in *"), Some(vec!["a::b<int>", "'c'"]));
    assert_eq!(refusal.error.name(), Some("b"));
}
