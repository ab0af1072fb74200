//! Says once which line keeps `hip_compat/` from serving the warp's names, so that the sources get marks.

use std::collections::{BTreeMap, BTreeSet};

use super::preambles::Drafted;
use crate::diagnostic::Concern;
use crate::engine::Draft;
use crate::names::Outside;
use crate::names::compat::{Helper, Part};
use crate::project::includes::graph::{Graph, UnitId};
use crate::project::run::state::Run;
use crate::semantic::{Binding, Program};
use crate::stand_in::{Demand, outside_header};
use crate::syntax::TokenId;

pub fn report(run: &Run, graph: &Graph, programs: &[Program], demand: &Demand, drafts: &mut [Drafted]) {
    let fresh = drafts
        .iter()
        .flatten()
        .flatten()
        .filter_map(|draft: &Draft| draft.wants.as_deref());
    let marks = BTreeSet::from_iter(
        fresh
            .flat_map(|it| it.marks.keys())
            .chain(&demand.marks)
            .map(String::as_str),
    );
    let is_marked =
        |helper: &&Helper| helper.part == Part::Warp && helper.new_name.is_some_and(|it| marks.contains(it));
    let mut files = Vec::from_iter((0..graph.units.len()).filter(|&id| !graph.units[id].has_own_port));
    files.sort_by_key(|&id| &graph.units[id].path);
    let mut causes = BTreeMap::<_, Vec<&str>>::new();
    for word in Helper::all().iter().filter(is_marked).map(|it| it.cuda) {
        let by_header = files
            .iter()
            .find_map(|&id| Some((id, unread_header(graph, id, programs, word)?, true)));
        let cause = by_header.or_else(|| {
            files
                .iter()
                .find_map(|&id| Some((id, namesake(run, graph, id, word)?, false)))
        });
        cause
            .into_iter()
            .for_each(|cause| causes.entry(cause).or_default().push(word));
    }
    for ((id, token, is_header), words) in causes {
        let names = format!("`{}`", words.join("`, `"));
        let message = match is_header {
            true => format!(
                "this header was not read, and may use the warp's names as AMD means them, so these get marks: {names}"
            ),
            false => format!("this {names} is not CUDA's, so those that are get marks"),
        };
        if let (Ok(drafted), Ok(analysis)) = (&mut drafts[id], graph.units[id].analysis(run, &graph.vocabulary)) {
            drafted
                .get_or_insert_default()
                .findings
                .push(analysis.finding_at(token, Concern::ForcedMarks, message));
        }
    }
}

fn unread_header(graph: &Graph, id: UnitId, programs: &[Program], word: &str) -> Option<TokenId> {
    let unit = &graph.units[id];
    let may_have = |outside| match word.starts_with("__") {
        true => outside == Outside::Anything && programs[id].is_gpu,
        false => outside > Outside::Harmless,
    };
    let mut includes = unit.facts.includes.iter().zip(&unit.links);
    let (include, _) =
        includes.find(|(it, link)| it.is_live && link.is_none() && may_have(outside_header(it.text())))?;
    Some(include.token)
}

/// The first member or declaration with a word's spelling.
fn namesake(run: &Run, graph: &Graph, id: UnitId, word: &str) -> Option<TokenId> {
    let unit = Some(&graph.units[id]).filter(|it| it.facts.words.contains(&graph.vocabulary.word(word.as_bytes())))?;
    let file = &unit.analysis(run, &graph.vocabulary).ok()?.file;
    let is_other = |&token: &TokenId| {
        file.syntax
            .node_at(token)
            .is_some_and(|it| it.is_member() || Binding::at(it).is_some())
    };
    file.syntax
        .occurrences(word)
        .iter()
        .copied()
        .filter(|&it| file.state(it).is_live())
        .find(is_other)
}
