//! Reports a reduction's functor that can't be called through a `const` object.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::names::Library;
use crate::semantic::{Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("const-functor"), check).when(|model| model.uses(Library::Cub));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let arguments = found.get("function")?.last_name().call()?.arguments();
    let needs_change = |&argument: &Node<'a>| {
        let Type::Record(class) = model.type_of(argument) else {
            return false;
        };
        let members = class.field("body").map(Node::children).unwrap_or_default();
        let declarators = members.iter().filter_map(|it| it.inner("function_declarator"));
        let calls: Vec<_> = declarators.filter(|it| it.text().starts_with("operator()")).collect();
        !calls.is_empty() && calls.iter().all(|it| it.part("type_qualifier").is_none())
    };
    let message = "hipCUB calls this functor through a const object, so its `operator()` needs `const`";
    Some(Concern::ChangedSignature.at(arguments.into_iter().find(needs_change)?, message))
}
