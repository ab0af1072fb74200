//! Reads the sources given, and all that include them or that they include, into a graph.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Graph, Link, Unit, UnitId};
use super::neighbours::Neighbours;
use super::premises;
use super::resolve::{Resolved, Resolver, Spelling};
use crate::buildfiles::BuildFile;
use crate::config::Language;
use crate::names::{Vocabulary, hip_name};
use crate::project::changes::Problem;
use crate::project::discover::classify;
use crate::project::discover::found::{File, Found};
use crate::project::kind::Kind;
use crate::project::paths;
use crate::project::records::manifest::Hash;
use crate::project::run::reading::read;
use crate::project::run::state::{FILES_PER_TASK, Run, isolated};
use crate::semantic::guards::Premises;
use crate::source::{Binary, Source};
use crate::translate::{self, Analysis, Include, origins};

/// The tokens of this much source are kept from one step to the next. The other files are read again.
const MAX_KEPT_BYTES: usize = 32 << 20;
/// A run on more files keeps none: it would save little of its time, and needs the memory for their results.
const MAX_FILES_FOR_KEEPING: usize = 4096;

struct Waiting {
    path: PathBuf,
    language: Language,
    is_target: bool,
    is_given: bool,
}

impl Graph {
    pub fn load(run: &Run, found: &mut Found, vocabulary: Arc<Vocabulary>) -> Result<Self> {
        let mut graph = Self {
            units: Vec::new(),
            vocabulary,
        };
        let resolver = Resolver::new(run, found)?;
        let neighbours = Neighbours::new(run, found);
        let mut wave: Vec<_> = found.given().filter_map(|file| Waiting::found(run, file)).collect();
        let mut ids: FxHashMap<OsString, Option<UnitId>> =
            wave.iter().map(|waiting| (waiting.path.clone().into(), None)).collect();
        // A file of an unknown suffix that is given is code if something includes it.
        let mut fresh: Vec<_> = found
            .given()
            .filter(|file| file.kind == Kind::Other)
            .map(|file| file.path.clone())
            .collect();
        let (mut resolutions, mut failures) = (Vec::new(), Vec::new());
        let kept = AtomicUsize::new(if wave.len() > MAX_FILES_FOR_KEEPING {
            MAX_KEPT_BYTES
        } else {
            0
        });
        while !wave.is_empty() || !fresh.is_empty() {
            let load = |waiting| Self::load_one(run, &graph.vocabulary, waiting, &resolver, &kept);
            let tasks = wave.par_iter().with_max_len(FILES_PER_TASK);
            let loaded: Vec<_> = tasks
                .map(|waiting| isolated(&run.progress.read, || load(waiting)))
                .collect();
            let mut next = Vec::new();
            let mut add = |path: &Path, is_own: bool, ids: &mut FxHashMap<_, _>| {
                if !ids.contains_key(path.as_os_str()) {
                    ids.insert(OsString::from(path), None);
                    next.extend(Waiting::linked(run, found, path, is_own));
                }
            };
            graph.units.reserve(wave.len());
            for (waiting, outcome) in wave.into_iter().zip(loaded) {
                match outcome {
                    Ok((unit, resolved)) => {
                        let includes = unit.facts.includes.iter().zip(&resolved);
                        let code = includes.filter(|(include, _)| !include.is_compat() && !include.is_string);
                        for file in code.filter_map(|(_, file)| file.as_ref()) {
                            add(
                                &file.path,
                                unit.is_target && is_part_of_extension(run, &unit.path, file),
                                &mut ids,
                            );
                        }
                        ids.insert(waiting.path.clone().into(), Some(graph.units.len()));
                        graph.units.push(unit);
                        resolutions.push(resolved);
                        fresh.push(waiting.path);
                    }
                    Err(error) if waiting.is_given => failures.push((waiting.path, error)),
                    Err(_) => {}
                }
            }
            let included: Vec<_> = fresh
                .iter()
                .map(PathBuf::as_path)
                .filter(|path| !classify::is_compat_header(path))
                .collect();
            for file in neighbours.includers(&resolver, &included) {
                add(&file.path, false, &mut ids);
            }
            (wave, fresh) = (next, Vec::new());
        }
        graph.link(resolutions, &ids);
        premises::settle(run, &mut graph)?;
        graph.give_included(run);
        note_unread(run, found, &ids);
        for (path, error) in failures {
            let is_binary = error.is::<Binary>() && run.request.stdin.is_none();
            (if is_binary {
                &mut found.warnings
            } else {
                &mut found.errors
            })
            .push(Problem::new(&path, format!("{error:#}")));
            if is_binary {
                found.disregard(&path);
            }
        }
        Ok(graph)
    }

    /// Gives a file the text that a run has for it now, and returns it as it was. An include that is new leads nowhere.
    pub fn reread(&mut self, run: &Run, id: UnitId) -> Result<Unit> {
        let (old, bytes) = (&self.units[id], read(run, &self.units[id].path)?);
        let (hash, source) = (Hash::of(&bytes), Source::decode(bytes, run.settings.encoding)?);
        let (analysis, names) = Analysis::new(source, old.language, &self.vocabulary, &old.premises)?;
        let facts = analysis.summary(names, &run.options);
        let spelled = old.facts.includes.iter().map(|it| (&it.path, it.is_angled));
        let known = FxHashMap::from_iter(spelled.zip(&old.links));
        let link = |it: &Include| Option::clone(known.get(&(&it.path, it.is_angled))?);
        let new = Unit {
            links: facts.includes.iter().map(link).collect(),
            path: old.path.clone(),
            premises: old.premises.clone(),
            includers: old.includers.clone(),
            analysis: Default::default(),
            hash,
            facts,
            ..*old
        };
        Ok(std::mem::replace(&mut self.units[id], new))
    }

    /// An included file is translated with its includer if the result would be incomplete without it.
    fn give_included(&mut self, run: &Run) {
        let folders: FxHashSet<_> = run
            .paths
            .iter()
            .map(|given| if given.is_dir() { given } else { paths::folder_of(given) })
            .collect();
        let is_beside_given = |path: &Path| paths::real(path).ancestors().any(|above| folders.contains(above));
        let given = (0..self.units.len()).filter(|&id| self.units[id].is_given).collect();
        for id in self.downward(given, &mut self.unvisited()) {
            let unit = &mut self.units[id];
            if unit.is_target && !unit.is_given {
                unit.is_given = run.generates() || unit.language == Language::Fragment && is_beside_given(&unit.path);
            }
        }
    }

    fn load_one(
        run: &Run,
        vocabulary: &Arc<Vocabulary>,
        waiting: &Waiting,
        resolver: &Resolver,
        kept: &AtomicUsize,
    ) -> Result<(Unit, Vec<Option<Resolved>>)> {
        let bytes = read(run, &waiting.path)?;
        let (hash, is_generated) = (
            Hash::of(&bytes),
            run.options.policy.writes_copies && origins::is_generated(&bytes),
        );
        let premises = Arc::new(Premises::new(
            &run.options,
            &run.selection.rules_off(&run.root, &waiting.path),
        ));
        let (analysis, names) = Analysis::new(
            Source::decode(bytes, run.settings.encoding)?,
            waiting.language,
            vocabulary,
            &premises,
        )?;
        let facts = analysis.summary(names, &run.options);
        let resolve = |include: &translate::Include| {
            // After an interrupted run, the file may have its new name already.
            let look_for = |path: &[u8]| resolver.resolve(&waiting.path, Spelling::new(path, include.is_angled));
            let file = look_for(&include.path).or_else(|| look_for(&renamed_include(run, include)?))?;
            Some(Resolved {
                path: run.journal.source_of(&file.path).map_or(file.path, Path::to_owned),
                ..file
            })
        };
        let resolved = facts.includes.iter().map(resolve).collect();
        let is_needed = facts.is_of_interest && (waiting.is_given || run.pending.is_kept());
        let keeps_tokens =
            is_needed && kept.fetch_add(analysis.source().text().len(), Ordering::Relaxed) < MAX_KEPT_BYTES;
        let unit = Unit {
            path: waiting.path.clone(),
            language: waiting.language,
            is_target: waiting.is_target && !is_generated,
            is_given: waiting.is_given && !is_generated,
            is_skipped: analysis.opt_outs.skips_file,
            has_own_port: false,
            keeps_tokens,
            analysis: if keeps_tokens {
                Box::new(analysis).into()
            } else {
                Default::default()
            },
            hash,
            facts,
            premises,
            links: Vec::new(),
            includers: Vec::new(),
        };
        Ok((unit, resolved))
    }

    fn link(&mut self, resolutions: Vec<Vec<Option<Resolved>>>, ids: &FxHashMap<OsString, Option<UnitId>>) {
        for (id, resolved) in resolutions.into_iter().enumerate() {
            let mut links = Vec::new();
            for (index, file) in resolved.into_iter().enumerate() {
                let unit = file.as_ref().and_then(|file| *ids.get(file.path.as_os_str())?);
                let is_string = self.units[id].facts.includes[index].is_string;
                if let Some(unit) = unit.filter(|_| !is_string) {
                    self.units[unit].includers.push(id);
                }
                links.push(file.map(|file| Link {
                    unit: unit.filter(|_| !is_string),
                    path: file.path,
                    base: file.base,
                }));
            }
            self.units[id].links = links;
        }
    }
}

impl Waiting {
    fn found(run: &Run, file: &File) -> Option<Self> {
        let is_target = matches!(file.kind, Kind::Source(_));
        let language = file.kind.language_read(run)?;
        Some(Self {
            path: file.path.clone(),
            language,
            is_target,
            is_given: is_target && file.is_given,
        })
    }

    /// A file that includes one that has been read, or that such a file includes. `is_own` holds even outside the root.
    fn linked(run: &Run, found: &Found, path: &Path, is_own: bool) -> Option<Self> {
        let file = found.get(path);
        if let Some(waiting) = file.and_then(|file| Self::found(run, file)) {
            return Some(waiting);
        }
        let is_inside = is_own || path.starts_with(&run.root);
        let language = run.settings.language_of(path).unwrap_or(Language::Fragment);
        let is_wanted = if run.generates() {
            is_inside && !run.options.policy.has_fixed_files
        } else {
            language == Language::Fragment && is_in_project(run, &paths::real(path))
        };
        let is_target = is_wanted && !run.is_excluded(path) && run.request.stdin.is_none();
        let is_given = is_target && !run.options.policy.has_fixed_files && file.is_some_and(|file| file.is_given);
        (is_inside || run.options.policy.reads_surroundings).then(|| Self {
            path: path.to_owned(),
            language,
            is_target,
            is_given,
        })
    }
}

/// An extension's sources may lie outside its folder, and have their headers beside them or in folders that are named.
fn is_part_of_extension(run: &Run, includer: &Path, header: &Resolved) -> bool {
    let is_named = |folder: &PathBuf| paths::real(&run.root.join(folder)) == header.base;
    run.options.policy.copies_only_changes
        && run.output.is_none()
        && (header.base == paths::folder_of(includer) || run.settings.extra_include_dirs.iter().any(is_named))
}

fn is_in_project(run: &Run, path: &Path) -> bool {
    let is_beside = |given: &PathBuf| path.starts_with(if given.is_dir() { given } else { paths::folder_of(given) });
    run.top.as_ref().is_some_and(|top| path.starts_with(top)) || run.paths.iter().any(is_beside)
}

/// Says of each file that was given by name, and is not read, why not.
fn note_unread(run: &Run, found: &mut Found, read: &FxHashMap<OsString, Option<UnitId>>) {
    let is_unread = |path: &&PathBuf| {
        let is_other = found.get(path).is_some_and(|file| file.kind == Kind::Other);
        let is_meant = run.is_forced_out(path) || classify::is_compat_header(path) || BuildFile::of(path).is_some();
        is_other && !is_meant && run.options.policy.reads_surroundings && !read.contains_key(path.as_os_str())
    };
    let message = "it is no source or build file, so it is not edited; `suffixes` in the settings names more kinds";
    let notes: Vec<_> = run
        .paths
        .iter()
        .filter(is_unread)
        .map(|path| Problem::new(path, message))
        .collect();
    found.notes.extend(notes);
}

/// An include as it would read after a rename, if that differs.
fn renamed_include(run: &Run, include: &Include) -> Option<Vec<u8>> {
    if run.settings.rename != Some(true) || run.generates() || include.header.is_some() {
        return None;
    }
    let path = include
        .path
        .split(|&byte| byte == b'/')
        .map(hip_name)
        .collect::<Vec<_>>()
        .join(&b'/');
    (path != include.path).then_some(path)
}
