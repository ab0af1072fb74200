//! Decides which file carries the includes that each translated file needs.

use std::collections::BTreeMap;

use crate::config::Language;
use crate::engine::Draft;
use crate::names::compat::Part;
use crate::project::includes::graph::{Graph, UnitId};
use crate::semantic::Program;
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
    let mut marks = graph.marks();
    let nested = (0..units.len())
        .filter(|&id| preambles[id].is_fragment && units[id].language != Language::Fragment)
        .collect();
    graph
        .downward(nested, &mut marks)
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
        let parts = draft.parts.iter().copied().map(Need::Part);
        for need in parts.chain(draft.headers.iter().copied().map(Need::Header)) {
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
            nearest_carriers(graph, files, carries, &mut marks)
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
            .upward(files, &mut marks)
            .into_iter()
            .filter(|&root| units[root].language.is_compiled());
        for root in roots.filter(|&root| programs[root].is_gpu || part.brings(Part::Blas)) {
            preambles[root].parts.insert(part);
        }
    }
    for preamble in &mut preambles {
        preamble.headers.sort_unstable();
        preamble.headers.dedup();
    }
    preambles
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
