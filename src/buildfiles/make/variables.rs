//! Which of a Makefile's variables hold the GPU compiler, and which reach its command line.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::{Command, Kind, Line};
use crate::buildfiles::editor::is_name_char;
use crate::buildfiles::toolkit;

/// How many variables are followed on the way to a folder.
const MAX_STEPS: usize = 4;
/// What shows that a host compiler has been given what HIP's headers need.
pub const HOST_FLAG_SIGNS: &[&str] = &["__HIP_PLATFORM_AMD__", "$(ROCM_FLAGS)"];

/// The variables that have a part in a GPU's build, for the Makefiles that get them from this one or give them to it.
#[derive(Clone, Default)]
pub struct Roles {
    compilers: Vec<String>,
    programs: Vec<String>,
    for_nvcc: Vec<String>,
    toolkits: Vec<String>,
    header_folders: Vec<String>,
    linked: Vec<String>,
    for_others: Vec<String>,
    host_compilers: Vec<String>,
    own_folders: Vec<String>,
    has_header_flag: bool,
    has_nvcc: bool,
    has_hipcc: bool,
}

impl Roles {
    pub fn add(&mut self, other: Self) {
        self.compilers.extend(other.compilers);
        self.programs.extend(other.programs);
        self.for_nvcc.extend(other.for_nvcc);
        self.toolkits.extend(other.toolkits);
        self.header_folders.extend(other.header_folders);
        self.linked.extend(other.linked);
        self.for_others.extend(other.for_others);
        self.host_compilers.extend(other.host_compilers);
        self.own_folders.extend(other.own_folders);
        self.has_header_flag |= other.has_header_flag;
        self.has_nvcc |= other.has_nvcc;
        self.has_hipcc |= other.has_hipcc;
    }
}

#[derive(Default)]
pub struct Variables<'a> {
    compilers: FxHashSet<&'a str>,
    /// Those that hold nvcc's name or path, and no more.
    programs: FxHashSet<&'a str>,
    for_nvcc: FxHashSet<&'a str>,
    for_others: FxHashSet<&'a str>,
    toolkits: FxHashSet<&'a str>,
    /// Those that hold a folder which is cut from nvcc's path.
    derived: FxHashSet<&'a str>,
    /// Those that hold the toolkit's include folder.
    header_folders: FxHashSet<&'a str>,
    /// Those whose words get an `-l`.
    linked: FxHashSet<&'a str>,
    host_compilers: FxHashSet<&'a str>,
    /// Those that have a usual name for the toolkit's folder, and that another file gives one of the project's.
    own_folders: FxHashSet<&'a str>,
    /// Those that get their value from a function.
    computed: FxHashSet<&'a str>,
    /// Whether some flag names the toolkit's include folder, or ROCm's platform.
    pub has_header_flag: bool,
    pub has_nvcc: bool,
    has_hipcc: bool,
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
    // A variable may hold the folder with its slash.
    let name = references(name)
        .next()
        .and_then(|(folder, _)| name.strip_prefix(folder))
        .filter(|&rest| rest == "nvcc")
        .unwrap_or(name);
    let name = name.strip_suffix(".exe").unwrap_or(name);
    let name = if name == "$(HIPCC)" { "hipcc" } else { name };
    matches!(name, "nvcc" | "hipcc").then_some(name)
}

/// Whether a word is part of a shell's search for a program.
fn is_search(word: &str) -> bool {
    matches!(word, "which" | "command" | "type" | "-v" | "-p" | "-P") || word.contains("/dev/null")
}

impl<'a> Variables<'a> {
    pub fn new(lines: &[Line<'a>], shared: &'a Roles) -> Self {
        let set = |names: &'a [String]| names.iter().map(String::as_str).collect();
        let has = |name| {
            lines
                .iter()
                .flat_map(Line::words)
                .any(|word| compiler_name(word) == Some(name))
        };
        let mut variables = Self {
            compilers: set(&shared.compilers),
            programs: set(&shared.programs),
            toolkits: set(&shared.toolkits),
            header_folders: set(&shared.header_folders),
            linked: set(&shared.linked),
            host_compilers: set(&shared.host_compilers),
            own_folders: set(&shared.own_folders),
            has_nvcc: shared.has_nvcc || has("nvcc"),
            has_hipcc: shared.has_hipcc || has("hipcc"),
            ..Self::default()
        };
        for line in lines {
            for word in line.words() {
                let is_linked = word.starts_with("-l$") || word.contains("=-l%") || line.text.contains("addprefix -l");
                for (_, name) in references(word) {
                    variables.readers.entry(name).or_default().push(word);
                    variables.linked.extend(is_linked.then_some(name));
                }
            }
            if let Kind::Assignment(name) = line.kind {
                variables.values.entry(name).or_default().extend(line.words());
                variables
                    .computed
                    .extend(line.calls().any(|it| !it.function.is_empty()).then_some(name));
                let is_program = |word| compiler_name(word) == Some("nvcc") || variables.is_program(word);
                let runs = |command: &Vec<_>| variables.runs_compiler(command) || command.contains(&"nvcc");
                let (has_program, has_compiler) = (line.words().any(is_program), line.commands.iter().any(runs));
                let is_program = has_program && line.words().all(|word| is_program(word) || is_search(word));
                let readers = references(line.text)
                    .map(|it| it.0)
                    .filter(|it| variables.is_program(it));
                if readers.chain(line.text.matches("nvcc")).any(|it| line.cuts(it)) {
                    variables.derived.insert(name);
                } else if has_compiler && !line.text.contains("--version") {
                    variables.compilers.insert(name);
                    variables.programs.extend(is_program.then_some(name));
                }
                if line
                    .words()
                    .next()
                    .is_some_and(|word| toolkit::folder(word) == Some(word.trim_end_matches('/')))
                {
                    variables.toolkits.insert(name);
                }
                if line.words().next().is_some_and(|word| variables.is_host_compiler(word)) {
                    variables.host_compilers.insert(name);
                }
                if line.words().next().is_some_and(|word| variables.is_header_folder(word)) {
                    variables.header_folders.insert(name);
                }
            }
        }
        let (mut for_nvcc, mut for_others): (Vec<_>, Vec<_>) = (
            variables
                .compilers
                .iter()
                .chain(&set(&shared.for_nvcc))
                .copied()
                .collect(),
            shared.for_others.iter().map(String::as_str).collect(),
        );
        for Command { head, words, .. } in lines
            .iter()
            .filter(|line| line.kind == Kind::Recipe)
            .flat_map(Line::calls)
        {
            let reached = if variables.runs_compiler(head) {
                &mut for_nvcc
            } else {
                &mut for_others
            };
            reached.extend(words.iter().flat_map(|word| references(word)).map(|(_, name)| name));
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
        (variables.for_nvcc, variables.for_others) = (closure(for_nvcc), closure(for_others));
        let shows_headers = |line: &Line| {
            let mut commands = line.calls().filter(|it| variables.may_reach_host(line, it.head));
            commands.any(|it| variables.header_flags(it.words).next().is_some())
                || HOST_FLAG_SIGNS.iter().any(|sign| line.text.contains(sign))
        };
        variables.has_header_flag = shared.has_header_flag || lines.iter().any(shows_headers);
        variables
    }

    pub fn roles(&self) -> Roles {
        let owned = |names: &FxHashSet<&str>| names.iter().map(|&name| name.to_owned()).collect();
        Roles {
            compilers: owned(&self.compilers),
            programs: owned(&self.programs),
            for_nvcc: owned(&self.for_nvcc),
            toolkits: owned(&self.toolkits),
            header_folders: owned(&self.header_folders),
            linked: owned(&self.linked),
            for_others: owned(&self.for_others),
            host_compilers: owned(&self.host_compilers),
            own_folders: owned(
                &toolkit::VARIABLES
                    .iter()
                    .copied()
                    .filter(|it| !self.is_toolkit(it))
                    .collect(),
            ),
            has_header_flag: self.has_header_flag,
            has_nvcc: self.has_nvcc,
            has_hipcc: self.has_hipcc,
        }
    }

    /// The flags that make a command search the toolkit's include folder, or ROCm's: the first word of each, and its last.
    pub fn header_flags<'w>(&self, command: &[&'w str]) -> impl Iterator<Item = (&'w str, &'w str)> {
        let befores = std::iter::once(&"").chain(command);
        command.iter().zip(befores).filter_map(|(&word, &before)| {
            let apart = matches!(before, "-I" | "-isystem").then_some((before, word));
            let joined = word.strip_prefix("-I").or(word.strip_prefix("-isystem"));
            let (flag, folder) = joined.map(|folder| (word, folder)).or(apart)?;
            self.is_header_folder(folder).then_some((flag, word))
        })
    }

    /// Whether the words of a line may go to another compiler than nvcc. `head` starts their command.
    pub fn may_reach_host(&self, line: &Line, head: &[&str]) -> bool {
        match line.kind {
            Kind::Assignment(name) => !self.for_nvcc.contains(name) || self.may_reach_others(name),
            _ => !self.runs_compiler(head),
        }
    }

    pub fn is_host_compiler(&self, word: &str) -> bool {
        let word = word.trim_start_matches(['@', '-', '+']);
        match references(word).next().filter(|(whole, _)| *whole == word) {
            Some((_, name)) if self.compilers.contains(name) => false,
            Some((_, name)) => matches!(name, "CC" | "CXX") || self.host_compilers.contains(name),
            None => {
                // A target may come before the name, and a version after it.
                let program = word.trim_end_matches(|it: char| it.is_ascii_digit() || "-.".contains(it));
                let program = program.rsplit(['/', '-']).next();
                matches!(
                    program,
                    Some("cc" | "c++" | "gcc" | "g++" | "clang" | "clang++" | "mpicc" | "mpicxx" | "mpic++")
                )
            }
        }
    }

    /// Whether a path is the toolkit's include folder, or ROCm's.
    fn is_header_folder(&self, path: &str) -> bool {
        let path = path.trim_matches('"').trim_end_matches('/');
        let variable = |text| {
            references(text)
                .next()
                .filter(|(whole, _)| *whole == text)
                .map(|(_, name)| name)
        };
        match path.strip_suffix("/include") {
            Some(above) => {
                toolkit::folder(above) == Some(above)
                    || variable(above).is_some_and(|it| self.is_toolkit(it) || it == "ROCM_PATH")
            }
            None => variable(path).is_some_and(|name| self.header_folders.contains(name)),
        }
    }

    /// Whether a word is a reference to a variable that holds nvcc's name or path.
    pub fn is_program(&self, word: &str) -> bool {
        references(word).any(|(whole, name)| whole == word && self.programs.contains(name))
    }

    pub fn knows_compiler(&self) -> bool {
        self.has_nvcc || self.has_hipcc
    }

    pub fn is_ported(&self) -> bool {
        self.has_hipcc && !self.has_nvcc
    }

    /// Make's own rules read some variables too.
    pub fn may_reach_others(&self, name: &str) -> bool {
        let implicit = [
            ("CFLAGS", "CC"),
            ("CXXFLAGS", "CXX"),
            ("CPPFLAGS", "CXX"),
            ("LDFLAGS", "CC"),
        ];
        let feeds = |flags: &str| {
            flags == name
                || self
                    .values(flags)
                    .iter()
                    .flat_map(|it| references(it))
                    .any(|it| it.1 == name)
        };
        self.for_others.contains(name)
            || implicit
                .iter()
                .any(|(flags, compiler)| feeds(flags) && !self.compilers.contains(compiler))
    }

    pub fn is_linked(&self, name: &str) -> bool {
        self.linked.contains(name)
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
        self.toolkits.contains(name)
            || self.derived.contains(name)
            || toolkit::VARIABLES.contains(&name) && !self.is_own_folder(name, MAX_STEPS)
    }

    /// Whether a variable is only ever given a folder of the project's, as in `CUDA_DIR = $(SOURCES)/cuda`.
    fn is_own_folder(&self, name: &str, steps: usize) -> bool {
        let is_own = |value: &&str| match references(value).next().filter(|(whole, _)| value.starts_with(whole)) {
            Some((_, "CURDIR" | "PWD")) => true,
            Some((_, start)) => steps > 0 && self.is_own_folder(start, steps - 1),
            None => value.starts_with(|it| is_name_char(it) || it == '.') && !value.contains(':'),
        };
        let is_plain = !self.computed.contains(name);
        self.own_folders.contains(name)
            || is_plain && !self.values(name).is_empty() && self.values(name).iter().all(is_own)
    }
}
