//! Renames the namespaces of CUB and Thrust.

use crate::config::Job;
use crate::engine::{Outcome, Reach, Role, Rule, Topic};
use crate::names::Library;
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("toolkit-namespace"), check)
    .job(Job::OwnTables)
    .reach(Reach::Inactive)
    .signals_cuda();

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = found.at;
    let is_in_thrust = || model.is_from(name, &["thrust", "thrust::system"]);
    // After `using namespace thrust;`, `cuda::` may still be libcu++'s.
    let is_thrusts = || {
        !name.qualifier().is_empty()
            || name
                .member_of_scope()
                .is_some_and(|it| matches!(&*it.text(), "par" | "par_nosync" | "tag"))
    };
    let (library, new) = match &*name.text() {
        "cuda_category" if is_in_thrust() => (Library::Thrust, "hip_category"),
        _ if !name.names_namespace() => return None,
        "cub" if name.qualifier().scopes.is_empty() && model.is_toolkit(name) => (Library::Cub, "hipcub"),
        "cuda" if is_thrusts() && is_in_thrust() => (Library::Thrust, "hip"),
        "cuda_cub" if is_in_thrust() => (Library::Thrust, "hip_rocprim"),
        _ => return None,
    };
    let fix = Outcome::rename(Topic::Library(library), name, new);
    // A namespace can't be opened by its alias.
    let is_opened = || {
        name.near_ancestors()
            .any(|it| it.kind() == "namespace_definition" && it.field("name").is_some_and(|it| it.contains(name)))
    };
    Some(match library {
        _ if !model.options.keeps_cuda => fix,
        _ if is_opened() || !name.names_namespace() => fix.or_alias(Role::Api),
        Library::Cub => fix.or_supplement("cub"),
        _ => fix.or_supplement("thrust"),
    })
}
