//! Parses the code around a rule's triggers, and hands the rule its matches.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashSet;

use super::rule::Check;
use super::{OptOuts, Outcome, Pick, Reach, Rule, Triggers};
use crate::config::Job;
use crate::names::absent_members;
use crate::semantic::{Fact, File, HANDLES, Model};
use crate::syntax::{Holder, Kind, Match, TokenId};

/// An outcome, with the token that it is about.
pub struct Answer {
    pub rule: &'static Rule,
    pub token: TokenId,
    pub outcome: Outcome,
}

pub struct Matcher<'a, 'm> {
    file: &'a File,
    opt_outs: &'m OptOuts,
    model: &'m Model<'a>,
    lists: OnceCell<Vec<TokenId>>,
    /// The blocks in which a statement has been reported as too long.
    long: RefCell<FxHashSet<Option<Holder>>>,
}

impl<'a, 'm> Matcher<'a, 'm> {
    pub fn new(file: &'a File, opt_outs: &'m OptOuts, model: &'m Model<'a>) -> Self {
        Self {
            file,
            opt_outs,
            model,
            lists: OnceCell::new(),
            long: RefCell::default(),
        }
    }

    /// `words` are those that the rule's query asks for.
    pub fn run(&self, rule: &'static Rule, words: &[&str], answers: &mut Vec<Answer>) {
        let (mut seen, mut served) = (FxHashSet::default(), None);
        for token in self.triggers(rule, words) {
            let state = self.file.state(token);
            let is_reached = match rule.reach {
                Reach::Live => state.is_live(),
                // An extension's copy is only for AMD, and PyTorch's hipify gives both vendors' branches HIP's names.
                Reach::Inactive if rule.job == Job::OwnTables && self.model.options.torch.is_some() => true,
                Reach::Inactive => !state.is_nvidia_only,
                Reach::BothVendors => true,
            };
            let word = Some(self.file.syntax.stream.word(token));
            if !is_reached || served == word {
                continue;
            }
            let leaf = self.file.syntax.node_at(token);
            self.model.take_met_limit();
            let mut matches = leaf.into_iter().flat_map(|leaf| leaf.matches(rule.name())).peekable();
            let mut outcomes = Vec::new();
            match (rule.check, matches.peek()) {
                (_, None) => {
                    let is_unread = rule.is_lexical() || leaf.is_none_or(|leaf| leaf.is_in_unread_code());
                    outcomes.extend(rule.subject.filter(|_| is_unread).map(|subject| unread(token, subject)));
                }
                (Check::Lexical(check), _) => outcomes.extend(check(token, self.model, self.file.syntax.lexical())),
                (Check::Tree(check), _) => {
                    let fresh = matches.filter(|found| seen.insert(found.identity()));
                    outcomes.extend(fresh.filter_map(|found| Some(vetted(token, &found, check(&found, self.model)?))));
                }
            }
            if outcomes.is_empty() && self.model.is_from_cuda() {
                outcomes.extend(self.at_limit(rule, token));
            }
            let is_off = || self.opt_outs.is_off(self.file.syntax.stream.span(token).start());
            if rule.asks_once && self.model.options.compat && !is_off() && outcomes.iter().any(Outcome::only_asks) {
                served = word;
            }
            answers.extend(outcomes.into_iter().map(|outcome| Answer { rule, token, outcome }));
        }
    }

    /// The finding for a trigger that a limit has left without an answer. Those in one block's long statements share one.
    fn at_limit(&self, rule: &Rule, token: TokenId) -> Option<Outcome> {
        let syntax = &self.file.syntax;
        if self.model.take_met_limit() {
            let message = format!(
                "this code is beyond the limits of the rule `{}`, which may have missed something",
                rule.name()
            );
            return Some(Outcome::unsure(token, message));
        }
        let is_first = syntax.is_past_limit(token)
            && self
                .long
                .borrow_mut()
                .insert(syntax.holders(token).next().map(|it| it.0));
        is_first.then(|| {
            Outcome::unsure(
                token,
                "this statement is too long to parse, so only its names are ported; split it",
            )
        })
    }

    fn triggers(&self, rule: &Rule, words: &[&str]) -> Vec<TokenId> {
        let (syntax, model) = (&self.file.syntax, self.model);
        let named = |is_wanted: &dyn Fn(TokenId) -> bool| -> Vec<_> {
            let wanted = syntax.marks.words().filter(|(_, tokens)| is_wanted(tokens[0]));
            wanted.flat_map(|(_, tokens)| tokens).copied().collect()
        };
        if !(rule.when)(model) {
            return Vec::new();
        }
        match rule.triggers {
            Triggers::Quoted => syntax.occurrences_of(words).collect(),
            Triggers::Names(test) => {
                let tokens = named(&|token| test(syntax.stream.entry(token), model));
                tokens
                    .into_iter()
                    .filter(|&token| !syntax.follows_dot(token) && !syntax.follows_std(token))
                    .collect()
            }
            Triggers::Tagged(test) => {
                let tokens = named(&|token| test(syntax.stream.entry(token), model));
                tokens.into_iter().filter(|&token| syntax.follows_tag(token)).collect()
            }
            Triggers::Declared(test) => {
                let tokens = named(&|token| test(syntax.stream.entry(token)));
                tokens
                    .into_iter()
                    .filter(|&token| syntax.stream.may_declare(token))
                    .collect()
            }
            Triggers::Picked(pick) => self.pick(pick, words),
            Triggers::Lexical(pick) => pick(model, syntax.lexical()),
        }
    }

    fn pick(&self, pick: Pick, words: &[&str]) -> Vec<TokenId> {
        let (syntax, guards, program) = (&self.file.syntax, &self.file.guards, self.model.program);
        match pick {
            Pick::Launches => syntax.marks.launches.clone(),
            Pick::Members => syntax
                .occurrences_of(words)
                .filter(|&token| syntax.follows_dot(token))
                .collect(),
            Pick::OddLaunches => syntax.odd_launches(),
            Pick::LaunchesOnGpu => {
                let launches = syntax
                    .marks
                    .launches
                    .iter()
                    .copied()
                    .chain(syntax.occurrences_of(words));
                launches
                    .filter(|&token| {
                        syntax
                            .bodies_headed_by(token, &["__global__", "__device__"])
                            .next()
                            .is_some()
                    })
                    .collect()
            }
            Pick::Includes(test) => {
                let paths = program
                    .includes
                    .iter()
                    .filter(|target| syntax.stream.kind(target.token) == Kind::HeaderName);
                paths
                    .filter(|target| test(target, &syntax.stream.path(target.token)))
                    .map(|target| target.token)
                    .collect()
            }
            Pick::Guards => guards.targets.keys().copied().collect(),
            Pick::LostBranches => guards.reported().collect(),
            Pick::OnePassMacros => guards.one_pass_macros.keys().copied().collect(),
            Pick::MergingSwitches => {
                let switches: Vec<_> = program.merges().map(|(switch, _)| switch).collect();
                let names = syntax
                    .outline()
                    .directives
                    .iter()
                    .filter_map(|directive| directive.macro_name());
                names.filter(|&name| syntax.stream.is_any(name, &switches)).collect()
            }
            Pick::InitializerLists => self.lists.get_or_init(|| syntax.initializer_lists()).clone(),
            Pick::HandleOperators(operators) => {
                let names: FxHashSet<_> = program.names_of(Fact::MayBeHandle).map(str::as_bytes).collect();
                let mut tokens = syntax.operators_at_casts(HANDLES, operators);
                if !names.is_empty() {
                    tokens.extend(syntax.operators_beside(|name| names.contains(name), operators));
                }
                tokens
            }
            Pick::Integers(values) => syntax.integers(values),
            Pick::Calls(words) => syntax.calls_of(words),
            Pick::Qualified(words) => syntax.qualified(words),
            Pick::MembersOf(namespaces, test) => syntax.members_of(namespaces, |name| test(name, self.model)),
            Pick::InNamespace(namespaces, qualified, bare) => {
                let picks = [Pick::MembersOf(namespaces, qualified), Pick::UnlistedNames(bare)];
                picks.into_iter().flat_map(|pick| self.pick(pick, words)).collect()
            }
            Pick::AbsentMembers => {
                let ways = program.lacking_structs().flat_map(absent_members);
                syntax.fields(&Vec::from_iter(ways.filter_map(|way| way.rsplit('.').next())))
            }
            Pick::NamesOf(kind) => syntax.names_in_code(&program.names_of(kind).map(str::as_bytes).collect()),
            Pick::Fields(words) => syntax.fields(words),
            Pick::ConversionTargets(words) => syntax.conversion_targets(words),
            Pick::FreeOperators(symbols) => syntax.free_operators(symbols),
            Pick::WholeValues => syntax.whole_values(words),
            Pick::WordsBeforePointers => syntax.words_before_pointers(words),
            Pick::StaticSymbols => syntax.static_symbols().collect(),
            Pick::UnlistedNames(test) => syntax.unlisted_names(test),
            Pick::UnsetVariables => syntax.unset_variables(),
            Pick::BodiesWithOpenEnd => syntax.bodies_with_open_end(),
            Pick::LoopsThatMayWait => syntax.loops_that_may_wait(|name| program.has(&Fact::MayBeVolatile(name))),
            Pick::BranchesWithCalls => syntax.branches_with_calls(),
            Pick::DeviceTablesOnHost => {
                let names: FxHashSet<_> = program.names_of(Fact::MayBeDeviceTable).map(str::as_bytes).collect();
                syntax.names_on_host(|name| names.contains(name))
            }
        }
    }
}

fn unread(token: TokenId, subject: &str) -> Outcome {
    Outcome::unsure(
        token,
        format!("the code around this {subject} did not parse, so it is left as it is"),
    )
}

/// No fix rests on a node with a syntax error in it.
fn vetted(token: TokenId, found: &Match, outcome: Outcome) -> Outcome {
    if outcome.has_fix() && found.nodes().any(|node| node.has_error()) {
        unread(token, "place")
    } else {
        outcome
    }
}
