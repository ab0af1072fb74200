//! Has tree-sitter parse one statement, and remembers the trees.

pub mod excerpt;
pub mod folds;
pub mod misreadings;
pub mod piece;
pub mod shape;
