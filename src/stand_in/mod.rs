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
mod demand;
mod files;
mod headers;
mod supplied;
mod tools;

pub use demand::Demand;
pub use files::{DEFAULT_FOLDER, Files, SIGN, Standing, standing};

/// The CMake module of a one-way port.
pub fn language_module() -> Vec<u8> {
    let shared = [("SHARED", template!("cmake/shared.cmake").replace('\r', ""))];
    files::signed(
        "",
        "rewrite",
        &files::filled(template!("cmake/language.cmake"), &shared),
    )
}

/// Everything that the folder holds.
pub fn generate(demand: &Demand) -> anyhow::Result<Files> {
    let mut files = Files::default();
    headers::add(&mut files, demand)?;
    tools::add(&mut files, demand);
    Ok(files)
}
