//! Where the output must match that of PyTorch's hipify, reports the fixes that our own rules would make.

use rustc_hash::FxHashSet;

use crate::config::{Job, Options};
use crate::diagnostic::Concern;
use crate::engine::{Answer, Outcome};
use crate::semantic::File;
use crate::syntax::{TokenId, Tokens};

/// PyTorch's build for ROCm leaves these off.
const SWITCHES: &[&str] = &[
    "AT_CUDNN_ENABLED",
    "AT_CUSPARSELT_ENABLED",
    "USE_CUDNN",
    "USE_CUDSS",
    "USE_CUFILE",
    "USE_CUSPARSELT",
];

pub fn turn_into_findings(answers: &mut [Answer], file: &File, options: &Options) {
    let made = answers.iter().filter(|answer| options.edits(answer.rule.job));
    let edited: FxHashSet<_> = made
        .flat_map(|answer| answer.outcome.removed())
        .flat_map(Tokens::iter)
        .collect();
    // PyTorch's own code is written for ROCm too, so what HIP has under the same name is right for it.
    let knows_rocm = options.policy.has_fixed_files;
    for Answer { rule, token, outcome } in answers {
        let is_kept_name = !file.syntax.entry(*token).is_renamed();
        let is_never_built = knows_rocm && is_for_nvidias_library(file, *token);
        outcome.retain_findings(|concern, tokens| match concern {
            _ if is_never_built => false,
            // Its tables map cuDNN to MIOpen, and `__CUDACC__` to `__HIPCC__`.
            Concern::Cudnn | Concern::HiddenCode => !tokens.iter().any(|at| edited.contains(&at)),
            Concern::NeedsCompat | Concern::SilentChange => !(knows_rocm && is_kept_name),
            _ => true,
        });
        if !options.edits(rule.job) {
            let is_own = || file.declared.contains(&file.syntax.word(*token));
            let is_right_for_torch = knows_rocm && (rule.job == Job::Meaning || is_own());
            let is_needless = is_never_built || edited.contains(token) || is_right_for_torch;
            let is_lost = outcome.has_fix() && !outcome.has_findings() && !is_needless;
            *outcome = match is_lost {
                true => report(rule.job, rule.name(), *token, file),
                false => std::mem::take(outcome).only_findings(),
            };
        }
    }
}

/// Whether it is under one of the switches.
fn is_for_nvidias_library(file: &File, token: TokenId) -> bool {
    let (syntax, outline) = (&file.syntax, &file.syntax.outline);
    outline.branches_around(token).any(|branch| {
        let condition = syntax.spelling(outline.opening(branch).tokens);
        let is_negated = condition.contains('!') || condition.starts_with("#ifndef");
        // The `#else` of `#if !AT_CUDNN_ENABLED()` has the code.
        let first = syntax.spelling(outline.opening(outline.conditional_of(branch).branches[0]).tokens);
        let is_other_side =
            condition == "#else" && SWITCHES.iter().any(|name| first.starts_with(&format!("#if!{name}")));
        is_other_side || !is_negated && SWITCHES.iter().any(|name| condition.contains(name))
    })
}

fn report(job: Job, rule: &str, token: TokenId, file: &File) -> Outcome {
    let text = file.syntax.text(token);
    match job {
        Job::OwnTables => Concern::Untranslated.at(token, format!("PyTorch's tables lack `{text}`")),
        _ => Outcome::unsure(token, format!("`--compat` would edit this, by the rule `{rule}`")),
    }
}
