//! What names and expressions mean: scopes, bindings, written types, and what each build compiles.
//!
//! Nothing is resolved up front. A [`Model`] reads a declaration when a lookup asks for its name.

mod bindings;
mod classes;
mod collisions;
mod constants;
mod expansions;
mod expressions;
mod fact_table;
mod facts;
mod file;
pub mod guards;
mod handles;
mod initializers;
mod meaning;
mod model;
mod names;
mod namesakes;
mod namespaces;
mod numbers;
mod program;
pub mod ptx;
mod scopes;
mod small_floats;
mod spaces;
mod types;
mod waves;

pub use bindings::{Binding, Declared};
pub use collisions::{Collision, DRIVER_GUARD, MERGED_TYPES};
pub use fact_table::{FactTable, Units, overlap};
pub use facts::Fact;
pub use file::File;
pub use meaning::Meaning;
pub use model::{Model, Neighbours};
pub use names::{HALF_SWITCHES, Names};
pub use namespaces::foreign_name;
pub use numbers::Number;
pub use program::{BuildFlags, IncludeTarget, Invocation, Program, RuntimeUse};
pub use small_floats::SmallFloat;
pub use spaces::{GPU_WORDS, Space};
pub use types::{HANDLES, Type};
pub use waves::{WaveSigns, has_narrow_mask, is_masked};

use crate::syntax::Query;

pub const QUERIES: [Query; 3] = [bindings::QUERY, guards::QUERY, ptx::QUERY];
