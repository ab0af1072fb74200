//! What a name refers to.

pub mod bindings;
pub mod classes;
pub mod collisions;
pub mod expansions;
pub mod meaning;
pub mod namesakes;
pub mod namespaces;
pub mod openings;
pub mod paths;
pub mod scopes;
