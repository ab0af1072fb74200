//! Reports the namespaces that ROCm lacks.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule, Triggers};
use crate::names::missing_namespace;
use crate::semantic::Model;
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("missing-namespace"), Triggers::Quoted, check)
    .job(Job::OwnTables)
    .telling();

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = Some(found.at).filter(|name| name.names_namespace() && name.qualifier().scopes.is_empty())?;
    let member = name.member_of_scope().map(Node::text);
    let concern = missing_namespace(&name.text(), member.as_deref())?;
    let message = if concern == Concern::Wmma {
        "WMMA is not part of HIP"
    } else {
        "libcu++ is not part of HIP"
    };
    // Projects add to `cuda`, but none has a `cuda::std` of its own.
    (member.as_deref() == Some("std") || model.is_toolkit(name)).then(|| Outcome::report(concern, name, message))
}
