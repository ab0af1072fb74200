//! Where a function runs: on the host, on the GPU, or on both.

use super::{Binding, Model};
use crate::syntax::{Directive, DirectiveKind, Node, Syntax, TokenId, Tokens};

/// The words that make a file GPU code.
pub const GPU_WORDS: &[&str] = &[
    "__global__",
    "__device__",
    "__host__",
    "__shared__",
    "__constant__",
    "__managed__",
];
const SPACES: &[&str] = &["__global__", "__device__", "__host__"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// Or a macro holds the function's qualifiers.
    Host,
    Device,
    Both,
}

impl Space {
    /// Of the function or lambda around a node.
    pub(super) fn at(syntax: &Syntax, node: Node) -> Self {
        let mut bodies = syntax.bodies_headed_by(node.first_token(), SPACES);
        let qualified = bodies.find_map(|open| {
            let function = syntax.node_at(open)?.near_parent()?.near_parent()?;
            Self::of(function).or_else(|| function.is_in_unread_code().then_some(Self::Device))
        });
        qualified.unwrap_or(Self::Host)
    }

    /// What a function's declaration says, if it says anything.
    pub fn of(function: Node) -> Option<Self> {
        let has = |word: &str| function.descendants().any(|part| part.kind() == word);
        match (has("__device__") || has("__global__"), has("__host__")) {
            (true, true) => Some(Self::Both),
            (true, false) => Some(Self::Device),
            (false, is_host) => is_host.then_some(Self::Host),
        }
    }
}

impl<'a> Model<'a> {
    pub fn space(&self, node: Node<'a>) -> Space {
        Space::at(&self.file_of(node).syntax, node)
    }

    /// Whether a node of this file is in a macro, or in a function that a qualifier or a macro may give to the GPU.
    pub fn may_run_on_gpu(&self, node: Node<'a>) -> bool {
        self.file.syntax.may_run_on_gpu(node.first_token())
    }

    /// Whether a conditional in a source only defines macros that device code uses, and one calls the project's function.
    pub fn only_serves_kernels(&self, opening: TokenId) -> bool {
        let syntax = &self.file.syntax;
        let directives = std::iter::successors(syntax.outline.directive(opening), |it| {
            syntax.outline.directive(it.tokens.last + 1)
        });
        let is_inside = |it: &&Directive| matches!(it.kind, DirectiveKind::Define | DirectiveKind::Else);
        let inside: Vec<_> = directives.clone().skip(1).take_while(is_inside).collect();
        let is_closed = directives
            .clone()
            .nth(inside.len() + 1)
            .is_some_and(|it| it.kind == DirectiveKind::Endif);
        let is_own_function = |token: TokenId| {
            let declarers = syntax
                .is_name(token)
                .then(|| syntax.all_declarers(&syntax.text(token)).collect::<Vec<_>>());
            declarers
                .into_iter()
                .flatten()
                .filter_map(|it| Binding::at_token(syntax, it))
                .any(|it| it.is_function() && it.declaration().is_some_and(|function| Space::of(function).is_none()))
        };
        let is_on_gpu = |&token: &TokenId| {
            syntax
                .node_at(token)
                .is_some_and(|node| Space::at(syntax, node) == Space::Device)
        };
        let uses = || {
            inside
                .iter()
                .filter_map(|it| it.macro_name())
                .flat_map(|name| syntax.uses_of_macro(name))
        };
        let calls_host = || {
            inside
                .iter()
                .filter_map(|it| it.body)
                .flat_map(Tokens::iter)
                .any(is_own_function)
        };
        is_closed
            && self.file.language.is_compiled()
            && calls_host()
            && uses().next().is_some()
            && uses().all(|it| is_on_gpu(&it))
    }

    /// Where each later use of a variable of this file runs, in order.
    pub fn spaces_using(&self, variable: Binding<'a>) -> impl Iterator<Item = Space> {
        let syntax = &self.file.syntax;
        let all = syntax.spelled_in_code(&[&variable.name.text()]);
        let live = all
            .into_iter()
            .filter(move |&at| at > variable.name.first_token() && self.file.state(at).is_live());
        let uses = live
            .filter_map(|at| syntax.node_at(at))
            .filter(move |&it| self.only_binding(it) == Some(variable));
        uses.map(|it| self.space(it))
    }

    /// Whether a macro stands among the specifiers of a variable. No tree tells, since the grammar takes it for a type.
    pub fn qualifies_variable(&self, name: Node<'a>) -> bool {
        self.file.syntax.starts_variable(name.first_token())
    }

    /// Whether the file has a kernel or a device function.
    pub fn has_device_code(&self) -> bool {
        self.mentions(&["__global__", "__device__"])
    }
}
