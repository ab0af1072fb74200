//! Which paths a run takes, and which findings it shows.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use globset::{Glob, GlobSet, GlobSetBuilder};

use super::Settings;
use crate::diagnostic::Concern;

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

/// Which findings are shown where.
pub struct Selection {
    rules: Vec<Concern>,
    per_path: Vec<(Globs, Vec<Concern>)>,
}

impl Selection {
    pub fn new(settings: &Settings) -> Result<Self> {
        let chosen = settings.select.as_deref().unwrap_or(Concern::ALL);
        let per_path = settings
            .per_path_ignores
            .iter()
            .map(|(glob, rules)| Ok((Globs::new([glob])?, rules.clone())));
        Ok(Self {
            rules: chosen
                .iter()
                .copied()
                .filter(|rule| !settings.ignore.contains(rule))
                .collect(),
            per_path: per_path.collect::<Result<_>>()?,
        })
    }

    pub fn shows(&self, rule: Concern, root: &Path, path: &Path) -> bool {
        self.rules.contains(&rule)
            && !self
                .per_path
                .iter()
                .any(|(globs, rules)| rules.contains(&rule) && globs.matches(root, path))
    }
}
