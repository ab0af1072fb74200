//! The tables of PyTorch's hipify.

pub mod runtime;
pub mod torch_include;
mod torch_name;
pub mod withheld;

use crate::engine::Rule;

pub static RULES: &[Rule] = &[torch_include::RULE, torch_name::RULE];
