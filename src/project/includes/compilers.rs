//! What the libraries that a project includes ask of its compilers.

use super::graph::{Graph, Unit, UnitId};
use crate::config::Language;
use crate::translate::Include;

/// The host sources that include a header of ROCm's which only the HIP compiler takes.
pub fn hip_sources(graph: &Graph) -> Vec<UnitId> {
    let includers = graph.upward(
        including(graph, |it| it.needs_hip_compiler).collect(),
        &mut graph.marks(),
    );
    let is_host = |unit: &Unit| unit.is_target && unit.language == Language::Cpp && !unit.facts.has_gpu_code;
    let mut sources: Vec<_> = includers.into_iter().filter(|&id| is_host(&graph.units[id])).collect();
    sources.sort_by_key(|&id| &graph.units[id].path);
    sources
}

/// The files that include a library which is C++17 in ROCm.
pub fn needing_cxx17(graph: &Graph) -> impl Iterator<Item = UnitId> {
    including(graph, |it| {
        it.is_live && (it.is_template_library() || it.text().starts_with("cuda/"))
    })
}

fn including(graph: &Graph, is_sought: fn(&Include) -> bool) -> impl Iterator<Item = UnitId> {
    let includes = move |unit: &Unit| {
        unit.facts
            .includes
            .iter()
            .zip(&unit.links)
            .any(|(it, link)| link.is_none() && is_sought(it))
    };
    (0..graph.units.len()).filter(move |&id| includes(&graph.units[id]))
}
