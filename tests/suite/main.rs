//! Tests that run the program as a user does. Those that need ROCm are ignored, and `.ci/run` runs them.

mod all_clears;
mod baselines;
mod build_paths;
mod check;
mod compilers;
mod compiling;
mod emulation;
mod encodings;
#[cfg(unix)]
mod fences;
mod fix;
mod fixtures;
#[cfg(unix)]
mod flag_table;
mod grammars;
mod header;
#[cfg(unix)]
mod host_compilers;
#[cfg(unix)]
mod identity;
#[cfg(unix)]
mod keep_cuda;
#[cfg(unix)]
mod keep_cuda_builds;
#[cfg(unix)]
mod keep_cuda_fixtures;
mod layers;
mod libraries;
mod limits;
#[cfg(unix)]
mod modes;
#[cfg(unix)]
mod newer_rocm;
mod one_way_builds;
#[cfg(unix)]
mod origins;
mod output_trees;
mod own_ports;
mod piecemeal;
mod properties;
mod ptx;
mod real_rocm;
mod released;
mod renames;
mod repairs;
mod results;
mod rewrite;
#[cfg(unix)]
mod rules;
mod safety;
mod sandbox;
mod scopes;
mod self_test;
mod setup_scripts;
mod simulated;
mod tables;
mod targets;
mod toolchain;
mod torch;
mod walks;
mod walkthrough;
