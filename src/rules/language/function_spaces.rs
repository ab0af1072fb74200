//! Gives a free function's declarations, and a template's specializations, the same `__host__` and `__device__`.

use crate::config::Language;
use crate::diagnostic::Concern;
use crate::engine::{Change, Outcome, Pick, Rule, Topic, Triggers};
use crate::semantic::{Binding, Model, Signature};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(
    query!("function-spaces"),
    Triggers::Picked(Pick::FunctionsWithOtherSpaces),
    check,
)
.when(|model| model.program.is_gpu);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (name, declarator) = (found.at, found.get("parameters")?.near_parent()?);
    let function = declarator
        .near_ancestors()
        .find(|node| !node.kind().ends_with("declarator"))?;
    let is_specialization = is_explicit(function);
    let count = found.get("parameters")?.children().len();
    let is_same = |other: &Binding<'a>| match is_specialization {
        true => {
            other.is_template() && !other.declaration().is_some_and(is_explicit) && other.parameters().len() == count
        }
        false if other.is_template() || other.body().is_some() && function.field("body").is_some() => false,
        false if model.is_here(other.name) && other.name.branch() != name.branch() => false,
        false => Signature::of(other.name) == Signature::of(name),
    };
    let others = model
        .functions_named(name)
        .into_iter()
        .filter(|it| it.name != name && is_same(it));
    let others: Vec<_> = others
        .map(|it| model.written_spaces(it.declaration()?, it.name))
        .collect::<Option<_>>()?;
    let (has_host, has_device) = model.written_spaces(function, name)?;
    // A declaration without a word is the host's.
    let on_host = |&(host, device): &(bool, bool)| host || !device;
    let is_both = |spaces: &(bool, bool)| on_host(spaces) && spaces.1;
    let is_for_both = match is_specialization {
        true => !others.is_empty() && others.iter().all(is_both),
        false => others.iter().any(is_both),
    };
    let lacking = [(has_host, "__host__ "), (has_device, "__device__ ")]
        .into_iter()
        .filter(|it| !it.0);
    let words: String = lacking.map(|it| it.1).collect();
    let message = "clang needs `__host__ __device__` here too, as another declaration has it";
    // A host compiler may read the file, and not know the words.
    let knows_words = has_host || has_device || is_specialization || model.language().is_gpu();
    match model.language() {
        _ if !is_for_both || words.is_empty() => None,
        _ if knows_words => model
            .is_cuda()
            .then(|| Outcome::fix(Topic::Language, [Change::before(function, words)])),
        Language::Header => Some(Outcome::report(Concern::ExecutionSpace, name, message)),
        _ => None,
    }
}

fn is_explicit(function: Node) -> bool {
    let parameters = function.near_parent().and_then(|outer| outer.field("parameters"));
    parameters.is_some_and(|list| list.children().is_empty())
}
