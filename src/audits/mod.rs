//! Tests that run the product on the fixtures, and need to see inside it.

mod clang;
mod patterns;

use std::path::{Path, PathBuf};

use crate::project::{self, Plan, Progress, Request};

/// The fixtures of a group, each a file or a folder.
fn fixtures(group: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(group);
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// What `rewrite` would do to a folder, with its settings, as a project of its own.
fn plan(folder: &Path) -> Plan {
    let settings = project::load_settings(None, folder)
        .unwrap()
        .map(|(settings, _)| settings)
        .unwrap_or_default();
    let request = Request {
        settings,
        home: folder.to_owned(),
        has_settings_file: true,
        ..Request::default()
    };
    project::plan(&request, &Progress::default()).unwrap()
}
