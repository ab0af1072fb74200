//! Reads a file of `queries/` into patterns: a structure for tree-sitter, and predicates that are checked here.

use super::predicates::Test;
use super::trigger::Trigger;

/// The patterns after this line of a query file are for directives.
const DIRECTIVES: &str = "; In directives:\n";

/// A file of `queries/`. A blank line ends a pattern, and each has a capture `@at`, by which it is found.
#[derive(Clone, Copy)]
pub struct Query {
    pub name: &'static str,
    pub text: &'static str,
}

#[derive(Clone, Copy)]
pub(in crate::syntax) enum Grammar {
    /// tree-sitter-cuda, which takes all of C++ too.
    Code,
    /// tree-sitter-cpp.
    Directives,
}

pub(in crate::syntax) struct Pattern {
    pub query: &'static str,
    #[cfg(test)]
    pub text: &'static str,
    pub grammar: Grammar,
    /// On one line, without the predicates.
    pub structure: String,
    /// Captures, each with the spellings that it may have. An excerpt spells all names alike, so tree-sitter can't check them.
    pub spellings: Vec<(&'static str, Vec<&'static str>)>,
    pub trigger: Trigger,
}

impl Query {
    /// The comment that opens the file.
    pub fn about(self) -> String {
        let lines = self.text.lines().map_while(|line| line.strip_prefix(';'));
        Vec::from_iter(lines.map(|line| line.strip_prefix(' ').unwrap_or(line))).join("\n")
    }

    /// Those of its patterns, each once.
    pub fn triggers(self) -> Vec<Trigger> {
        let mut triggers = Vec::new();
        for pattern in self.patterns() {
            if !triggers.contains(&pattern.trigger) {
                triggers.push(pattern.trigger);
            }
        }
        triggers
    }

    pub(in crate::syntax) fn patterns(self) -> impl Iterator<Item = Pattern> {
        let (code, directives) = self.text.split_once(DIRECTIVES).unwrap_or((self.text, ""));
        let of = move |grammar, text: &'static str| {
            let patterns = text.split("\n\n").filter(|text| words(text).next().is_some());
            patterns.map(move |text| Pattern::read(self.name, grammar, text))
        };
        of(Grammar::Code, code).chain(of(Grammar::Directives, directives))
    }
}

fn words(pattern: &'static str) -> impl Iterator<Item = &'static str> {
    let lines = pattern.lines().filter(|line| !line.starts_with(';'));
    lines.flat_map(str::split_whitespace)
}

/// `"x")` gives `x` and `)`.
fn unquoted(word: &'static str) -> Option<(&'static str, &'static str)> {
    word.trim_start_matches('(').strip_prefix('"')?.rsplit_once('"')
}

impl Pattern {
    fn read(query: &'static str, grammar: Grammar, text: &'static str) -> Self {
        let (mut structure, mut spellings, mut trigger) = (Vec::new(), Vec::new(), Trigger::default());
        let mut words = words(text);
        while let Some(word) = words.next() {
            let Some(predicate) = word.strip_prefix("(#") else {
                if word.trim_end_matches([')', ']']) == "@at" {
                    let node: &str = structure.last().copied().unwrap_or_default();
                    trigger.starts_as(node, unquoted(node).map(|it| it.0));
                }
                structure.push(word);
                continue;
            };
            let (capture, arguments, brackets) = read_arguments(&mut words);
            structure.push(brackets);
            match predicate {
                "eq?" | "any-of?" if capture != "at" => spellings.push((capture, arguments)),
                "eq?" | "any-of?" => {
                    spellings.push((capture, arguments.clone()));
                    trigger.words = arguments;
                }
                _ => trigger
                    .tests
                    .push(Test::named(predicate, arguments).expect("a test reads every query")),
            }
        }
        let structure = Vec::from_iter(structure.into_iter().filter(|it| !it.is_empty()))
            .join(" ")
            .replace(" )", ")");
        // Brackets that only hold a pattern and its predicates together add nothing to it.
        let is_pattern = |text: &&str| {
            text.trim_start_matches(char::is_lowercase)
                .starts_with(['(', '[', '"', ':'])
        };
        let grouped = structure.strip_prefix('(').filter(is_pattern);
        Self {
            query,
            #[cfg(test)]
            text,
            grammar,
            structure: grouped
                .and_then(|rest| rest.strip_suffix(')'))
                .unwrap_or(&structure)
                .to_owned(),
            spellings,
            trigger,
        }
    }

    /// Whether it is like `[(identifier) (type_identifier)] @at`, and so looks at nothing around a name.
    pub fn is_one_name(&self) -> bool {
        let is_name =
            |word: &str| word.starts_with('(') && word.ends_with("identifier)") && !word.contains("qualified");
        let words = self
            .structure
            .strip_suffix("@at")
            .map(|rest| rest.split([' ', '[', ']']));
        words.is_some_and(|mut words| words.all(|word| word.is_empty() || word.starts_with('"') || is_name(word)))
    }
}

/// A predicate's capture and its strings, and the brackets that close after its own.
fn read_arguments(words: &mut impl Iterator<Item = &'static str>) -> (&'static str, Vec<&'static str>, &'static str) {
    let first = words.next().unwrap_or_default().trim_start_matches('@');
    let (capture, mut brackets) = first.split_at(first.find(')').unwrap_or(first.len()));
    let mut strings = Vec::new();
    while brackets.is_empty()
        && let Some((string, rest)) = words.next().and_then(unquoted)
    {
        strings.push(string);
        brackets = rest;
    }
    (capture, strings, brackets.get(1..).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn predicates_are_taken_out_of_a_pattern() {
        let text = "; Why.\n(a (b) @at\n  (#any-of? @at \"x\"\n \")\") (#first? @at) (#eq? @c \"z\"))";
        let pattern = Pattern::read("", Grammar::Code, text);
        assert_eq!(pattern.structure, "(a (b) @at)");
        assert_eq!(pattern.spellings, [("at", vec!["x", ")"]), ("c", vec!["z"])]);
        assert_eq!(pattern.trigger.words, ["x", ")"]);
        assert!(pattern.trigger.tests == [Test::First]);
    }
}
