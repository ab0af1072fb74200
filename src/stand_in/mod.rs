//! The files of `hip_compat/`, which stands in for the CUDA toolkit in a project that builds for both vendors.
//!
//! The templates are in `integrations/hip_compat/`. Nothing here touches the file system.

/// A template, by its path in the generated folder.
macro_rules! template {
    ($($piece:expr),*) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/integrations/hip_compat/", $($piece),*))
    };
}

mod aliases;
mod compiler;
mod demand;
mod files;
mod headers;
mod supplied;
mod tools;

pub use compiler::{COMPILER, FIND_ROCM, with_flags};
pub use demand::{Demand, outside_header};
pub use files::{DEFAULT_FOLDER, Files, SIGN, Standing, standing};

/// The compiler of a one-way port, or its module for Make or for CMake, by the file's name.
pub fn one_way_file(name: &str) -> Vec<u8> {
    let text = match name {
        COMPILER => compiler::script(),
        _ if name.ends_with(".mk") => compiler::in_make(include_str!("../../integrations/compiler/HipCompat.mk")),
        _ => compiler::in_cmake(template!("cmake/language.cmake")),
    };
    files::signed("", "rewrite", &text)
}

/// Everything that the folder holds.
pub fn generate(demand: &Demand) -> anyhow::Result<Files> {
    let mut files = Files::default();
    headers::add(&mut files, demand)?;
    tools::add(&mut files, demand);
    Ok(files)
}
