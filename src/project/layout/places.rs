//! Where each file's result goes, and how includes are spelled so that they still find their files.

use std::path::{Path, PathBuf};

use path_clean::PathClean;
use rustc_hash::FxHashSet;

use super::moves::{Index, Moves};
use crate::project::discover::found::Found;
use crate::project::includes::graph::{Graph, Unit, UnitId};
use crate::project::kind::Kind;
use crate::project::paths;
use crate::project::run::state::Run;
use crate::project::run::torch;

pub struct Layout<'a> {
    run: &'a Run<'a>,
    /// Empty if no path can change.
    pub index: Index<'a>,
    pub moves: Moves,
    /// The files that take the names that a PyTorch profile gives.
    moving: FxHashSet<PathBuf>,
    /// Those of them whose usual name is taken.
    twins: FxHashSet<PathBuf>,
    /// The files that the output directory gets, if there is one.
    copied: FxHashSet<PathBuf>,
}

impl<'a> Layout<'a> {
    /// `changed` gives the sources whose text changes under a layout.
    pub fn new(
        run: &'a Run<'a>,
        found: &'a Found,
        graph: &mut Graph,
        changed: impl FnOnce(&mut Graph, &Self) -> Vec<UnitId>,
    ) -> Self {
        let changes_paths = run.output.is_some() || run.settings.rename == Some(true);
        let index = if changes_paths {
            Index::new(run.project(), found)
        } else {
            Index::default()
        };
        let (moves, moving, twins, copied) = Default::default();
        let mut layout = Self {
            run,
            index,
            moves,
            moving,
            twins,
            copied,
        };
        let targets = |graph: &Graph| -> Vec<PathBuf> {
            graph
                .units
                .iter()
                .filter(|unit| unit.is_given)
                .map(|unit| unit.path.clone())
                .collect()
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
        if run.options.policy.copies_only_changes {
            // A file that nothing changes is used where it is, and one that includes a new file is new.
            let mut changed = changed(graph, &layout);
            changed
                .extend((0..graph.units.len()).filter(|&id| {
                    graph.units[id].is_target && torch::changes_folder(&run.root, &graph.units[id].path)
                }));
            let moving = graph
                .upward(changed, &mut graph.unvisited())
                .into_iter()
                .map(|id| &graph.units[id]);
            layout.moving = moving
                .filter(|unit| unit.is_target)
                .map(|unit| unit.path.clone())
                .collect();
            let has_twin = |path: &&PathBuf| torch::has_twin(path, layout.moving.iter().map(PathBuf::as_path));
            layout.twins = layout.moving.iter().filter(has_twin).cloned().collect();
        } else if run.options.policy.has_fixed_files {
            let builds = found
                .files
                .iter()
                .filter(|file| matches!(file.kind, Kind::Build(_)))
                .map(|file| file.path.clone());
            layout.moving = builds.chain(targets(graph)).collect();
        } else if run.settings.rename == Some(true) {
            layout.moves = Moves::new(run, found, graph, &layout.index);
        }
        layout
    }

    /// Where a file's result goes, before any output directory is applied.
    fn in_tree(&self, path: &Path) -> PathBuf {
        let run = self.run;
        match &run.torch {
            _ if !self.moving.contains(path) => self.moves.new_path(path),
            Some(tree) => tree.hip_path(path),
            None => torch::extension_path(&run.root, path, self.twins.contains(path)),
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
        self.placed(&self.moves.new_path(folder))
    }

    /// The files that an output directory needs besides those in the walk: included, but not translated.
    pub fn copied(&self) -> impl Iterator<Item = &Path> {
        self.copied.iter().map(PathBuf::as_path)
    }

    /// The new spelling of an include, with its quotes or angle brackets, if the old one would miss.
    pub fn respell(&self, unit: &Unit, index: usize) -> Option<Vec<u8>> {
        let (include, link) = (&unit.facts.includes[index], unit.links[index].as_ref()?);
        let is_still = self.moving.is_empty() && self.moves.is_empty();
        if include.is_string || self.run.options.policy.has_fixed_files || is_still && self.run.output.is_none() {
            return None;
        }
        let (target, own_folder) = (
            self.output_of(&link.path),
            paths::folder_of(&self.output_of(&unit.path)).to_owned(),
        );
        let is_beside = !include.is_angled && link.base == paths::folder_of(&unit.path);
        let base = if is_beside {
            own_folder.clone()
        } else {
            self.folder_after(&link.base)
        };
        let spelled = paths::from_bytes(&bstr::ByteSlice::replace(&include.path[..], "\\", "/"));
        let through_link = link.base.join(&spelled).clean() != link.path && link.base.join(&spelled).exists();
        let nothing_moves = target == self.placed(&link.path)
            && base == self.placed(&link.base)
            && self.moves.new_path(&link.base.join(&spelled).clean()) == link.base.join(&spelled).clean();
        if base.join(&spelled).clean() == target && !through_link
            || through_link && (nothing_moves || is_still) && !paths::goes_up(&spelled)
        {
            return None;
        }
        let from_base = paths::slashed(&paths::relative(&target, &base));
        // A new name must not be taken for the toolkit's, or be found first beside the includer.
        let is_shadowed = !is_beside
            && !include.is_angled
            && paths::folder_of(&unit.path)
                .join(paths::from_bytes(&from_base))
                .exists();
        Some(if is_beside || is_shadowed || through_link {
            [
                b"\"",
                &paths::slashed(&paths::relative(&target, &own_folder))[..],
                b"\"",
            ]
            .concat()
        } else if include.is_angled {
            [b"<", &from_base[..], b">"].concat()
        } else {
            [b"\"", &from_base[..], b"\""].concat()
        })
    }
}
