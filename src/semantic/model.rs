//! What a rule may ask about a file and its program.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::guards::{Guards, State};
use super::lookups::paths::{Openings, Outer};
use super::typing::initializers::Layout;
use super::{Collision, Fact, File, Program, Units};
use crate::config::{Language, Options};
use crate::names::{Entry, Header, Libraries, Library, Port, Word};
use crate::syntax::{Directive, DirectiveKind, Kind, NameHash, Node, TokenId, Tokens};

/// How deep one question may lead to others, and how many it may lead to. Beyond that, the answer is unknown.
const MAX_DEPTH: u32 = 100;
const MAX_STEPS: u32 = 4000;

/// The other files of a run.
pub trait Neighbours: Sync {
    /// Those in some translation units that may declare a name outside their classes and functions.
    fn declaring(&self, name: NameHash, units: &Units) -> Result<Vec<&File>>;
    /// Whether there is such a file, other than the one with a program. None is read for the answer.
    fn any_other_declares(&self, name: NameHash, program: &Program) -> bool;
    /// Whether another file of a program has some text, or may have, since it is no part of the run.
    fn any_other_has(&self, text: &str, program: &Program) -> bool;
}

pub struct Model<'a> {
    pub program: &'a Program,
    pub options: &'a Options,
    pub(super) file: &'a File,
    pub(super) neighbours: &'a dyn Neighbours,
    pub(super) own_libraries: Libraries,
    libraries: Libraries,
    is_native: bool,
    pub(super) memory: Memory<'a>,
    /// Why a neighbour could not be read. No answer can be trusted after that.
    pub(super) failure: OnceCell<anyhow::Error>,
    effort: Effort,
}

/// What earlier questions have worked out.
#[derive(Default)]
pub(super) struct Memory<'a> {
    /// The neighbours that lookups have led to.
    pub visited: RefCell<Vec<&'a File>>,
    pub outer: RefCell<FxHashMap<String, Rc<[Outer<'a>]>>>,
    pub openings: RefCell<Option<Rc<Openings<'a>>>>,
    pub collisions: OnceCell<Vec<Collision<'a>>>,
    /// By the address of a class's file, and its tokens.
    pub layouts: RefCell<FxHashMap<(usize, Tokens), Rc<Layout<'a>>>>,
}

/// What the question in hand has taken.
#[derive(Default)]
struct Effort {
    depth: Cell<u32>,
    steps: Cell<u32>,
    /// Whether a limit has cut short some work since this was last asked.
    met_limit: Cell<bool>,
}

impl<'a> Model<'a> {
    pub fn new(file: &'a File, program: &'a Program, neighbours: &'a dyn Neighbours, options: &'a Options) -> Self {
        Self {
            program,
            options,
            file,
            neighbours,
            own_libraries: program.libraries(Fact::OwnsLibrary),
            libraries: program.libraries(Fact::Uses),
            is_native: program.is_native(),
            memory: Memory::default(),
            failure: OnceCell::new(),
            effort: Effort::default(),
        }
    }

    pub fn finish(self) -> Result<()> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }

    pub fn language(&self) -> Language {
        self.file.language
    }

    pub fn guards(&self) -> &'a Guards {
        &self.file.guards
    }

    /// Which builds compile a node.
    pub fn state(&self, node: Node<'a>) -> State {
        self.file_of(node).state(node.first_token())
    }

    /// Whether every AMD build compiles a token of this file.
    pub fn is_certain(&self, token: TokenId) -> bool {
        self.file.state(token).is_certain
    }

    /// Whether the program includes a header of a library, in either spelling.
    pub fn uses(&self, library: Library) -> bool {
        self.libraries.has(library)
    }

    /// Whether the program is HIP already.
    pub fn is_native(&self) -> bool {
        self.is_native
    }

    /// Whether nvcc compiles this code, and what it means is what CUDA says.
    pub fn is_cuda(&self) -> bool {
        self.program.is_gpu && !self.is_native
    }

    /// Whether the program was written for CUDA, though a host compiler may be the one that reads this file.
    pub fn is_from_cuda(&self) -> bool {
        !self.is_native && (self.program.is_gpu || self.program.has(&Fact::IsCuda))
    }

    /// Whether one of ROCm's headers is, once ported, among the includes that stand right above a path.
    pub fn is_included_before(&self, header: &str, path: Node) -> bool {
        let (outline, syntax) = (&self.file.syntax.outline, &self.file.syntax);
        let above = |it: &&Directive| {
            outline
                .directive(it.tokens.first.checked_sub(1)?)
                .filter(|it| it.kind == DirectiveKind::Include)
        };
        let is_ported_to_it = |directive: &Directive| {
            let token = directive.tokens.last;
            let text = if syntax.kind(token) == Kind::HeaderName {
                syntax.path(token)
            } else {
                "".into()
            };
            let is_toolkits = self.program.include_at(token).is_some_and(|target| !target.is_own);
            is_toolkits
                && (text == header
                    || Header::find(&text).is_some_and(|it| matches!(it.port, Port::Becomes(hip) if hip == header)))
        };
        std::iter::successors(outline.directive(path.first_token()), above)
            .skip(1)
            .any(is_ported_to_it)
    }

    /// Whether the file has one of some watched words.
    pub fn mentions(&self, words: &[&str]) -> bool {
        self.file.syntax.occurrences_of(words).next().is_some()
    }

    pub fn may_be_declared_elsewhere(&self, name: &[u8]) -> bool {
        self.neighbours.any_other_declares(NameHash::of(name), self.program)
    }

    /// The watched words that the file has.
    pub fn entries(&self) -> impl Iterator<Item = &'a Entry> {
        self.file.syntax.index.words().map(|(word, _)| self.entry(word))
    }

    /// Whether the file has a `dim3` or a launch.
    pub fn mentions_dimensions(&self) -> bool {
        let syntax = &self.file.syntax;
        !syntax.occurrences("dim3").is_empty() || !syntax.index.launches.is_empty()
    }

    pub fn entry(&self, word: Word) -> &'a Entry {
        self.file.syntax.entry_of(word)
    }

    pub(super) fn file_of(&self, node: Node<'a>) -> &'a File {
        let visited = self.memory.visited.borrow();
        let mut files = std::iter::once(&self.file).chain(visited.iter().rev());
        files.find(|file| node.is_in(&file.syntax)).unwrap_or(&self.file)
    }

    /// The answer at a limit. If the rule then has nothing to say, the engine reports the place.
    pub fn give_up<T>(&self) -> Option<T> {
        self.effort.met_limit.set(true);
        None
    }

    /// Whether something has given up since the last call.
    pub fn take_met_limit(&self) -> bool {
        self.effort.met_limit.take()
    }

    /// All the nodes in some code, unless there are more than a limit.
    pub fn nodes_in(&self, code: Node<'a>, limit: usize) -> Option<Vec<Node<'a>>> {
        code.all_nodes(limit).or_else(|| self.give_up())
    }

    /// Whether the question in hand has met a limit.
    pub(super) fn is_exhausted(&self) -> bool {
        self.effort.depth.get() > 0 && self.effort.steps.get() > MAX_STEPS
    }

    /// Asks a question with limits of its own, whatever question led to it.
    pub(super) fn afresh<T>(&self, work: impl FnOnce() -> T) -> T {
        let (depth, steps) = (self.effort.depth.take(), self.effort.steps.get());
        let result = work();
        self.effort.depth.set(depth);
        self.effort.steps.set(steps);
        result
    }

    /// Takes one step of a question that may go in circles. None at a limit.
    pub(super) fn step<T>(&self, work: impl FnOnce() -> Option<T>) -> Option<T> {
        let depth = self.effort.depth.get();
        self.effort
            .steps
            .set(if depth == 0 { 0 } else { self.effort.steps.get() + 1 });
        if depth >= MAX_DEPTH {
            self.effort.steps.set(MAX_STEPS + 1);
        }
        if self.is_exhausted() {
            return self.give_up();
        }
        self.effort.depth.set(depth + 1);
        let result = work();
        self.effort.depth.set(depth);
        result
    }
}
