//! One conditional's tests: which of the vendors' macros they name, and which branch a build takes.

use rustc_hash::FxHashSet;

use super::condition::Condition;
use super::expression::Expression;
use super::macros::{Build, Macro, Truth};
use super::premises::Premises;
use crate::config::Capability;
use crate::syntax::{BranchId, Directive, DirectiveKind, Kind, Syntax, TokenId, Tokens};

/// One conditional's branches. An `#else` has no test, and nor has a condition that is about neither vendor.
pub struct Tests<'a> {
    pub syntax: &'a Syntax,
    pub tokens: Tokens,
    pub branches: &'a [BranchId],
    pub premises: &'a Premises,
    pub conditions: Vec<Option<Expression>>,
    /// Whether a condition names a macro that depends on the GPU or the toolkit.
    pub has_feature: bool,
    /// The vendors' macros in the conditions, each with its branch's index, in order.
    macros: Vec<(usize, Macro)>,
    /// Whether it chooses between the vendors already.
    pub knows_hip: bool,
}

impl<'a> Tests<'a> {
    pub fn new(syntax: &'a Syntax, premises: &'a Premises, conditional: usize) -> Self {
        let conditional = &syntax.outline.conditionals[conditional];
        let (tokens, branches) = (conditional.tokens, &conditional.branches);
        let mut tests = Self {
            syntax,
            tokens,
            branches,
            premises,
            conditions: Vec::new(),
            has_feature: false,
            macros: Vec::new(),
            knows_hip: false,
        };
        for index in 0..branches.len() {
            let (directive, mut has_feature) = (tests.directive(index), false);
            let tokens = directive.body.into_iter().flat_map(Tokens::iter);
            for name in tokens.filter(|&at| syntax.is_name(at)).map(|at| syntax.text(at)) {
                tests
                    .macros
                    .extend(premises.vendors(&name).into_iter().map(|(_, found)| (index, found)));
                has_feature |= premises.is_feature(&name);
            }
            let is_literal = directive
                .body
                .and_then(Tokens::single)
                .is_some_and(|only| syntax.kind(only) == Kind::Number);
            let is_read = is_literal || has_feature || tests.macros(index).next().is_some();
            let condition = is_read.then(|| Condition::of(syntax, directive)).flatten();
            tests.conditions.push(condition.map(Condition::expression));
            tests.has_feature |= has_feature;
        }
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

    /// The numbers that its conditions compare with, those of constants too.
    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        let is_constant = |part: &&Expression| part.names().all(|name| self.premises.is_plain(name));
        let parts = self.conditions.iter().flatten().flat_map(Expression::parts);
        parts
            .filter(is_constant)
            .filter_map(|it| it.number(Build::Nvidia, self.premises))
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

    /// For each branch, the least capability with which an NVIDIA build takes it, unless the oldest does.
    pub fn first_capabilities(&self) -> Vec<Option<Capability>> {
        let mut firsts = vec![None; self.branches.len()];
        for capability in Capability::all()
            .rev()
            .filter(|_| self.has_feature || self.mentions(Macro::is_arch))
        {
            for (first, taken) in firsts.iter_mut().zip(self.taken(Build::NvidiaDevice(capability))) {
                *first = (taken != Truth::No).then_some(capability).or(*first);
            }
        }
        firsts
            .into_iter()
            .map(|first| first.filter(|_| first != Capability::all().next()))
            .collect()
    }

    /// Whether a switch such as `USE_ROCM` has a branch that NVIDIA's builds never take, or is all that a condition asks.
    pub fn depends_on_switch(&self) -> bool {
        let is_switch = |name: &str| self.premises.vendor_macro(name) == Some(Macro::HipSwitch);
        let is_alone = |condition: &Expression| condition.names().next().is_some() && condition.names().all(is_switch);
        let has_own_branch = || self.taken(Build::Nvidia).contains(&Truth::No);
        self.mentions(|it| it == Macro::HipSwitch)
            && (self.conditions.iter().flatten().any(is_alone) || has_own_branch())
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
        let take = |(index, condition): (usize, &Option<Expression>)| {
            let holds = match condition {
                Some(condition) => condition.truth(
                    build.with_switches(!self.macros(index).any(Macro::is_hip)),
                    self.premises,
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
    if own.mentions(Macro::is_numbered) {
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
