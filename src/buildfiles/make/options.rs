//! nvcc's flags in a Makefile. One that is left as it is does no harm, since `hipcc-compat` takes it too.

use rustc_hash::FxHashSet;

use super::lines::{Command, Kind, Line};
use super::variables::{Variables, references};
use crate::buildfiles::editor::{Editor, is_name_char, runs};
use crate::buildfiles::flags::{self, Audience, NewFlags, Quoting};

/// The functions that give one of their arguments back whole, and part them at every comma.
const CHOOSERS: &[&str] = &["and", "if", "or"];
/// Those that give their last one back, with its commas.
const CARRIERS: &[&str] = &["", "eval", "foreach", "shell", "strip"];

pub struct Options<'a> {
    variables: &'a Variables<'a>,
    /// How the flags start that a condition or a function looks for or takes apart, which must keep their spelling.
    sought: FxHashSet<&'a str>,
}

impl<'a> Options<'a> {
    pub fn new(lines: &'a [Line<'a>], variables: &'a Variables<'a>) -> Self {
        let conditions = lines
            .iter()
            .filter(|line| line.kind == Kind::Condition)
            .map(|line| line.text);
        let calls = lines
            .iter()
            .flat_map(Line::calls)
            .filter(|it| !keeps_words(it.function));
        let texts = conditions.chain(calls.flat_map(|it| it.words.iter().copied()));
        let flags = texts.flat_map(|text| runs(text, |it| is_name_char(it) || it == '-'));
        Self {
            variables,
            sought: flags.filter(|it| it.starts_with('-') && it.len() > 1).collect(),
        }
    }

    pub fn port(&self, editor: &mut Editor, line: &Line, command: Command) {
        let Command { head, words, function } = command;
        let variables = self.variables;
        let (is_for_nvcc, is_for_another) = match line.kind {
            Kind::Assignment(name) => (variables.is_for_nvcc(name), variables.is_only_for_others(name)),
            Kind::Recipe if variables.runs_compiler(head) => (true, false),
            Kind::Recipe => (false, !head[0].contains('$')),
            Kind::Condition => return,
            Kind::Other => (false, false),
        };
        let audience = match line.kind {
            _ if !is_for_nvcc => Audience::Unknown,
            _ if variables.is_ported() => Audience::Hipcc,
            Kind::Assignment(name) if variables.may_reach_others(name) => Audience::Several,
            _ => Audience::Nvcc,
        };
        let bare: Vec<_> = words.iter().map(|word| unquoted_flag(word)).collect();
        let (mut has_architecture, mut linked) = (false, FxHashSet::default());
        for (range, new) in flags::translate(editor, &bare, audience, Quoting::BuildFile) {
            let (first, last) = (bare[range.start], words[range.end - 1]);
            let place = editor.place(words[range.start]).start..editor.place(last).end;
            // These are the edits that hipcc-compat can't make: those for a host's compiler, and for this project.
            let is_for_host = first.starts_with("-Werror=") || first.starts_with("-l") && first != "-lineinfo";
            let is_needed = is_for_host || first.contains("-std=");
            // In a function, a comma is part of a word, or else it ends an argument.
            let has_odd_comma = match &new {
                _ if CARRIERS.contains(&function) => editor.text[place.end..].starts_with(','),
                NewFlags::Words(new) if new.concat().contains(',') => true,
                _ => editor.text[place.clone()].contains(','),
            };
            let is_sought = self.sought.iter().any(|start| first.starts_with(start));
            let is_risky = is_sought || !keeps_words(function) || has_odd_comma;
            if is_for_another && !is_for_host || is_risky && !is_needed {
                continue;
            }
            let new = match new {
                NewFlags::Unclear | NewFlags::Step(_) => continue,
                NewFlags::Architecture(_) if line.kind == Kind::Assignment("GPU_ARCH") => continue,
                NewFlags::Architecture(_) if std::mem::replace(&mut has_architecture, true) => Vec::new(),
                NewFlags::Architecture(value) => {
                    let variable = self.architecture_variable(editor, &value);
                    vec![format!("$(addprefix --offload-arch=,$({variable}))")]
                }
                NewFlags::Words(new) => new
                    .into_iter()
                    .filter(|word| !matches!(&**word, "-c" | "-g") || !words.contains(&&**word))
                    .filter(|word| !word.starts_with("-l") || linked.insert(word.clone()))
                    .collect(),
            };
            if new.is_empty() {
                editor.remove_range(place);
            } else {
                editor.revise(place, &new.join(" "));
            }
        }
    }

    /// `-arch=$(ARCH)` keeps its variable, which then defaults to `GPU_ARCH`, if nothing else reads it.
    fn architecture_variable<'v>(&self, editor: &mut Editor, value: &'v str) -> &'v str {
        let Some((whole, name)) = references(value).next().filter(|(whole, _)| *whole == value) else {
            return "GPU_ARCH";
        };
        let mut readers = self.variables.readers(name).iter();
        let is_read_elsewhere = readers.any(|&word| word != whole && !word.starts_with("-arch="));
        let values = self.variables.values(name);
        let is_nvidias = |value: &&str| value.starts_with("sm_") || *value == "native";
        if is_read_elsewhere || values.is_empty() || !values.iter().all(is_nvidias) {
            return "GPU_ARCH";
        }
        for value in values {
            editor.replace(value, if name == "GPU_ARCH" { "" } else { "$(GPU_ARCH)" });
        }
        name
    }
}

fn keeps_words(function: &str) -> bool {
    CHOOSERS.contains(&function) || CARRIERS.contains(&function)
}

/// A word as the shell passes it on, if it is a flag whose quotes protect nothing.
fn unquoted_flag(word: &str) -> &str {
    let is_plain = |it: &&str| it.starts_with('-') && it.chars().all(|c| is_name_char(c) || "-=,.+".contains(c));
    let inner = ['"', '\'']
        .into_iter()
        .find_map(|quote| word.strip_prefix(quote)?.strip_suffix(quote));
    inner.filter(is_plain).unwrap_or(word)
}
