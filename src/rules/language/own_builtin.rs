//! Renames a project's own function that clang has built in.

use crate::engine::{Change, Outcome, Rule, Topic};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("own-builtin"), check).when(|model| model.is_cuda());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (name, function) = (found.at.text(), found.get("function")?);
    let is_renamed = model.namesakes(found.at).iter().any(|it| !it.is_function());
    let lines = format!("#ifdef __clang__\n#define {name} own{}\n#endif", &name[1..]);
    (!is_renamed && !function.is_in_macro())
        .then(|| Outcome::fix(Topic::Language, [Change::line_before(function, lines)]))
}
