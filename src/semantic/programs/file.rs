//! What one file says by itself.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::config::Language;
use crate::names::Word;
use crate::semantic::Binding;
use crate::semantic::guards::{Guards, Premises, State};
use crate::syntax::{Syntax, TokenId, Tokens};

pub struct File {
    pub syntax: Syntax,
    pub guards: Guards,
    pub language: Language,
    /// The watched words that it declares, in any scope. All others need no lookup here.
    pub declared: FxHashSet<Word>,
    /// The words that a statement too long to parse may declare, each with its first such token.
    pub doubtful: Vec<(Word, TokenId)>,
}

impl File {
    /// `may_amend` says whether the guard at an offset may be given an alternative.
    pub fn new(
        syntax: Syntax,
        language: Language,
        premises: &Arc<Premises>,
        may_amend: impl Fn(usize) -> bool,
    ) -> Self {
        let guards = Guards::new(&syntax, language, premises, &may_amend);
        Self {
            syntax,
            guards,
            language,
            declared: FxHashSet::default(),
            doubtful: Vec::new(),
        }
    }

    pub fn state(&self, token: TokenId) -> State {
        self.guards.state(&self.syntax, token)
    }

    /// The names of the free functions in the branches that NVIDIA's builds have, and AMD's lose.
    pub(in crate::semantic) fn hidden_functions(&self) -> impl Iterator<Item = String> {
        let (syntax, outline) = (&self.syntax, &self.syntax.outline);
        let body = |branch: usize| {
            let (hash, body) = (outline.opening(branch).tokens.first, outline.body(branch)?);
            let state = self.state(body.first);
            let is_for_newer = state.is_lost && state.since > Some(self.guards.premises.capability);
            (is_for_newer || self.guards.hidden.contains_key(&hash)).then(|| Tokens::new(hash, body.last))
        };
        let names = (0..outline.branches.len())
            .filter_map(body)
            .flat_map(|it| syntax.declared_in(it));
        names
            .filter_map(|name| Binding::at_token(syntax, name))
            .filter(|it| it.is_function() && it.name.word() == Word::default() && !self.is_local(*it))
            .map(|it| it.name.text().into_owned())
    }
}
