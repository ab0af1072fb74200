//! Turns the rules' fixes into those of a port that keeps CUDA: an alias where the project allows one, and
//! otherwise a mark.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::matching::Answer;
use super::outcome::StandIn;
use super::{Alias, Change, OptOuts, Role, Usage, Wants};
use crate::names::{Library, NameKind, marks};
use crate::semantic::File;
use crate::syntax::{Node, Place, TokenId};

pub struct Keeper<'a> {
    file: &'a File,
    opt_outs: &'a OptOuts,
    /// The aliases that the project can't have.
    refused: &'a BTreeSet<Alias>,
    wants: Wants,
    aliased: FxHashSet<TokenId>,
}

impl<'a> Keeper<'a> {
    pub fn new(file: &'a File, opt_outs: &'a OptOuts, refused: &'a BTreeSet<Alias>) -> Self {
        let (wants, aliased) = Default::default();
        Self {
            file,
            opt_outs,
            refused,
            wants,
            aliased,
        }
    }

    fn is_reached(&self, token: TokenId) -> bool {
        self.file.state(token).is_live() && !self.opt_outs.is_off(self.file.syntax.span(token).start())
    }

    /// Drops the fix if a header does its work. That comes before any rule supersedes another, since the names
    /// that the fix would have removed now stay.
    pub fn supply(&mut self, Answer { token, outcome, .. }: &mut Answer) {
        let (is_live, is_reached) = (self.file.state(*token).is_live(), self.is_reached(*token));
        match &outcome.stand_in {
            Some(StandIn::Header(path, hip)) => {
                // A header that is not there stops the build, even where the tool is switched off.
                if is_live {
                    self.wants.headers.entry(path.clone()).or_insert_with(|| hip.clone());
                }
            }
            Some(StandIn::Supplement(name)) => self.wants.supplements.extend(is_reached.then_some(name)),
            Some(StandIn::Names(aliases)) if aliases.iter().all(|alias| !self.refused.contains(alias)) => {
                self.wants
                    .aliases
                    .extend(aliases.iter().filter(|_| is_reached).cloned());
            }
            Some(StandIn::Hardware) => return self.wants.means_hardware |= is_live,
            Some(StandIn::Names(_) | StandIn::Alias(_)) | None => return,
        }
        outcome.changes.clear();
    }

    /// Gives each rename an alias or a mark, and notes what the remaining edits need.
    pub fn settle(&mut self, answer: &mut Answer) {
        let outcome = &mut answer.outcome;
        if let Some(StandIn::Alias(role)) = outcome.stand_in {
            let changes = std::mem::take(&mut outcome.changes).into_iter();
            outcome.changes = changes.filter_map(|change| self.rename(change, role)).collect();
        }
        if outcome.has_fix() && self.is_reached(answer.token) {
            self.wants.requests.extend(outcome.parts.iter().map(|&(part, _)| part));
            self.wants.marks.extend(outcome.marks.drain(..));
        }
    }

    /// What is left of a change.
    fn rename(&mut self, change: Change, role: Role) -> Option<Change> {
        let Some((token, hip)) = change.as_rename() else {
            return Some(change);
        };
        let syntax = &self.file.syntax;
        let is_defined = syntax.place(token) == Place::Head;
        // The project's own macro of that name takes the place of any alias.
        if !self.is_reached(token) || is_defined && role != Role::Listed {
            return None;
        }
        let alias = Alias {
            cuda: syntax.text(token).into_owned(),
            hip,
            role,
            usage: match syntax.node_at(token) {
                _ if is_defined => Usage::Defined,
                Some(name) if !syntax.follows_tag(token) => usage(name),
                _ => Usage::Textual,
            },
        };
        if self.refused.contains(&alias) {
            let mark = marks::mark(&alias.cuda, &alias.hip);
            self.wants.marks.insert(mark.clone(), format!(" {}", alias.cuda));
            return Some(Change::replace(token, mark));
        }
        self.wants.has_tags |= syntax.follows_tag(token);
        self.aliased.insert(token);
        self.wants.aliases.insert(alias);
        None
    }

    pub fn finish(mut self) -> Wants {
        let mut words = FxHashMap::default();
        for &token in &self.aliased {
            words.insert(self.file.syntax.word(token), token);
        }
        for (word, token) in words {
            let mut tokens = self.file.syntax.index.of_word(word).iter();
            if tokens.all(|token| self.aliased.contains(token) || !self.file.state(*token).is_live()) {
                self.wants.covered.insert(self.file.syntax.text(token).into_owned());
            }
        }
        self.wants
    }
}

fn usage(name: Node) -> Usage {
    let takes_plain_arguments = |call: Node| call.arguments().iter().all(|it| it.kind() != "initializer_list");
    let is_number = || name.entry().cuda.is_some_and(|it| it.library == Library::Complex);
    let is_plain = match name.entry().cuda.map(|name| name.kind) {
        _ if name.is_tested() => return Usage::Tested,
        // A condition may come to read it, and sees no declaration.
        Some(NameKind::Macro) if name.is_in_macro() => false,
        Some(NameKind::Function) => {
            name.template_arguments().is_none() && name.call().is_some_and(takes_plain_arguments)
        }
        Some(NameKind::Type) if is_number() && name.is_whole_macro() => {
            return Usage::Spelled;
        }
        Some(NameKind::Type | NameKind::Tag) => true,
        Some(NameKind::Constant | NameKind::Macro) => name.call().is_none() && name.qualifier().scopes.is_empty(),
        None => false,
    };
    if is_plain { Usage::Plain } else { Usage::Textual }
}
