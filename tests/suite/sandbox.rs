//! A temporary project to run the program in, and independent ways to judge what it did.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use regex::bytes::Regex;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_hipify-ts");
pub const FREE: &str = "void drop(void* p) { cudaFree(p); }\n";
pub const FREED: &str = "void drop(void* p) { hipFree(p); }\n";

pub type Tree = BTreeMap<String, Vec<u8>>;

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub struct Sandbox(tempfile::TempDir);

pub struct Ran {
    pub code: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let spawned = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn();
        let mut child = spawned.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        child.stdin.take().unwrap().write_all(input).ok();
        let output = child.wait_with_output().unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: output.stdout,
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.text(), self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.stderr.contains(words) || self.text().contains(words),
            "no {words:?} in:\n{}{}",
            self.text(),
            self.stderr
        );
        self
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into()
    }
}

impl Sandbox {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::Builder::new().prefix("project").tempdir().unwrap());
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn with_tree(tree: &Tree) -> Self {
        let sandbox = Self::new(&[]);
        tree.iter().for_each(|(name, bytes)| sandbox.write(name, bytes));
        sandbox
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|_| panic!("no {name} in {:?}", self.names()))
    }

    pub fn tree(&self) -> Tree {
        tree(self.0.path())
    }

    pub fn names(&self) -> Vec<String> {
        self.tree().into_keys().collect()
    }

    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(self.0.path())
            .args(arguments.split_whitespace())
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(PROGRAM, arguments), b"")
    }

    #[track_caller]
    pub fn rewrite(&self, arguments: &str) -> Ran {
        self.run(&format!("rewrite {arguments}")).exits(0)
    }
}

/// The regular files in a folder, by their paths with `/`.
pub fn tree(folder: &Path) -> Tree {
    let entries = ignore::WalkBuilder::new(folder)
        .standard_filters(false)
        .build()
        .map(Result::unwrap);
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
    entries
        .filter(|entry| entry.file_type().unwrap().is_file())
        .map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap()))
        .collect()
}

/// The comments and literals of C++ code, without the paths of includes.
pub fn prose(code: &[u8]) -> Vec<&[u8]> {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r#"(?s-u)include *"[^"]*"|\b\d[\w']*|//[^\r\n]*|/\*.*?\*/|R"\(.*?\)"|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"#,
        )
        .unwrap()
    });
    PIECE
        .find_iter(code)
        .map(|found| found.as_bytes())
        .filter(|piece| !piece[0].is_ascii_alphanumeric() || piece[0] == b'R')
        .collect()
}

/// A tree with a patch applied, by a library that is not the one that wrote it.
pub fn patched(tree: &Tree, patch: &[u8]) -> Tree {
    static HEADER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^--- .*\n\+\+\+ b/(.*)\n").unwrap());
    let mut tree = tree.clone();
    let headers: Vec<_> = HEADER.captures_iter(patch).collect();
    for (index, header) in headers.iter().enumerate() {
        let end = headers
            .get(index + 1)
            .map_or(patch.len(), |next| next.get(0).unwrap().start());
        let hunks = diffy::Patch::from_bytes(&patch[header.get(0).unwrap().start()..end]).unwrap();
        let file = tree.entry(String::from_utf8_lossy(&header[1]).into()).or_default();
        *file = diffy::apply_bytes(file, &hunks).unwrap();
    }
    tree
}
