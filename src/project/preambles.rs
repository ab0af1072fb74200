//! Decides which file carries the includes that each translated file needs.

use super::graph::{Graph, UnitId};
use super::sources::Drafted;
use crate::config::Language;
use crate::names::compat::Part;
use crate::translate::{Preamble, Program};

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
    let nested =
        (0..units.len()).filter(|&id| preambles[id].is_fragment && units[id].language != Language::Fragment).collect();
    graph.downward(nested, &mut marks).into_iter().for_each(|id| preambles[id].is_fragment = true);

    let carries: &Vec<_> = &(0..units.len())
        .map(|id| {
            !preambles[id].is_fragment
                && (units[id].facts.has_gpu_code || units[id].language.is_compiled() || units[id].includers.is_empty())
        })
        .collect();
    for (id, drafted) in drafts.iter().enumerate() {
        let Ok(Some((_, draft))) = drafted else { continue };
        if draft.parts.is_empty() && draft.headers.is_empty() && units[id].facts.requested.is_empty() {
            continue;
        }
        let is_fragment = preambles[id].is_fragment;
        // Renamed code can't compile without its part, whoever includes it.
        let carriers = if draft.names_parts && !is_fragment {
            vec![id]
        } else {
            let is_served = |at: UnitId| is_fragment || programs[at].is_gpu || !programs[id].is_gpu;
            nearest_carriers(graph, id, carries, &mut marks).filter(|&at| is_served(at)).collect()
        };
        for carrier in carriers {
            preambles[carrier].parts.extend(&draft.parts);
            preambles[carrier].headers.extend(&draft.headers);
        }
        // The warp part in a program's first file marks all of it as CUDA's for later runs.
        let early: Vec<_> = draft
            .parts
            .union(&units[id].facts.requested)
            .filter(|&&part| part.comes_first() || part == Part::Warp)
            .collect();
        let roots = if early.is_empty() { Vec::new() } else { graph.upward(vec![id], &mut marks) };
        for root in roots.into_iter().filter(|&root| units[root].language.is_compiled()) {
            preambles[root]
                .parts
                .extend(early.iter().copied().filter(|&&part| programs[root].is_gpu || part == Part::Blas));
        }
    }
    for preamble in &mut preambles {
        preamble.headers.sort_unstable();
        preamble.headers.dedup();
    }
    preambles
}

/// The file itself if it can carry includes, or else the first that can on each way up through its includers.
fn nearest_carriers(graph: &Graph, id: UnitId, carries: &[bool], marks: &mut [bool]) -> impl Iterator<Item = UnitId> {
    let up = |id: UnitId| graph.units[id].includers.iter().copied().filter(move |_| !carries[id]);
    graph.reach(vec![id], marks, up).into_iter().filter(|&at| carries[at])
}
