//! Ports the calls of cuBLAS's first API.

use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Role, Rule, Topic};
use crate::names::compat::Part;
use crate::names::{Entry, Library};
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("legacy-blas"), check)
    .list(List::Table(|entry, _| routine(entry).is_some()))
    .when(|model| model.program.has(&Fact::HasLegacyBlas) && !model.program.has(&Fact::HasNewBlas))
    .supersedes(&["api-name", "call-signature"]);

/// Those on real numbers that the compatibility header has, each with its number of arguments.
const SUPPLIED: &[(&str, usize)] = &[
    ("amax", 3),
    ("amin", 3),
    ("asum", 3),
    ("axpy", 6),
    ("copy", 5),
    ("dot", 5),
    ("gemm", 13),
    ("gemv", 11),
    ("ger", 9),
    ("nrm2", 3),
    ("rot", 7),
    ("scal", 4),
    ("swap", 5),
    ("symm", 12),
    ("symv", 10),
    ("syrk", 10),
    ("trsm", 11),
    ("trsv", 8),
];

/// `Sgemm` for `cublasSgemm`. The helpers, such as `cublasSetVector`, are the same in both APIs.
fn routine(entry: &Entry) -> Option<&'static str> {
    let rest = entry.cuda?.cuda.strip_prefix("cublas")?;
    let is_routine = rest.starts_with(['S', 'D', 'C', 'Z', 'I'])
        && rest[1..].bytes().all(|it| it.is_ascii_lowercase() || it == b'2');
    (is_routine && !matches!(rest, "Create" | "Destroy" | "Init" | "Shutdown" | "Status")).then_some(rest)
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = routine(found.at.entry()).filter(|_| model.is_toolkit(found.at))?;
    let verb = ["S", "D", "Is", "Id"].iter().find_map(|kind| name.strip_prefix(kind));
    let count = SUPPLIED.iter().find(|it| Some(it.0) == verb).map(|it| it.1);
    // A header that was not read may have brought the second API.
    if count.is_some_and(|count| found.at.call().is_some_and(|call| call.arguments().len() > count)) {
        return None;
    } else if count.is_none() {
        let message =
            format!("`cublas{name}` is from cuBLAS's first API; hipBLAS takes a handle and pointers to its numbers");
        return Some(Concern::ChangedSignature.at(found.at, message).settles(found.at));
    }
    let fix = Outcome::rename(Topic::Library(Library::Blas), found.at, &format!("hipify_blas_{name}"));
    Some(fix.or_alias(Role::Api).needs(Part::BlasLegacy))
}
