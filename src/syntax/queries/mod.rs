//! The files of `queries/`: their patterns, and the triggers that follow from those.

pub mod joined;
pub mod predicates;
pub mod query;
pub mod set;
pub mod trigger;
