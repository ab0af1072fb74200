//! Ports CUDA code to HIP. `docs/architecture.md` describes the layers.
//!
//! ```
//! let hip = hipify_ts::translate("free.cpp", b"void drop(void* p) { cudaFree(p); /* cudaFree */ }")?;
//! assert_eq!(hip, b"void drop(void* p) { hipFree(p); /* cudaFree */ }");
//! # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
//! ```

#[cfg(test)]
mod audits;
mod buildfiles;
mod cli;
mod config;
mod diagnostic;
mod edit;
mod engine;
mod names;
mod project;
mod ptx;
mod refusal;
mod repairs;
mod report;
mod rules;
mod semantic;
mod source;
mod stand_in;
mod syntax;
mod translate;

use std::error::Error;
use std::path::Path;

pub use cli::main;

/// Translates one source or build file with the default settings, and writes nothing.
///
/// `path` says what kind of file it is, and where its includes are looked for. The result may
/// include `hipify_compat.h`, which `hipify-ts emit compat` prints.
///
/// # Errors
///
/// If the text is over a limit, is binary, or its encoding is ambiguous.
pub fn translate(path: impl AsRef<Path>, text: &[u8]) -> Result<Vec<u8>, Box<dyn Error + Send + Sync>> {
    let path = std::path::absolute(path)?;
    let home = path.parent().unwrap_or(&path).to_owned();
    let request = project::Request {
        paths: vec![path],
        home,
        stdin: Some(text.to_vec()),
        ..Default::default()
    };
    let plan = project::plan(&request, &project::Progress::default())?;
    match plan.errors.first() {
        Some(problem) => Err(format!("{}: {}", problem.path.display(), problem.message).into()),
        None => Ok(plan.translation().unwrap_or(text).to_vec()),
    }
}

#[cfg(fuzzing)]
pub mod fuzzing {
    pub use crate::ptx::fuzzing::ptx;
    pub use crate::syntax::fuzzing::prose;

    /// Reads a compiler's output, and asks of each error what `fix` asks.
    pub fn diagnostics(text: &str) {
        for refusal in crate::refusal::read(text, |path| path.into()) {
            std::hint::black_box((
                refusal.places().count(),
                refusal.error.name(),
                refusal.error.parts("no * named '*'"),
            ));
        }
    }
}
