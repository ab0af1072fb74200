//! Inline PTX.

mod code;
mod inline_ptx;

use crate::engine::Rule;

pub static RULES: &[Rule] = &[inline_ptx::RULE];
