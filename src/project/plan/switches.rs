//! Gives the builds of a port that keeps CUDA their `USE_HIP` switch, and learns what they use of the toolkit.

use std::path::Path;

use bstr::ByteSlice;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::buildfiles::{self, BuildFile, Other, Position, Usage, is_top};
use crate::project::discover::found::{File, Found};
use crate::project::includes::graph::Graph;
use crate::project::kind::Kind;
use crate::project::paths;
use crate::project::records::manifest::Hash;
use crate::project::run::keeping::switch_in;
use crate::project::run::output::Output;
use crate::project::run::reading;
use crate::project::run::state::{Run, isolated};
use crate::source::Source;

struct Builds<'a> {
    run: &'a Run<'a>,
    found: &'a Found,
    generated: &'a Path,
    /// The folders with CUDA code in or below them.
    with_cuda: FxHashSet<&'a Path>,
}

pub fn add(run: &Run, found: &Found, graph: &Graph, generated: &Path) -> (Vec<Output>, Usage) {
    let cuda_files = graph.units.iter().filter(|unit| unit.is_target && unit.facts.is_cuda());
    let with_cuda = cuda_files.flat_map(|unit| unit.path.ancestors().skip(1)).collect();
    let builds = Builds {
        run,
        found,
        generated,
        with_cuda,
    };
    let results: Vec<_> = found.files.par_iter().filter_map(|file| builds.port(file)).collect();
    let (mut outputs, mut usage) = (Vec::new(), Usage::default());
    for (output, used) in results {
        outputs.push(output);
        usage.add(used);
    }
    (outputs, usage)
}

impl Builds<'_> {
    fn port(&self, file: &File) -> Option<(Output, Usage)> {
        let (run, path) = (self.run, file.path.as_path());
        let other = Other::of(path)
            .filter(|_| file.kind == Kind::Other && run.settings.build_files != Some(false) && !run.is_excluded(path))
            .filter(|_| !run.is_in_copied_library(path));
        if other.is_none() && !matches!(file.kind, Kind::Build(_)) {
            return None;
        }
        let (mut output, mut usage) = (Output::new(path.to_owned(), path.to_owned(), None), Usage::default());
        let ported = isolated(&run.progress.read, || {
            let bytes = reading::read(run, path)?;
            output.source_hash = Some(Hash::of(&bytes));
            let source = Source::decode(bytes, run.settings.encoding)?;
            let (draft, opt_outs, used) = match (file.kind, other) {
                (Kind::Build(kind), _) if !self.is_left_alone(path, kind, &source) => {
                    let folder = paths::folder_of(path);
                    let old = switch_in(path, kind, &source);
                    let position = Position {
                        old_module: old.as_ref().map(|switch| &*switch.module),
                        way: &self.way_from(folder),
                        is_entry: self.is_entry(path, kind),
                        has_cuda: is_top(path) && self.has_cuda(path),
                    };
                    buildfiles::add_switch(kind, &source, position)?
                }
                (Kind::Build(kind), _) if is_top(path) && self.has_cuda(path) && has_own_way(path, kind, &source) => (
                    buildfiles::report_own_switch(&source),
                    Default::default(),
                    Usage::default(),
                ),
                (_, Some(kind)) => buildfiles::advise(kind, &source, &self.way_from(&run.root)),
                _ => return Ok(()),
            };
            usage = used;
            output.fill(run, &source, &opt_outs, draft);
            Ok(())
        });
        // A script may hold anything, and is only looked at.
        output.error = ported.err().filter(|_| other.is_none());
        (other.is_none() || !output.findings.is_empty() || !usage.libraries.is_empty() || !usage.headers.is_empty())
            .then_some((output, usage))
    }

    fn has_cuda(&self, build: &Path) -> bool {
        self.with_cuda.contains(paths::folder_of(build))
    }

    fn way_from(&self, folder: &Path) -> String {
        paths::slashed(&paths::relative(self.generated, folder))
            .to_str_lossy()
            .into_owned()
    }

    /// Whether a file is generated, or is part of a build that had its own way to HIP.
    fn is_left_alone(&self, path: &Path, kind: BuildFile, source: &Source) -> bool {
        buildfiles::is_generated(source)
            || is_top(path) && has_own_way(path, kind, source)
            || self
                .tops_above(path, kind)
                .any(|(top, source)| has_own_way(top, kind, &source))
    }

    /// The files that a build of the same kind starts from, in a file's folder and above it, from the nearest on.
    fn tops_above(&self, path: &Path, kind: BuildFile) -> impl Iterator<Item = (&Path, Source)> {
        let folders = path
            .ancestors()
            .skip(1)
            .take_while(|folder| folder.starts_with(&self.run.root));
        let candidates = folders.flat_map(|folder| buildfiles::TOPS.map(|name| folder.join(name)));
        candidates
            .filter_map(|top| self.found.get(&top))
            .filter(move |top| top.kind == Kind::Build(kind) && top.path != path)
            .filter_map(|top| Some((top.path.as_path(), reading::read_source(self.run, &top.path).ok()?)))
    }

    /// Whether a person may start a build from this file. They do from a subfolder's Makefile, though another leads to it.
    fn is_entry(&self, path: &Path, kind: BuildFile) -> bool {
        let is_named_by = |(place, top): (&Path, Source)| {
            let way = paths::relative(path, paths::folder_of(place));
            way.iter()
                .next()
                .is_some_and(|first| buildfiles::has_word(&top, first.as_encoded_bytes()))
        };
        let has_project =
            || reading::read(self.run, path).is_ok_and(|text| text.to_ascii_lowercase().contains_str("project"));
        let can_start = match kind {
            BuildFile::CMake => is_top(path) && (self.tops_above(path, kind).next().is_none() || has_project()),
            _ => {
                is_top(path)
                    || paths::name_of(path).to_ascii_lowercase().starts_with(b"makefile.") && !is_fragment(path)
            }
        };
        let is_led_to = || self.tops_above(path, kind).take(1).any(is_named_by);
        can_start && (kind == BuildFile::Make && is_top(path) || !is_led_to())
    }
}

fn has_own_way(path: &Path, kind: BuildFile, source: &Source) -> bool {
    kind != BuildFile::Bazel && switch_in(path, kind, source).is_none() && buildfiles::supports_both(kind, source, None)
}

/// Whether a name such as `Makefile.inc` says that other Makefiles include it.
fn is_fragment(path: &Path) -> bool {
    const SUFFIXES: &[&str] = &[
        "common", "conf", "config", "def", "defs", "inc", "include", "mk", "rules",
    ];
    path.extension()
        .is_some_and(|suffix| SUFFIXES.iter().any(|known| suffix.eq_ignore_ascii_case(known)))
}
