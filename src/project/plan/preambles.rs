//! Decides which file carries the includes that each translated file needs.

use std::collections::BTreeMap;

use crate::config::Language;
use crate::engine::Draft;
use crate::names::compat::Part;
use crate::project::includes::graph::{Graph, Unit, UnitId};
use crate::semantic::{Fact, Program};
use crate::translate::Preamble;

/// None for a file that no rule has looked at.
pub type Drafted = anyhow::Result<Option<Draft>>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Part(Part),
    Header(&'static str),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Carrier {
    Itself,
    Nearest,
    NearestWithGpuCode,
}

/// A file carries its own includes if it can. A fragment's go to its includers, and so do those of a
/// header without GPU code, which other builds may share.
pub fn preambles(graph: &Graph, programs: &[Program], drafts: &[Drafted]) -> Vec<Preamble> {
    let units = &graph.units;
    let mut preambles: Vec<_> = units.iter().map(|_| Preamble::default()).collect();
    for (id, unit) in units.iter().enumerate() {
        for (include, link) in unit.facts.includes.iter().zip(&unit.links) {
            if let Some(included) = link.as_ref().and_then(|link| link.unit).filter(|_| include.is_live) {
                preambles[included].is_fragment |= include.is_nested || units[included].language == Language::Fragment;
                preambles[included].has_gpu_includer |= programs[id].is_gpu;
            }
        }
    }
    let mut visited = graph.unvisited();
    let nested = (0..units.len())
        .filter(|&id| preambles[id].is_fragment && units[id].language != Language::Fragment)
        .collect();
    graph
        .downward(nested, &mut visited)
        .into_iter()
        .for_each(|id| preambles[id].is_fragment = true);

    let carries: &Vec<_> = &(0..units.len())
        .map(|id| {
            !preambles[id].is_fragment
                && (units[id].facts.has_gpu_code || units[id].language.is_compiled() || units[id].includers.is_empty())
        })
        .collect();
    // One walk serves all the files that need a thing, so that none is made for each of thousands of headers.
    let mut needs: BTreeMap<(Need, Carrier), Vec<UnitId>> = BTreeMap::new();
    let mut early: BTreeMap<Part, Vec<UnitId>> = BTreeMap::new();
    for (id, drafted) in drafts.iter().enumerate() {
        let Ok(Some(draft)) = drafted else { continue };
        let carrier = match preambles[id].is_fragment {
            // Renamed code can't compile without its part, whoever includes it.
            false if draft.names_parts() => Carrier::Itself,
            false if programs[id].is_gpu => Carrier::NearestWithGpuCode,
            _ => Carrier::Nearest,
        };
        let parts = draft
            .parts
            .difference(&units[id].facts.requested)
            .copied()
            .map(Need::Part);
        for need in parts.chain(draft.headers.iter().copied().map(Need::Header)) {
            let carrier = if follows_switch(need, &programs[id]) {
                Carrier::Itself
            } else {
                carrier
            };
            needs.entry((need, carrier)).or_default().push(id);
        }
        // The warp part in a program's first file marks all of it as CUDA's for later runs.
        for &part in draft
            .parts
            .union(&units[id].facts.requested)
            .filter(|&&part| part.comes_first() || part == Part::Warp)
        {
            early.entry(part).or_default().push(id);
        }
    }
    for ((need, carrier), files) in needs {
        let carriers = if carrier == Carrier::Itself {
            files
        } else {
            nearest_carriers(graph, files, carries, &mut visited)
        };
        for at in carriers
            .into_iter()
            .filter(|&at| carrier != Carrier::NearestWithGpuCode || programs[at].is_gpu)
        {
            match need {
                Need::Part(part) => preambles[at].parts.extend([part]),
                Need::Header(header) => preambles[at].headers.push(header),
            }
        }
    }
    for (part, files) in early {
        let roots = graph
            .upward(files, &mut visited)
            .into_iter()
            .filter(|&root| units[root].language.is_compiled());
        let is_for_hosts = part.brings(Part::Blas) || part == Part::VectorOperators;
        for root in roots.filter(|&root| !follows_switch(Need::Part(part), &programs[root])) {
            preambles[root]
                .parts
                .extend((programs[root].is_gpu || is_for_hosts).then_some(part));
        }
    }
    let has_vectors_in_some_builds = |&root: &UnitId| {
        let is_host_source = units[root].language.is_compiled() && !programs[root].is_gpu;
        is_host_source
            && preambles[root].parts.contains(&Part::VectorOperators)
            && may_have_own_vectors(&programs[root])
    };
    let hosts = (0..units.len()).filter(has_vectors_in_some_builds).collect();
    for id in graph.downward(hosts, &mut visited) {
        let facts = &units[id].facts;
        preambles[id].has_vectors_at_toolkit =
            !facts.requested.contains(&Part::VectorOperators) && facts.includes.iter().any(|it| it.may_bring_vectors());
    }
    for ((preamble, unit), program) in preambles.iter_mut().zip(units).zip(programs) {
        // `--keep-cuda` leaves a request with no include.
        if unit.is_target && !preamble.is_fragment && !unit.facts.includes.iter().any(|it| it.is_compat()) {
            preamble.parts.extend(&unit.facts.requested);
        }
        if preamble.has_vectors_at_toolkit {
            preamble.parts.insert(Part::VectorOperators);
        } else if !takes_vector_types(unit, program) {
            preamble.parts.remove(&Part::VectorOperators);
        }
        preamble.headers.sort_unstable();
        preamble.headers.dedup();
    }
    preambles
}

/// Whether a need stays in its own file, below the directives at its top, since it would include a header too early.
fn follows_switch(need: Need, program: &Program) -> bool {
    need == Need::Part(Part::HalfCasts) && program.has(&Fact::SetsHalfSwitch)
}

/// Whether a file has the toolkit's vector types in every build for AMD. An operator may be in a header that others share.
fn takes_vector_types(unit: &Unit, program: &Program) -> bool {
    let has_toolkit = program.has(&Fact::IsCuda) && !may_have_own_vectors(program);
    let is_kernels_source = unit.language.is_compiled() && program.is_gpu;
    program.has(&Fact::HasVectors) && (is_kernels_source || has_toolkit || program.is_gpu && !program.is_on_host)
}

/// Whether a host's compiler may read types of the project's under the vectors' names. PyTorch's headers always bring the toolkit's.
fn may_have_own_vectors(program: &Program) -> bool {
    program.has(&Fact::DeclaresVectors) || program.has(&Fact::StandsInForVectors) && !program.has(&Fact::HasTorch)
}

/// Each file itself if it can carry includes, or else the first that can on each way up through its includers.
fn nearest_carriers(graph: &Graph, files: Vec<UnitId>, carries: &[bool], marks: &mut [bool]) -> Vec<UnitId> {
    let up = |id: UnitId| graph.units[id].includers.iter().copied().filter(move |_| !carries[id]);
    graph
        .reach(files, marks, up)
        .into_iter()
        .filter(|&at| carries[at])
        .collect()
}
