//! Chooses the NVIDIA build that an AMD build stands in for: the newest whose branch is portable.

use super::Tests;
use super::contents::Contents;
use super::macros::{Build, Macro, Target, Truth};
use crate::syntax::{Kind, Scope, TokenId};

/// How many of a conditional's numbers are tried as architectures, and as versions.
const MAX_THRESHOLDS: usize = 8;

/// What is wrong with a choice, from the least to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    None,
    NeedsRocm7,
    ReplacesPtx,
    HidesCode,
    DoesNotCompile,
}

pub fn choose(test: &Tests, contents: &[Contents], untouched: Target) -> Target {
    let has_qualifiers = contents.iter().any(|branch| branch.has_qualifiers)
        && !contents
            .iter()
            .all(|branch| branch.has_qualifiers && contents.len() > 1);
    if untouched.is_vendor_choice || !test.mentions(Macro::is_cuda) {
        // clang checks a kernel's body in the host pass too, so qualifiers must hold in both.
        let knows_only_device = !test.mentions(|found| found.is_hip() && found != Macro::HipDevice);
        let is_half_done = has_qualifiers && knows_only_device && test.mentions(|found| found == Macro::Arch);
        let arch = is_half_done.then_some(Target::NEWEST_ARCH);
        let is_updated = (0..test.branches.len())
            .any(|index| test.syntax.spelling(test.directive(index).tokens).contains("__HIP__"));
        return Target {
            arch,
            arch_in_both_passes: is_half_done,
            is_past_hcc: !is_updated,
            ..untouched
        };
    }
    let candidates = candidates(test, contents, has_qualifiers);
    candidates
        .into_iter()
        .min_by_key(|&target| fault(test, contents, target))
        .unwrap_or(untouched)
}

/// In order of preference.
fn candidates(test: &Tests, contents: &[Contents], has_qualifiers: bool) -> Vec<Target> {
    let is_gpu = |branch: &Contents| branch.has_gpu_code || branch.has_qualifiers;
    let has_fallback = contents.len() > 1;
    let is_at_top = matches!(
        test.syntax.scope(test.directive(0).tokens.first),
        Scope::File | Scope::Namespace | Scope::Class
    );
    let declares_alone = is_at_top && !has_fallback && !contents[0].has_macros;

    let is_workaround = !test.mentions(|found| found == Macro::Compiler)
        && test.mentions(|found| found == Macro::Nvcc)
        && !contents
            .iter()
            .any(|branch| is_gpu(branch) || branch.uses_toolkit || branch.is_polyfill || branch.is_unportable);
    let is_host_only = declares_alone
        && !is_gpu(&contents[0])
        && test.taken(Build::NewestNvidia) == [Truth::No]
        && !contents[0].is_polyfill;
    if is_workaround || is_host_only && !test.mentions(|found| found != Macro::Arch) {
        return vec![Target::UNTOUCHED];
    }

    let may_fall_back = has_fallback && !contents.iter().any(is_gpu);
    let compilers: &[bool] = if may_fall_back { &[true, false] } else { &[true] };
    let passes = if has_qualifiers || declares_alone && is_gpu(&contents[0]) {
        [true, false]
    } else {
        [false, true]
    };
    let arches = values(test, Target::NEWEST_ARCH, |found| found == Macro::Arch);
    let versions = values(test, i64::MAX, |found| matches!(found, Macro::Version(_)));
    let mut targets = Vec::new();
    for &is_compiler in compilers {
        for &version in &versions {
            for &arch in &arches {
                let target = |arch_in_both_passes| Target {
                    is_compiler,
                    arch,
                    arch_in_both_passes,
                    version,
                    ..Target::UNTOUCHED
                };
                targets.extend(passes.map(target));
            }
        }
    }
    targets
}

/// The newest value, those at and just below each number in the conditions, and last none.
fn values(test: &Tests, newest: i64, is_wanted: impl Fn(Macro) -> bool) -> Vec<Option<i64>> {
    if !test.mentions(is_wanted) {
        return vec![None];
    }
    let syntax = test.syntax;
    let tokens = (0..test.branches.len())
        .filter_map(|index| test.directive(index).body)
        .flat_map(|body| body.iter());
    let numbers = tokens
        .filter(|&token| syntax.kind(token) == Kind::Number)
        .filter_map(|token| i64::try_from(syntax.integer(token)?).ok());
    let mut values: Vec<_> = numbers
        .take(MAX_THRESHOLDS)
        .flat_map(|number| [number, number - 1])
        .filter(|&value| value > 0)
        .collect();
    values.sort_unstable_by(|a, b| b.cmp(a));
    values.dedup();
    std::iter::once(newest).chain(values).map(Some).chain([None]).collect()
}

fn taken<'a>(test: &Tests, contents: &'a [Contents], build: Build) -> impl Iterator<Item = &'a Contents> + use<'a> {
    test.taken(build)
        .into_iter()
        .zip(contents)
        .filter(|(taken, _)| *taken != Truth::No)
        .map(|(_, branch)| branch)
}

fn does_work(branch: &Contents) -> bool {
    (branch.has_code || branch.has_macros) && !branch.only_fails && !branch.is_polyfill
}

fn fault(test: &Tests, contents: &[Contents], target: Target) -> Fault {
    let in_branch = |branch: &Contents| match branch {
        Contents {
            is_unportable: true, ..
        }
        | Contents {
            is_polyfill: true,
            has_qualifiers: false,
            ..
        } => Fault::DoesNotCompile,
        Contents {
            has_known_ptx: true, ..
        } => Fault::ReplacesPtx,
        Contents { needs_rocm_7: true, .. } => Fault::NeedsRocm7,
        _ => Fault::None,
    };
    let branches = taken(test, contents, Build::Host(target)).chain(taken(test, contents, Build::Device(target)));
    let hides = taken(test, contents, Build::NewestNvidia).any(does_work)
        && !taken(test, contents, Build::Device(target)).any(does_work);
    branches
        .map(in_branch)
        .chain(hides.then_some(Fault::HidesCode))
        .max()
        .unwrap_or(Fault::None)
}

/// The branch that a recent NVIDIA GPU runs, if an AMD build has nothing as good in its place.
pub fn hidden(test: &Tests, contents: &[Contents], target: Target) -> Option<(TokenId, &'static str)> {
    let by_hand = test.mentions(|found| matches!(found, Macro::HipSwitch | Macro::HipNvidia));
    if by_hand || !test.mentions(|found| matches!(found, Macro::Arch | Macro::Version(_))) {
        return None;
    }
    let (on_nvidia, on_amd) = (test.taken(Build::NewestNvidia), test.taken(Build::Device(target)));
    let is_lost = |&index: &usize| {
        on_nvidia[index] != Truth::No
            && on_amd[index] == Truth::No
            && contents[index].has_code
            && does_work(&contents[index])
    };
    let place = test.directive((0..contents.len()).find(is_lost)?).tokens.first;
    let tests_number = (0..contents.len())
        .filter_map(|index| test.directive(index).body)
        .flat_map(|body| body.iter())
        .any(|token| test.syntax.kind(token) == Kind::Number);
    let instead: Vec<_> = taken(test, contents, Build::Device(target)).collect();
    if instead.iter().any(|branch| branch.only_fails) {
        Some((place, "the branch that it takes only fails"))
    } else if !instead.iter().any(|branch| does_work(branch)) {
        Some((place, "nothing takes its place"))
    } else {
        (!tests_number && !test.knows_hip).then_some((place, "the GPU runs the branch that was written for the host"))
    }
}
