//! Which paths a run takes, and which findings it shows.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use globset::{Glob, GlobSet, GlobSetBuilder};

use super::Settings;
use crate::diagnostic::{Concern, Finding};

/// Globs on paths, as in `.gitignore`: one without a slash matches at any depth, and a folder's
/// match covers all that it holds.
pub struct Globs {
    relative: GlobSet,
    absolute: GlobSet,
}

impl Globs {
    pub fn new<'a>(patterns: impl IntoIterator<Item = &'a String>) -> Result<Self> {
        let (mut relative, mut absolute) = (GlobSetBuilder::new(), GlobSetBuilder::new());
        for pattern in patterns {
            let glob = |text: &str| Glob::new(text).with_context(|| format!("the glob `{pattern}` is not valid"));
            let bare = pattern.trim_end_matches('/');
            ensure!(
                !bare.trim().is_empty(),
                "the glob `{pattern}` is empty; name the paths that it is to match"
            );
            if Path::new(bare).is_absolute() {
                absolute.add(glob(bare)?);
            }
            let from_root = bare.trim_start_matches("./").trim_start_matches('/');
            relative.add(glob(&if bare.contains('/') {
                from_root.to_owned()
            } else {
                format!("**/{bare}")
            })?);
        }
        Ok(Self {
            relative: relative.build()?,
            absolute: absolute.build()?,
        })
    }

    pub fn matches(&self, root: &Path, path: &Path) -> bool {
        let covers = |set: &GlobSet, path: &Path| {
            !set.is_empty()
                && path
                    .ancestors()
                    .any(|part| !part.as_os_str().is_empty() && set.is_match(part))
        };
        !self.relative.is_empty()
            && (covers(&self.relative, path.strip_prefix(root).unwrap_or(path)) || covers(&self.absolute, path))
    }
}

/// Which findings are shown where, and which rules are off for some paths.
pub struct Selection {
    chosen: Option<Vec<String>>,
    ignored: Vec<String>,
    per_path: Vec<(Globs, Vec<String>)>,
}

impl Selection {
    /// To disable a kind of finding that is no rule too is to ignore it.
    pub fn new(settings: &Settings, is_rule: impl Fn(&str) -> bool) -> Result<Self> {
        let per_path = settings
            .per_path_ignores
            .iter()
            .map(|(glob, names)| Ok((Globs::new([glob])?, names.clone())));
        let disabled = settings.disable.iter().filter(|name| !is_rule(name));
        Ok(Self {
            chosen: settings.select.clone(),
            ignored: settings.ignore.iter().chain(disabled).cloned().collect(),
            per_path: per_path.collect::<Result<_>>()?,
        })
    }

    pub fn shows(&self, finding: &Finding, root: &Path, path: &Path) -> bool {
        let is_among = |names: &Vec<String>| names.iter().any(|name| finding.is_named(name));
        let is_ignored_here = self
            .per_path
            .iter()
            .any(|(globs, names)| is_among(names) && globs.matches(root, path));
        self.chosen.as_ref().is_none_or(is_among) && !is_among(&self.ignored) && !is_ignored_here
    }

    pub fn rules_off(&self, root: &Path, path: &Path) -> Vec<String> {
        let here = self.per_path.iter().filter(|(globs, _)| globs.matches(root, path));
        here.flat_map(|(_, names)| names)
            .filter(|name| Concern::named(name).is_none())
            .cloned()
            .collect()
    }
}
