//! A plan's new texts, in a scratch folder, with the file that tells clang whose places they take.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;
use tempfile::TempDir;

use crate::project::changes::{Content, Plan};

pub struct Overlay(TempDir);

impl Overlay {
    pub fn write(port: &Plan) -> Result<Self> {
        let write = || -> Result<Self> {
            let overlay = Self(tempfile::Builder::new().prefix("hipify-ts").tempdir()?);
            let mut files = Vec::new();
            for (index, change) in port
                .changes
                .iter()
                .enumerate()
                .filter(|(_, it)| it.content != Content::Removed)
            {
                let copy = overlay.0.path().join(index.to_string());
                fs::write(&copy, change.new_bytes()?)?;
                files.push(json!({"type": "file", "name": change.path.to_string_lossy(), "external-contents": copy.to_string_lossy()}));
            }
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
