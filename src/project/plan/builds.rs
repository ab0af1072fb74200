//! Ports the build files, and tells each about the tree around it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::families;
use crate::buildfiles::{self, BuildFile, Mention, Mode, Names, Other, Reading, Roles, TOPS, Tree, Verdict, is_top};
use crate::config::Language;
use crate::project::changes::Located;
use crate::project::discover::found::{File, Found};
use crate::project::includes::compilers;
use crate::project::includes::graph::{Graph, UnitId};
use crate::project::kind::Kind;
use crate::project::layout::moves;
use crate::project::layout::places::Layout;
use crate::project::paths;
use crate::project::records::manifest::Hash;
use crate::project::run::keeping::switch_in;
use crate::project::run::locating::locate;
use crate::project::run::output::Output;
use crate::project::run::reading;
use crate::project::run::state::{Run, isolated};
use crate::source::Source;
use crate::stand_in::COMPILER;

/// The results, and where the generated files are that they need.
pub fn port(run: &Run, found: &Found, graph: &Graph, layout: &Layout) -> (Vec<Output>, BTreeSet<PathBuf>) {
    if !found.given().any(|file| matches!(file.kind, Kind::Build(_))) {
        return Default::default();
    }
    let builds: Vec<_> = found
        .files
        .iter()
        .filter_map(|file| {
            if let Kind::Build(kind) = file.kind {
                Some((file.path.as_path(), kind))
            } else {
                None
            }
        })
        .collect();
    let supports_both = |&&(path, kind): &&(&Path, BuildFile)| {
        let read = || {
            let source = reading::read_source(run, path)?;
            Ok(buildfiles::supports_both(
                kind,
                &source,
                switch_in(path, kind, &source).as_ref(),
            ))
        };
        !run.options.policy.has_fixed_files && isolated(&Default::default(), read).unwrap_or(false)
    };
    // The top of a build that supports HIP speaks for the files below it.
    let scope = |&(path, kind): &(&Path, BuildFile)| {
        (
            if is_top(path) { paths::folder_of(path) } else { path }.to_owned(),
            kind,
        )
    };
    let finished: FxHashSet<_> = builds
        .par_iter()
        .filter(supports_both)
        .map(scope)
        .collect::<Vec<_>>()
        .into_iter()
        .collect();
    let makefiles: Vec<_> = builds
        .iter()
        .filter(|(_, kind)| *kind == BuildFile::Make)
        .map(|it| it.0)
        .collect();
    let folders = |units: &mut dyn Iterator<Item = UnitId>| {
        units
            .flat_map(|id| graph.units[id].path.ancestors().skip(1))
            .collect::<FxHashSet<_>>()
    };
    let cu_files = found
        .files
        .iter()
        .filter(|file| file.kind == Kind::Source(Language::Cuda));
    let mut project = Project {
        run,
        found,
        layout,
        with_cuda: cu_files.flat_map(|file| file.path.ancestors().skip(1)).collect(),
        with_cxx17: folders(&mut compilers::needing_cxx17(graph)),
        with_host_users: folders(&mut compilers::host_users(graph)),
        hip_sources: compilers::hip_sources(graph)
            .into_iter()
            .map(|id| graph.units[id].path.as_path())
            .collect(),
        roles: families::shared_roles(run, &makefiles),
        names: FxHashMap::default(),
        linked: linked_from_afar(found),
    };
    let cmake_files = builds.par_iter().filter(|(_, kind)| *kind == BuildFile::CMake);
    let read_names = |&(path, kind)| {
        let names = isolated(&Default::default(), || {
            Ok(Names::read(path, &reading::read_source(run, path)?))
        });
        Some((project.top_of(path, kind), names.ok()?))
    };
    for (top, names) in cmake_files.filter_map(read_names).collect::<Vec<_>>() {
        project.names.entry(top).or_default().add(&names);
    }

    let port_one = |&(path, kind): &(&Path, BuildFile)| {
        let mut output = Output::new(path.to_owned(), layout.output_of(path), None);
        let mode = match run.torch.as_ref().zip(run.options.torch.as_ref()) {
            Some((tree, tables)) => tree.build_mode(path, tables),
            None if !finished.is_empty()
                && path
                    .ancestors()
                    .any(|above| finished.contains(&(above.to_owned(), kind))) =>
            {
                Mode::Keep
            }
            None => Mode::Port,
        };
        let (tree, mut needed) = (
            Surroundings {
                project: &project,
                path,
                kind,
                top: project.top_of(path, kind),
            },
            Vec::new(),
        );
        let ported = isolated(&run.progress.read, || {
            let bytes = reading::read(run, path)?;
            output.source_hash = Some(Hash::of(&bytes));
            let source = Source::decode(bytes, run.settings.encoding)?;
            if !buildfiles::is_generated(&source) {
                let ported = buildfiles::port(kind, &source, switch_in(path, kind, &source).as_ref(), mode, &tree)?;
                output.fill(run, &source, &ported.opt_outs, ported.draft);
                let has_module = kind.has_module(output.new_text().unwrap_or(source.text()));
                let needs_compiler = ported.has_nvcc_flags || has_module && kind == BuildFile::Make;
                needed.extend(has_module.then(|| tree.module()));
                needed.extend(needs_compiler.then(|| tree.module().with_file_name(COMPILER)));
            }
            Ok(())
        });
        output.error = ported.err();
        (output, needed)
    };
    let given = builds
        .par_iter()
        .filter(|(path, _)| found.get(path).is_some_and(|file| file.is_given));
    let (outputs, modules): (_, Vec<_>) = given.map(port_one).unzip();
    (outputs, modules.into_iter().flatten().collect())
}

/// The findings in the builds that are never edited.
pub fn report_others(run: &Run, found: &Found) -> Vec<Located> {
    let is_read = run.settings.build_files != Some(false);
    let report = |file: &File| {
        let kind = Other::of(&file.path).filter(|_| {
            file.kind == Kind::Other && !run.is_excluded(&file.path) && !run.is_in_copied_library(&file.path)
        })?;
        let source = reading::read_source(run, &file.path).ok()?;
        let (draft, opt_outs) = match run.options.policy.ports_builds {
            true => buildfiles::report_others(kind, &source),
            // In an extension, PyTorch makes the commands.
            false => file
                .path
                .ends_with("setup.py")
                .then(|| buildfiles::report_setup(&source))??,
        };
        Some(locate(run, &file.path, &source, &opt_outs, draft.findings))
    };
    found.given().filter(|_| is_read).filter_map(report).flatten().collect()
}

struct Project<'a> {
    run: &'a Run<'a>,
    found: &'a Found,
    layout: &'a Layout<'a>,
    /// The folders with such files in or below them.
    with_cuda: FxHashSet<&'a Path>,
    with_cxx17: FxHashSet<&'a Path>,
    with_host_users: FxHashSet<&'a Path>,
    hip_sources: Vec<&'a Path>,
    roles: FxHashMap<&'a Path, Roles>,
    /// Those of each CMake build, by its top folder.
    names: FxHashMap<&'a Path, Names>,
    linked: FxHashSet<PathBuf>,
}

/// The files that a symlink in another folder leads to.
fn linked_from_afar(found: &Found) -> FxHashSet<PathBuf> {
    let links = found.files.iter().filter(|file| file.kind == Kind::Symlink);
    let target = |link: &File| {
        dunce::canonicalize(&link.path)
            .ok()
            .filter(|it| it.parent() != link.path.parent())
    };
    links.filter_map(target).collect()
}

impl Project<'_> {
    /// The folder of the highest file of its kind that a build starts from, at or above a file.
    fn top_of<'p>(&self, path: &'p Path, kind: BuildFile) -> &'p Path {
        let has_top = |folder: &&Path| {
            TOPS.iter()
                .map(|name| folder.join(name))
                .any(|top| BuildFile::of(&top) == Some(kind) && top.is_file())
        };
        let bound = if self.run.generates() {
            &self.run.root
        } else {
            self.run.project()
        };
        let folders = path.ancestors().skip(1).take_while(|folder| folder.starts_with(bound));
        folders.filter(has_top).last().unwrap_or(paths::folder_of(path))
    }
}

struct Surroundings<'a> {
    project: &'a Project<'a>,
    path: &'a Path,
    kind: BuildFile,
    top: &'a Path,
}

impl Surroundings<'_> {
    fn module(&self) -> PathBuf {
        self.project.layout.folder_after(self.top).join(self.kind.module())
    }

    /// The way to a place after the run.
    fn way_to(&self, place: &Path) -> String {
        let way = paths::relative(place, paths::folder_of(&self.project.layout.output_of(self.path)));
        paths::slashed(&way).to_str_lossy().into_owned()
    }
}

impl Tree for Surroundings<'_> {
    fn renames(&self) -> bool {
        !self.project.layout.moves.is_empty()
    }

    fn changes_paths(&self) -> bool {
        self.renames() || self.project.run.output.is_some()
    }

    fn has_name(&self, name: &[u8]) -> bool {
        self.project.layout.index.has_name(name)
    }

    fn judge(&self, mention: &Mention) -> Verdict {
        let (Project { run, layout, .. }, path) = (self.project, self.path);
        let rebased = run
            .output
            .as_ref()
            .and_then(|_| moves::rebase(run, layout, path, mention));
        let renamed = || {
            self.renames()
                .then(|| moves::judge(&layout.moves, run, &layout.index, path, mention))
        };
        rebased.or_else(renamed).unwrap_or_default()
    }

    fn has_cuda(&self) -> bool {
        self.project.with_cuda.contains(paths::folder_of(self.path))
    }

    fn needs_cxx17(&self) -> bool {
        self.project.with_cxx17.contains(self.top)
    }

    fn has_host_users(&self) -> bool {
        self.project.with_host_users.contains(self.top)
    }

    fn hip_sources(&self) -> Vec<String> {
        let own = self
            .project
            .hip_sources
            .iter()
            .filter(|source| source.starts_with(self.top));
        own.map(|source| self.way_to(&self.project.layout.output_of(source)))
            .collect()
    }

    fn way_to_module(&self) -> String {
        self.way_to(&self.module())
    }

    fn reading(&self) -> Reading {
        let is_included = is_top(self.path) || self.project.roles.contains_key(self.path);
        if self.project.linked.contains(self.path) {
            Reading::ByLink
        } else if is_included || paths::folder_of(self.path) == self.top {
            Reading::InPlace
        } else {
            Reading::AsCopy
        }
    }

    fn has_module_above(&self) -> bool {
        let Project { run, found, .. } = *self.project;
        let folders = self
            .path
            .ancestors()
            .skip(1)
            .take_while(|folder| folder.starts_with(self.top));
        let mut lists = folders
            .map(|folder| folder.join(TOPS[0]))
            .filter(|list| list != self.path);
        let is_template = self.path.extension().is_some_and(|suffix| suffix == "in");
        let is_taken = |list: &Path| found.get(list).is_none_or(|file| file.kind.is_ported());
        is_template
            || lists.any(|list| {
                is_taken(&list) && reading::read_source(run, &list).is_ok_and(|it| buildfiles::needs_module(&it))
            })
    }

    fn names(&self) -> Names {
        self.project.names.get(self.top).cloned().unwrap_or_default()
    }

    fn shared_variables(&self) -> Roles {
        self.project.roles.get(self.path).cloned().unwrap_or_default()
    }
}
