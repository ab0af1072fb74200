//! The types and values of expressions, as far as they are written out.

pub mod constants;
pub mod expressions;
pub mod initializers;
pub mod numbers;
pub mod small_floats;
pub mod types;
