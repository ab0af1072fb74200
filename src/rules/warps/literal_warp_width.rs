//! Reports numbers that assume 32 lanes, where a program is to have the hardware's width.

use super::threads::is_thread_index;
use crate::config::WarpModel;
use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::semantic::Model;
use crate::syntax::{Match, Node, integer};

pub const RULE: Rule = Rule::new(query!("literal-warp-width"), check)
    .list(List::Unknown(|number| matches!(integer(number), Some(32 | 31 | 5))))
    .when(is_native_by_choice);

fn is_native_by_choice(model: &Model) -> bool {
    model.options.warp == WarpModel::Native && model.program.is_gpu && !model.program.knows_waves()
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let number = found.at;
    let assumes = match (found.get("left"), number.integer()?) {
        (Some(left), value) => {
            matches!(
                (value, number.near_parent()?.operator()),
                (32, "%" | "/") | (31, "&") | (5, ">>")
            ) && is_thread_index(left, model)
        }
        (None, 32) => name_of(number.bracketed())?.to_lowercase().contains("warp"),
        _ => false,
    };
    assumes.then(|| Concern::WarpWidth.at(number, "this assumes a warp of 32 lanes"))
}

/// The variable, enumerator or macro whose value it is.
fn name_of(value: Node) -> Option<String> {
    let Some(around) = value.near_parent() else {
        return value.macro_name().map(String::from);
    };
    let is_named = value.role().ends_with("value") || around.kind() == "assignment_expression";
    let name = ["declarator", "name", "left"]
        .into_iter()
        .find_map(|field| around.field(field))
        .filter(|_| is_named)?;
    Some(name.text().into_owned())
}
