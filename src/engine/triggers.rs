//! Finds the tokens at which a rule is tried: those that a pattern of its query may start at, within its gate.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::rule::{Check, Words};
use super::{Gate, List, Rule};
use crate::names::Word;
use crate::semantic::Model;
use crate::syntax::{Function, Kind, Syntax, TokenId, Tokens, Trigger};

#[cfg(test)]
thread_local! {
    /// Whether each rule is tried at every token on this thread, and not only where that is worth the time.
    pub static ARE_GATES_OPEN: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// For one rule in one file.
pub struct Finder<'a, 'm> {
    rule: &'static Rule,
    syntax: &'a Syntax,
    model: &'m Model<'a>,
    /// Those of a `List::Words`.
    words: FxHashSet<&'a [u8]>,
    /// What a gate lets through.
    places: Places,
}

enum Places {
    Anywhere,
    Within(Vec<Tokens>),
    /// With the tokens that lead to the words, once a branch or a loop needs them.
    Reaching(Words, OnceCell<Vec<TokenId>>),
}

impl<'a, 'm> Finder<'a, 'm> {
    pub fn new(rule: &'static Rule, syntax: &'a Syntax, model: &'m Model<'a>) -> Self {
        let words = match rule.list {
            Some(List::Words(words)) => words(model).into_iter().map(str::as_bytes).collect(),
            _ => FxHashSet::default(),
        };
        let is_idle = matches!(rule.list, Some(List::Words(_))) && words.is_empty();
        let places = match (rule.check, rule.gate) {
            _ if is_idle => Places::Within(Vec::new()),
            (Check::Lexical(tokens, _), _) | (_, Some(Gate::Chosen(tokens))) => {
                Places::Within(tokens(model, syntax.lexical()).into_iter().map(Tokens::from).collect())
            }
            (_, Some(Gate::InFunction(test))) => {
                Places::Within(syntax.functions().filter(|&it| test(it)).map(Function::whole).collect())
            }
            (_, Some(Gate::Beside(words))) => Places::Within(beside(syntax, &words(model))),
            (_, Some(Gate::Reaching(words))) => Places::Reaching(words, OnceCell::new()),
            (_, None) => Places::Anywhere,
        };
        Self {
            rule,
            syntax,
            model,
            words,
            places,
        }
    }

    pub fn tokens(&self, trigger: &Trigger) -> Vec<TokenId> {
        let syntax = self.syntax;
        let passes = |&token: &TokenId| self.passes(trigger, token);
        match &self.places {
            Places::Anywhere => {
                let tokens = trigger.candidates(syntax).or_else(|| self.listed()).unwrap_or_default();
                tokens
                    .into_iter()
                    .filter(|&at| trigger.may_start_at(syntax, at))
                    .filter(passes)
                    .collect()
            }
            Places::Within(places) => places
                .iter()
                .flat_map(|&place| trigger.within(syntax, place))
                .filter(passes)
                .collect(),
            Places::Reaching(words, leading) => {
                let find = || syntax.leading_to(&words(self.model), |name| self.model.may_be_declared_elsewhere(name));
                let reaches = |code: Tokens| !code.slice_of(leading.get_or_init(find)).is_empty();
                let within = |function: Function<'a>| {
                    let steers =
                        move |&at: &TokenId| reaches(function.body()) && reaches(syntax.steered_by(at, function));
                    trigger
                        .within(syntax, function.body())
                        .into_iter()
                        .filter(passes)
                        .filter(steers)
                };
                syntax
                    .functions()
                    .filter(|it| it.may_run_on_gpu())
                    .flat_map(within)
                    .collect()
            }
        }
    }

    /// The tokens that the gate and the trigger's words keep from a parse, for the test that they may.
    #[cfg(test)]
    pub fn passed_over(&self, trigger: &Trigger, tried: &[TokenId]) -> Vec<TokenId> {
        let tried = FxHashSet::from_iter(tried);
        let all = (0..self.syntax.count()).filter(|_| ARE_GATES_OPEN.get() && !self.rule.is_lexical());
        all.filter(|token| !tried.contains(token) && self.passes(trigger, *token))
            .collect()
    }

    /// Whether a token passes the predicates of a pattern.
    #[inline]
    fn passes(&self, trigger: &Trigger, token: TokenId) -> bool {
        (!trigger.is_listed() || self.is_listed(token)) && trigger.passes_tests(self.syntax, token)
    }

    #[inline]
    fn is_listed(&self, token: TokenId) -> bool {
        let syntax = self.syntax;
        let is_known = syntax.word(token) != Word::default();
        self.rule.list.is_some_and(|list| match list {
            List::Table(test) => is_known && test(syntax.entry(token), self.model),
            List::Unknown(test) => !is_known && test(syntax.bytes(token)),
            List::Words(_) => self.words.contains(syntax.bytes(token)),
            List::Paths(test) => {
                let target = self.model.program.include_at(token);
                syntax.kind(token) == Kind::HeaderName && target.is_some_and(|it| test(it, &syntax.path(token)))
            }
        })
    }

    /// The tokens that may be in the rule's list, if an index has them.
    fn listed(&self) -> Option<Vec<TokenId>> {
        Some(match self.rule.list? {
            List::Table(_) => {
                let words = self
                    .syntax
                    .index
                    .words()
                    .filter(|(_, tokens)| self.is_listed(tokens[0]));
                words.flat_map(|(_, tokens)| tokens).copied().collect()
            }
            List::Unknown(test) => self.syntax.unknown(test),
            List::Words(words) => self.syntax.spelled(&words(self.model)),
            List::Paths(_) => self.model.program.includes.iter().map(|it| it.token).collect(),
        })
    }
}

/// The statements that hold some words, each once.
fn beside(syntax: &Syntax, words: &[&str]) -> Vec<Tokens> {
    let mut statements = Vec::<Tokens>::new();
    for token in syntax.spelled(words) {
        if !statements.last().is_some_and(|last| last.contains(token)) {
            statements.push(syntax.beside(token));
        }
    }
    statements
}
