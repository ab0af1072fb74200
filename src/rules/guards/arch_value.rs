//! Gives the architecture and the compiler's version their values outside conditions.

use crate::diagnostic::Concern;
use crate::engine::{Change, Outcome, Rule, Topic};
use crate::names::compat::Part;
use crate::semantic::Model;
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("arch-value"), check).signals_cuda();

const MARK: &str = "HIPIFY_CUDA_ARCH";

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = Some(found.at).filter(|&name| !name.is_tested() && !model.is_macro(name))?;
    if name.text() != "__CUDA_ARCH__" || !may_be_tested(name) {
        return Some(Outcome::default().needs_or(Part::Capability, Concern::UnsupportedApi));
    }
    let Some(test) = name.callee().filter(|it| it.text() == "defined").and_then(Node::call) else {
        let fix = Outcome::rename(Topic::Guards, name, MARK).undone_by(MARK, " __CUDA_ARCH__");
        return Some(fix.needs_or(Part::Capability, Concern::HiddenCode));
    };
    let is_amended = test
        .near_parent()
        .is_some_and(|it| it.has_word("__HIP_DEVICE_COMPILE__"));
    (!is_amended).then(|| {
        Outcome::fix(
            Topic::Guards,
            Change::wrap(test, "(", " || defined(__HIP_DEVICE_COMPILE__))"),
        )
    })
}

/// Whether a name is in a macro whose body a condition could hold.
fn may_be_tested(name: Node) -> bool {
    let is_code = |body: Node| body.has_quotes() || [";", "{", "[", "__FILE__"].iter().any(|word| body.has_word(word));
    name.is_in_macro() && !is_code(name.ancestors().last().unwrap_or(name))
}
