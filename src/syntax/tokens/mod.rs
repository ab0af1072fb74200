//! A text as tokens and directives, and the ways to step through them and to search them.

pub mod bytes;
#[cfg(fuzzing)]
pub mod fuzzing;
pub mod index;
pub mod lexer;
pub mod outline;
pub mod outliner;
pub mod reading;
pub mod search;
pub mod steps;
pub mod token;
