//! Puts the rules' answers together into one file's edits and findings.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::keeping::Keeper;
use super::matching::{Answer, Matcher};
use super::{Alias, Change, OptOuts, Rule, Wants};
use crate::config::Capability;
use crate::diagnostic::{Concern, Finding, Severity};
use crate::edit::{EditSet, Span};
use crate::names::Library;
use crate::names::compat::Parts;
use crate::semantic::{File, Model};
use crate::syntax::{TokenId, Tokens, Trigger};

/// What `--statistics` counts an edit under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Library(Library),
    Includes,
    Launches,
    Guards,
    Warps,
    Language,
    Pairs,
    Build,
}

impl Topic {
    pub fn title(self) -> &'static str {
        match self {
            Self::Library(library) => library.title(),
            Self::Includes => "includes",
            Self::Launches => "launches",
            Self::Guards => "guards",
            Self::Warps => "warps",
            Self::Language => "language",
            Self::Pairs => "listed name pairs",
            Self::Build => "build files",
        }
    }
}

/// A file's edits and findings.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub edits: EditSet,
    pub findings: Vec<Finding>,
    pub counts: BTreeMap<Topic, usize>,
    /// The parts of the compatibility header that its code needs.
    pub parts: Parts,
    /// Headers that its code needs, which CUDA's headers included and ROCm's don't.
    pub headers: Vec<&'static str>,
    /// Only in a port that keeps CUDA.
    pub wants: Option<Box<Wants>>,
}

impl Draft {
    /// Each rule comes with the triggers of its query. `refused` are the aliases that the project can't have.
    /// `review` has the last word on the answers, before they become edits and findings.
    pub fn new<'a>(
        rules: impl Iterator<Item = (&'static Rule, &'static [Trigger])>,
        file: &'a File,
        opt_outs: &OptOuts,
        model: &Model<'a>,
        refused: &BTreeSet<Alias>,
        review: impl FnOnce(&mut [Answer]),
    ) -> Self {
        let (matcher, mut answers) = (Matcher::new(file, opt_outs, model), Vec::new());
        rules.for_each(|(rule, triggers)| matcher.run(rule, triggers, &mut answers));
        answers.sort_by_key(|answer| (answer.token, answer.rule.name()));
        if !model.options.compat {
            answers.iter_mut().for_each(|answer| go_without_parts(file, answer));
        }
        let mut draft = Self::default();
        if model.options.keeps_cuda {
            let mut keeper = Keeper::new(file, opt_outs, refused);
            answers.iter_mut().for_each(|answer| keeper.supply(answer));
            drop_superseded(&mut answers);
            answers.iter_mut().for_each(|answer| keeper.settle(answer));
            draft.wants = Some(keeper.finish().into());
        } else {
            drop_superseded(&mut answers);
        }
        review(&mut answers);

        let mut reported = FxHashSet::default();
        for answer in &answers {
            let is_wanted = |answer: &Answer| file.state(answer.token).is_live() && answer.outcome.has_findings();
            if is_wanted(answer) && (!answer.rule.reports_once || reported.insert(answer.rule.name())) {
                answer.outcome.findings.iter().for_each(|(concern, tokens, message)| {
                    let advice = lower_capability(file, answer.token, *concern).unwrap_or_default();
                    draft.report(
                        file.syntax.span(*tokens),
                        answer.rule,
                        *concern,
                        &format!("{message}{advice}"),
                    )
                });
            }
        }
        answers.retain(|answer| !opt_outs.is_off(file.syntax.span(answer.token).start()));
        // What copies code comes second, so that the copy has the other edits.
        let (copying, plain): (Vec<_>, Vec<_>) = answers
            .iter()
            .partition(|it| it.outcome.changes.iter().any(|change| change.copies()));
        draft.apply(file, opt_outs, &plain);
        draft.apply(file, opt_outs, &copying);
        draft.findings.sort();
        draft.findings.dedup();
        draft
    }

    /// Whether it leaves its file as it is, and has nothing to say about it.
    pub fn is_empty(&self) -> bool {
        let marks = |wants: &Wants| wants.has_tags || !wants.requests.is_empty() || !wants.marks.is_empty();
        self.edits.is_empty() && self.findings.is_empty() && !self.wants.as_deref().is_some_and(marks)
    }

    /// Whether its code now has names that only the compatibility header declares.
    pub fn names_parts(&self) -> bool {
        self.parts.iter().any(|part| !part.is_unnamed())
    }

    fn report(&mut self, span: Span, rule: &Rule, concern: Concern, message: &str) {
        self.findings.push(Finding {
            rule: Some(rule.name()),
            ..Finding::new(span, concern, message.to_owned())
        });
    }

    fn apply(&mut self, file: &File, opt_outs: &OptOuts, answers: &[&Answer]) {
        if answers.is_empty() {
            return;
        }
        let (mut taken, mut accepted) = (self.edits.clone(), Vec::new());
        for Answer { rule, token, outcome } in answers {
            let edits: Vec<_> = outcome
                .changes
                .iter()
                .flat_map(|change| change.edits(&file.syntax, &self.edits))
                .collect();
            if edits.iter().any(|(_, edit)| opt_outs.is_off(edit.span.start())) {
                continue;
            }
            for tokens in outcome.changes.iter().filter_map(Change::vacated) {
                taken.remove_within(file.syntax.span(tokens));
                self.edits.remove_within(file.syntax.span(tokens));
            }
            if taken.add(edits.iter().map(|(_, edit)| edit.clone())).is_err() {
                self.report(
                    file.syntax.span(*token),
                    rule,
                    Concern::Untranslated,
                    "two rules want different edits here",
                );
                continue;
            }
            if let Some(topic) = outcome.topic.filter(|_| !edits.is_empty()) {
                *self.counts.entry(topic).or_default() += 1;
            }
            if file.state(*token).is_live() {
                self.parts.extend(outcome.parts.iter().map(|&(part, _)| part));
                self.headers
                    .extend(outcome.header.filter(|header| !self.headers.contains(header)));
            }
            // Of two fixes that wrap the same code, the one that starts earlier is the outer one.
            let nesting = |opens: bool| if opens { *token as i64 } else { -(*token as i64) };
            accepted.extend(edits.into_iter().map(|(rank, edit)| (rank, nesting(rank.0), edit)));
        }
        accepted.sort_by_key(|(rank, nesting, edit)| (edit.span, *rank, *nesting));
        // They fit: `taken` has them all.
        let _ = self.edits.add(accepted.into_iter().map(|(_, _, edit)| edit));
    }
}

/// Says which capability would keep an AMD build from an error.
fn lower_capability(file: &File, token: TokenId, concern: Concern) -> Option<String> {
    let since = file
        .state(token)
        .since
        .filter(|_| concern.severity() == Severity::Error)?;
    let lower = Capability::all().rfind(|&it| it < since)?;
    Some(format!("; with `capability = {lower}` an AMD build skips this branch"))
}

/// Turns each need of the compatibility header into a finding.
fn go_without_parts(file: &File, answer: &mut Answer) {
    let (outcome, name) = (&mut answer.outcome, file.syntax.entry(answer.token).hip_text());
    for (part, concern) in std::mem::take(&mut outcome.parts) {
        let how = if concern == Concern::NeedsCompat {
            "needs"
        } else {
            "differs from CUDA's without"
        };
        let message = format!("`{name}` {how} the `{}` part of hipify_compat.h", part.name());
        outcome.findings.push((concern, answer.token.into(), message));
        outcome.changes.clear();
        outcome.stand_in = None;
    }
}

fn drop_superseded(answers: &mut Vec<Answer>) {
    let mut settled: FxHashMap<_, Vec<&[&str]>> = FxHashMap::default();
    for Answer { rule, outcome, .. } in answers.iter().filter(|answer| !answer.rule.supersedes.is_empty()) {
        for token in outcome
            .removed()
            .chain(outcome.settled.iter().copied())
            .flat_map(Tokens::iter)
        {
            settled.entry(token).or_default().push(rule.supersedes);
        }
    }
    answers.retain(|answer| {
        !settled
            .get(&answer.token)
            .into_iter()
            .flatten()
            .any(|names| names.contains(&answer.rule.name()))
    });
}
