//! Overloads that become one function, because two of CUDA's types have one name in HIP.

use rustc_hash::FxHashMap;

use crate::semantic::{Fact, File, Model};
use crate::syntax::{Holder, Node, TokenId};

/// The include guard of `<cuda.h>`, by which programs tell whether they have the driver's types.
pub const DRIVER_GUARD: &str = "__cuda_cuda_h__";

pub const MERGED_TYPES: &[&str] = &[
    "cudaError_t",
    "cudaError",
    "CUresult",
    "hipError_t",
    "cublasHandle_t",
    "cusparseHandle_t",
    "cusolverDnHandle_t",
    "cusolverSpHandle_t",
    "hipblasHandle_t",
    "hipsparseHandle_t",
    "hipsolverHandle_t",
    "hipsolverSpHandle_t",
    "cusparseMatDescr_t",
    "cusparseHybMat_t",
    "cusparseColorInfo_t",
    "cusparseSpVecDescr_t",
    "cusparseDnVecDescr_t",
    "cusparseSpMatDescr_t",
    "cusparseDnMatDescr_t",
    "hipsparseMatDescr_t",
    "hipsparseHybMat_t",
    "hipsparseColorInfo_t",
    "hipsparseSpVecDescr_t",
    "hipsparseDnVecDescr_t",
    "hipsparseSpMatDescr_t",
    "hipsparseDnMatDescr_t",
];

/// A function's name, its parameters' types and its `const`, as they read in HIP.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Signature(Vec<String>);

/// A definition, with the earlier one that has the same signature in HIP.
#[derive(Clone, Copy)]
pub struct Collision<'a> {
    pub name: Node<'a>,
    pub definition: Node<'a>,
    pub earlier: Node<'a>,
}

/// The include guards of the runtime's types, which hold wherever HIP's one error type is known.
const RUNTIME_GUARDS: &[&str] = &["__DRIVER_TYPES_H__", "HIP_INCLUDE_HIP_HIP_RUNTIME_API_H"];

impl Collision<'_> {
    /// Whether both only ask the toolkit for an error's text, the earlier through the runtime and the later through the driver.
    fn is_same_lookup(&self) -> bool {
        let only_call = |definition: Node| {
            let words = definition.field("body")?.hip_words();
            let mut calls = words
                .windows(2)
                .filter(|pair| pair[1] == "(")
                .map(|pair| pair[0].clone());
            let names_no_error = words.iter().filter(|it| it.starts_with("hip")).count() == 1;
            calls.next().filter(|_| calls.next().is_none() && names_no_error)
        };
        matches!(
            (
                only_call(self.earlier).as_deref(),
                only_call(self.definition).as_deref()
            ),
            (Some("hipGetErrorName"), Some("hipDrvGetErrorName"))
                | (Some("hipGetErrorString"), Some("hipDrvGetErrorString"))
        )
    }
}

impl Signature {
    /// `name` is the function's name in a `function_declarator`, with as much of its qualifier as counts.
    fn new(name: Node, declarator: Node) -> Option<Self> {
        // Every library's handle, and each of hipSPARSE's descriptors, is a `void*` in HIP.
        let plain = |word: String| {
            let is_descriptor = word.starts_with("hipsparse") && MERGED_TYPES.contains(&word.as_str());
            if word.starts_with("hip") && word.ends_with("Handle_t") || is_descriptor {
                "void*".to_owned()
            } else {
                word
            }
        };
        let mut words: Vec<_> = name.hip_words().into_iter().map(plain).collect();
        for parameter in declarator.field("parameters")?.children() {
            let default = parameter.field("default_value");
            let is_leaf = |node: &Node| node.parts().next().is_none();
            let is_name = |node: &Node| {
                node.kind() == "identifier"
                    && node
                        .near_parent()
                        .is_some_and(|it| it == parameter || it.kind().ends_with("declarator"))
            };
            let is_default = |node: &Node| node.kind() == "=" || default.is_some_and(|default| default.contains(*node));
            let typed = parameter
                .descendants()
                .filter(|node| is_leaf(node) && !is_name(node) && !is_default(node));
            words.push(typed.flat_map(Node::hip_words).map(plain).collect::<Vec<_>>().join(" "));
        }
        words.extend(
            declarator
                .parts()
                .filter(|part| part.kind() == "type_qualifier")
                .map(|part| part.text().into_owned()),
        );
        Some(Self(words))
    }
}

impl File {
    pub(in crate::semantic) fn collisions(&self) -> Vec<Collision<'_>> {
        let syntax = &self.syntax;
        let is_outside_blocks = |token| !syntax.holders(token).any(|it| matches!(it, Holder::Block(_)));
        let mut tokens: Vec<_> = syntax.occurrences_of(MERGED_TYPES).collect();
        tokens.retain(|&token| self.state(token).is_live() && is_outside_blocks(token));
        tokens.sort_unstable();
        let function_of = |token| {
            let mut around = std::iter::successors(syntax.node_at(token), |node| node.near_parent());
            let declarator = around.find(|node| node.kind() == "function_declarator")?;
            Some((declarator, around.find(|node| node.kind() == "function_definition")?))
        };
        let mut functions: Vec<_> = tokens.into_iter().filter_map(function_of).collect();
        functions.dedup();
        let mut seen = FxHashMap::default();
        let mut collisions = Vec::new();
        for (declarator, function) in functions {
            let Some(name) = declarator.field("declarator") else {
                continue;
            };
            let definition = function.directly_in("template_declaration").unwrap_or(function);
            let around = definition.parent().map(Node::tokens);
            let earlier = *seen
                .entry((around, Signature::new(name, declarator)))
                .or_insert(definition);
            collisions.extend((earlier != definition).then(|| Collision {
                name: name.last_name(),
                definition,
                earlier,
            }));
        }
        collisions
    }

    /// The `X` of the `#ifdef X` that a name stands directly under.
    fn switch_of(&self, name: Node) -> Option<TokenId> {
        let test = self.syntax.outline.opening(name.branch()?);
        self.syntax.is(test.keyword(), "ifdef").then_some(test.tokens.last)
    }

    /// Whether a definition under `#ifdef X` adds nothing to the earlier one, which is there whatever `X` is.
    fn is_needless(&self, collision: Collision) -> bool {
        let Collision { name, earlier, .. } = collision;
        let is_always_there = earlier.branch().is_none() || self.syntax.is_any(self.switch_of(earlier), RUNTIME_GUARDS);
        let is_by_switch = self.switch_of(name).is_some_and(|it| !self.syntax.is(it, DRIVER_GUARD));
        is_always_there && is_by_switch && collision.is_same_lookup()
    }

    /// A definition under `#ifdef X` collides only in the programs that define `X`.
    pub fn merge_facts(&self) -> Vec<Fact> {
        let (syntax, outline) = (&self.syntax, &self.syntax.outline);
        let fact = |Collision { name, earlier, .. }: Collision| {
            let branch = name.branch()?;
            let switch = self.switch_of(name)?;
            let is_apart = earlier
                .branch()
                .is_none_or(|other| outline.branches[other].conditional != outline.branches[branch].conditional);
            is_apart.then(|| Fact::Merges {
                switch: syntax.text(switch).into_owned(),
                function: name.text().into_owned(),
            })
        };
        let is_switched = |token: TokenId| {
            outline
                .branch(token)
                .is_some_and(|it| syntax.is(outline.opening(it).keyword(), "ifdef"))
        };
        if !self.syntax.occurrences_of(MERGED_TYPES).any(is_switched) {
            return Vec::new();
        }
        let collisions = self.collisions().into_iter();
        collisions
            .filter(|&it| !self.is_needless(it))
            .filter_map(fact)
            .collect()
    }
}

impl<'a> Model<'a> {
    /// The collision in which a function's definition is the later one.
    pub fn collision(&self, definition: Node<'a>) -> Option<Collision<'a>> {
        let collisions = self.memory.collisions.get_or_init(|| self.file.collisions());
        let rest =
            &collisions[collisions.partition_point(|it| it.definition.tokens().last < definition.tokens().last)..];
        rest.first()
            .copied()
            .filter(|collision| collision.definition.contains(definition))
    }

    pub fn is_needless(&self, collision: Collision) -> bool {
        self.file.is_needless(collision)
    }

    pub fn is_under_ifdef(&self, name: Node, switch: &str) -> bool {
        self.file.syntax.is(self.file.switch_of(name), switch)
    }

    /// Whether a function would collide with an earlier one, if the `#ifdef` that tests a macro held.
    pub fn guards_collision(&self, tested: Node<'a>) -> bool {
        let outline = &self.file.syntax.outline;
        let is_under = |name: Node| {
            name.branch()
                .is_some_and(|it| outline.opening(it).tokens.last == tested.tokens().last)
        };
        let collisions = self.memory.collisions.get_or_init(|| self.file.collisions());
        collisions.iter().any(|it| is_under(it.name) && !is_under(it.earlier))
    }

    /// The earlier names in a node that have the same HIP form as a name of the toolkit's, in order.
    pub fn earlier_namesakes(&self, name: Node<'a>, within: Node<'a>) -> Vec<Node<'a>> {
        let syntax = &self.file.syntax;
        let same = syntax
            .index
            .words()
            .filter(|(_, tokens)| syntax.entry(tokens[0]).hip_text() == name.entry().hip_text());
        let mut tokens: Vec<_> = same
            .flat_map(|(_, tokens)| within.until(name).slice_of(tokens).iter().take(16))
            .collect();
        tokens.sort_unstable();
        tokens
            .into_iter()
            .filter(|&&token| self.file.state(token).is_live())
            .filter_map(|&token| syntax.node_at(token))
            .collect()
    }
}
