//! One conditional's tests: which of the vendors' macros they name, and which branch a build takes.

use rustc_hash::FxHashSet;

use super::condition::Condition;
use super::macros::{Build, Macro, Truth};
use crate::syntax::{BranchId, Directive, DirectiveKind, Kind, Syntax, TokenId, Tokens};

/// One conditional's branches. An `#else` has no test, and nor has a condition that is about neither vendor.
pub struct Tests<'a> {
    pub syntax: &'a Syntax,
    pub tokens: Tokens,
    pub branches: &'a [BranchId],
    pub conditions: Vec<Option<Condition<'a>>>,
    /// The vendors' macros in the conditions, each with its branch's index, in order.
    macros: Vec<(usize, Macro)>,
    /// Whether it chooses between the vendors already.
    pub knows_hip: bool,
}

impl<'a> Tests<'a> {
    pub fn new(syntax: &'a Syntax, conditional: usize) -> Self {
        let conditional = &syntax.outline.conditionals[conditional];
        let (tokens, branches) = (conditional.tokens, &conditional.branches);
        let mut tests = Self {
            syntax,
            tokens,
            branches,
            conditions: Vec::new(),
            macros: Vec::new(),
            knows_hip: false,
        };
        for index in 0..branches.len() {
            let names = tests
                .directive(index)
                .body
                .into_iter()
                .flat_map(Tokens::iter)
                .filter(|&at| syntax.is_name(at));
            tests
                .macros
                .extend(names.filter_map(|name| Some((index, Macro::named(syntax.bytes(name))?))));
        }
        let read = |index: usize| {
            let directive = tests.directive(index);
            let is_literal = directive
                .body?
                .single()
                .is_some_and(|only| syntax.kind(only) == Kind::Number);
            (is_literal || tests.macros(index).next().is_some()).then(|| Condition::of(syntax, directive))?
        };
        tests.conditions = (0..branches.len()).map(read).collect();
        tests.knows_hip = tests.mentions(Macro::is_hip);
        tests
    }

    pub fn directive(&self, index: usize) -> &'a Directive {
        self.syntax.outline.opening(self.branches[index])
    }

    /// The tokens of all its conditions.
    pub fn words(&self) -> impl Iterator<Item = TokenId> {
        (0..self.branches.len())
            .filter_map(|index| self.directive(index).body)
            .flat_map(Tokens::iter)
    }

    /// The numbers that its conditions compare with.
    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        self.words()
            .filter_map(|token| i64::try_from(self.syntax.integer(token)?).ok())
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

    /// Whether a build takes one branch whatever it defines.
    pub fn has_else(&self) -> bool {
        self.directive(self.branches.len() - 1).kind == DirectiveKind::Else
    }

    /// Whether it closes each bracket that it opens, and no other.
    pub fn is_balanced(&self) -> bool {
        let end = self.syntax.outline.directive(self.tokens.last);
        end.is_none_or(|end| self.syntax.are_in_one_group(self.tokens.first, end.tokens.first))
    }

    /// The macro that alone switches on its first branch, if `is_wanted` takes it.
    pub fn feature(&self, is_wanted: impl Fn(&[u8]) -> bool) -> Option<&'a [u8]> {
        let (syntax, directive) = (self.syntax, self.directive(0));
        directive
            .body?
            .iter()
            .find(|&token| syntax.is_name(token) && is_wanted(syntax.bytes(token)))?;
        Some(syntax.bytes(Condition::of(self.syntax, directive)?.feature()?.first_token()))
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
                Some(condition) => condition.truth(build.with_switches(!self.macros(index).any(Macro::is_hip))),
                None if self.directive(index).kind == DirectiveKind::Else => Truth::Yes,
                None => Truth::Maybe,
            };
            let taken = is_open.min(holds);
            is_open = is_open.min(!holds);
            taken
        };
        self.conditions.iter().enumerate().map(take).collect()
    }

    /// The names that a branch may declare for the code after the conditional.
    pub fn declared(&self, index: usize) -> FxHashSet<&'a [u8]> {
        let Some(body) = self.syntax.outline.body(self.branches[index]) else {
            return FxHashSet::default();
        };
        let from_hash = Tokens::new(self.directive(index).tokens.first, body.last);
        self.syntax
            .declared_in(from_hash)
            .map(|token| self.syntax.bytes(token))
            .collect()
    }
}

/// `#ifdef __CUDACC__` is one half of a choice between the vendors if its `#else` opens with a test
/// for HIP, or if the conditional beside it is for HIP alone and declares the same things.
pub fn has_amd_twin(tests: &[Tests], id: usize) -> bool {
    let own = &tests[id];
    if own.mentions(|found| matches!(found, Macro::Arch | Macro::Version(_))) {
        return false;
    }
    let for_hip = |token: TokenId| {
        own.syntax
            .outline
            .directive(token)?
            .conditional
            .filter(|&other| other != id && tests[other].knows_hip)
    };
    let declared = |id: usize| {
        (0..tests[id].branches.len())
            .flat_map(|index| tests[id].declared(index))
            .collect::<FxHashSet<_>>()
    };
    let is_twin = |other: usize| {
        let is_alike = || declared(id).is_empty() || !declared(id).is_disjoint(&declared(other));
        !tests[other].tokens.contains(own.tokens.first)
            && tests[other].taken(Build::Nvidia) == [Truth::No]
            && is_alike()
    };
    let opens_else = own.has_else() && for_hip(own.directive(own.branches.len() - 1).tokens.last + 1).is_some();
    let beside = [own.tokens.first.checked_sub(1), Some(own.tokens.last + 1)];
    opens_else || beside.into_iter().flatten().filter_map(for_hip).any(is_twin)
}
