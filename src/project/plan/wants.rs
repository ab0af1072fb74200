//! Gathers what the sources of a port that keeps CUDA ask of `hip_compat/`.

use super::preambles::Drafted;
use crate::project::includes::graph::Graph;
use crate::semantic::{Fact, Program};
use crate::stand_in::Demand;

/// From drafts that take every alias for granted.
pub fn gather(graph: &Graph, programs: &[Program], drafts: &[Drafted]) -> Demand {
    let mut demand = Demand::default();
    for ((unit, program), drafted) in graph.units.iter().zip(programs).zip(drafts) {
        let (facts, draft) = (&unit.facts, drafted.as_ref().ok().and_then(Option::as_ref));
        let words = facts.words.iter().map(|&word| &*graph.vocabulary.get(word).text);
        demand.add_file(words, &facts.requested, draft, program.is_gpu);
        demand.marks.extend(facts.marks.keys().cloned());
        for (include, _) in facts
            .includes
            .iter()
            .zip(&unit.links)
            .filter(|(it, link)| it.is_live && link.is_none())
        {
            demand.add_outside_header(include.text(), program.is_gpu);
        }
        if program.has(&Fact::IsCuda) && !program.has(&Fact::HasShims) {
            demand.switches.extend(program.switches().map(str::to_owned));
        }
    }
    demand
}
