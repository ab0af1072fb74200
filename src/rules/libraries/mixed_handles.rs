//! Reports a texture that is kept in a surface's variable, or the reverse.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::semantic::{Model, Type};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("mixed-handles"), check);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let argument = *found.get("arguments")?.children().first()?;
    let handle = match model.type_of(argument) {
        Type::Pointer(target) => *target,
        other => other,
    };
    let (other, message) = match found.at.text().contains("Texture") {
        true => (
            "hipSurfaceObject_t",
            "this variable is a surface's, and HIP's textures have another type",
        ),
        false => (
            "hipTextureObject_t",
            "this variable is a texture's, and HIP's surfaces have another type",
        ),
    };
    (handle == Type::Toolkit(other)).then(|| Concern::ChangedSignature.at(argument, message))
}
