//! Where each file's result goes, and how includes are spelled so that they still find their files.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use path_clean::PathClean;
use rustc_hash::FxHashSet;

use super::discover::Found;
use super::graph::{Graph, Unit};
use super::kinds::Kind;
use super::{Run, paths, sources, torch};
use crate::config::Language;
use crate::names::hip_name;
use crate::translate::Include;

pub struct Layout<'a> {
    run: &'a Run<'a>,
    /// The files that take new names. Any other keeps its place in the tree.
    moving: FxHashSet<PathBuf>,
    /// The files that the output directory gets, if there is one.
    copied: FxHashSet<PathBuf>,
    /// The folders that hold a file that moves. Any other keeps its name.
    moved_folders: FxHashSet<PathBuf>,
    /// Included files whose suffix doesn't show that they are code.
    fragments: FxHashSet<PathBuf>,
}

impl<'a> Layout<'a> {
    pub fn new(run: &'a Run<'a>, found: &Found, graph: &mut Graph) -> Self {
        let (moving, copied, moved_folders) = Default::default();
        let fragments = graph
            .units
            .iter()
            .filter(|unit| unit.language == Language::Fragment)
            .map(|unit| unit.path.clone())
            .collect();
        let mut layout = Self { run, moving, copied, moved_folders, fragments };
        let targets = |graph: &Graph| -> Vec<PathBuf> {
            graph.units.iter().filter(|unit| unit.is_given).map(|unit| unit.path.clone()).collect()
        };
        if run.output.is_some() {
            let included = graph
                .units
                .iter()
                .filter(|unit| unit.is_given || !unit.is_target)
                .flat_map(|unit| unit.links.iter().flatten())
                .map(|link| link.path.clone());
            layout.copied = found
                .given()
                .map(|file| file.path.clone())
                .chain(included)
                .filter(|path| path.starts_with(&run.root))
                .collect();
        }
        if run.request.stdin.is_some() || run.request.only_findings {
            return layout;
        }
        if run.options.is_extension {
            // A file that nothing changes is used where it is, and one that includes a new file is new.
            let mut changed = sources::changed(run, graph, &layout);
            changed
                .extend((0..graph.units.len()).filter(|&id| {
                    graph.units[id].is_target && torch::changes_folder(&run.root, &graph.units[id].path)
                }));
            let moving = graph.upward(changed, &mut graph.marks()).into_iter().map(|id| &graph.units[id]);
            layout.moving = moving.filter(|unit| unit.is_target).map(|unit| unit.path.clone()).collect();
        } else if run.torch.is_some() {
            let builds =
                found.files.iter().filter(|file| matches!(file.kind, Kind::Build(_))).map(|file| file.path.clone());
            layout.moving = builds.chain(targets(graph)).collect();
        } else if run.settings.rename == Some(true) {
            let others = found.given().filter(|file| {
                !matches!(file.kind, Kind::Source(_) | Kind::Excluded(_)) && !run.is_excluded(&file.path)
            });
            layout.moving = others.map(|file| file.path.clone()).chain(targets(graph)).collect();
            layout.pin(graph);
            let folders = layout
                .moving
                .iter()
                .flat_map(|path| path.ancestors().skip(1).take_while(|folder| folder.starts_with(&run.root)));
            layout.moved_folders = folders.map(Path::to_owned).collect();
        }
        layout
    }

    /// A file keeps its name if an include of it can't be edited. One that can't be edited keeps its own too.
    fn pin(&mut self, graph: &Graph) {
        for unit in &graph.units {
            let is_frozen = !unit.is_given || unit.is_skipped;
            for (include, link) in unit.facts.includes.iter().zip(&unit.links) {
                if let Some(link) = link.as_ref().filter(|_| is_frozen || include.is_fixed) {
                    self.moving.remove(&link.path);
                    let stays_in_folder =
                        paths::folder_of(&self.renamed(&unit.path, true)) == paths::folder_of(&unit.path);
                    if !stays_in_folder {
                        self.moving.remove(&unit.path);
                    }
                }
            }
        }
    }

    /// A path under the root with its HIP names. Only the folders at or below the paths given change.
    fn renamed(&self, path: &Path, renames_last: bool) -> PathBuf {
        let run = self.run;
        let renames_folders = run.settings.rename_folders.unwrap_or(true);
        let given = run
            .paths
            .iter()
            .find(|given| path.starts_with(given) && *given != path)
            .map(|given| paths::folder_of(given));
        let fixed = match given {
            _ if !renames_folders => paths::folder_of(path),
            _ if run.output.is_some() => &run.root,
            Some(above) if above.starts_with(&run.root) => above,
            Some(_) => &run.root,
            None => paths::folder_of(path),
        };
        let Ok(rest) = path.strip_prefix(fixed) else { return path.to_owned() };
        let last = rest.components().count().saturating_sub(1);
        let part = |(index, name): (usize, &OsStr)| {
            if index < last || renames_last {
                paths::from_bytes(&hip_name(&paths::slashed(Path::new(name))))
            } else {
                name.into()
            }
        };
        fixed.join(rest.iter().enumerate().map(part).collect::<PathBuf>())
    }

    /// Where a file's result goes, before any output directory is applied.
    fn in_tree(&self, path: &Path) -> PathBuf {
        let run = self.run;
        match &run.torch {
            _ if !self.moving.contains(path) => path.to_owned(),
            Some(tree) => tree.hip_path(path),
            None if run.options.is_extension => torch::extension_path(&run.root, path),
            // A data file's name stands in strings, which never change.
            None => self.renamed(
                path,
                run.settings.language_of(path).is_some()
                    || path.is_dir() && run.settings.rename_folders != Some(false)
                    || self.fragments.contains(path),
            ),
        }
    }

    fn placed(&self, path: &Path) -> PathBuf {
        match (&self.run.output, path.strip_prefix(&self.run.root)) {
            (Some(output), Ok(rest)) => output.join(rest),
            _ => path.to_owned(),
        }
    }

    /// Where a file is found after the run.
    pub fn output_of(&self, path: &Path) -> PathBuf {
        if self.run.output.is_some() && !self.copied.contains(path) {
            path.to_owned()
        } else {
            self.placed(&self.in_tree(path))
        }
    }

    /// Where a folder's files are found after the run. The PyTorch profiles leave every folder there too.
    pub fn folder_after(&self, folder: &Path) -> PathBuf {
        let is_moved = self.moved_folders.contains(folder)
            && folder != self.run.root
            && self.run.settings.rename_folders != Some(false);
        self.placed(&if is_moved {
            paths::folder_of(&self.renamed(&folder.join("x"), false)).to_owned()
        } else {
            folder.to_owned()
        })
    }

    /// The old names of the files and folders that `--rename` changes.
    pub fn renamed_names(&self) -> FxHashSet<&OsStr> {
        let moving =
            self.moving.iter().filter(|_| self.run.options.torch.is_none()).map(|old| (old, self.in_tree(old)));
        moving
            .flat_map(|(old, new)| {
                old.iter().zip(&new).filter(|(old, new)| old != new).map(|(old, _)| old).collect::<Vec<_>>()
            })
            .collect()
    }

    /// The files that an output directory needs besides those in the walk: included, but not translated.
    pub fn copied(&self) -> impl Iterator<Item = &Path> {
        self.copied.iter().map(PathBuf::as_path)
    }

    /// The new spelling of an include, with its quotes or angle brackets, if the old one would miss.
    pub fn respell(&self, unit: &Unit, index: usize) -> Option<Vec<u8>> {
        let (include, link) = (&unit.facts.includes[index], unit.links[index].as_ref()?);
        if include.is_string || self.run.torch.is_some() || self.moving.is_empty() && self.run.output.is_none() {
            return None;
        }
        let (target, own_folder) =
            (self.output_of(&link.path), paths::folder_of(&self.output_of(&unit.path)).to_owned());
        let is_beside = !include.is_angled && link.base == paths::folder_of(&unit.path);
        let base = if is_beside { own_folder.clone() } else { self.folder_after(&link.base) };
        let spelled = paths::from_bytes(&bstr::ByteSlice::replace(&include.path[..], "\\", "/"));
        let through_link = link.base.join(&spelled).clean() != link.path && link.base.join(&spelled).exists();
        let nothing_moves = target == self.placed(&link.path)
            && base == self.placed(&link.base)
            && self.renamed(&link.base.join(&spelled).clean(), true) == link.base.join(&spelled).clean();
        if base.join(&spelled).clean() == target && !through_link
            || through_link && (nothing_moves || self.moving.is_empty()) && !paths::goes_up(&spelled)
        {
            return None;
        }
        let from_base = paths::slashed(&paths::relative(&target, &base));
        // A new name must not be taken for the toolkit's, or be found first beside the includer.
        let is_shadowed = !is_beside
            && !include.is_angled
            && paths::folder_of(&unit.path).join(paths::from_bytes(&from_base)).exists();
        Some(if is_beside || is_shadowed || through_link {
            [b"\"", &paths::slashed(&paths::relative(&target, &own_folder))[..], b"\""].concat()
        } else if include.is_angled {
            [b"<", &from_base[..], b">"].concat()
        } else {
            [b"\"", &from_base[..], b"\""].concat()
        })
    }
}

/// An include as it would read after a rename, if that differs.
pub fn renamed_include(run: &Run, include: &Include) -> Option<Vec<u8>> {
    if run.settings.rename != Some(true) || run.generates() || include.header.is_some() {
        return None;
    }
    let path = include.path.split(|&byte| byte == b'/').map(hip_name).collect::<Vec<_>>().join(&b'/');
    (path != include.path).then_some(path)
}
