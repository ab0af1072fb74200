//! Which of a Makefile's variables hold the GPU compiler, and which reach its command line.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::{Kind, Line};
use crate::buildfiles::flags::toolkit_folder;
use crate::buildfiles::sheet::is_name_char;

const TOOLKIT_VARIABLES: &[&str] = &[
    "CUDA_HOME",
    "CUDA_PATH",
    "CUDA_ROOT",
    "CUDA_DIR",
    "CUDA_INSTALL_PATH",
    "CUDA_TOOLKIT_ROOT_DIR",
    "CUDADIR",
];

#[derive(Default)]
pub struct Variables<'a> {
    compilers: FxHashSet<&'a str>,
    for_nvcc: FxHashSet<&'a str>,
    for_others: FxHashSet<&'a str>,
    toolkits: FxHashSet<&'a str>,
    /// The words that each variable is assigned, and the words that read it.
    values: FxHashMap<&'a str, Vec<&'a str>>,
    readers: FxHashMap<&'a str, Vec<&'a str>>,
}

/// Each `$(NAME)` in a text, whole and as its name.
pub fn references(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.match_indices('$').filter_map(move |(at, _)| {
        let rest = text[at + 1..].strip_prefix(['(', '{'])?;
        let length = rest.find(|c| !is_name_char(c))?;
        rest[length..]
            .starts_with([')', '}', ':'])
            .then(|| (&text[at..at + length + 3], &rest[..length]))
    })
}

/// The `nvcc` or `hipcc` at the end of a word that names that program.
pub fn compiler_name(word: &str) -> Option<&str> {
    let name = word
        .trim_start_matches(['@', '-', '+'])
        .trim_matches(['"', '\'', '`'])
        .rsplit(['/', '`'])
        .next()?;
    let name = name.strip_suffix(".exe").unwrap_or(name);
    matches!(name, "nvcc" | "hipcc").then_some(name)
}

impl<'a> Variables<'a> {
    pub fn new(lines: &[Line<'a>]) -> Self {
        let mut variables = Self::default();

        for line in lines {
            for word in line.words() {
                references(word).for_each(|(_, name)| variables.readers.entry(name).or_default().push(word));
            }
            if let Kind::Assignment(name) = line.kind {
                variables.values.entry(name).or_default().extend(line.words());

                if line
                    .commands
                    .iter()
                    .any(|command| variables.runs_compiler(command) || command.contains(&"nvcc"))
                    && !line.text.contains("--version")
                {
                    variables.compilers.insert(name);
                }
                if line
                    .words()
                    .next()
                    .is_some_and(|word| toolkit_folder(word) == Some(word.trim_end_matches('/')))
                {
                    variables.toolkits.insert(name);
                }
            }
        }
        let (mut for_nvcc, mut for_others): (Vec<_>, Vec<_>) =
            (variables.compilers.iter().copied().collect(), Vec::new());
        for command in lines
            .iter()
            .filter(|line| line.kind == Kind::Recipe)
            .flat_map(|line| &line.commands)
        {
            let reached = if variables.runs_compiler(command) {
                &mut for_nvcc
            } else {
                &mut for_others
            };
            reached.extend(command.iter().flat_map(|word| references(word)).map(|(_, name)| name));
        }
        let closure = |mut waiting: Vec<&'a str>| {
            let mut reached = FxHashSet::default();
            while let Some(name) = waiting.pop() {
                if reached.insert(name) {
                    waiting.extend(
                        variables
                            .values(name)
                            .iter()
                            .flat_map(|word| references(word))
                            .map(|(_, used)| used),
                    );
                }
            }
            reached
        };
        let (for_nvcc, for_others) = (closure(for_nvcc), closure(for_others));
        Self {
            for_nvcc,
            for_others,
            ..variables
        }
    }

    pub fn values(&self, name: &str) -> &[&'a str] {
        self.values.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn readers(&self, name: &str) -> &[&'a str] {
        self.readers.get(name).map_or(&[], Vec::as_slice)
    }

    /// A launcher such as `ccache` or `time` may come first.
    pub fn runs_compiler(&self, command: &[&str]) -> bool {
        let is_variable = |word: &str| {
            references(word)
                .next()
                .is_some_and(|(whole, name)| word.ends_with(whole) && (name == "NVCC" || self.compilers.contains(name)))
        };
        command
            .iter()
            .take(2)
            .any(|word| compiler_name(word).is_some() || is_variable(word))
    }

    pub fn is_for_nvcc(&self, name: &str) -> bool {
        self.for_nvcc.contains(name)
            || !self.for_others.contains(name) && ["NVCC", "CUDA", "GENCODE"].iter().any(|word| name.contains(word))
    }

    pub fn is_only_for_others(&self, name: &str) -> bool {
        self.for_others.contains(name) && !self.for_nvcc.contains(name)
    }

    /// Those that are given the toolkit's folder in this file.
    pub fn toolkits(&self) -> impl Iterator<Item = &'a str> {
        self.toolkits.iter().copied()
    }

    pub fn is_toolkit(&self, name: &str) -> bool {
        self.toolkits.contains(name) || TOOLKIT_VARIABLES.contains(&name)
    }
}
