//! Joins the files of `queries/` into one tree-sitter query for each grammar.
//!
//! Building a query is slow, and more so with each pattern, so one that several files have is built once. An
//! excerpt spells all names alike, so `#eq?` and `#any-of?` are checked here, on the real tokens.
//!
//! Two forms cost 10 to 20 ms each to build: a parent with many shapes, such as `declaration`, and `(_ …)` whose
//! first child has a kind. Fields name the same nodes for nothing.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::Language;

use super::shape::Shapes;

/// The patterns after this line of a query file are for directives.
const DIRECTIVES: &str = "; In directives:\n";

/// A file of `queries/`. A blank line ends a pattern, and each has a capture `@at`, by which it is found.
#[derive(Clone, Copy)]
pub struct Query {
    pub name: &'static str,
    pub text: &'static str,
}

#[derive(Clone, Copy)]
pub(super) enum Grammar {
    /// tree-sitter-cuda, which takes all of C++ too.
    Code,
    /// tree-sitter-cpp.
    Directives,
}

pub(super) struct Pattern {
    pub query: &'static str,
    #[cfg(test)]
    pub text: &'static str,
    /// Captures, each with the spellings that it may have.
    pub tests: Vec<(&'static str, Vec<&'static str>)>,
}

pub(super) struct Joined {
    pub language: Language,
    source: String,
    /// For each pattern of `source`, those that it stands for.
    pub patterns: Vec<Vec<Pattern>>,
    built: OnceLock<tree_sitter::Query>,
    pub shapes: Shapes,
    /// The queries with a pattern that looks beyond a single name.
    pub structural: FxHashSet<&'static str>,
}

pub struct Queries([Joined; 2]);

#[cfg(test)]
thread_local! {
    /// A pattern that matches nothing on this thread: its query's name, and its text.
    pub static MUTED: std::cell::Cell<Option<(&'static str, &'static str)>> = const { std::cell::Cell::new(None) };
}

impl Query {
    /// The comment that opens the file.
    pub fn about(self) -> String {
        let lines = self.text.lines().map_while(|line| line.strip_prefix(';'));
        lines
            .map(|line| line.strip_prefix(' ').unwrap_or(line))
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// The spellings that its patterns ask of `@at`.
    pub fn words(self) -> Vec<&'static str> {
        let tests = self.patterns().flat_map(|(_, text)| split(text).1);
        let mut words: Vec<_> = tests
            .filter(|(capture, _)| *capture == "at")
            .flat_map(|(_, words)| words)
            .collect();
        words.sort_unstable();
        words.dedup();
        words
    }

    fn patterns(self) -> impl Iterator<Item = (Grammar, &'static str)> {
        let (code, directives) = self.text.split_once(DIRECTIVES).unwrap_or((self.text, ""));
        let is_pattern = |text: &&str| text.lines().any(|line| !line.is_empty() && !line.starts_with(';'));
        let of =
            move |grammar, text: &'static str| text.split("\n\n").filter(is_pattern).map(move |text| (grammar, text));
        of(Grammar::Code, code).chain(of(Grammar::Directives, directives))
    }
}

/// A pattern's structure on one line, and its predicates.
fn split(pattern: &'static str) -> (String, Vec<(&'static str, Vec<&'static str>)>) {
    let (mut structure, mut tests) = (Vec::new(), Vec::<(_, Vec<_>)>::new());
    let mut is_in_test = false;
    for word in pattern
        .lines()
        .filter(|line| !line.starts_with(';'))
        .flat_map(str::split_whitespace)
    {
        match (
            word.strip_prefix('"').and_then(|rest| rest.rsplit_once('"')),
            tests.last_mut(),
        ) {
            _ if matches!(word, "(#eq?" | "(#any-of?") => is_in_test = true,
            (None, _) if is_in_test => tests.push((word.trim_start_matches('@'), Vec::new())),
            (Some((spelling, rest)), Some((_, spellings))) if is_in_test => {
                spellings.push(spelling);
                is_in_test = rest.is_empty();
                structure.extend(rest.strip_prefix(')'));
            }
            _ => structure.push(word),
        }
    }
    let structure = structure.join(" ").replace("  ", " ").replace(" )", ")");
    // Brackets that only hold a pattern and its predicates together add nothing to it.
    let grouped = structure
        .strip_prefix('(')
        .filter(|rest| rest.starts_with(['(', '[', '"']));
    (
        grouped
            .and_then(|rest| rest.strip_suffix(')'))
            .unwrap_or(&structure)
            .to_owned(),
        tests,
    )
}

/// Whether a pattern's structure is like `[(identifier) (type_identifier)] @at`.
fn is_one_name(structure: &str) -> bool {
    let is_leaf = |word: &str| {
        word.starts_with('(') && word.ends_with("identifier)") && !word.contains("qualified") || word.starts_with('"')
    };
    let words = structure.strip_suffix("@at").map(|rest| rest.split([' ', '[', ']']));
    words.is_some_and(|mut words| words.all(|word| word.is_empty() || is_leaf(word)))
}

impl Queries {
    pub fn new(queries: impl IntoIterator<Item = Query>) -> Self {
        let empty = |language: Language| Joined {
            language,
            source: String::new(),
            patterns: Vec::new(),
            built: OnceLock::new(),
            shapes: Shapes::default(),
            structural: FxHashSet::default(),
        };
        let mut both = [
            empty(tree_sitter_cuda::LANGUAGE.into()),
            empty(tree_sitter_cpp::LANGUAGE.into()),
        ];
        let mut known = FxHashMap::default();
        for query in queries {
            for (grammar, text) in query.patterns() {
                let ((structure, tests), joined) = (split(text), &mut both[grammar as usize]);
                joined
                    .structural
                    .extend((!is_one_name(&structure)).then_some(query.name));
                let index = *known
                    .entry((grammar as usize, structure))
                    .or_insert_with_key(|(_, structure)| {
                        joined.source.extend([structure, "\n"]);
                        joined.patterns.push(Vec::new());
                        joined.patterns.len() - 1
                    });
                joined.patterns[index].push(Pattern {
                    query: query.name,
                    #[cfg(test)]
                    text,
                    tests,
                });
            }
        }
        Self(both)
    }

    pub(super) fn of(&self, grammar: Grammar) -> &Joined {
        &self.0[grammar as usize]
    }

    /// Builds the query for code now, for a caller that has a thread to spare.
    pub fn prepare(&self) {
        self.of(Grammar::Code).query();
    }

    /// Each pattern, with its query's name.
    #[cfg(test)]
    pub fn patterns(&self) -> Vec<(&'static str, &'static str)> {
        let patterns = self.0.iter().flat_map(|joined| {
            assert_eq!(
                joined.query().pattern_count(),
                joined.patterns.len(),
                "a blank line must end each pattern"
            );
            joined.patterns.iter().flatten()
        });
        patterns.map(|pattern| (pattern.query, pattern.text)).collect()
    }
}

impl Joined {
    pub fn query(&self) -> &tree_sitter::Query {
        let build = || tree_sitter::Query::new(&self.language, &self.source).expect("a test builds both queries");
        self.built.get_or_init(build)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn predicates_are_taken_out_of_a_pattern() {
        let (structure, tests) = split("; Why.\n(a (b) @at\n  (#any-of? @at \"x\"\n \")\") (#eq? @c \"z\"))");
        assert_eq!(structure, "(a (b) @at)");
        assert_eq!(tests, [("at", vec!["x", ")"]), ("c", vec!["z"])]);
    }
}
