//! One conditional's tests: which of the vendors' macros they name, and which branch a build takes.

use rustc_hash::FxHashSet;

use super::State;
use super::macros::{self, Build, Macro, Truth};
use crate::names::Header;
use crate::syntax::{BranchId, Condition, Directive, DirectiveKind, Kind, Syntax, TokenId};

/// One conditional's branches. An `#else` has no test, and nor has a condition that is about neither vendor.
pub struct Tests<'a> {
    pub syntax: &'a Syntax,
    pub branches: &'a [BranchId],
    pub conditions: Vec<Option<Condition>>,
    /// The vendors' macros in the conditions, each with its branch's index, in order.
    macros: Vec<(usize, Macro)>,
    /// Whether it chooses between the vendors already.
    pub knows_hip: bool,
}

impl<'a> Tests<'a> {
    pub fn new(syntax: &'a Syntax, conditional: usize) -> Self {
        let branches = &syntax.outline.conditionals[conditional].branches;
        let mut tests = Self {
            syntax,
            branches,
            conditions: Vec::new(),
            macros: Vec::new(),
            knows_hip: false,
        };
        for index in 0..branches.len() {
            let tokens = tests.directive(index).body.into_iter().flat_map(|body| body.iter());
            tests
                .macros
                .extend(tokens.filter_map(|token| Some((index, Macro::at(syntax, token)?))));
        }
        let read = |index: usize| {
            let directive = tests.directive(index);
            let is_literal = directive
                .body?
                .single()
                .is_some_and(|only| syntax.kind(only) == Kind::Number);
            (is_literal || tests.macros(index).next().is_some()).then(|| syntax.condition(directive))?
        };
        tests.conditions = (0..branches.len()).map(read).collect();
        tests.knows_hip = tests.mentions(Macro::is_hip);
        tests
    }

    pub fn directive(&self, index: usize) -> &'a Directive {
        &self.syntax.outline.directives[self.syntax.outline.branches[self.branches[index]].directive]
    }

    /// The vendors' macros in one branch's condition.
    fn macros(&self, index: usize) -> impl Iterator<Item = Macro> {
        let rest = &self.macros[self.macros.partition_point(|&(branch, _)| branch < index)..];
        rest.iter()
            .take_while(move |&&(branch, _)| branch == index)
            .map(|&(_, found)| found)
    }

    pub fn mentions(&self, wanted: impl Fn(Macro) -> bool) -> bool {
        self.macros.iter().any(|&(_, found)| wanted(found))
    }

    /// The macro of `#ifdef X`, `#if defined(X)` or `#if X`.
    pub fn feature(&self) -> Option<&'a [u8]> {
        let (syntax, directive) = (self.syntax, self.directive(0));
        let mut words = directive
            .body?
            .iter()
            .filter(|&token| !syntax.is_any(token, &["defined", "(", ")"]));
        let name = words
            .next()
            .filter(|&name| syntax.is_name(name) && !syntax.is(directive.tokens.first + 1, "ifndef"))?;
        words.next().is_none().then(|| syntax.bytes(name))
    }

    /// The project's own switch for AMD builds, if a branch that needs NVIDIA's headers is taken without it.
    pub fn missing_switch(&self, states: &[State]) -> Option<TokenId> {
        let syntax = self.syntax;
        let includes_toolkit = |token| {
            syntax.kind(token) == Kind::HeaderName
                && Header::find(syntax.text(token).trim_matches(['<', '>', '"'])).is_some()
        };
        let is_lost = |&branch: &BranchId| {
            states[branch].is_nvidia_only
                && syntax
                    .branch_body(branch)
                    .is_some_and(|body| body.iter().take(4096).any(includes_toolkit))
        };
        let switch = self
            .directive(0)
            .body?
            .iter()
            .find(|&token| Macro::at(syntax, token) == Some(Macro::HipSwitch))?;
        (!self.mentions(|found| found == Macro::Hip) && self.branches.iter().any(is_lost)).then_some(switch)
    }

    pub fn unread(&self) -> impl Iterator<Item = TokenId> {
        let is_unread = |&index: &usize| {
            self.conditions[index].is_none() && self.macros(index).any(Macro::is_cuda) && !self.knows_hip
        };
        (0..self.branches.len())
            .filter(is_unread)
            .map(|index| self.directive(index).tokens.first)
    }

    /// Whether a build takes each branch.
    pub fn taken(&self, build: Build) -> Vec<Truth> {
        let mut is_open = Truth::Yes;
        let take = |(index, condition): (usize, &Option<Condition>)| {
            let holds = match condition {
                Some(condition) => macros::truth(
                    self.syntax,
                    condition,
                    build.with_switches(!self.macros(index).any(Macro::is_hip)),
                ),
                None if self.directive(index).kind == DirectiveKind::Else => Truth::Yes,
                None => Truth::Maybe,
            };
            let taken = is_open.min(holds);
            is_open = is_open.min(!holds);
            taken
        };
        self.conditions.iter().enumerate().map(take).collect()
    }
}

/// `#ifdef __CUDACC__` is one half of a choice between the vendors if its `#else` opens with a test
/// for HIP, or if the conditional beside it is for HIP alone and declares the same things.
pub fn has_amd_twin(syntax: &Syntax, tests: &[Tests], id: usize) -> bool {
    let own = &tests[id];
    if own.mentions(|found| matches!(found, Macro::Arch | Macro::Version(_))) {
        return false;
    }
    let tokens = syntax.outline.conditionals[id].tokens;
    let conditional_at = |token: TokenId| {
        (token < syntax.tokens.len())
            .then(|| syntax.directive(token)?.conditional)?
            .filter(|&other| other != id && tests[other].knows_hip)
    };
    let declared = |id: usize| {
        let is_declared = |&token: &TokenId| {
            syntax.is_name(token)
                && (syntax.is(token - 1, "define")
                    || syntax.directive(token).is_none()
                        && syntax.may_declare(token)
                        && syntax.parent(token) == syntax.parent(tokens.first))
        };
        syntax.outline.conditionals[id]
            .tokens
            .iter()
            .skip(1)
            .take(4096)
            .filter(is_declared)
            .map(|token| syntax.bytes(token))
            .collect::<FxHashSet<_>>()
    };
    let is_twin = |other: usize| {
        let is_around = syntax.outline.conditionals[other].tokens.contains(tokens.first);
        !is_around
            && tests[other].taken(Build::Nvidia) == [Truth::No]
            && (declared(id).is_empty() || !declared(id).is_disjoint(&declared(other)))
    };
    let last = own.directive(own.branches.len() - 1);
    last.kind == DirectiveKind::Else && conditional_at(last.tokens.last + 1).is_some()
        || [tokens.first.checked_sub(1), Some(tokens.last + 1)]
            .into_iter()
            .flatten()
            .filter_map(conditional_at)
            .any(is_twin)
}
