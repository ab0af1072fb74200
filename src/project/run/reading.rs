//! Reads a run's files: from the disk, from standard input, or from a rehearsal.

use std::fs;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

use super::state::Run;
use crate::source::{self, Source};

/// Reads a file that is to be parsed, unless it is over the limit.
pub fn read(run: &Run, path: &Path) -> Result<Vec<u8>> {
    if let Some(bytes) = run.request.stdin.as_ref().filter(|_| run.paths[0] == path) {
        return Ok(bytes.clone());
    }
    if let Some(text) = (!run.texts.is_empty()).then(|| run.texts.get(path)).flatten() {
        return Ok(text.clone());
    }
    let file = fs::File::open(path).context("cannot read it")?;
    let size = file.metadata().context("cannot read it")?.len();
    source::check_size(size)?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(source::MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .context("cannot read it")?;
    Ok(bytes)
}

/// As [`read`], for a caller that needs only the text.
pub fn read_source(run: &Run, path: &Path) -> Result<Source> {
    Source::decode(read(run, path)?, run.settings.encoding)
}
