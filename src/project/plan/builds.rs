//! Ports the build files, and tells each about the tree around it.

use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::buildfiles::{self, BuildFile, Mention, Mode, Tree, Verdict, is_top};
use crate::project::discover::found::Found;
use crate::project::kind::Kind;
use crate::project::layout::moves;
use crate::project::layout::places::Layout;
use crate::project::paths;
use crate::project::records::manifest::Hash;
use crate::project::run::output::Output;
use crate::project::run::reading;
use crate::project::run::state::{Run, isolated};
use crate::source::Source;

pub fn port(run: &Run, found: &Found, layout: &Layout) -> Vec<Output> {
    if !found.given().any(|file| matches!(file.kind, Kind::Build(_))) {
        return Vec::new();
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
        let read = || Ok(buildfiles::supports_both(kind, &reading::read_source(run, path)?));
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
    let is_cu = |path: &Path| path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("cu"));
    let cu_files: Vec<_> = found
        .files
        .iter()
        .map(|file| file.path.as_path())
        .filter(|path| is_cu(path))
        .collect();
    let keeps_cu_files = cu_files.iter().any(|path| is_cu(&layout.output_of(path)));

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
        let tree = Surroundings {
            run,
            layout,
            path,
            cu_files: &cu_files,
            keeps_cu_files,
        };
        let ported = isolated(&run.progress.read, || {
            let bytes = reading::read(run, path)?;
            output.source_hash = Some(Hash::of(&bytes));
            let source = Source::decode(bytes, run.settings.encoding)?;
            if !source.text().starts_with(b"# CMAKE generated file") {
                let (draft, opt_outs) = buildfiles::port(kind, &source, mode, &tree)?;
                output.fill(run, &source, &opt_outs, draft);
            }
            Ok(())
        });
        output.error = ported.err();
        output
    };
    builds
        .par_iter()
        .filter(|(path, _)| found.get(path).is_some_and(|file| file.is_given))
        .map(port_one)
        .collect()
}

struct Surroundings<'a> {
    run: &'a Run<'a>,
    layout: &'a Layout<'a>,
    path: &'a Path,
    /// Sorted.
    cu_files: &'a [&'a Path],
    keeps_cu_files: bool,
}

impl Tree for Surroundings<'_> {
    fn renames(&self) -> bool {
        !self.layout.moves.is_empty()
    }

    fn changes_paths(&self) -> bool {
        self.renames() || self.run.output.is_some()
    }

    fn has_name(&self, name: &[u8]) -> bool {
        self.layout.index.has_name(name)
    }

    fn judge(&self, mention: &Mention) -> Verdict {
        let Self { run, layout, path, .. } = *self;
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

    fn has_cu_files(&self) -> bool {
        let folder = paths::folder_of(self.path).join("");
        let first = self
            .cu_files
            .partition_point(|path| path.as_os_str() < folder.as_os_str());
        self.cu_files.get(first).is_some_and(|path| path.starts_with(&folder))
    }

    fn keeps_cu_files(&self) -> bool {
        self.keeps_cu_files
    }
}
