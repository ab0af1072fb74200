//! Where a function runs: on the host, on the GPU, or on both.

use super::Model;
use crate::syntax::{Node, Syntax};

/// The words that make a file GPU code.
pub const GPU_WORDS: &[&str] = &[
    "__global__",
    "__device__",
    "__host__",
    "__shared__",
    "__constant__",
    "__managed__",
];
const SPACES: &[&str] = &["__global__", "__device__", "__host__"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// Or a macro holds the function's qualifiers.
    Host,
    Device,
    Both,
}

impl Space {
    /// Of the function or lambda around a node.
    pub(super) fn at(syntax: &Syntax, node: Node) -> Self {
        let mut bodies = syntax.bodies_headed_by(node.tokens().first, SPACES);
        let qualified = bodies.find_map(|open| {
            let function = syntax.node_at(open)?.near_parent()?.near_parent()?;
            Self::of(function).or_else(|| function.is_in_unread_code().then_some(Self::Device))
        });
        qualified.unwrap_or(Self::Host)
    }

    /// What a function's declaration says, if it says anything.
    pub fn of(function: Node) -> Option<Self> {
        let has = |word: &str| function.descendants().any(|part| part.kind() == word);
        match (has("__device__") || has("__global__"), has("__host__")) {
            (true, true) => Some(Self::Both),
            (true, false) => Some(Self::Device),
            (false, is_host) => is_host.then_some(Self::Host),
        }
    }
}

impl<'a> Model<'a> {
    pub fn space(&self, node: Node<'a>) -> Space {
        Space::at(&self.file_of(node).syntax, node)
    }

    /// Whether the file has a kernel or a device function.
    pub fn has_device_code(&self) -> bool {
        self.file
            .syntax
            .occurrences_of(&["__global__", "__device__"])
            .next()
            .is_some()
    }
}
