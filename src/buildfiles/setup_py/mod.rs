//! Reports where an extension's `setup.py` fails on ROCm, or leaves its kernels out.
//!
//! The script is followed under PyTorch's builds for both vendors at once, with no environment variable set.
//! Only what differs between the two is reported.

mod expressions;
mod statements;
mod values;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::{Node, Parser};

use super::editor::{self, Editor};
use super::others;
use crate::diagnostic::Concern;
use crate::engine::{Draft, OptOuts};
use crate::semantic::guards::Truth;
use crate::source::Source;
use values::{Both, Values};

/// Real scripts are far smaller and flatter.
const MAX_BYTES: usize = 1 << 20;
const MAX_DEPTH: usize = 100;

/// Whether each build gets to a place.
type Reach = Both<Truth>;

#[derive(Default)]
struct Script<'a> {
    text: &'a str,
    variables: FxHashMap<&'a str, Values<'a>>,
    /// Those that have yet to be called. Each is followed once.
    functions: FxHashMap<&'a str, Node<'a>>,
    /// What each function that was followed returned, and what the one in hand has so far.
    results: FxHashMap<&'a str, Values<'a>>,
    returned: Option<Values<'a>>,
    /// The functions and variables that have kernels in them.
    with_kernels: FxHashSet<&'a str>,
    /// setuptools calls them at the end.
    methods: Vec<Node<'a>>,
    /// The lines, from 0, with a string that an AMD build may get to.
    reached: FxHashSet<usize>,
    findings: Vec<(Concern, Range<usize>, String)>,
    depth: usize,
}

pub fn report_setup(source: &Source) -> Option<(Draft, OptOuts)> {
    let text = editor::plain_text(source);
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_python::LANGUAGE.into()).ok()?;
    let tree = (text.len() <= MAX_BYTES).then(|| parser.parse(&text, None))??;
    let mut script = Script {
        text: &text,
        ..Script::default()
    };
    script.block(tree.root_node(), [Truth::Yes; 2]);
    for method in std::mem::take(&mut script.methods) {
        script.enter(method, Vec::new(), [Truth::Yes; 2]);
    }

    let mut editor = Editor::alone(source, &text);
    let lines = others::code_lines(&mut editor);
    let knows_rocm = ["version.hip", "ROCM", "IS_HIP"].iter().any(|sign| text.contains(sign));
    for (row, &line) in lines.iter().enumerate() {
        let next = lines
            .get(row + 1)
            .filter(|_| line.trim_end().ends_with(','))
            .unwrap_or(&"");
        let is_reported = |(_, place, _): &(_, Range<usize>, _)| editor.place(line).contains(&place.start);
        if asks_nvcc(line, next)
            && (!knows_rocm || script.reached.contains(&row))
            && !script.findings.iter().any(is_reported)
        {
            let message = "this asks nvcc for its version, and a ROCm machine has none; test `torch.version.hip` first";
            editor.report(Concern::BuildSetting, line.trim(), message.to_owned());
        }
    }
    for (concern, place, message) in script.findings {
        editor.report(concern, &text[place], message);
    }
    Some(editor.finish())
}

/// `next` is the rest of a list that the line leaves open.
fn asks_nvcc(line: &str, next: &str) -> bool {
    let runs_program = ["subprocess", "check_output", "popen", "system(", "["];
    let has = |signs: &[&str]| signs.iter().any(|sign| line.contains(sign));
    let asks_version = ["-V", "--version"]
        .iter()
        .any(|flag| line.contains(flag) || next.contains(flag));
    line.to_lowercase().contains("nvcc") && asks_version && has(&runs_program)
}

impl<'a> Script<'a> {
    fn source(&self, node: Node) -> &'a str {
        &self.text[node.byte_range()]
    }

    /// Whether some code names kernels, by itself or through a name.
    fn has_kernels(&self, code: Node) -> bool {
        let text = self.source(code);
        let signs = ["CUDAExtension", ".cu\"", ".cu'", ".hip\"", ".hip'"];
        signs.iter().any(|sign| text.contains(sign))
            || editor::runs(text, editor::is_name_char).any(|name| self.with_kernels.contains(name))
    }

    /// Takes a step into the tree, unless that is too deep.
    fn deeper<T>(&mut self, otherwise: T, work: impl FnOnce(&mut Self) -> T) -> T {
        if self.depth >= MAX_DEPTH {
            return otherwise;
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk())
        .filter(|it| !it.is_extra())
        .collect()
}
