//! Reports the functions that ROCm declares, and that only return `hipErrorNotSupported`.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule, Triggers};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("refused-call"), Triggers::Quoted, check);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = Some(found.at).filter(|&name| name.call().is_some() && model.is_toolkit(name))?;
    let message = format!(
        "`{}` only returns `hipErrorNotSupported` in ROCm 6.4",
        name.entry().hip_text()
    );
    Some(Outcome::report(Concern::RefusedCall, name, message))
}
