//! Follows includes, and carries facts and declarations along them.

pub mod compilers;
pub mod database;
pub mod declarations;
pub mod graph;
pub mod load;
pub mod neighbours;
mod premises;
pub mod programs;
pub mod resolve;
pub mod runtime_header;
pub mod translation_units;
