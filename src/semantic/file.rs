//! What one file says by itself.

use rustc_hash::FxHashSet;

use super::guards::{Guards, State};
use crate::config::Language;
use crate::names::Word;
use crate::syntax::{Syntax, TokenId};

pub struct File {
    pub syntax: Syntax,
    pub guards: Guards,
    pub language: Language,
    /// The watched words that it declares, in any scope. All others need no lookup here.
    pub declared: FxHashSet<Word>,
}

impl File {
    /// `may_amend` says whether the guard at an offset may be given an alternative.
    pub fn new(syntax: Syntax, language: Language, may_amend: impl Fn(usize) -> bool) -> Self {
        let guards = Guards::new(&syntax, language, &may_amend);
        Self {
            syntax,
            guards,
            language,
            declared: FxHashSet::default(),
        }
    }

    pub fn state(&self, token: TokenId) -> State {
        self.guards.state(&self.syntax, token)
    }
}
