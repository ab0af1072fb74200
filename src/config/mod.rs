//! Settings: what `hipify.toml` and the flags can say, and how the two combine.

mod capability;
mod options;
mod profile;
mod selection;
mod targets;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::Deserialize;

pub use capability::{Capability, Version};
pub use options::{Language, LaunchStyle, Options, SourcePaths, WarpModel};
pub use profile::{Job, Policy, Profile};
pub use selection::{Globs, Selection};
pub use targets::{Gpu, MatrixCores, Targets};

use crate::diagnostic::{Concern, Finding, Severity};
use crate::names::Pairs;
use crate::names::torch::{Generation, Tables};
use crate::source::{Encoding, Source};

/// A word's index has 16 bits, and the tables take a third of those.
const MAX_PAIRS: usize = 30_000;

/// The keys of a settings file. The flags are read into one of these too.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub add_static_casts: Option<bool>,
    pub backup: Option<bool>,
    pub baseline: Option<PathBuf>,
    pub build_files: Option<bool>,
    pub capability: Option<Capability>,
    pub compat: Option<bool>,
    pub compat_directory: Option<PathBuf>,
    pub compat_header: Option<PathBuf>,
    pub compile_commands: Option<PathBuf>,
    pub disable: Vec<String>,
    pub encoding: Option<Encoding>,
    pub exclude: Vec<String>,
    pub extra_include_dirs: Vec<PathBuf>,
    pub force_exclude: Option<bool>,
    pub gpus: Option<Vec<Gpu>>,
    pub guards: Option<bool>,
    pub hipify_version: Option<u8>,
    pub ignore: Vec<String>,
    pub include_dirs: Vec<PathBuf>,
    pub keep_amd_build: Option<bool>,
    pub keep_cuda: Option<bool>,
    pub launch: Option<LaunchStyle>,
    pub names: BTreeMap<String, String>,
    pub out_of_place_only: Option<bool>,
    pub output_directory: Option<PathBuf>,
    pub per_path_ignores: BTreeMap<String, Vec<String>>,
    pub profile: Option<Profile>,
    pub project_directory: Option<PathBuf>,
    pub rename: Option<bool>,
    pub rename_folders: Option<bool>,
    pub rocm_version: Option<Version>,
    pub select: Option<Vec<String>>,
    pub severity: BTreeMap<String, Severity>,
    pub source_paths: Option<SourcePaths>,
    pub suffixes: BTreeMap<String, Language>,
    pub warp: Option<WarpModel>,
}

impl Settings {
    /// Reads `hipify.toml`, or `[tool.hipify-ts]` in a `pyproject.toml`, which may have none.
    pub fn parse(path: &Path, bytes: Vec<u8>) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Pyproject {
            tool: Option<Tools>,
        }
        #[derive(Deserialize)]
        struct Tools {
            #[serde(rename = "hipify-ts")]
            ours: Option<Settings>,
        }

        let source = Source::decode(bytes, None)?;
        let text = String::from_utf8_lossy(&source.text()[source.start()..])
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let settings = match path.file_name() {
            // Another tool's mistakes in a shared file are not ours to report.
            Some(name) if name == "pyproject.toml" && !text.contains("hipify-ts") => None,
            Some(name) if name == "pyproject.toml" => {
                toml::from_str::<Pyproject>(&text)?.tool.and_then(|tools| tools.ours)
            }
            _ => Some(toml::from_str(&text)?),
        };
        Ok(settings.map(|settings| settings.anchored(path.parent().unwrap_or(path))))
    }

    /// Makes its paths absolute.
    pub fn anchored(mut self, folder: &Path) -> Self {
        let single = [
            &mut self.baseline,
            &mut self.compat_directory,
            &mut self.compat_header,
            &mut self.compile_commands,
            &mut self.output_directory,
            &mut self.project_directory,
        ];
        for path in single.into_iter().flatten().chain(&mut self.include_dirs) {
            *path = folder.join(&path);
        }
        self
    }

    /// Single values win over those of `lower`, and lists add to its lists.
    pub fn over(mut self, lower: Self) -> Self {
        macro_rules! fall_back {
            ($($key:ident)*) => { $(self.$key = self.$key.or(lower.$key);)* };
        }
        macro_rules! extend {
            ($($key:ident)*) => { $(self.$key.extend(lower.$key);)* };
        }
        // What is chosen by flag is wanted, even if the file ignores it.
        let chosen = self.select.clone().unwrap_or_default();
        self.ignore
            .extend(lower.ignore.into_iter().filter(|name| !chosen.contains(name)));
        self.names = lower.names.into_iter().chain(self.names).collect();
        self.severity = lower.severity.into_iter().chain(self.severity).collect();
        fall_back!(add_static_casts backup build_files compat compat_header compile_commands encoding force_exclude);
        fall_back!(capability gpus keep_amd_build rocm_version);
        fall_back!(baseline compat_directory guards hipify_version keep_cuda launch source_paths);
        fall_back!(out_of_place_only output_directory profile project_directory rename rename_folders select warp);
        extend!(disable exclude extra_include_dirs include_dirs per_path_ignores suffixes);
        self
    }

    pub fn profile(&self) -> Profile {
        self.profile.unwrap_or_default()
    }

    /// One that is set for its rule comes before that for its kind.
    pub fn severity_of(&self, finding: &Finding, targets: &Targets) -> Severity {
        let names = finding.rule.into_iter().chain([finding.concern.name()]);
        let mut set = names
            .filter(|name| finding.is_named(name))
            .filter_map(|name| self.severity.get(name));
        let stops = targets.is_stopped_by(finding.concern).then_some(Severity::Error);
        set.next().copied().or(stops).unwrap_or(finding.concern.severity())
    }

    /// Each name of a rule or a kind of finding that they give, after its setting's.
    pub fn labels(&self) -> Vec<(&'static str, &String)> {
        let lists = [
            ("disable", Vec::from_iter(&self.disable)),
            ("ignore", self.ignore.iter().collect()),
            ("per-path-ignores", self.per_path_ignores.values().flatten().collect()),
            ("select", self.select.iter().flatten().collect()),
            ("severity", self.severity.keys().collect()),
        ];
        lists
            .into_iter()
            .flat_map(|(setting, names)| names.into_iter().map(move |name| (setting, name)))
            .collect()
    }

    pub fn keeps_cuda(&self) -> bool {
        self.keep_cuda == Some(true)
    }

    /// Refuses the settings that end the NVIDIA build, or that write another tree.
    fn check_keeping(&self) -> Result<()> {
        let clashes = [
            (self.output_directory.is_some(), "an output directory"),
            (self.rename == Some(true), "`rename`"),
            (self.launch == Some(LaunchStyle::Ggl), "`launch = \"ggl\"`"),
            (self.profile() != Profile::Cuda, "a PyTorch profile"),
            (
                self.compat_header.is_some(),
                "`compat-header`: `compat-directory` moves its header",
            ),
        ];
        match clashes.into_iter().find(|&(is_set, _)| is_set && self.keeps_cuda()) {
            Some((_, other)) => bail!("`keep-cuda` keeps one tree for both vendors, so it doesn't go with {other}"),
            None => Ok(()),
        }
    }

    /// Whether something is set that only a one-way port or a generated copy has.
    pub fn asks_for_other_port(&self) -> bool {
        self.output_directory.is_some()
            || self.profile() != Profile::Cuda
            || self.launch.is_some()
            || self.compat == Some(false)
            || [self.rename, self.rename_folders].contains(&Some(true))
    }

    pub fn language_of(&self, path: &Path) -> Option<Language> {
        let name = path.file_name()?.as_encoded_bytes().to_ascii_lowercase();
        let has_suffix = |suffix: &str| {
            name.ends_with(format!(".{}", suffix.trim_start_matches('.').to_ascii_lowercase()).as_bytes())
        };
        self.suffixes
            .iter()
            .find(|(suffix, _)| has_suffix(suffix))
            .map(|(_, &language)| language)
            .or_else(|| Language::of(path))
    }

    /// `detected` is the generation of PyTorch's hipify that the tree has.
    pub fn options(&self, detected: Generation) -> Result<Options> {
        self.check_keeping()?;
        let generation = match (self.hipify_version, self.profile()) {
            (Some(0 | 3..), _) => bail!("`hipify-version` is 1 or 2"),
            (_, Profile::Cuda) => None,
            (Some(2), _) | (None, Profile::TorchExtension) => Some(Generation::Version2),
            (Some(_), _) if detected == Generation::Version2 => Some(Generation::Masquerading),
            _ => Some(detected),
        };
        let launch = self.launch.unwrap_or_default();
        let static_casts = self.add_static_casts.unwrap_or(false);
        if static_casts && launch != LaunchStyle::Ggl {
            bail!("--add-static-casts needs --launch ggl: a launch in brackets converts its arguments itself");
        }
        ensure!(
            self.names.len() <= MAX_PAIRS,
            "`names` has more than the limit of {MAX_PAIRS} pairs"
        );
        let mut custom = Pairs::default();
        for (from, to) in &self.names {
            let is_plain = |text: &str| !text.is_empty() && !text.contains(|c: char| c.is_control() || c == '"');
            if !is_plain(from) || !is_plain(to) || from.contains(' ') {
                bail!("the pair {from:?} = {to:?} must be two names or two include paths");
            }
            if from != to && self.names.get(to).is_some_and(|next| next != to) {
                bail!("the pair {from:?} = {to:?} leads to another pair, so each run would change it again");
            }
            custom.insert(from.clone(), to.clone());
        }
        let is_tree = self.profile() == Profile::Pytorch;
        let (compat, guards) = (self.compat.unwrap_or(!is_tree), self.guards.unwrap_or(!is_tree));
        let matches_torch = is_tree || !(compat || guards);
        Ok(Options {
            launch,
            warp: self.warp.unwrap_or_default(),
            capability: self.capability.unwrap_or_default(),
            targets: Targets {
                gpus: self.gpus.clone().unwrap_or_default(),
                rocm: self.rocm_version,
            },
            compat,
            guards,
            static_casts,
            keeps_cuda: self.keeps_cuda(),
            custom,
            disabled: self
                .disable
                .iter()
                .chain(self.ignore.iter().filter(|it| Concern::named(it).is_none()))
                .cloned()
                .collect(),
            torch: generation.map(|generation| Tables::new(generation, matches_torch)),
            policy: self.profile().policy(),
        })
    }
}
