//! The tables of names and headers in `data/`, and the vocabulary that a run looks tokens up in.

mod api;
pub mod build;
mod cmake;
pub mod compat;
pub mod compat_text;
mod contents;
mod declaring;
mod files;
pub mod flags;
mod foreign_libraries;
mod headers;
mod hip_macros;
pub mod marks;
mod members;
mod namespaces;
mod outside;
mod pairs;
mod rtc;
mod sieve;
mod signatures;
pub mod torch;
mod vectors;
mod vocabulary;

pub use api::{Difference, Libraries, Library, Name, NameKind};
pub use cmake::{CmakeName, presented_version};
pub use contents::{InCub, ThrustHeader, absent_members};
pub use declaring::DeclaringHeader;
pub use files::{hip_edits, hip_name, says_no_source};
pub use foreign_libraries::ForeignLibrary;
pub use headers::{Header, Port};
pub use hip_macros::HIP_MACROS;
pub use members::Members;
pub use namespaces::Foreign;
pub use outside::Outside;
pub use pairs::Pairs;
pub use sieve::Sieve;
pub use signatures::Adaptation;
pub use vectors::{VECTOR_WORDS, vector_size};
pub use vocabulary::{Entry, Vocabulary, Word};

/// The rows of a tab-separated table, without its comments and its line of column names.
pub fn rows<const N: usize>(table: &'static str) -> impl Iterator<Item = [&'static str; N]> {
    table
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .skip(1)
        .map(|line| {
            let mut cells = line.split('\t');
            std::array::from_fn(|_| cells.next().unwrap_or("-"))
        })
}

/// A table's way to write an empty cell is `-`.
fn filled(cell: &'static str) -> Option<&'static str> {
    (cell != "-").then_some(cell)
}
