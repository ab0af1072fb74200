//! Runs rules on a file: finds their matches, asks each rule, and puts the answers together.
//!
//! Rules are pure. Liveness, opt-outs and overlaps are handled here, so the order of the rules means nothing.

mod changes;
mod draft;
mod keeping;
mod matching;
mod opt_outs;
mod outcome;
mod rule;
mod triggers;
mod wants;

pub use changes::{Change, Text};
pub use draft::{Draft, Topic};
pub use matching::Answer;
pub use opt_outs::OptOuts;
pub use outcome::Outcome;
pub use rule::{Gate, List, Reach, Rule};
#[cfg(test)]
pub use triggers::ARE_GATES_OPEN;
pub use wants::{Alias, Role, Usage, Wants};
