//! Tests that run the program as a user does. Those in `toolchain` need ROCm, and `.ci/run` runs them.

mod build_paths;
mod check;
mod encodings;
#[cfg(unix)]
mod fences;
mod fixtures;
#[cfg(unix)]
mod identity;
mod layers;
mod limits;
mod output_trees;
mod piecemeal;
mod properties;
mod released;
mod renames;
mod rewrite;
#[cfg(unix)]
mod rules;
mod safety;
mod sandbox;
mod scopes;
mod tables;
mod toolchain;
mod torch;
mod walks;
