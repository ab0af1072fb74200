//! Translates the text of an `asm` statement from PTX into calls of the compatibility header.

mod constants;
#[cfg(fuzzing)]
pub mod fuzzing;
mod instructions;
mod parser;
mod registers;
mod translation;

pub use instructions::{Family, forms};
pub use parser::HOLE;
pub use registers::{Constraint, special};
pub use translation::{Cause, Helpers, Obstacle, Translation, translate};
