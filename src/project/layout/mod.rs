//! Where each result goes, and which files `--rename` moves.

pub mod compat_header;
pub mod moves;
pub mod places;
