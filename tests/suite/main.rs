//! Tests that run the program as a user does. Those in `toolchain` need ROCm, and `.ci/run` runs them.

mod check;
mod encodings;
mod fixtures;
#[cfg(unix)]
mod identity;
mod layers;
mod limits;
mod output_trees;
mod properties;
mod rewrite;
#[cfg(unix)]
mod safety;
mod sandbox;
mod tables;
mod toolchain;
mod torch;
