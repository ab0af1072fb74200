//! What each file tells the other files of its program.

pub mod fact_table;
pub mod facts;
pub mod file;
pub mod handles;
pub mod names;
pub mod program;
pub mod sharing;
pub mod waves;
