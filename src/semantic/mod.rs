//! What names and expressions mean: scopes, bindings, written types, and what each build compiles.
//!
//! Nothing is resolved up front. A [`Model`] reads a declaration when a lookup asks for its name.

pub mod guards;
mod lookups;
mod model;
mod programs;
pub mod ptx;
mod spaces;
mod typing;

pub use lookups::bindings::{Binding, Declared};
pub use lookups::collisions::{Collision, DRIVER_GUARD, MERGED_TYPES};
pub use lookups::meaning::Meaning;
pub use lookups::namespaces::foreign_name;
pub use model::{Model, Neighbours};
pub use programs::fact_table::{FactTable, Units, overlap};
pub use programs::facts::Fact;
pub use programs::file::File;
pub use programs::names::{ATOMIC_TYPES, HALF_SWITCHES, Names, POLLS, may_poll};
pub use programs::program::{BuildFlags, IncludeTarget, Invocation, Program, RuntimeUse};
pub use programs::sharing::{READERS, Sharing, is_decisive, is_only_shown};
pub use programs::waves::{WaveSigns, has_narrow_mask, is_masked};
pub use spaces::{GPU_WORDS, Space};
pub use typing::numbers::Number;
pub use typing::small_floats::SmallFloat;
pub use typing::types::{HANDLES, Type};

use crate::syntax::Query;

pub const QUERIES: [Query; 3] = [lookups::bindings::QUERY, guards::QUERY, ptx::QUERY];
