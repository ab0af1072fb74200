//! Chooses the NVIDIA build that an AMD build stands in for: the newest toolkit and the emulated GPU, unless a branch of
//! those can't be ported and another does its work.

use rustc_hash::FxHashSet;

use super::conditional::Tests;
use super::contents::Contents;
use super::exposure::Exposure;
use super::macros::{Build, Macro, Target, Truth};
use crate::config::Capability;
use crate::syntax::{Holder, TokenId};

/// How many of the conditions' numbers are tried as architectures, and as versions.
const MAX_THRESHOLDS: usize = 8;

/// What is wrong with a choice, from the least to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    None,
    NeedsRocm7,
    /// It takes the fallback for an older GPU, and no other code can tell.
    FallsBack,
    MayBreakHostCode,
    /// It lacks what a newer toolkit would give it.
    LosesFeature,
    /// Each statement that can't be ported gets its own finding.
    Unportable,
    /// It doesn't do what the emulated GPU does.
    Differs,
    HostRunsDeviceCode,
    /// It stands in for something that ROCm has.
    Clashes,
}

/// A conditional on CUDA's macros, with what each of its branches holds.
pub struct Guard<'a> {
    pub test: &'a Tests<'a>,
    pub contents: Vec<Contents>,
}

fn is_gpu(branch: &Contents) -> bool {
    branch.has_gpu_code || branch.has_qualifiers
}

fn does_work(branch: &Contents) -> bool {
    (branch.has_code || branch.has_macros) && !branch.only_fails && !branch.is_polyfill
}

/// One target for each of some guards that must agree. They differ only in whether the host pass follows.
pub fn choose(guards: &[&Guard]) -> Vec<Target> {
    if guards.iter().all(|guard| guard.stays()) {
        return vec![Target::UNTOUCHED; guards.len()];
    }
    let compilers: &[bool] = if guards.iter().any(|guard| guard.may_fall_back()) {
        &[true, false]
    } else {
        &[true]
    };
    let arches = values(guards, guards[0].test.premises.capability.0, |found| {
        found == Macro::Arch
    });
    let versions = values(guards, i64::MAX, |found| matches!(found, Macro::Version(_)));
    let mut best: Option<(Vec<Fault>, Vec<Target>)> = None;
    for &is_compiler in compilers {
        for (&version, &arch) in versions
            .iter()
            .flat_map(|version| arches.iter().map(move |arch| (version, arch)))
        {
            let build = Target {
                is_compiler,
                arch,
                version,
                ..Target::UNTOUCHED
            };
            let (mut faults, targets): (Vec<_>, Vec<_>) = guards.iter().map(|guard| guard.best_passes(build)).unzip();
            faults.sort_unstable_by(|a, b| b.cmp(a));
            if faults.first() == Some(&Fault::None) {
                return targets;
            }
            best = best.filter(|(least, _)| *least <= faults).or(Some((faults, targets)));
        }
    }
    best.map(|(_, targets)| targets).unwrap_or_default()
}

/// The usual value, those at and just below each number in the conditions, and last none.
fn values(guards: &[&Guard], usual: i64, is_wanted: impl Fn(Macro) -> bool) -> Vec<Option<i64>> {
    let mut tests = guards
        .iter()
        .map(|guard| guard.test)
        .filter(|test| test.mentions(&is_wanted))
        .peekable();
    if tests.peek().is_none() {
        return vec![None];
    }
    let mut numbers: Vec<_> = tests.flat_map(Tests::numbers).collect();
    numbers.sort_unstable_by(|a, b| b.cmp(a));
    numbers.dedup();
    let around = numbers
        .into_iter()
        .take(MAX_THRESHOLDS)
        .flat_map(|number| [number, number - 1]);
    std::iter::once(usual)
        .chain(around.filter(|&value| value > 0))
        .map(Some)
        .chain([None])
        .collect()
}

impl Guard<'_> {
    /// The target of a conditional that chooses between the vendors already, or tests only hcc's version.
    pub fn finish(&self, untouched: Target) -> Target {
        let test = self.test;
        // clang checks a kernel's body in the host pass too, so qualifiers must hold in both.
        let is_half_done = self.has_qualifiers()
            && self.knows_only_device()
            && test.mentions(|found| found == Macro::Arch)
            && !self.is_mixed();
        let is_updated = test.words().any(|token| test.syntax.is(token, "__HIP__"));
        let arch = is_half_done.then_some(test.premises.capability.0);
        Target {
            arch,
            arch_in_both_passes: is_half_done,
            is_past_hcc: !is_updated,
            ..untouched
        }
    }

    /// Whether it tests none of HIP's macros but that of the device pass.
    fn knows_only_device(&self) -> bool {
        !self.test.mentions(|found| found.is_hip() && found != Macro::HipDevice)
    }

    fn has_qualifiers(&self) -> bool {
        let count = self.contents.iter().filter(|branch| branch.has_qualifiers).count();
        count > 0 && (count < self.contents.len() || count == 1)
    }

    /// Whether it has declarations that a build lacks without it.
    fn declares_alone(&self) -> bool {
        let is_at_top = !matches!(self.test.syntax.holder(self.test.tokens.first), Holder::Block(_));
        is_at_top && matches!(&self.contents[..], [only] if !only.has_macros)
    }

    /// Whether it is a workaround for nvcc, or holds code for the host alone.
    fn stays(&self) -> bool {
        let (test, contents) = (self.test, &self.contents);
        let is_for_nvcc =
            !test.mentions(|found| found == Macro::Compiler) && test.mentions(|found| found == Macro::Nvcc);
        let is_about_gpus =
            |branch: &Contents| is_gpu(branch) || branch.uses_toolkit || branch.is_polyfill || branch.is_unportable;
        if is_for_nvcc && !contents.iter().any(is_about_gpus) {
            return true;
        }
        let is_plain = self.declares_alone() && !is_gpu(&contents[0]) && !contents[0].is_polyfill;
        is_plain
            && test.taken(self.test.premises.nvidia()) == [Truth::No]
            && !test.mentions(|found| found != Macro::Arch)
    }

    pub fn has_fallback(&self) -> bool {
        self.contents.iter().filter(|branch| does_work(branch)).count() > 1
    }

    /// Whether it holds only a fallback, for the builds that another guard leaves out.
    pub fn is_for_older(&self) -> bool {
        self.contents.iter().any(does_work) && !self.taken(self.test.premises.nvidia()).any(does_work)
    }

    /// Whether it gives the device pass both qualifiers, which the host pass needs too, and values that it must
    /// not have. No condition is right for both.
    pub fn is_mixed(&self) -> bool {
        let on_host = Build::Host(Target::emulating(self.test.premises.capability));
        let is_mixed = |branch: &Contents| branch.has_qualifiers && branch.has_values;
        self.has_qualifiers()
            && self.knows_only_device()
            && self.taken(self.test.premises.nvidia()).any(is_mixed)
            && self.taken(on_host).all(|branch| !branch.has_qualifiers)
            && self.taken(on_host).any(|branch| branch.has_values)
    }

    fn may_fall_back(&self) -> bool {
        self.contents.len() > 1 && !self.contents.iter().any(is_gpu)
    }

    /// Whether an architecture holds in the host pass too, and what is then wrong.
    fn best_passes(&self, build: Target) -> (Fault, Target) {
        let is_needed_in_both = self.has_qualifiers() || self.declares_alone() && is_gpu(&self.contents[0]);
        let [usual, other] = [is_needed_in_both, !is_needed_in_both].map(|arch_in_both_passes| {
            let target = Target {
                arch_in_both_passes,
                ..build
            };
            (self.fault(target), target)
        });
        if other.0 < usual.0 { other } else { usual }
    }

    fn taken(&self, build: Build) -> impl Iterator<Item = &Contents> {
        let branches = self.test.taken(build).into_iter().zip(&self.contents);
        branches
            .filter(|(taken, _)| *taken != Truth::No)
            .map(|(_, branch)| branch)
    }

    fn fault(&self, target: Target) -> Fault {
        let in_branch = |branch: &Contents| match branch {
            _ if branch.is_polyfill && !branch.has_qualifiers && !branch.has_helpers => Fault::Clashes,
            _ if branch.is_unportable || branch.refuses => Fault::Unportable,
            _ if branch.needs_rocm_7 => Fault::NeedsRocm7,
            _ => Fault::None,
        };
        let branches = self.taken(Build::Host(target)).chain(self.taken(Build::Device(target)));
        let others = [
            self.departure(target),
            self.misleads_host(target).then_some(Fault::HostRunsDeviceCode),
            self.fault_for_host_code(target),
        ];
        branches
            .map(in_branch)
            .chain(others.into_iter().flatten())
            .max()
            .unwrap_or(Fault::None)
    }

    /// What it costs that the device pass takes other branches than the emulated GPU, or than the program's other guards.
    fn departure(&self, target: Target) -> Option<Fault> {
        let (test, premises) = (self.test, self.test.premises);
        let loses = |has: fn(&Contents) -> bool| {
            self.taken(premises.nvidia()).any(has) && !self.taken(Build::Device(target)).any(has)
        };
        let hides = loses(does_work) || loses(|branch| branch.has_qualifiers);
        let with_usual_gpu = Target {
            is_compiler: true,
            arch: Some(premises.capability.0),
            ..target
        };
        let is_shut = |border: &i64| premises.shut.contains(border) && self.has_fallback();
        let shut = self.borders().into_iter().find(is_shut);
        let is_seen = premises.is_read && test.numbers().next().is_some() || target.arch > with_usual_gpu.arch;
        match test.taken(Build::Device(target)) == test.taken(Build::Device(with_usual_gpu)) {
            true if shut.is_some() => Some(Fault::Unportable),
            true => hides.then_some(Fault::LosesFeature),
            false if hides || is_seen || self.loses_names(target) => Some(Fault::Differs),
            false if shut.is_some_and(|border| target.arch >= Some(border)) => Some(Fault::Unportable),
            false => Some(Fault::FallsBack),
        }
    }

    /// Whether the emulated GPU's branch declares something for other code that the one taken lacks.
    fn loses_names(&self, target: Target) -> bool {
        let (test, syntax) = (self.test, self.test.syntax);
        let declared = |build| {
            let taken = test.taken(build).into_iter().enumerate().filter(|it| it.1 != Truth::No);
            FxHashSet::from_iter(taken.flat_map(|(index, _)| test.declared(index)))
        };
        let is_used = |name: &&[u8]| syntax.spelled(&[&String::from_utf8_lossy(name)]).last() > Some(&test.tokens.last);
        let is_local = matches!(syntax.holder(test.tokens.first), Holder::Block(_));
        !is_local
            && declared(test.premises.nvidia())
                .difference(&declared(Build::Device(target)))
                .any(is_used)
    }

    /// The architectures up to the emulated one at which its choice changes, lowest first.
    pub fn borders(&self) -> Vec<i64> {
        let taken = |arch| self.test.taken(Build::NvidiaDevice(Capability(arch)));
        let all = Vec::from_iter(
            Capability::all()
                .map(|it| it.0)
                .filter(|&it| it <= self.test.premises.capability.0),
        );
        let steps = all.windows(2).filter(|_| self.test.mentions(Macro::is_arch));
        steps
            .filter(|pair| taken(pair[0]) != taken(pair[1]))
            .map(|pair| pair[1])
            .collect()
    }

    /// The borders at which it takes a fallback, since the branch above can't be ported.
    pub fn shut_borders(&self, target: Target) -> impl Iterator<Item = i64> {
        let taken = self.test.taken(Build::Device(target));
        let is_stuck = move |&border: &i64| {
            let above = self.test.taken(Build::NvidiaDevice(Capability(border)));
            let is_skipped = |&index: &usize| above[index] != Truth::No && taken[index] == Truth::No;
            (0..taken.len())
                .filter(is_skipped)
                .any(|index| self.contents[index].is_unportable)
        };
        self.borders().into_iter().filter(is_stuck)
    }

    /// The branch with `#error` that the emulated GPU takes.
    pub fn refusal(&self, target: Target) -> Option<TokenId> {
        let mut branches = self.test.taken(Build::Device(target)).into_iter().zip(&self.contents);
        let index = branches.position(|(taken, branch)| taken == Truth::Yes && branch.refuses)?;
        self.test
            .mentions(Macro::is_arch)
            .then(|| self.test.directive(index).tokens.first)
    }

    /// Whether a test for HIP gives it the branch of another capability: a newer one, or the default. An earlier run may have written that.
    pub fn is_outdated(&self, target: Target) -> bool {
        let (test, on_amd) = (self.test, || self.test.taken(Build::Device(target)));
        let mut others = Capability::all().filter(|&it| it > test.premises.capability || it == Capability::default());
        test.mentions(|found| found == Macro::Arch)
            && test.mentions(|found| matches!(found, Macro::Hip | Macro::HipDevice))
            && on_amd() != test.taken(test.premises.nvidia())
            && others.any(|other| on_amd() == test.taken(Build::NvidiaDevice(other)))
    }

    /// What the device pass's branch does to host code, which gets by with the host pass's branch under nvcc.
    fn fault_for_host_code(&self, target: Target) -> Option<Fault> {
        let exposure = |build| {
            self.taken(build)
                .map(|branch| branch.exposure)
                .max()
                .unwrap_or_default()
        };
        let on_host = Build::Host(Target {
            arch_in_both_passes: false,
            ..target
        });
        // An older GPU's branch is sure to do for device code too.
        let has_older = self.test.numbers().next().is_some() && self.taken(on_host).any(does_work);
        match (exposure(Build::Device(target)), exposure(on_host)) {
            (Exposure::HostCode, Exposure::None | Exposure::HostPass) => Some(Fault::HostRunsDeviceCode),
            (Exposure::OtherFiles, Exposure::None) if has_older => Some(Fault::MayBreakHostCode),
            _ => None,
        }
    }

    /// Whether the host pass would take device code in the place of a branch that is there for it.
    pub fn misleads_host(&self, target: Target) -> bool {
        let as_written = Build::Host(Target {
            arch_in_both_passes: false,
            ..target
        });
        let has_device_code = |build| {
            self.taken(build)
                .any(|branch| branch.exposure != Exposure::None && !branch.has_qualifiers)
        };
        if target.arch_in_both_passes && self.is_mixed() {
            return true;
        }
        has_device_code(Build::Host(target)) && !has_device_code(as_written) && self.taken(as_written).any(does_work)
    }

    /// The branch that the emulated GPU runs, if an AMD build has nothing as good in its place.
    pub fn hidden(&self, target: Target) -> Option<(TokenId, &'static str)> {
        let (test, contents) = (self.test, &self.contents);
        let by_hand = test.mentions(|found| matches!(found, Macro::HipSwitch | Macro::HipNvidia));
        if by_hand || !test.mentions(Macro::is_numbered) {
            return None;
        }
        let (on_nvidia, on_amd) = (
            test.taken(self.test.premises.nvidia()),
            test.taken(Build::Device(target)),
        );
        let is_lost = |&index: &usize| {
            on_nvidia[index] != Truth::No
                && on_amd[index] == Truth::No
                && contents[index].has_code
                && does_work(&contents[index])
        };
        let place = test.directive((0..contents.len()).find(is_lost)?).tokens.first;
        let instead: Vec<_> = self.taken(Build::Device(target)).collect();
        if instead.iter().any(|branch| branch.only_fails) {
            Some((place, "the branch that it takes only fails"))
        } else if !instead.iter().any(|branch| does_work(branch)) {
            Some((place, "nothing takes its place"))
        } else if test.premises.is_read_nearby && self.shut_borders(target).next().is_some() {
            Some((
                place,
                "a file nearby that reads the capability may expect it; if so, lower `capability`",
            ))
        } else {
            let is_for_host = test.numbers().next().is_none() && !test.knows_hip;
            is_for_host.then_some((place, "the GPU runs the branch that was written for the host"))
        }
    }
}
