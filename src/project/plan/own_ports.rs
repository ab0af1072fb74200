//! Finds the code that builds for AMD already, so that the run leaves it as it is.
//!
//! Such a project chooses between HIP's headers and CUDA's, under any switch. What every build compiles then names
//! none of CUDA's API, or mostly what the project's own macros turn into HIP's.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use crate::buildfiles::Other;
use crate::config::Language;
use crate::diagnostic::Concern;
use crate::names::{Header, Port, Word};
use crate::project::changes::Located;
use crate::project::discover::found::{File, Found};
use crate::project::includes::graph::{Graph, Unit, UnitId};
use crate::project::kind::Kind;
use crate::project::paths::folder_of;
use crate::project::run::locating::locate;
use crate::project::run::output::Output;
use crate::project::run::reading::read;
use crate::project::run::state::Run;
use crate::semantic::Fact;
use crate::syntax::TokenId;
use crate::translate::Include;

struct OwnPort {
    /// The include by which it chooses HIP.
    choice: (UnitId, TokenId),
    /// The first uses of the names that it has no macro for.
    missing: Vec<(UnitId, TokenId)>,
}

/// Takes such files out of the run, and gives their results.
pub fn leave(run: &Run, found: &Found, graph: &mut Graph) -> Vec<Output> {
    let has_hip = graph.units.iter().any(|unit| unit.facts.is_hip());
    if !has_hip || run.generates() || run.settings.keep_amd_build == Some(false) {
        return Vec::new();
    }
    let has_build = std::cell::LazyCell::new(|| may_build_for_amd(run, found));
    let mut outputs = Vec::new();
    let families = graph.families();
    let ports = Vec::from_iter(
        families
            .iter()
            .map(|family| own_port(graph, family).filter(|_| *has_build)),
    );
    let served = families
        .iter()
        .zip(&ports)
        .filter(|it| it.1.is_some())
        .flat_map(|it| it.0);
    let folders = BTreeSet::from_iter(served.map(|&id| folder_of(&graph.units[id].path).to_owned()));
    for (family, port) in families.into_iter().zip(ports) {
        // The same build takes the sources beside a port's, if they need nothing of either vendor's.
        let is_neutral = |&id: &UnitId| {
            let Unit { facts, path, .. } = &graph.units[id];
            let has_header = facts.includes.iter().any(|it| it.is_unconditional && is_cudas(it));
            folders.contains(folder_of(path))
                && !has_header
                && facts.names.unconditional.is_empty()
                && facts.requested.is_empty()
        };
        if port.is_none() && !family.iter().all(is_neutral) {
            continue;
        }
        let findings = port.map(|port| report(run, graph, &port)).unwrap_or_default();
        for id in family {
            let unit = &mut graph.units[id];
            let mut output = Output::new(unit.path.clone(), unit.path.clone(), Some(unit.hash));
            output
                .findings
                .extend(findings.iter().filter(|it| it.path == unit.path).cloned());
            outputs.extend(unit.is_given.then_some(output));
            (unit.has_own_port, unit.is_target, unit.is_given) = (true, false, false);
        }
    }
    outputs
}

fn own_port(graph: &Graph, family: &[UnitId]) -> Option<OwnPort> {
    let facts = |id: UnitId| &graph.units[id].facts;
    let is_ours = |&id: &UnitId| !facts(id).requested.is_empty();
    if !family.iter().any(|&id| facts(id).is_hip()) || family.iter().any(is_ours) {
        return None;
    }
    let step = |id: UnitId| {
        let includes = facts(id).includes.iter().zip(&graph.units[id].links);
        includes
            .filter(|it| it.0.is_unconditional)
            .filter_map(|it| it.1.as_ref()?.unit)
    };
    let sources = family
        .iter()
        .copied()
        .filter(|&id| graph.units[id].language.is_gpu() || graph.units[id].includers.is_empty());
    let sources = Vec::from_iter(sources.filter(|&id| graph.units[id].language.is_compiled() || family.len() == 1));
    let count = sources.len();
    let common = graph.reach(sources, &mut graph.unvisited(), step);
    let has_one_vendor = |&id: &UnitId| {
        let includes = facts(id).includes.iter().zip(&graph.units[id].links);
        includes
            .filter(|it| it.1.is_none() && it.0.is_unconditional)
            .any(|it| is_cudas(it.0) || is_hips(it.0))
    };
    // A few sources may be for one vendor alone, as a benchmark may.
    let bound = Vec::from_iter(common.iter().copied().filter(has_one_vendor));
    if bound.len() * 2 > count || bound.iter().any(|&id| !graph.units[id].includers.is_empty()) {
        return None;
    }
    let has_macro = |word: Word| {
        family
            .iter()
            .any(|&id| facts(id).names.facts.contains(&Fact::Declares(word)))
    };
    let uses = common.iter().flat_map(|&id| {
        facts(id)
            .names
            .unconditional
            .iter()
            .map(move |&(word, token)| (word, id, token))
    });
    let words = BTreeSet::from_iter(uses.clone().map(|it| it.0));
    // That is what a one-way port leaves.
    if words.is_empty() && common.iter().any(|&id| facts(id).names.needs_hip) {
        return None;
    }
    let lacking = BTreeSet::from_iter(words.iter().filter(|&&word| !has_macro(word)));
    // A project may have all of its CUDA under a switch, and a copy of a library that knows HIP.
    let kernels = || family.iter().filter(|&&id| graph.units[id].language == Language::Cuda);
    let with_api = kernels().filter(|&&id| facts(id).names.facts.contains(&Fact::IsCuda));
    if words.is_empty()
        && with_api.count() * 2 > kernels().count()
        && !family.iter().any(|&id| facts(id).names.shim.is_some())
    {
        return None;
    }
    let mut choices = Vec::from_iter(
        family
            .iter()
            .filter_map(|&id| Some((id, choice(graph, id, !words.is_empty())?))),
    );
    choices.sort_by_key(|it| &graph.units[it.0].path);
    let missing = uses
        .filter(|it| lacking.contains(&it.0))
        .map(|it| (it.1, it.2))
        .collect();
    let choice = *choices.first().filter(|_| lacking.len() * 2 < words.len().max(1))?;
    Some(OwnPort { choice, missing })
}

fn is_cudas(include: &Include) -> bool {
    include
        .header
        .is_some_and(|it| matches!(it.port, Port::Becomes(hip) if hip != it.cuda))
}

fn is_hips(include: &Include) -> bool {
    Header::libraries_of_hip(include.text()).is_some()
}

/// The include that leads to HIP's headers, where another branch leads to CUDA's. With macros for CUDA's names, nvcc's own include will do.
fn choice(graph: &Graph, id: UnitId, has_macros: bool) -> Option<TokenId> {
    let unit = &graph.units[id];
    let leads_to = |index: usize, is_wanted: fn(&Include) -> bool| match &unit.links[index] {
        None => is_wanted(&unit.facts.includes[index]),
        Some(link) => link
            .unit
            .is_some_and(|it| graph.units[it].facts.includes.iter().any(is_wanted)),
    };
    let branches = || {
        let includes = unit
            .facts
            .includes
            .iter()
            .enumerate()
            .filter(|it| !it.1.is_unconditional);
        includes.filter_map(|(index, it)| Some((index, it.branch?)))
    };
    let has_twin = |(conditional, own)| {
        branches().any(|(index, it)| it.0 == conditional && it.1 != own && leads_to(index, is_cudas))
    };
    let (index, _) =
        branches().find(|&(index, branch)| leads_to(index, is_hips) && (has_macros || has_twin(branch)))?;
    Some(unit.facts.includes[index].token)
}

/// Whether a build file names HIP, or there is none to tell. Sources that are ready for it may still lack a build.
fn may_build_for_amd(run: &Run, found: &Found) -> bool {
    let names_hip = |file: &&File| {
        let text = read(run, &file.path).unwrap_or_default().to_ascii_lowercase();
        let code = text.lines().filter_map(|line| line.split_str("#").next());
        let mut words = code.flat_map(|line| line.split(|byte| !byte.is_ascii_alphabetic()));
        let is_ours = text.contains_str("hip_compat") || text.contains_str("hipcompat");
        !is_ours && words.any(|word| matches!(word, b"hip" | b"hipcc" | b"rocm" | b"amdgpu"))
    };
    let builds = Vec::from_iter(found.files.iter().filter(|it| matches!(it.kind, Kind::Build(_))));
    let mut scripts = found
        .files
        .iter()
        .filter(|it| it.kind == Kind::Other && Other::of(&it.path).is_some());
    builds.is_empty() || builds.iter().any(names_hip) || scripts.any(|it| names_hip(&it))
}

fn report(run: &Run, graph: &Graph, port: &OwnPort) -> Vec<Located> {
    let at = |(id, token): (UnitId, TokenId), concern, message: fn(&str) -> String| {
        let unit = &graph.units[id];
        let analysis = unit.analysis(run, &graph.vocabulary).ok()?;
        let finding = analysis.finding_at(token, concern, message(&analysis.file.syntax.text(token)));
        Some(locate(
            run,
            &unit.path,
            analysis.source(),
            &analysis.opt_outs,
            vec![finding],
        ))
    };
    let lacks = |name: &str| format!("the project's own AMD build has no macro for `{name}`");
    let missing = port
        .missing
        .iter()
        .map(|&place| at(place, Concern::Untranslated, lacks));
    let note = |_: &str| "this project builds for AMD already, so it is left as it is".to_owned();
    missing
        .chain([at(port.choice, Concern::OwnPort, note)])
        .flatten()
        .flatten()
        .collect()
}
