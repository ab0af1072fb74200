//! Where the output must match that of PyTorch's hipify, reports the fixes that our own rules would make.

use rustc_hash::FxHashSet;

use super::matching::Answer;
use super::{Change, Outcome};
use crate::config::{Job, Options};
use crate::diagnostic::Concern;
use crate::semantic::File;
use crate::syntax::{TokenId, Tokens};

pub fn turn_into_findings(answers: &mut [Answer], file: &File, options: &Options) {
    let made = answers.iter().filter(|answer| options.edits(answer.rule.job));
    let replaced = made
        .flat_map(|answer| &answer.outcome.changes)
        .filter_map(Change::removed);
    let edited: FxHashSet<_> = replaced.flat_map(Tokens::iter).collect();
    for answer in answers {
        let Answer { rule, token, outcome } = answer;
        // PyTorch's tables map cuDNN to MIOpen and `__CUDACC__` to `__HIPCC__`, and its code is written around that.
        outcome.findings.retain(|&(concern, tokens, _)| {
            !matches!(concern, Concern::Cudnn | Concern::HiddenCode) || !tokens.iter().any(|at| edited.contains(&at))
        });
        if options.edits(rule.job) {
            continue;
        }
        let findings = std::mem::take(&mut outcome.findings);
        let is_lost = outcome.has_fix() && findings.is_empty() && !edited.contains(token);
        *outcome = is_lost
            .then(|| report(rule.job, rule.name(), *token, file))
            .unwrap_or_default();
        outcome.findings.extend(findings);
    }
}

fn report(job: Job, rule: &str, token: TokenId, file: &File) -> Outcome {
    let text = file.syntax.stream.text(token);
    match job {
        Job::OwnTables => Outcome::report(Concern::Untranslated, token, format!("PyTorch's tables lack `{text}`")),
        _ => Outcome::unsure(token, format!("`--compat` would edit this, by the rule `{rule}`")),
    }
}
