//! One file that has been read, and the rules' work on it.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::reading::{QUERIES, rules_for};
use super::summary::Summary;
use crate::config::{Language, Options};
use crate::diagnostic::{Concern, Finding};
use crate::engine::{Alias, Draft, OptOuts};
use crate::names::Vocabulary;
use crate::semantic::guards::{Premises, RULE};
use crate::semantic::{File, Invocation, Model, Names, Neighbours, Program};
use crate::source::Source;
use crate::syntax::{Syntax, TokenId};

pub struct Analysis {
    pub file: File,
    pub opt_outs: OptOuts,
}

impl Analysis {
    pub fn new(
        source: Source,
        language: Language,
        vocabulary: &Arc<Vocabulary>,
        premises: &Arc<Premises>,
    ) -> Result<(Self, Names)> {
        let syntax = Syntax::new(source, vocabulary.clone(), &QUERIES)?;
        let opt_outs = OptOuts::new(syntax.source.text(), &syntax.comments);
        let mut file = File::new(syntax, language, premises, |offset| {
            !premises.is_left_alone && !opt_outs.is_off(offset) && !opt_outs.spares(RULE, offset)
        });
        let names = Names::read(&mut file);
        Ok((Self { file, opt_outs }, names))
    }

    /// `names` are those that came with this analysis.
    pub fn summary(&self, names: Names, options: &Options) -> Summary {
        Summary::new(&self.file, &self.opt_outs, names, options)
    }

    /// `refused` are the aliases that the project can't have. Fails if a lookup led to a file that can no longer be read.
    pub fn draft<'a>(
        &'a self,
        program: &'a Program,
        neighbours: &'a dyn Neighbours,
        options: &'a Options,
        refused: &BTreeSet<Alias>,
    ) -> Result<Draft> {
        let model = Model::new(&self.file, program, neighbours, options);
        let review = |answers: &mut _| {
            if options.matches_torch() {
                crate::rules::withhold_fixes(answers, &self.file, options);
            }
        };
        let draft = Draft::new(rules_for(options), &self.file, &self.opt_outs, &model, refused, review);
        model.finish().map(|()| draft)
    }

    pub fn source(&self) -> &Source {
        &self.file.syntax.source
    }

    pub fn finding_at(&self, token: TokenId, concern: Concern, message: String) -> Finding {
        Finding::new(self.file.syntax.span(token), concern, message)
    }

    /// This file's calls of some macros, each with the macro's name.
    pub fn invocations(&self, macros: &FxHashSet<String>) -> Vec<(String, Invocation)> {
        self.file.syntax.lexical().macro_calls(|name| macros.contains(name))
    }
}
