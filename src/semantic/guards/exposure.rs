//! Whether host code can get to a call of a device function in a guarded branch.
//!
//! nvcc's device pass skips host functions, and clang's checks them. So a branch that only the device pass takes
//! still breaks a host function that it reaches.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::conditional::Tests;
use super::macros::Macro;
use crate::config::Language;
use crate::semantic::Space;
use crate::syntax::{Node, Syntax, TokenId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exposure {
    /// Only device functions make such calls.
    #[default]
    None,
    /// A function for both sides does, or a macro. The host pass must not take the branch.
    HostPass,
    /// A header's macro does, which another file's host code may use.
    OtherFiles,
    /// A host function does, itself or through a macro.
    HostCode,
}

pub struct Hosts<'a> {
    syntax: &'a Syntax,
    tests: &'a [Tests<'a>],
    language: Language,
    /// The file's macros that its host functions use.
    macros: OnceCell<FxHashSet<&'a [u8]>>,
}

impl<'a> Hosts<'a> {
    pub fn new(syntax: &'a Syntax, tests: &'a [Tests<'a>], language: Language) -> Self {
        Self {
            syntax,
            tests,
            language,
            macros: OnceCell::new(),
        }
    }

    /// Of a use of a device function.
    pub fn exposure(&self, name: Node<'a>) -> Exposure {
        match name.macro_name() {
            _ if Space::at(self.syntax, name) == Space::Device => Exposure::None,
            Some(own) if self.macros().contains(own.as_bytes()) => Exposure::HostCode,
            Some(_) if !self.language.is_compiled() => Exposure::OtherFiles,
            None if self.is_host_code(name) => Exposure::HostCode,
            _ => Exposure::HostPass,
        }
    }

    /// In a function that has no qualifier, nor a macro that may hold one.
    fn is_host_code(&self, node: Node<'a>) -> bool {
        let is_plain = |function: Node| {
            let declarator = function
                .field("declarator")
                .filter(|_| !function.is_in_unread_code() && function.field("type").is_some());
            let is_constant = function.parts().any(|part| part.text() == "constexpr");
            declarator.is_some_and(|it| !is_constant && function.macros_before(it).next().is_none())
        };
        let function = || {
            node.ancestors()
                .find(|around| matches!(around.kind(), "function_definition" | "lambda_expression"))
        };
        Space::at(self.syntax, node) == Space::Host && function().is_some_and(is_plain)
    }

    fn macros(&self) -> &FxHashSet<&'a [u8]> {
        self.macros.get_or_init(|| {
            let (syntax, outline) = (self.syntax, &self.syntax.outline);
            let mut bodies: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (name, body) in outline.directives.iter().filter_map(|it| it.macro_name().zip(it.body)) {
                bodies.entry(syntax.bytes(name)).or_default().push(body);
            }
            let is_guarded = |token: TokenId| {
                outline
                    .branches_around(token)
                    .any(|branch| self.tests[outline.branches[branch].conditional].mentions(|it| it == Macro::Arch))
            };
            let mut used = FxHashSet::default();
            for token in
                (0..self.syntax.count()).filter(|&at| syntax.is_name(at) && bodies.contains_key(syntax.bytes(at)))
            {
                let is_open =
                    !used.contains(syntax.bytes(token)) && outline.directive(token).is_none() && !is_guarded(token);
                let may_be_host = is_open
                    && self
                        .syntax
                        .bodies_headed_by(token, &["__global__", "__device__"])
                        .next()
                        .is_none();
                if may_be_host && self.syntax.node_at(token).is_some_and(|node| self.is_host_code(node)) {
                    used.insert(syntax.bytes(token));
                }
            }
            let mut waiting: Vec<_> = used.iter().copied().collect();
            while let Some(name) = waiting.pop() {
                let inner = bodies[name]
                    .iter()
                    .flat_map(|body| body.iter())
                    .map(|token| syntax.bytes(token));
                waiting.extend(inner.filter(|name| bodies.contains_key(name) && used.insert(*name)));
            }
            used
        })
    }
}
