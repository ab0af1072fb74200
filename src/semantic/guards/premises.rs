//! What a file's guards are decided on, beyond its own text: the emulated GPU, and the macros and guards of its program.

use std::collections::{BTreeMap, BTreeSet};

use super::expression::Expression;
use super::macros::{Build, Macro, Truth};
use crate::config::{Capability, Options};

/// The rule that writes the decisions into the guards.
pub const RULE: &str = "guard";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Premises {
    pub capability: Capability,
    /// Whether the settings keep the rule `guard` from the file.
    pub is_left_alone: bool,
    /// Whether every build has ROCm 7 or later.
    pub has_rocm_7: bool,
    /// The definitions of the constants that its guards compare with, and of the features that it tests.
    pub macros: BTreeMap<String, Vec<Definition>>,
    /// The architectures at which some guard of the program takes its fallback, so that the others must too.
    pub shut: BTreeSet<i64>,
    /// Whether the program reads the capability as a number, and so could tell if a guard took its fallback.
    pub is_read: bool,
    /// Whether a file that shares no header with it reads that number, in a folder above or below. It may be linked with this one.
    pub is_read_nearby: bool,
    /// Whether no code depends on a switch such as `USE_ROCM` alone, so that an AMD build need not define it.
    pub are_switches_idle: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub parameters: Vec<String>,
    pub body: Expression,
    /// Whether an AMD build has it, in the host's pass and in the device's.
    pub passes: [Truth; 2],
    /// Whether it depends on the GPU or the toolkit, by a guard around it or by its body.
    pub is_feature: bool,
    /// The least capability with which an NVIDIA build has it.
    pub since: Option<Capability>,
    /// Whether the file that tests it has surely read it by then.
    pub is_seen: bool,
}

impl Definition {
    fn holds(&self, build: Build) -> Truth {
        match build {
            Build::Host(_) => self.passes[0],
            Build::Device(_) => self.passes[1],
            _ if !self.is_feature => self.passes[1],
            Build::NvidiaDevice(capability) if self.since > Some(capability) => Truth::No,
            Build::NvidiaDevice(_) => self.passes[1].max(Truth::Maybe),
            Build::Nvidia | Build::NvidiaHost => Truth::Maybe,
        }
    }
}

impl Premises {
    /// `rules_off` are the rules that the settings keep from this file alone.
    pub fn new(options: &Options, rules_off: &[String]) -> Self {
        Self {
            is_left_alone: !options.guards || options.disables(RULE) || rules_off.iter().any(|name| name == RULE),
            capability: options.capability,
            has_rocm_7: options.targets.has_rocm_7(),
            ..Self::default()
        }
    }

    /// The device pass of the emulated GPU.
    pub fn nvidia(&self) -> Build {
        Build::NvidiaDevice(self.capability)
    }

    fn definitions(&self, name: &str) -> &[Definition] {
        self.macros.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn is_feature(&self, name: &str) -> bool {
        self.definitions(name).iter().any(|it| it.is_feature)
    }

    /// Whether a name is a macro of the project's that has nothing to do with the GPU.
    pub fn is_plain(&self, name: &str) -> bool {
        !self.definitions(name).is_empty() && !self.is_feature(name)
    }

    pub fn is_defined(&self, name: &str, build: Build) -> Truth {
        let holds = |it: &Definition| it.holds(build).min(if it.is_seen { Truth::Yes } else { Truth::Maybe });
        let best = self.definitions(name).iter().map(holds).max();
        best.filter(|_| self.is_feature(name)).unwrap_or(Truth::Maybe)
    }

    /// The only one that a build has.
    pub fn definition(&self, name: &str, build: Build) -> Option<&Definition> {
        let mut possible = self.definitions(name).iter().filter(|it| it.holds(build) != Truth::No);
        let first = possible.next().filter(|it| it.holds(build) == Truth::Yes)?;
        possible.all(|other| other.body == first.body).then_some(first)
    }

    /// Some names, and those in the bodies of the macros that they lead to.
    pub fn expanded<'a>(&'a self, names: impl IntoIterator<Item = &'a str>) -> BTreeSet<&'a str> {
        let (mut waiting, mut all) = (Vec::from_iter(names), BTreeSet::new());
        while let Some(name) = waiting.pop() {
            if all.insert(name) {
                waiting.extend(self.definitions(name).iter().flat_map(|it| it.body.names()));
            }
        }
        all
    }

    pub fn vendor_macro(&self, name: &str) -> Option<Macro> {
        Macro::named(name.as_bytes()).filter(|&found| found != Macro::HipSwitch || !self.are_switches_idle)
    }

    /// The vendors' macro that a name is, or the versions that it stands for.
    pub fn vendors<'a>(&'a self, name: &'a str) -> Vec<(&'a str, Macro)> {
        let named = |name: &'a str| Some((name, self.vendor_macro(name)?));
        match named(name) {
            None if self.is_feature(name) => {
                let all = self.expanded([name]).into_iter().filter_map(named);
                all.filter(|it| matches!(it.1, Macro::Version(_))).collect()
            }
            own => own.into_iter().collect(),
        }
    }
}
