//! What a run stores: its manifest, its journal of renames, its baseline, and what it still owes.

pub mod baseline;
pub mod journal;
pub mod manifest;
pub mod own_files;
pub mod pending;
