//! Which files the compiler is given, and with which flags.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::job::{Job, Start};
use crate::config::Language;
use crate::project::includes::compilers;
use crate::project::includes::database::{self, Compilation};
use crate::project::includes::graph::{Graph, UnitId};
use crate::project::paths;
use crate::project::rocm::Rocm;
use crate::project::run::state::Run;

pub fn list(run: &Run, graph: &Graph, rocm: &Arc<Rocm>) -> Result<Vec<Job>> {
    let database = database::read(run)?;
    let by_file: FxHashMap<_, _> = database.iter().rev().map(|it| (it.file.as_path(), it)).collect();
    let (all, mut marks) = (0..graph.units.len(), graph.unvisited());
    let is_given = |id: &UnitId| {
        let unit = &graph.units[*id];
        unit.is_given && run.keeping.as_ref().is_none_or(|keeping| keeping.is_given(&unit.path))
    };
    let for_gpu = |id: &UnitId| graph.units[*id].facts.is_cuda() || graph.units[*id].facts.is_hip();
    let with_gpu = FxHashSet::from_iter(graph.upward(all.clone().filter(for_gpu).collect(), &mut marks));
    let for_hip = FxHashSet::from_iter(compilers::hip_sources(graph));
    // A header is checked through the sources that include it.
    let mut roots = graph.upward(all.filter(is_given).collect(), &mut marks);
    roots.retain(|&id| {
        let unit = &graph.units[id];
        let is_whole = unit.includers.is_empty() && unit.path.extension().is_some_and(|suffix| suffix != "in");
        let is_built = is_whole || by_file.contains_key(&*unit.path);
        is_built && unit.language.is_compiled() && (with_gpu.contains(&id) || unit.language.is_gpu())
    });
    roots.sort_by_key(|&id| &graph.units[id].path);

    let mut jobs = Vec::new();
    for id in roots {
        let (unit, known) = (&graph.units[id], by_file.get(&*graph.units[id].path));
        let is_marked = known.is_some_and(|it| it.values(&["-x"]).any(|language| matches!(language, "cu" | "hip")));
        let has_kernels = unit.facts.has_gpu_code || is_marked || for_hip.contains(&id);
        let mut flags = match known {
            Some(compilation) => recorded_flags(compilation, unit.language),
            // FindCUDA's sources are not in the database. The nearest file that is has the likeliest macros and folders.
            None => {
                let closeness = |it: &&Compilation| {
                    it.file
                        .iter()
                        .zip(&unit.path)
                        .take_while(|(one, other)| one == other)
                        .count()
                };
                let nearest = database
                    .iter()
                    .max_by_key(closeness)
                    .filter(|_| unit.language != Language::C);
                let borrowed = nearest.map(|it| recorded_flags(it, unit.language)).unwrap_or_default();
                [
                    guessed_flags(run, graph, &graph.downward(vec![id], &mut marks)),
                    borrowed,
                ]
                .concat()
            }
        };
        if let Some(keeping) = &run.keeping {
            let folder = keeping.folder.join("include");
            let runtime = ["-include".into(), folder.join("hipify_nvcc.h").into()];
            flags.extend(
                ["-I".into(), folder.into()]
                    .into_iter()
                    .chain(runtime.into_iter().filter(|_| has_kernels)),
            );
        }
        let (language, passes): (_, &[&[&str]]) = match unit.language {
            _ if has_kernels => ("hip", &[&["--cuda-device-only"], &["--cuda-host-only"]]),
            Language::C => ("c", &[&[]]),
            _ => ("hip", &[&["--cuda-host-only"]]),
        };
        let directory = known
            .map(|it| it.directory.as_path())
            .filter(|it| it.is_dir())
            .unwrap_or(paths::folder_of(&unit.path));
        jobs.extend(passes.iter().map(|pass| Job {
            source: unit.path.clone(),
            directory: directory.to_owned(),
            start: Start::Driver(rocm.clone(), language, super::job::gpu(&run.options.targets)),
            flags: flags.iter().cloned().chain(pass.iter().map(OsString::from)).collect(),
        }));
    }
    Ok(jobs)
}

/// Those of a recorded command that decide what the code is.
fn recorded_flags(compilation: &Compilation, language: Language) -> Vec<OsString> {
    let mut flags: Vec<OsString> = Vec::new();
    // NVIDIA's headers must not be found.
    let is_toolkit = |folder: &PathBuf| folder.join("crt/host_config.h").exists();
    for folder in compilation
        .include_folders()
        .into_iter()
        .filter(|folder| !is_toolkit(folder))
    {
        flags.extend(["-I".into(), folder.into()]);
    }
    flags.extend(
        compilation
            .values(&["-D"])
            .filter(|it| *it != "__CUDACC__")
            .map(|it| format!("-D{it}").into()),
    );
    flags.extend(compilation.values(&["-U"]).map(|it| format!("-U{it}").into()));
    for file in compilation.values(&["-include", "--pre-include"]) {
        flags.extend(["-include".into(), compilation.directory.join(file).into()]);
    }
    // The port raises an older C++ where ROCm needs it, and clang's default is 17.
    let is_kept = |standard: &&str| language == Language::C || standard.contains("++2");
    flags.extend(
        compilation
            .values(&["-std", "--std"])
            .filter(is_kept)
            .map(|it| format!("-std={it}").into()),
    );
    flags
}

/// The folders in which the includes of some files were found.
fn guessed_flags(run: &Run, graph: &Graph, files: &[UnitId]) -> Vec<OsString> {
    let searched = files.iter().flat_map(|&id| {
        let unit = &graph.units[id];
        let links = unit
            .facts
            .includes
            .iter()
            .zip(&unit.links)
            .filter_map(|(include, link)| Some((include, link.as_ref()?)));
        links
            .filter(|(include, link)| include.is_angled || link.base != paths::folder_of(&unit.path))
            .map(|(_, link)| &link.base)
    });
    let mut seen = FxHashSet::default();
    let folders = run
        .settings
        .include_dirs
        .iter()
        .chain(searched)
        .filter(|&folder| seen.insert(folder));
    folders.flat_map(|folder| ["-I".into(), folder.into()]).collect()
}
