//! What the tokens show with no parse: where statements and functions are, and which names may be declared.

pub mod assembly;
pub mod braces;
pub mod declarers;
pub mod functions;
pub mod header;
pub mod lexical;
pub mod line_openers;
pub mod macro_uses;
pub mod mentions;
pub mod neighbours;
pub mod signs;
pub mod statements;
