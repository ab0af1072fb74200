//! Ports the build files, and carries along the files that are neither source nor build.

use std::fs;
use std::path::{Path, PathBuf};

use path_clean::PathClean;
use rayon::prelude::*;

use super::discover::{File, Found, Kind};
use super::graph::{self, Graph};
use super::layout::Layout;
use super::manifest::Hash;
use super::plan::Output;
use super::{Content, Run, isolated, paths};
use crate::buildfiles::{self, BuildFile, Mode, Tree};
use crate::names::hip_name;
use crate::source::Source;

pub fn port(run: &Run, found: &Found, layout: &Layout) -> Vec<Output> {
    let builds = found.files.par_iter().filter_map(|file| if let Kind::Build(kind) = file.kind { Some((file, kind)) } else { None });
    builds.map(|(file, kind)| port_one(run, found, layout, &file.path, kind)).collect()
}

fn port_one(run: &Run, found: &Found, layout: &Layout, path: &Path, kind: BuildFile) -> Output {
    let mut output = Output::new(path.to_owned(), layout.output_of(path), None);
    let ported = isolated(&run.progress.read, || {
        let bytes = graph::read(run, path)?;
        output.source_hash = Some(Hash::of(&bytes));
        let source = Source::decode(bytes)?;
        let mode = run.torch.as_ref().zip(run.options.torch.as_ref()).map_or(Mode::Port, |(tree, tables)| tree.build_mode(path, tables));
        let (draft, opt_outs) = buildfiles::port(kind, &source, mode, &Surroundings { run, found, layout, path })?;
        output.fill(run, &source, &opt_outs, draft);
        Ok(())
    });
    output.error = ported.err();
    output
}

struct Surroundings<'a> {
    run: &'a Run<'a>,
    found: &'a Found,
    layout: &'a Layout<'a>,
    path: &'a Path,
}

impl Tree for Surroundings<'_> {
    fn renames(&self) -> bool {
        self.run.settings.rename == Some(true) && !self.run.request.only_findings && self.run.request.stdin.is_none()
    }

    fn renames_folders(&self) -> bool {
        self.renames() && self.run.settings.rename_folders != Some(false)
    }

    fn new_path(&self, spelled: &str) -> Option<String> {
        if !self.renames() && self.run.output.is_none() {
            return None;
        }
        // A path may start from this file's folder or, behind a variable, from any above it.
        let starts = paths::folder_of(self.path).ancestors().take_while(|folder| folder.starts_with(&self.run.root));
        let (start, old) = starts.map(|start| (start, start.join(spelled).clean())).find(|(_, path)| path.exists())?;
        let new = if old.is_dir() { self.layout.folder_after(&old) } else { self.layout.output_of(&old) };
        let start = self.layout.folder_after(start);
        let is_same = start.join(spelled).clean() == new;
        Some(if is_same { spelled.to_owned() } else { String::from_utf8(paths::slashed(&paths::relative(&new, &start))).ok()? })
    }

    fn has_moved_folder(&self, name: &str) -> bool {
        self.renames_folders() && hip_name(name.as_bytes()) != name.as_bytes() && self.layout.moves_folder_named(name)
    }

    fn has_cuda_sources(&self) -> bool {
        let folder = paths::folder_of(self.path).as_os_str();
        let below = &self.found.files[self.found.files.partition_point(|file| file.path.as_os_str() < folder)..];
        let is_cuda = |file: &File| file.path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("cu"));
        below.iter().take_while(|file| file.path.as_os_str().as_encoded_bytes().starts_with(folder.as_encoded_bytes())).any(is_cuda)
    }

    fn is_generated(&self) -> bool {
        paths::folder_of(self.path).join("CMakeCache.txt").exists() && self.path.file_name().is_some_and(|name| name != "CMakeLists.txt")
    }
}

/// What is only copied, moved or linked anew.
pub fn carry(run: &Run, found: &Found, graph: &Graph, layout: &Layout) -> Vec<Output> {
    if run.request.only_findings || run.request.stdin.is_some() || run.output.is_none() && run.settings.rename != Some(true) {
        return Vec::new();
    }
    let translated: rustc_hash::FxHashSet<_> = graph.units.iter().filter(|unit| unit.is_target).map(|unit| unit.path.as_path()).collect();
    let is_carried = |path: &&Path| !translated.contains(path) && found.get(path).is_none_or(|file| !matches!(file.kind, Kind::Source(_) | Kind::Build(_)));
    let mut paths: Vec<_> = found.files.iter().map(|file| file.path.as_path()).chain(layout.copied()).filter(is_carried).collect();
    paths.sort_unstable();
    paths.dedup();
    let carried = |path: &Path| {
        let mut output = Output::new(path.to_owned(), layout.output_of(path), None);
        if found.get(path).is_some_and(|file| file.kind == Kind::Symlink) {
            output.content = Content::Link(link_target(layout, path, &output.path)?);
        }
        (output.path != path || output.content != Content::Unchanged).then_some(output)
    };
    let mut outputs: Vec<_> = paths.into_iter().filter_map(carried).collect();
    // PyTorch's output directory is a copy of the tree, with the HIP files among the CUDA ones.
    if let Some(folder) = run.output.as_ref().filter(|_| run.options.torch.is_some()) {
        let originals = found.files.iter().filter(|file| matches!(file.kind, Kind::Source(_) | Kind::Build(_)));
        let places = originals.map(|file| (file, folder.join(paths::relative(&file.path, &run.root))));
        outputs.extend(places.filter(|(file, copy)| layout.output_of(&file.path) != *copy).map(|(file, copy)| Output::new(file.path.clone(), copy, None)));
    }
    outputs
}

/// Where a symlink must point after the run. A dangling one stays as it is.
fn link_target(layout: &Layout, link: &Path, new_link: &Path) -> Option<PathBuf> {
    let old = fs::read_link(link).ok()?;
    let Ok(real) = dunce::canonicalize(link) else { return Some(old) };
    let new = if real.is_dir() { layout.folder_after(&real) } else { layout.output_of(&real) };
    let is_same = paths::folder_of(new_link).join(&old).clean() == new || new == real && (old.is_absolute() || paths::folder_of(link) == paths::folder_of(new_link));
    Some(if is_same { old } else { paths::relative(&new, paths::folder_of(new_link)) })
}
