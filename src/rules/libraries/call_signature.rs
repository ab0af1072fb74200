//! Adapts calls whose HIP form takes other arguments, by `data/signatures.tsv`.

use crate::diagnostic::Concern;
use crate::engine::{Change, List, Outcome, Reach, Role, Rule, Topic};
use crate::names::Adaptation;
use crate::names::{Entry, Name, NameKind};
use crate::semantic::{Fact, Model};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("call-signature"), check)
    .list(List::Table(differs))
    .reach(Reach::Inactive)
    .reports_unread("call")
    .supersedes(&["api-name"]);

fn differs(entry: &Entry, _: &Model) -> bool {
    let function = entry
        .name()
        .filter(|name| name.kind == NameKind::Function && !name.is_kept());
    function
        .is_some_and(|name| name.hip_arities().is_some() || entry.cuda.is_some() && name.adaptations().next().is_some())
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (function, list) = (found.at, found.get("arguments")?);
    let (name, arguments) = (function.entry().name()?, list.children());
    if !model.is_toolkit(function) || arguments.iter().any(|&argument| model.may_be_several(argument)) {
        return None;
    }
    let (topic, count) = (Topic::Library(name.library), arguments.len());
    let (mut outcome, mut is_counted) = (Outcome::default(), false);
    for adaptation in function.entry().cuda.into_iter().flat_map(Name::adaptations) {
        let step = match adaptation {
            Adaptation::Cast(index, to) => arguments
                .get(index)
                .and_then(|&argument| cast(argument, to))
                .map(|it| Outcome::fix(topic, it)),
            Adaptation::Defaults(first, ref values) => {
                let missing = count
                    .checked_sub(first)
                    .and_then(|given| values.get(given..))
                    .filter(|rest| !rest.is_empty());
                missing.zip(arguments.last()).map(|(missing, &last)| {
                    Outcome::fix(topic, [Change::append(list, last, format!(", {}", missing.join(", ")))])
                })
            }
            Adaptation::Other(ref counts, other) => counts.contains(&count).then(|| call_other(function, topic, other)),
        };
        is_counted |= step.is_some() && !matches!(adaptation, Adaptation::Cast(..));
        outcome = outcome.and(step.unwrap_or_default());
    }
    // C has no overloads. Nor has it default arguments, and nvcc reads the casts as it did the arguments.
    if outcome.has_fix() && !model.program.has(&Fact::IsC) {
        outcome = outcome.or_supplement("calls");
    }
    let fits = name
        .hip_arities()
        .is_none_or(|arities| arities.split(',').any(|arity| arity.parse() == Ok(count)));
    let message = format!(
        "`{}` takes other arguments than its CUDA form",
        function.entry().hip_text()
    );
    Some(if fits || is_counted {
        outcome
    } else {
        outcome.and(Concern::ChangedSignature.at(function, message))
    })
}

pub fn call_other(function: Node, topic: Topic, other: &str) -> Outcome {
    let outcome = Outcome::rename(topic, function, other).or_alias(Role::Api);
    match Name::all()
        .iter()
        .any(|name| name.hip == Some(other) && name.needs_rocm_7)
    {
        true => outcome.and(Concern::NeedsRocm7.at(function, format!("`{other}` is missing from ROCm 6.4"))),
        false => outcome,
    }
}

/// None if the argument has a cast already.
fn cast(argument: Node, to: &str) -> Option<[Change; 2]> {
    // A function's type may have the word too, before its brackets.
    let is_void = |written: Node| written.has_word("void") && !written.has_word("(");
    let is_to_void = argument.cast_type().is_some_and(is_void);
    let operand = argument
        .field("argument")
        .filter(|_| argument.operator() == "&")
        .unwrap_or(argument);
    let (open, close) = if operand.binds_tightly() { ("", "") } else { ("(", ")") };
    (!is_to_void).then(|| Change::wrap(argument, format!("({to}){open}"), close))
}
