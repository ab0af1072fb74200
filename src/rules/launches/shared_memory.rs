//! Reports a kernel that asks for more shared memory than AMD's GPUs have, or may.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::semantic::Model;
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("shared-memory"), check);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let size = found.get("size").filter(|_| model.is_toolkit(found.at))?;
    let limit = model.options.targets.shared_bytes();
    let first_value = model.only_binding(size.bare()).and_then(|it| it.first_value());
    let is_devices = |value: Node| value.descendants().any(|part| part.text().starts_with("sharedMemPer"));
    let message = match model
        .value_of(size)
        .or_else(|| model.value_of(first_value?).filter(|&it| it > limit))
    {
        Some(bytes) if bytes <= limit => return None,
        Some(bytes) => format!("this asks for {bytes} bytes of shared memory, and a block gets at most {limit} on AMD"),
        None if is_devices(first_value.unwrap_or(size)) => return None,
        None => format!("if this size is over {limit} bytes, the call and the launch fail on AMD"),
    };
    Some(Concern::SharedMemory.at(found.at, message))
}
