//! Turns the toolkit's headers into ROCm's, and reports those that it lacks.

use super::path::Path;
use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{Change, List, Outcome, Reach, Rule, Topic};
use crate::names::compat::Part;
use crate::names::{Header, Port};
use crate::rules::warps::width::can_supply;
use crate::semantic::Model;
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("toolkit-include"), check)
    .list(List::Paths(|target, path| {
        !target.is_own && (Header::find(path).is_some() || is_whole_path_of_thrust(path))
    }))
    .job(Job::OwnTables)
    .reach(Reach::Inactive)
    .reports_unread("include");

/// ROCm has these under the same paths from its own folder.
fn is_whole_path_of_thrust(path: &str) -> bool {
    path.starts_with('/') && Header::usual_path(path).starts_with("thrust/")
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let path = Path::at(found.at, model)?;
    let report = |concern: Concern| {
        let message = format!("`{}` has no counterpart in ROCm's HIP headers", path.text);
        Some(concern.at(found.at, message))
    };
    let usual = Header::usual_path(path.text);
    let Some(header) = Header::find(usual) else {
        return Some(path.stand_in(usual, model));
    };
    let is_needed = |(_, open): &(Part, Vec<&str>)| open.is_empty() || open.iter().any(|it| model.opens(it, found.at));
    let extra = header
        .extra_part()
        .filter(|_| model.options.compat && !found.at.is_tested())
        .filter(is_needed);
    // The project does without such a header where it is missing.
    let is_optional =
        found.at.is_optional_include() && header.without_part.is_none_or(|it| it == Concern::UnsupportedHeader);
    match (header.port, extra) {
        (Port::Becomes(hip), Some((part, _))) => Some(path.stand_in(hip, model).needs(part)),
        (Port::Becomes(hip), _)
            if !model.options.keeps_cuda && hip != path.text && model.is_included_before(hip, found.at) =>
        {
            Some(Outcome::fix(Topic::Includes, [Change::delete_line(found.at.line())]))
        }
        (Port::Becomes(hip), _) => Some(path.stand_in(hip, model)),
        _ if found.at.is_tested() || is_optional => None,
        (Port::Supplied(hip, part), _) if can_supply(part, model) => Some(path.stand_in(hip, model).needs(part)),
        (Port::Supplied(..), _) => report(header.without_part?),
        (Port::Reported(Concern::Libcudacxx), _) if has_reported_uses(found.at, model) => Some(made_optional(found.at)),
        (Port::Reported(concern), _) => report(concern),
    }
}

/// Whether every use of libcu++ in the file names its namespace, and so gets a finding of its own.
fn has_reported_uses<'a>(path: Node<'a>, model: &Model<'a>) -> bool {
    let opens_it = |name: Node<'a>| name.follows("namespace") || name.follows("=");
    let mut namespaces = std::iter::successors(path.next_spelled("cuda"), |it| it.next_spelled("cuda"));
    !["cuda", "cuda::std"].iter().any(|it| model.opens(it, path)) && !namespaces.any(opens_it)
}

/// libhipcxx may have the header.
fn made_optional(path: Node) -> Outcome {
    let test = format!("#if __has_include({})", path.text());
    Outcome::fix(
        Topic::Includes,
        [
            Change::line_before(path.line(), &*test),
            Change::line_after(path.line(), "#endif"),
        ],
    )
}
