//! Reads `compile_commands.json`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::project::paths;
use crate::project::run::state::Run;

/// How one file is compiled.
pub struct Compilation {
    pub file: PathBuf,
    pub directory: PathBuf,
    pub words: Vec<String>,
}

/// Nothing if the project has no database.
pub fn read(run: &Run) -> Result<Vec<Compilation>> {
    #[derive(Deserialize)]
    struct Entry {
        directory: PathBuf,
        file: PathBuf,
        #[serde(default)]
        command: String,
        arguments: Option<Vec<String>>,
    }

    let usual = ["compile_commands.json", "build/compile_commands.json"]
        .map(|name| [run.root.join(name), run.project().join(name)]);
    let Some(path) = run
        .settings
        .compile_commands
        .as_ref()
        .or(usual.iter().flatten().find(|path| path.is_file()))
    else {
        return Ok(Vec::new());
    };
    let read = || -> Result<Vec<Entry>> { Ok(serde_json::from_slice(&fs::read(path)?)?) };
    let entries = read().with_context(|| format!("cannot read the compilation database {}", path.display()))?;
    let compilation = |entry: Entry| {
        let directory = paths::folder_of(path).join(entry.directory);
        let mut words = entry
            .arguments
            .or_else(|| shlex::split(&entry.command))
            .unwrap_or_default();
        // CMake passes nvcc its include folders in a file.
        let named = words.windows(2).filter(|pair| pair[0] == "--options-file");
        let texts = named.filter_map(|pair| fs::read_to_string(directory.join(&pair[1])).ok());
        let listed: Vec<_> = texts.filter_map(|text| shlex::split(&text)).flatten().collect();
        words.extend(listed);
        Compilation {
            file: paths::real(&directory.join(entry.file)),
            directory,
            words,
        }
    };
    Ok(entries.into_iter().map(compilation).collect())
}

impl Compilation {
    /// The values of some flags in order, whether they are joined to them or follow them.
    pub fn values<'a>(&'a self, flags: &'a [&str]) -> impl Iterator<Item = &'a str> {
        self.words.iter().enumerate().filter_map(move |(index, word)| {
            let rest = flags
                .iter()
                .find_map(|flag| word.strip_prefix(flag))?
                .trim_start_matches('=');
            if rest.is_empty() {
                self.words.get(index + 1).map(String::as_str)
            } else {
                Some(rest)
            }
        })
    }

    pub fn include_folders(&self) -> Vec<PathBuf> {
        let folders = self.values(&["-I", "-isystem", "-iquote", "--include-path"]);
        folders.map(|folder| self.directory.join(folder)).collect()
    }
}
