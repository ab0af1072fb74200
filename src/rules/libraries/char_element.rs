//! Reports an element of a vector of chars that is bound to a reference.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::semantic::{Binding, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("char-element"), check).when(|model| model.mentions(VECTORS));

const VECTORS: &[&str] = &["char1", "char2", "char3", "char4"];

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let access = found.get("access")?;
    let function = model.only_binding(access.callee()?)?;
    let index = access.parent()?.children().iter().position(|&it| it == access)?;
    let parameter = function.parameters().get(index)?.descendants().find_map(Binding::at)?;
    let is_written_to =
        parameter.declarators().any(|it| it.kind() == "reference_declarator") && !parameter.is_qualified(&["const"]);
    let is_signed = matches!(&*model.spelled_type_of(parameter)?, "signedchar" | "int8_t");
    let is_element = VECTORS.contains(&&*model.spelled_type(found.get("vector")?)?);
    let message = "this element is a plain `char` in HIP, so a `signed char&` doesn't bind to it";
    (is_written_to && is_signed && is_element).then(|| Concern::ChangedSignature.at(access, message))
}
