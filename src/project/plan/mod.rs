//! Translates every file, and compares the results with what is on disk.

pub mod builds;
pub mod families;
mod fence;
mod forced_marks;
pub mod foreign;
mod generated;
pub mod header_changes;
pub mod modes;
mod others;
mod own_ports;
pub mod partial_ports;
pub mod planner;
pub mod preambles;
pub mod sources;
pub mod stale;
pub mod steps;
pub mod switches;
pub mod unread;
mod wants;
mod warps;
