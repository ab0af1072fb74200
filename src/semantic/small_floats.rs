//! The half and bf16 types, in any of their spellings.

use super::{Fact, Model, Type};
use crate::names::Library;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SmallFloat {
    Half,
    HalfPair,
    Bf16,
    Bf16Pair,
}

impl SmallFloat {
    pub fn of(written: &Type) -> Option<Self> {
        match written {
            Type::Toolkit("__half" | "half") => Some(Self::Half),
            Type::Toolkit("__half2" | "half2") => Some(Self::HalfPair),
            Type::Toolkit("__hip_bfloat16") => Some(Self::Bf16),
            Type::Toolkit("__hip_bfloat162") => Some(Self::Bf16Pair),
            _ => None,
        }
    }
}

impl Model<'_> {
    /// Whether the program names one of these types.
    pub fn has_small_floats(&self) -> bool {
        [Library::Half, Library::Bf16]
            .into_iter()
            .any(|library| self.program.has(&Fact::Names(library)))
    }
}
