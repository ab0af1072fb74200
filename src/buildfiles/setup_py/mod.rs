//! Reports where a `setup.py` that knows ROCm leaves kernels out there. Any other is shown CUDA when it runs.
//!
//! The script is followed under PyTorch's builds for both vendors at once, with no environment variable set.

mod expressions;
mod statements;
mod values;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::{Node, Parser};

use super::editor::{self, Editor};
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
    /// The tests that leave kernels out.
    findings: Vec<Range<usize>>,
    depth: usize,
}

pub fn report_setup(source: &Source) -> Option<(Draft, OptOuts)> {
    let text = editor::plain_text(source);
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_python::LANGUAGE.into()).ok()?;
    let knows_rocm = ["version.hip", "ROCM_HOME", "IS_HIP_EXTENSION"]
        .iter()
        .any(|sign| text.contains(sign));
    let tree = (knows_rocm && text.len() <= MAX_BYTES).then(|| parser.parse(&text, None))??;
    let mut script = Script {
        text: &text,
        ..Script::default()
    };
    script.block(tree.root_node(), [Truth::Yes; 2]);
    for method in std::mem::take(&mut script.methods) {
        script.enter(method, Vec::new(), [Truth::Yes; 2]);
    }

    let mut editor = Editor::alone(source, &text);
    for test in script.findings {
        let message =
            "this test leaves kernels out on ROCm; `run --as-cuda` builds them, or accept `torch.version.hip` here";
        editor.report(Concern::BuildSetting, &text[test], message.to_owned());
    }
    Some(editor.finish())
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
