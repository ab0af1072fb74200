//! Gathers what the sources of a port that keeps CUDA ask of `hip_compat/`.

use super::preambles::Drafted;
use crate::names::compat::Part;
use crate::project::includes::compilers;
use crate::project::includes::graph::{Graph, UnitId};
use crate::project::paths;
use crate::project::run::state::Run;
use crate::semantic::{Fact, Program};
use crate::stand_in::Demand;

/// From drafts that take every alias for granted.
pub fn gather(run: &Run, graph: &Graph, programs: &[Program], drafts: &[Drafted]) -> Demand {
    let (folder, compat) = (
        run.keeping.as_ref().map_or(&run.root, |it| &it.folder),
        run.options.compat,
    );
    let mut demand = Demand::default();
    for ((unit, program), drafted) in graph
        .units
        .iter()
        .zip(programs)
        .zip(drafts)
        .filter(|it| !it.0.0.has_own_port)
    {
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
        // A header from elsewhere, such as the samples' helper_math.h, may bring operators.
        if program.has(&Fact::HasVectors) && program.has(&Fact::HasUnreadHeader) && !program.is_native() && compat {
            demand.parts.insert(Part::VectorOperators);
        }
        if program.has(&Fact::IsCuda) && !program.has(&Fact::HasShims) {
            demand
                .switches
                .extend(program.names_of(Fact::NeedsSwitch).map(str::to_owned));
        }
    }
    let spelled = |id: UnitId| String::from_utf8(paths::slashed(&paths::relative(&graph.units[id].path, folder))).ok();
    let listed = |id: UnitId| spelled(id).filter(|path| !path.contains(['\n', '\r']));
    demand.hip_sources = compilers::hip_sources(graph).into_iter().filter_map(listed).collect();
    demand.capability = run.options.capability;
    demand.needs_cxx17 = compilers::needing_cxx17(graph).next().is_some();
    demand
}
