//! Works out which branches an AMD build should take, and so what it compiles.
//!
//! Each conditional on CUDA's macros gets a [`Target`], the NVIDIA build that the AMD build stands in for there.
//! The rule `guard` writes it into the condition.

mod agreement;
mod choice;
mod condition;
mod conditional;
mod contents;
mod evaluation;
mod exposure;
mod expression;
mod macros;
mod premises;
mod qualifiers;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use condition::{Condition, MAX_DEPTH, QUERY};
pub use expression::Expression;
pub use macros::{Build, Macro, Target, Truth, WORDS};
pub use premises::{Definition, Premises, RULE};

use crate::config::{Capability, Language};
use crate::names::Header;
use crate::syntax::{BranchId, Kind, Syntax, TokenId};
use choice::Guard;
use conditional::{Tests, has_amd_twin};
use contents::Reader;

/// Which builds compile a place, once the guards are translated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// Whether an AMD build compiles it, in the host's pass and in the device's.
    pub passes: [Truth; 2],
    /// NVIDIA's builds may compile it, and AMD's don't.
    pub is_lost: bool,
    /// Every AMD build compiles it.
    pub is_certain: bool,
    /// Every build compiles it, a CPU-only one too.
    pub is_unconditional: bool,
    pub is_amd_only: bool,
    /// It is NVIDIA's side of a choice between the vendors, and stays as written.
    pub is_nvidia_only: bool,
    /// A guard around it tests the architecture, a version, or a macro that depends on those.
    pub depends_on_gpu: bool,
    /// The least capability with which an NVIDIA build compiles it, unless the oldest does.
    pub since: Option<Capability>,
}

impl State {
    const OUTSIDE: Self = Self {
        passes: [Truth::Yes; 2],
        is_lost: false,
        is_certain: true,
        is_unconditional: true,
        is_amd_only: false,
        is_nvidia_only: false,
        depends_on_gpu: false,
        since: None,
    };

    pub fn is_live(self) -> bool {
        self.passes != [Truth::No; 2]
    }

    /// Whether the device pass may compile it.
    pub fn is_on_gpu(self) -> bool {
        self.passes[1] != Truth::No
    }

    /// Whether the emulated GPU surely compiles it, and some other doesn't.
    pub fn is_only_for_some_gpus(self) -> bool {
        self.depends_on_gpu && self.passes[1] == Truth::Yes
    }

    /// Whether only a compiler that takes no kernels may compile it.
    pub fn is_for_cpu(self) -> bool {
        !self.is_live() && !self.is_lost
    }
}

#[derive(Debug, Default)]
pub struct Guards {
    pub premises: Arc<Premises>,
    states: Vec<State>,
    /// The architectures at which a guard has a fallback, and those at which one takes it.
    pub borders: BTreeSet<i64>,
    pub shut: BTreeSet<i64>,
    pub needs_switch: bool,
    /// The `#` of each directive that leads the emulated GPU to an `#error`.
    pub refusals: Vec<TokenId>,
    /// The `#` of each conditional whose alternative for HIP is right for another capability than the project's.
    pub outdated: Vec<TokenId>,
    /// The `#` of each condition that may need an alternative, with its target.
    pub targets: FxHashMap<TokenId, Target>,
    /// The `#` of each directive whose code NVIDIA's builds have and AMD's lack, and what runs instead.
    pub hidden: FxHashMap<TokenId, &'static str>,
    /// The `#` of each directive that tests CUDA's macros in a way that did not parse.
    pub unread: Vec<TokenId>,
    /// By the `__device__` in each.
    pub one_pass_macros: FxHashMap<TokenId, qualifiers::OnePassMacro>,
    /// The `#` of each conditional that must be split by hand, since the host pass needs only a part of its branch.
    pub mixed: Vec<TokenId>,
    /// The project's switches, such as `USE_ROCM`, without which it includes NVIDIA's headers.
    pub switches: Vec<TokenId>,
    /// The branch that is the file's include guard.
    pub include_guard: Option<BranchId>,
}

impl Guards {
    pub(super) fn new(
        syntax: &Syntax,
        language: Language,
        premises: &Arc<Premises>,
        may_amend: &dyn Fn(usize) -> bool,
    ) -> Self {
        let outline = &syntax.outline;
        let states = vec![State::OUTSIDE; outline.branches.len()];
        let mut guards = Self {
            premises: premises.clone(),
            states,
            include_guard: syntax.include_guard(),
            ..Self::default()
        };
        let tests: Vec<_> = (0..outline.conditionals.len())
            .map(|id| Tests::new(syntax, premises, id))
            .collect();
        let is_vendor_choice =
            |id: usize| tests[id].knows_hip || tests[id].mentions(Macro::is_cuda) && has_amd_twin(&tests, id);
        let mut targets: Vec<_> = (0..tests.len())
            .map(|id| Target {
                is_vendor_choice: is_vendor_choice(id),
                ..Target::UNTOUCHED
            })
            .collect();
        guards.settle(&tests, &targets);

        let is_ours =
            |&id: &usize| tests[id].mentions(|found| found.is_cuda() || found.is_arch() || found == Macro::Workweek);
        let reader = std::cell::LazyCell::new(|| Reader::new(syntax, &tests, language));
        let read = |test| Guard {
            test,
            contents: test.branches.iter().map(|&branch| reader.read(branch)).collect(),
        };
        let ours: Vec<_> = (0..tests.len())
            .filter(is_ours)
            .map(|id| (id, read(&tests[id])))
            .collect();
        let mut open = Vec::new();
        for (id, guard) in &ours {
            let start = guard.test.tokens.first;
            if guards.state(syntax, start).is_nvidia_only || !may_amend(syntax.span(start).start()) {
                continue;
            }
            if targets[*id].is_vendor_choice || !guard.test.mentions(Macro::is_cuda) {
                targets[*id] = guard.finish(targets[*id]);
            } else {
                open.push((*id, guard));
            }
        }
        let chosen = agreement::decide(&open.iter().map(|&(_, guard)| guard).collect::<Vec<_>>());
        open.iter()
            .zip(chosen)
            .for_each(|(&(id, _), target)| targets[id] = target);
        if !ours.is_empty() {
            guards.settle(&tests, &targets);
        }
        ours.iter().for_each(|(id, guard)| guards.note(guard, targets[*id]));
        guards.needs_switch = tests.iter().any(|test| test.depends_on_switch());
        guards.switches = tests.iter().filter_map(|test| guards.missing_switch(test)).collect();
        guards
    }

    fn note(&mut self, guard: &Guard, target: Target) {
        let test = guard.test;
        if (Target {
            is_vendor_choice: false,
            ..target
        }) != Target::UNTOUCHED
        {
            let read = (0..test.branches.len()).filter(|&index| test.conditions[index].is_some());
            self.targets
                .extend(read.map(|index| (test.directive(index).tokens.first, target)));
        }
        let outer = self.state(test.syntax, test.tokens.first);
        if outer.is_live() && !outer.is_amd_only {
            self.hidden.extend(guard.hidden(target));
            self.refusals.extend(guard.refusal(target));
            self.outdated
                .extend(guard.is_outdated(target).then_some(test.tokens.first));
            if guard.has_fallback() {
                self.borders.extend(guard.borders());
                self.shut.extend(guard.shut_borders(target));
            }
            self.unread.extend(test.unread());
            let macros = qualifiers::one_pass_macros(guard, target);
            let is_mixed = guard.is_mixed() && macros.is_empty();
            self.mixed.extend(is_mixed.then_some(test.tokens.first));
            self.one_pass_macros.extend(macros);
        }
    }

    /// Gives each branch the state that follows from the targets.
    fn settle(&mut self, tests: &[Tests], targets: &[Target]) {
        for (test, &target) in tests.iter().zip(targets) {
            if self.include_guard != Some(test.branches[0]) {
                self.set_states(test, target, self.state(test.syntax, test.tokens.first));
            }
        }
    }

    fn set_states(&mut self, test: &Tests, target: Target, outer: State) {
        let [host, device, nvidia] =
            [Build::Host(target), Build::Device(target), Build::Nvidia].map(|build| test.taken(build));
        let (is_literal, firsts) = (!test.mentions(|_| true) && !test.has_feature, test.first_capabilities());
        for (index, &branch) in test.branches.iter().enumerate() {
            let passes = [host[index], device[index]];
            let (is_dead, is_certain) = (passes == [Truth::No; 2], passes == [Truth::Yes; 2]);
            let is_lost = is_dead && nvidia[index] != Truth::No;
            self.states[branch] = State {
                passes: [0, 1].map(|pass| passes[pass].min(outer.passes[pass])),
                is_lost: outer.is_lost || is_lost,
                is_certain: outer.is_certain && is_certain,
                is_unconditional: outer.is_unconditional && is_certain && is_literal,
                is_amd_only: outer.is_amd_only || !is_dead && nvidia[index] == Truth::No && test.knows_hip,
                is_nvidia_only: outer.is_nvidia_only || is_lost && target.is_vendor_choice,
                depends_on_gpu: outer.depends_on_gpu || test.has_feature || test.mentions(Macro::is_numbered),
                since: outer.since.max(firsts[index]),
            };
        }
    }

    /// The project's own switch for AMD builds, if a branch that needs NVIDIA's headers is taken without it.
    fn missing_switch(&self, test: &Tests) -> Option<TokenId> {
        let (syntax, outline) = (test.syntax, &test.syntax.outline);
        let is_switch = |&token: &TokenId| Macro::named(syntax.bytes(token)) == Some(Macro::HipSwitch);
        let switch = test
            .directive(0)
            .body
            .filter(|_| test.knows_hip)?
            .iter()
            .find(is_switch)?;
        let includes_toolkit =
            |token| syntax.kind(token) == Kind::HeaderName && Header::find(&syntax.path(token)).is_some();
        let is_lost = |&branch: &BranchId| {
            self.states[branch].is_nvidia_only
                && outline
                    .body(branch)
                    .is_some_and(|body| body.iter().take(4096).any(includes_toolkit))
        };
        (!test.mentions(|found| found == Macro::Hip) && test.branches.iter().any(is_lost)).then_some(switch)
    }

    pub fn state(&self, syntax: &Syntax, token: TokenId) -> State {
        syntax
            .outline
            .branch(token)
            .map_or(State::OUTSIDE, |branch| self.states[branch])
    }

    /// Whether a branch is for AMD alone, and the code around it is not.
    pub fn is_outermost_amd_branch(&self, syntax: &Syntax, branch: BranchId) -> bool {
        let (own, parent) = (self.states[branch], syntax.outline.conditional_of(branch).parent);
        own.is_amd_only && own.is_live() && parent.is_none_or(|parent| !self.states[parent].is_amd_only)
    }

    /// The `#` of each directive that needs a person.
    pub fn reported(&self) -> impl Iterator<Item = TokenId> {
        self.hidden
            .keys()
            .chain(&self.unread)
            .chain(&self.mixed)
            .chain(&self.refusals)
            .chain(&self.outdated)
            .copied()
    }

    /// Whether an AMD build may lack some code that one of NVIDIA's runs.
    pub fn may_lose_code(&self) -> bool {
        self.states.iter().any(|state| state.is_lost || state.depends_on_gpu)
    }

    pub fn has_work(&self) -> bool {
        !self.targets.is_empty() || !self.one_pass_macros.is_empty() || self.reported().next().is_some()
    }
}
