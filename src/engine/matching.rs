//! Parses the code around a rule's triggers, and hands the rule its matches.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use super::rule::Check;
use super::triggers::Finder;
use super::{OptOuts, Outcome, Reach, Rule};
use crate::config::Job;
use crate::semantic::{File, Model};
use crate::syntax::{Holder, Match, Node, TokenId, Tokens, Trigger};

/// The identities of the matches that a rule has had.
type Seen = FxHashSet<(Tokens, usize, Option<Tokens>)>;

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
    /// The blocks in which a statement has been reported as too long.
    long: RefCell<FxHashSet<Holder>>,
}

impl<'a, 'm> Matcher<'a, 'm> {
    pub fn new(file: &'a File, opt_outs: &'m OptOuts, model: &'m Model<'a>) -> Self {
        Self {
            file,
            opt_outs,
            model,
            long: RefCell::default(),
        }
    }

    /// `triggers` are those of the rule's query.
    pub fn run(&self, rule: &'static Rule, triggers: &[Trigger], answers: &mut Vec<Answer>) {
        if !(rule.when)(self.model) || self.model.program.rules_off.iter().any(|name| name == rule.name()) {
            return;
        }
        let (syntax, mut seen, mut served) = (&self.file.syntax, FxHashSet::default(), Vec::new());
        let finder = Finder::new(rule, syntax, self.model);
        for trigger in triggers {
            let tokens = finder.tokens(trigger);
            for &token in &tokens {
                let word = syntax.word(token);
                if served.contains(&word) || !self.reaches(rule, token) {
                    continue;
                }
                self.model.take_met_limit();
                let mut outcomes = self
                    .ask(rule, trigger, token, &mut seen)
                    .unwrap_or_else(|| self.unmatched(rule, token));
                if outcomes.is_empty() && self.model.is_from_cuda() {
                    outcomes.extend(self.at_limit(rule, token));
                }
                let is_on = || self.model.options.compat && !self.opt_outs.is_off(syntax.span(token).start());
                served.extend((rule.asks_once && outcomes.iter().any(Outcome::only_asks) && is_on()).then_some(word));
                answers.extend(outcomes.into_iter().map(|outcome| Answer { rule, token, outcome }));
            }
            #[cfg(test)]
            for token in finder
                .passed_over(trigger, &tokens)
                .into_iter()
                .filter(|&it| self.reaches(rule, it))
            {
                let outcomes = self.ask(rule, trigger, token, &mut seen).into_iter().flatten();
                answers.extend(outcomes.map(|outcome| Answer { rule, token, outcome }));
            }
        }
    }

    fn reaches(&self, rule: &Rule, token: TokenId) -> bool {
        match rule.reach {
            _ if self.opt_outs.spares(rule.name(), self.file.syntax.span(token).start()) => false,
            Reach::Live => self.file.state(token).is_live(),
            // An extension's copy is only for AMD, and PyTorch's hipify gives both vendors' branches HIP's names.
            Reach::Inactive if rule.job == Job::OwnTables && self.model.options.torch.is_some() => true,
            Reach::Inactive => !self.file.state(token).is_nvidia_only,
            Reach::BothVendors => true,
        }
    }

    /// The rule's answers to the matches at a token that it has not seen yet. None if its query has no match there.
    fn ask(&self, rule: &Rule, trigger: &Trigger, token: TokenId, seen: &mut Seen) -> Option<Vec<Outcome>> {
        let mut matches = self.file.syntax.node_at(token)?.matches(rule.name()).peekable();
        matches.peek()?;
        Some(match rule.check {
            Check::Lexical(_, check) => Vec::from_iter(check(token, self.model, self.file.syntax.lexical())),
            Check::Tree(check) => {
                let fresh = matches.filter(|found| found.trigger() == trigger && seen.insert(found.identity()));
                fresh
                    .filter_map(|found| Some(vetted(token, &found, check(&found, self.model)?)))
                    .collect()
            }
        })
    }

    /// The finding for a trigger in code that did not parse, if the rule wants one.
    fn unmatched(&self, rule: &Rule, token: TokenId) -> Vec<Outcome> {
        let is_unread = || rule.is_lexical() || self.file.syntax.node_at(token).is_none_or(Node::is_in_unread_code);
        Vec::from_iter(
            rule.subject
                .filter(|_| is_unread())
                .map(|subject| unread(token, subject)),
        )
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
        let is_first = syntax.is_past_limit(token) && self.long.borrow_mut().insert(syntax.holder(token));
        is_first.then(|| {
            Outcome::unsure(
                token,
                "this statement is too long to parse, so only its names are ported; split it",
            )
        })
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
