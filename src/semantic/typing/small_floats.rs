//! The half and bf16 types, in any of their spellings.

use crate::names::Library;
use crate::semantic::{Fact, Model, Type};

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
        self.names_type_of(Library::Half) || self.names_type_of(Library::Bf16)
    }

    /// Plain `half` is the toolkit's only beside one of its headers or functions for halves.
    pub fn names_type_of(&self, library: Library) -> bool {
        let has = |fact| self.program.has(&fact);
        let is_toolkits = || self.uses(Library::Half) || has(Fact::CallsHalfFunction);
        has(Fact::Names(library)) || library == Library::Half && has(Fact::NamesPlainHalf) && is_toolkits()
    }
}
