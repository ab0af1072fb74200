//! The path policy of the PyTorch profiles: which files are taken, and where their HIP copies go.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use globset::{Glob, GlobSet, GlobSetBuilder};

use crate::buildfiles::{BuildFile, Mode};
use crate::config::{Language, Profile, Settings};
use crate::names::torch::{self, Files, Generation, Tables, hip_file_name, hip_words};
use crate::project::kind::Kind;
use crate::project::paths;
use crate::semantic::Program;

const SUFFIXES: &[&str] = &[".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".in", ".hpp"];
/// Files under these change in place.
const IN_PLACE: &[&str] = &["torch/", "third_party/nvfuser/", "tools/autograd/templates/"];
const SCRIPT: &str = "tools/amd_build/build_amd.py";

/// PyTorch's source tree, or the `include` folder of its wheel.
pub struct Tree {
    root: PathBuf,
    /// A wheel has `ATen/` and `THC/` at the top, without `aten/src/`.
    is_wheel: bool,
    is_version_2: bool,
    out_of_place_only: bool,
    patterns: Vec<String>,
    includes: GlobSet,
    ignores: GlobSet,
    third_party: Vec<String>,
}

impl Tree {
    pub fn new(root: &Path, settings: &Settings) -> Result<Self> {
        ensure!(
            is_root(root),
            "{} is not PyTorch's tree: it has none of aten, ATen, c10 and caffe2; pass --project-directory",
            root.display()
        );
        // Each release's own script has the exact lists for it.
        let script = fs::read_to_string(root.join(SCRIPT)).unwrap_or_default();
        let list =
            |name: &str| listed(&script, name).unwrap_or_else(|| torch::paths(name).map(str::to_owned).collect());
        let extra = settings.extra_include_dirs.iter().map(|folder| {
            format!(
                "{}/*",
                String::from_utf8_lossy(&paths::slashed(folder.strip_prefix(root).unwrap_or(folder)))
                    .trim_end_matches('/')
            )
        });
        let patterns: Vec<_> = list("includes").into_iter().chain(extra).collect();
        let set = |patterns: &[String]| -> Result<GlobSet> {
            let mut set = GlobSetBuilder::new();
            for pattern in patterns {
                set.add(Glob::new(&pattern.replace("**", "*"))?);
            }
            Ok(set.build()?)
        };
        Ok(Self {
            root: root.to_owned(),
            is_wheel: !root.join("aten").is_dir() && root.join("ATen").is_dir(),
            is_version_2: settings
                .hipify_version
                .map_or(generation(root, Profile::Pytorch) == Generation::Version2, |version| {
                    version == 2
                }),
            out_of_place_only: settings.out_of_place_only == Some(true),
            includes: set(&patterns)?,
            ignores: set(&list("ignores"))?,
            third_party: torch::paths("hip_platform_files")
                .map(str::to_owned)
                .chain(listed(&script, "hip_platform_files").unwrap_or_default())
                .collect(),
            patterns,
        })
    }

    /// A path as it reads in the source tree.
    fn name(&self, path: &Path) -> String {
        let name = String::from_utf8_lossy(&paths::slashed(path.strip_prefix(&self.root).unwrap_or(path))).into_owned();
        if self.is_wheel && (name.starts_with("ATen") || name.starts_with("THC")) {
            format!("aten/src/{name}")
        } else {
            name
        }
    }

    pub fn may_hold_sources(&self, folder: &Path) -> bool {
        let name = self.name(folder) + "/";
        let is_on_the_way = |pattern: &String| {
            pattern.starts_with(&name)
                || pattern
                    .split_once('*')
                    .is_some_and(|(start, _)| name.starts_with(start))
        };
        name == "/" || self.patterns.iter().chain(&self.third_party).any(is_on_the_way)
    }

    pub fn classify(&self, path: &Path) -> Kind {
        let name = self.name(path);
        let is_taken = self.third_party.contains(&name) || {
            let is_known = self.is_version_2 || is_torch_file(&name) || is_caffe2_file(&name);
            (SUFFIXES.iter().any(|suffix| name.ends_with(suffix)) || self.patterns.contains(&name))
                && is_known
                && self.includes.is_match(&name)
                && !self.ignores.is_match(&name)
                && !(self.out_of_place_only && is_in_place(&name))
        };
        match BuildFile::of(path) {
            _ if !is_taken => Kind::Other,
            Some(kind) => Kind::Build(kind),
            // Templates for CMake's `configure_file` are C++ only if their names say so.
            None => Language::of(Path::new(name.trim_end_matches(".in"))).map_or(Kind::Other, Kind::Source),
        }
    }

    pub fn files(&self, path: &Path) -> Files {
        let name = self.name(path);
        let lower = name.to_lowercase();
        match is_torch_file(&name) {
            _ if self.third_party.contains(&name) => Files::ThirdParty,
            _ if self.is_version_2 => Files::Torch,
            true if lower.contains("sparse") => Files::Sparse,
            true if lower.contains("linalg") && !lower.contains("batchlinearalgebralibblas") => Files::Linalg,
            true => Files::Torch,
            false => Files::Caffe2,
        }
    }

    pub fn build_mode<'a>(&self, path: &Path, tables: &'a Tables) -> Mode<'a> {
        match self.files(path) {
            Files::ThirdParty => Mode::HccNames(tables.generation),
            files => Mode::Torch(tables.of(files), files),
        }
    }

    /// A file whose folder keeps its name goes into a `hip` folder there.
    pub fn hip_path(&self, path: &Path) -> PathBuf {
        let name = self.name(path);
        let Some((folder, file)) =
            split(&self.root, path).filter(|_| !is_in_place(&name) && !self.third_party.contains(&name))
        else {
            return path.to_owned();
        };
        let file = if folder == "caffe2/core" {
            hip_file_name(file).replace("THH", "THC")
        } else {
            hip_file_name(file)
        };
        let new_folder = self.root.join(hip_words(folder));
        if hip_words(folder) == folder {
            new_folder.join("hip").join(file)
        } else {
            new_folder.join(file)
        }
    }
}

fn split<'a>(root: &Path, path: &'a Path) -> Option<(&'a str, &'a str)> {
    Some((
        paths::folder_of(path)
            .strip_prefix(root)
            .unwrap_or("".as_ref())
            .to_str()?,
        path.file_name()?.to_str()?,
    ))
}

fn is_root(folder: &Path) -> bool {
    ["aten", "ATen", "c10", "caffe2", SCRIPT]
        .iter()
        .any(|name| folder.join(name).exists())
}

/// The top of the tree that a folder is in. A folder inside it can have a `c10` of its own.
pub fn root_above(folder: &Path) -> PathBuf {
    let with_script = folder.ancestors().find(|above| above.join(SCRIPT).exists());
    with_script
        .or(folder.ancestors().find(|above| is_root(above)))
        .unwrap_or(folder)
        .to_owned()
}

fn is_in_place(name: &str) -> bool {
    IN_PLACE.iter().any(|folder| name.starts_with(folder))
}

fn is_torch_file(name: &str) -> bool {
    is_in_place(name) || name.starts_with("aten/") && !name.starts_with("aten/src/ATen/core/")
}

fn is_caffe2_file(name: &str) -> bool {
    let file = name.rsplit('/').next().unwrap_or(name);
    name.starts_with("c10/cuda")
        || (file.contains("gpu") || file.ends_with(".cu") || file.ends_with(".cuh")) && !file.contains("cudnn")
}

/// The strings of a list in a Python script, written one to a line.
fn listed(script: &str, name: &str) -> Option<Vec<String>> {
    let opening = format!("{name} = [");
    let lines = script
        .lines()
        .skip_while(|line| line.trim_end() != opening)
        .skip(1)
        .take_while(|line| !line.starts_with(']'));
    let items: Vec<_> = lines
        .filter_map(|line| line.trim().strip_prefix('"')?.split('"').next())
        .map(str::to_owned)
        .collect();
    (!items.is_empty()).then_some(items)
}

/// Which hipify a tree was written around.
pub fn generation(root: &Path, profile: Profile) -> Generation {
    let read = |name: &str| {
        (profile == Profile::Pytorch)
            .then(|| fs::read_to_string(root.join(name)).ok())
            .flatten()
    };
    let version = read("torch/utils/hipify/version.py").or_else(|| read("../utils/hipify/version.py"));
    let is_version_2 = version.map_or_else(
        || read("torch/headeronly/version.h").is_some(),
        |text| text.contains("'2.") || text.contains("\"2."),
    );
    match read("version.txt") {
        _ if is_version_2 => Generation::Version2,
        Some(release) if ["0.", "1.", "2.0.", "2.1."].iter().any(|old| release.starts_with(old)) => Generation::RocBlas,
        _ => Generation::Masquerading,
    }
}

fn takes_maths(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    (name.ends_with(".cu") || name.ends_with(".cuh")) && !name.contains("PowKernel")
}

pub fn changes_folder(root: &Path, path: &Path) -> bool {
    split(root, path).is_some_and(|(folder, _)| hip_words(folder) != folder)
}

/// Whether a file's `_hip` name would be another's too, or its object file would: `op.cpp` beside `op_cuda.cu`.
pub fn has_twin<'a>(path: &Path, sources: impl Iterator<Item = &'a Path>) -> bool {
    let mut stem = path.file_stem().unwrap_or_default().to_owned();
    stem.push("_cuda");
    let is_compiled = |path: &Path| Language::of(path).is_some_and(Language::is_compiled);
    let clashes = |other: &Path| {
        let is_same_file = other.parent() == path.parent() && other.extension() == path.extension();
        other.file_stem() == Some(&stem) && (is_same_file || is_compiled(other) && is_compiled(path))
    };
    // The neighbours count even if this run leaves them out, so that a file has one name in every run.
    let mut neighbours = fs::read_dir(paths::folder_of(path)).into_iter().flatten().flatten();
    neighbours.any(|entry| clashes(&entry.path())) || sources.into_iter().any(clashes)
}

/// In an extension, a file that would keep its path gets `_hip` before its suffix, or `_host_hip` if it has a twin.
pub fn extension_path(root: &Path, path: &Path, has_twin: bool) -> PathBuf {
    let (folder, file) = split(root, path).unwrap_or_default();
    let new_folder = if folder.is_empty() {
        paths::folder_of(path).to_owned()
    } else {
        root.join(hip_words(folder))
    };
    let new = new_folder.join(hip_file_name(file));
    if new != path && !file.is_empty() {
        return new;
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(if has_twin { "_host_hip" } else { "_hip" });
    path.extension()
        .into_iter()
        .for_each(|suffix| name.extend([".".as_ref(), suffix]));
    path.with_file_name(name)
}

/// The headers that the target torch has in `THH/`, or that this run writes there.
pub fn thh_headers(tree: Option<&Tree>, settings: &Settings, root: &Path) -> Arc<[String]> {
    let own = tree
        .into_iter()
        .flat_map(|_| ["aten/src/THC", "THC"])
        .map(|folder| root.join(folder));
    let folders = settings.include_dirs.iter().map(|folder| folder.join("THH")).chain(own);
    let entries = folders
        .filter(|_| settings.profile().policy().writes_copies)
        .flat_map(fs::read_dir)
        .flatten()
        .flatten();
    entries
        .map(|entry| hip_file_name(&entry.file_name().to_string_lossy()))
        .collect()
}

/// Tells a file's program which of the tables it takes.
pub fn describe(program: &mut Program, path: &Path, tree: Option<&Tree>, thh_headers: &Arc<[String]>) {
    program.torch_files = Some(tree.map_or(Files::Torch, |tree| tree.files(path)));
    program.takes_torch_maths = takes_maths(path);
    program.thh_headers = thh_headers.clone();
}
