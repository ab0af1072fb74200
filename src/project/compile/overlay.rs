//! New texts in a scratch folder, with the file that tells clang whose places they take.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::json;
use tempfile::TempDir;

use crate::project::changes::{Content, Plan};

pub struct Overlay(TempDir);

/// Files, each with the bytes that it is to have.
pub type NewTexts = Vec<(PathBuf, Vec<u8>)>;

/// What a plan would write.
pub fn planned_texts(plan: &Plan) -> Result<NewTexts> {
    let changes = plan.changes.iter().filter(|it| it.content != Content::Removed);
    changes.map(|it| Ok((it.path.clone(), it.new_bytes()?))).collect()
}

impl Overlay {
    pub fn write<'a>(texts: impl Iterator<Item = (&'a Path, &'a [u8])>) -> Result<Self> {
        let write = || -> Result<Self> {
            let overlay = Self(tempfile::Builder::new().prefix("hipify-ts").tempdir()?);
            let mut places = BTreeMap::new();
            for (index, (path, bytes)) in texts.enumerate() {
                let copy = overlay.0.path().join(index.to_string());
                fs::write(&copy, bytes)?;
                places.insert(path.to_owned(), copy);
            }
            // From a folder that only the overlay has, `../` leads to no file of the disk's.
            let above = |path: &PathBuf| {
                path.ancestors()
                    .skip(1)
                    .position(Path::exists)
                    .filter(|&it| it > 0)
                    .and_then(|it| path.ancestors().nth(it + 1))
                    .map(Path::to_owned)
            };
            for folder in BTreeSet::from_iter(places.keys().filter_map(above)) {
                for file in fs::read_dir(folder)?
                    .flatten()
                    .map(|it| it.path())
                    .filter(|it| it.is_file())
                {
                    places.entry(file.clone()).or_insert(file);
                }
            }
            let entry = |(path, copy): (&PathBuf, &PathBuf)| json!({"type": "file", "name": path.to_string_lossy(), "external-contents": copy.to_string_lossy()});
            let files = Vec::from_iter(places.iter().map(entry));
            fs::write(
                overlay.path(),
                json!({"version": 0, "use-external-names": false, "roots": files}).to_string(),
            )?;
            Ok(overlay)
        };
        write().context("cannot write the port to a temporary folder")
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("overlay.json")
    }
}
