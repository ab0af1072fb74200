//! The nodes that rules and repairs see, and what they can ask of one.

pub mod forms;
pub mod mending;
pub mod node;
pub mod spelling;
