//! One way to repair an error.

use std::path::PathBuf;

use crate::edit::{Edit, Span};

/// The macros that mends write, each with its definitions for the HIP compiler and for any other.
pub const MACROS: &[[&str; 3]] = &[
    ["DEVICE_IF_HIP", " __device__", ""],
    ["HOST_IF_HIP", " __host__", ""],
    [
        "UNCONSTRUCTED_SHARED",
        "(name, sizes, ...) \\\n  \
         __shared__ __attribute__((aligned(alignof(__VA_ARGS__)))) char name##_bytes[sizeof(__VA_ARGS__ sizes)]; \\\n  \
         __VA_ARGS__(&name) sizes = reinterpret_cast<__VA_ARGS__(&) sizes>(name##_bytes)",
        "(name, sizes, ...) __shared__ __VA_ARGS__ name sizes",
    ],
];

/// Its edits are made all together, or not at all.
#[derive(Clone, Default)]
pub struct Mend {
    pub edits: Vec<(PathBuf, Edit)>,
    /// The code in which a new error is this mend's doing, besides the lines that it edits.
    pub extents: Vec<(PathBuf, Span)>,
    /// A flag for the source that is being compiled.
    pub flag: Option<&'static str>,
    /// A piece of its new text, with what the CUDA source of a generated copy gets for it.
    pub in_cuda: Option<(String, String)>,
}

impl Mend {
    pub fn and(mut self, other: Self) -> Self {
        self.edits.extend(other.edits);
        self.extents.extend(other.extents);
        self
    }
}
