//! Turns one file into edits and findings. Nothing here touches the file system.
//!
//! A file goes through three steps, and between them `project` carries facts along its includes:
//! [`Analysis::new`], [`Analysis::draft`] and [`Preamble::add_to`].

mod analysis;
mod includes;
pub mod labels;
pub mod marks;
pub mod origins;
mod preamble;
mod reading;
mod runtime;
mod summary;

pub use analysis::Analysis;
pub use includes::Include;
pub use preamble::Preamble;
pub use reading::{QUERIES, vocabulary};
pub use runtime::DEVICE_WORDS;
pub use summary::Summary;
