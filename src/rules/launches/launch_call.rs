//! Writes a launch as a call of `hipLaunchKernelGGL`. Only punctuation is edited, so other edits in it stand.

use super::launch_brackets::is_bare_list;
use super::static_casts;
use crate::config::{Job, LaunchStyle};
use crate::diagnostic::Concern;
use crate::engine::{Change, Outcome, Reach, Rule, Topic};
use crate::semantic::Model;
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("launch-call"), check)
    .job(Job::Always)
    .when(|model| model.options.launch == LaunchStyle::Ggl)
    .reach(Reach::Inactive)
    .supersedes(&["launch-brackets"]);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    Some(match as_call(found, model) {
        Ok(changes) => Outcome::fix(Topic::Launches, changes),
        Err(reason) => Concern::LaunchKept.at(found.at, format!("this launch keeps its brackets, because {reason}")),
    })
}

fn as_call<'a>(found: &Match<'a>, model: &Model<'a>) -> Result<Vec<Change>, &'static str> {
    let [Some(kernel), Some(configuration), Some(close), Some(arguments)] =
        ["kernel", "configuration", "close", "arguments"].map(|name| found.get(name))
    else {
        return Err("the macro holds only a part of it");
    };
    let (items, open) = (configuration.children(), arguments.parts().next().unwrap_or(arguments));
    if configuration.has_error() || !(2..=4).contains(&items.len()) {
        return Err("its configuration did not parse");
    }
    if [kernel, close, open]
        .iter()
        .any(|part| part.branch() != found.at.branch())
        || configuration.varies_in_length()
    {
        return Err("its shape depends on a conditional");
    }
    if !is_statement(kernel) {
        return Err("`hipLaunchKernelGGL` is a statement, and this is an expression");
    }
    if close.source().contains(&b'/') {
        return Err("a comment stands in its brackets");
    }
    let may_expand = kernel.descendants().any(|part| part.may_be_argument());
    let (before, after) = if kernel.has_bare_comma() || may_expand {
        ("HIP_KERNEL_NAME(", ")")
    } else {
        ("", "")
    };
    let separator = match (
        arguments.parts().count() > 2 || !arguments.children().is_empty(),
        open.is_before_blank(),
    ) {
        (false, _) => "",
        (true, true) => ",",
        (true, false) => ", ",
    };
    let mut changes = vec![
        Change::before(
            kernel.near_parent().unwrap_or(kernel),
            format!("hipLaunchKernelGGL({before}"),
        ),
        Change::replace_with_blanks(found.at, format!("{after}, ")),
        Change::replace_with_blanks(close, ", 0".repeat(4 - items.len())),
        Change::replace(open, separator),
    ];
    // The preprocessor splits arguments at every comma outside round brackets.
    for item in items {
        let opening = if is_bare_list(item) {
            Some("(dim3")
        } else {
            item.has_bare_comma().then_some("(")
        };
        changes.extend(opening.into_iter().flat_map(|opening| Change::wrap(item, opening, ")")));
    }
    if model.options.static_casts {
        changes.extend(static_casts::casts(kernel, arguments, model).unwrap_or_default());
    }
    Ok(changes)
}

/// In a macro it may be the whole body, or the whole argument of another macro.
fn is_statement(kernel: Node) -> bool {
    let around = kernel.near_parent().and_then(Node::near_parent);
    kernel.is_postfix()
        && match around.map(Node::kind) {
            Some("expression_statement") => true,
            Some("argument_list") => kernel.is_in_macro() && around.is_some_and(|list| list.children().len() == 1),
            Some(_) => false,
            None => kernel.is_in_macro(),
        }
}
