//! Gives conditions on CUDA's macros a HIP alternative, and works out what an AMD build compiles.
//!
//! `#ifdef __CUDACC__` becomes `#if defined(__CUDACC__) || defined(__HIP__)`. Which alternative a
//! conditional gets depends on what its branches hold.

mod alternatives;
mod choice;
mod conditional;
mod contents;
mod macros;

use rustc_hash::FxHashMap;

use super::OptOuts;
use crate::config::Language;
use crate::edit::Edit;
use crate::syntax::{BranchId, DirectiveKind, Syntax, TokenId};
use conditional::{Tests, has_amd_twin};
use contents::Contents;
use macros::{Build, Macro, Target, Truth};

pub const WORDS: &[&str] = &["using"];

/// Which builds compile a place, once the guards are translated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    is_dead: bool,
    /// NVIDIA's builds may compile it, and AMD's don't.
    is_lost: bool,
    /// Every AMD build compiles it.
    pub is_certain: bool,
    /// Every build compiles it, a CPU-only one too.
    pub is_unconditional: bool,
    pub is_amd_only: bool,
    /// It is NVIDIA's side of a choice between the vendors, and stays as written.
    pub is_nvidia_only: bool,
}

impl State {
    const OUTSIDE: Self = Self {
        is_dead: false,
        is_lost: false,
        is_certain: true,
        is_unconditional: true,
        is_amd_only: false,
        is_nvidia_only: false,
    };

    pub fn is_live(self) -> bool {
        !self.is_dead
    }
}

#[derive(Debug, Default)]
pub struct Guards {
    states: Vec<State>,
    /// Each group of edits, with the `#` of its directive.
    pub edits: Vec<(TokenId, Vec<Edit>)>,
    /// The `#` of each directive whose code NVIDIA's builds have and AMD's lack, and what runs instead.
    pub hidden: Vec<(TokenId, &'static str)>,
    /// The `#` of each directive that tests CUDA's macros in a way that did not parse.
    pub unread: Vec<TokenId>,
    /// The project's switches, such as `USE_ROCM`, without which it includes NVIDIA's headers.
    pub switches: Vec<TokenId>,
    /// The branch that is the file's include guard.
    pub include_guard: Option<BranchId>,
}

impl Guards {
    pub fn new(syntax: &Syntax, opt_outs: &OptOuts, translates: bool, language: Language) -> Self {
        let outline = &syntax.outline;
        let mut guards = Self {
            states: vec![State::OUTSIDE; outline.branches.len()],
            include_guard: include_guard(syntax),
            ..Self::default()
        };
        let tests: Vec<_> = (0..outline.conditionals.len())
            .map(|id| Tests::new(syntax, id))
            .collect();
        let mut reader = None;
        let mut definitions: FxHashMap<&[u8], Vec<TokenId>> = FxHashMap::default();
        for directive in outline
            .directives
            .iter()
            .filter(|directive| directive.kind == DirectiveKind::Define)
        {
            definitions
                .entry(syntax.bytes(directive.tokens.first + 2))
                .or_default()
                .push(directive.tokens.first);
        }
        for (id, (conditional, test)) in outline.conditionals.iter().zip(&tests).enumerate() {
            let outer = conditional
                .parent
                .map_or(State::OUTSIDE, |parent| guards.states[parent]);
            if guards.include_guard == conditional.branches.first().copied() {
                continue;
            }
            let is_vendor_choice = test.knows_hip || test.mentions(Macro::is_cuda) && has_amd_twin(syntax, &tests, id);
            let is_editable =
                translates && !outer.is_nvidia_only && !opt_outs.is_off(syntax.span(conditional.tokens.first).start());
            let mut target = Target {
                is_vendor_choice,
                ..Target::UNTOUCHED
            };
            if test.mentions(|found| found.is_cuda() || found == Macro::Workweek) {
                let reader = reader.get_or_insert_with(|| contents::Reader::new(syntax, &tests));
                let contents: Vec<Contents> = conditional.branches.iter().map(|&branch| reader.read(branch)).collect();
                if is_editable {
                    target = choice::choose(test, &contents, target);
                    guards.edits.extend(alternatives::edits(test, target, language));
                }
                if outer.is_live() && !outer.is_amd_only {
                    guards.hidden.extend(choice::hidden(test, &contents, target));
                    guards.unread.extend(test.unread());
                }
            }
            guards.set_states(test, target, outer);
            guards
                .switches
                .extend(test.knows_hip.then(|| test.missing_switch(&guards.states)).flatten());
            // A feature's macro that only NVIDIA's builds define leaves the feature's code off.
            let is_off = |&hash: &TokenId| hash < conditional.tokens.first && guards.state(syntax, hash).is_lost;
            if test
                .feature()
                .and_then(|name| definitions.get(name))
                .is_some_and(|places| places.len() < 64 && places.iter().all(is_off))
            {
                let state = &mut guards.states[conditional.branches[0]];
                (state.is_dead, state.is_lost) = (true, true);
            }
        }
        guards
    }

    fn set_states(&mut self, test: &Tests, target: Target, outer: State) {
        let [host, device, nvidia] =
            [Build::Host(target), Build::Device(target), Build::Nvidia].map(|build| test.taken(build));
        let is_literal = !test.mentions(|_| true);
        for (index, &branch) in test.branches.iter().enumerate() {
            let is_dead = host[index] == Truth::No && device[index] == Truth::No;
            let is_certain = host[index] == Truth::Yes && device[index] == Truth::Yes;
            self.states[branch] = State {
                is_dead: outer.is_dead || is_dead,
                is_lost: outer.is_lost || is_dead && nvidia[index] != Truth::No,
                is_certain: outer.is_certain && is_certain,
                is_unconditional: outer.is_unconditional && is_certain && is_literal,
                is_amd_only: outer.is_amd_only || !is_dead && nvidia[index] == Truth::No && test.knows_hip,
                is_nvidia_only: outer.is_nvidia_only
                    || is_dead && nvidia[index] != Truth::No && target.is_vendor_choice,
            };
        }
    }

    pub fn state(&self, syntax: &Syntax, token: TokenId) -> State {
        syntax
            .branch(token)
            .map_or(State::OUTSIDE, |branch| self.states[branch])
    }

    /// Whether a branch is for AMD alone, and the code around it is not.
    pub fn is_outermost_amd_branch(&self, syntax: &Syntax, branch: BranchId) -> bool {
        let parent = syntax.outline.conditionals[syntax.outline.branches[branch].conditional].parent;
        self.states[branch].is_amd_only
            && self.states[branch].is_live()
            && parent.is_none_or(|parent| !self.states[parent].is_amd_only)
    }

    pub fn has_work(&self) -> bool {
        !(self.edits.is_empty() && self.hidden.is_empty() && self.unread.is_empty())
    }
}

/// `#ifndef X`, `#define X`, and an `#endif` that ends the file.
fn include_guard(syntax: &Syntax) -> Option<BranchId> {
    let outline = &syntax.outline;
    let conditional = outline
        .conditionals
        .first()
        .filter(|conditional| conditional.branches.len() == 1)?;
    let opening = outline.branches[conditional.branches[0]].directive;
    let [test, define] = [outline.directives.get(opening)?, outline.directives.get(opening + 1)?];
    let name = syntax.text(define.tokens.last.min(define.tokens.first + 2));
    let spellings = [
        format!("#ifndef{name}"),
        format!("#if!defined({name})"),
        format!("#if!defined{name}"),
    ];
    let is_directive = |token: TokenId| syntax.directive(token).is_some();
    let is_guard = define.kind == DirectiveKind::Define
        && spellings.contains(&syntax.spelling(test.tokens))
        && conditional.tokens.last > define.tokens.last
        && (0..conditional.tokens.first).all(is_directive)
        && (conditional.tokens.last + 1..syntax.tokens.len()).all(is_directive)
        && (define.body.is_none() || conditional.tokens.last + 1 == syntax.tokens.len());
    is_guard.then_some(conditional.branches[0])
}
