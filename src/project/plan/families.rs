//! Which Makefiles share variables: one and those that it includes, and one that exports and those below it.

use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::buildfiles::{self, Roles, is_top};
use crate::project::paths;
use crate::project::run::reading;
use crate::project::run::state::Run;

/// A role may pass from a file to the one that it includes, and on to another that includes that.
const ROUNDS: usize = 3;

/// For each file that shares variables, the roles that they have in the others.
pub fn shared_roles<'a>(run: &Run, makefiles: &[&'a Path]) -> FxHashMap<&'a Path, Roles> {
    let read = |&path: &&'a Path| Some((path, reading::read_source(run, path).ok()?));
    let sources: FxHashMap<_, _> = makefiles
        .par_iter()
        .filter_map(read)
        .collect::<Vec<_>>()
        .into_iter()
        .collect();
    let mut ties = Vec::new();
    for (&path, source) in &sources {
        let (names, exports) = buildfiles::included_names(source);
        for name in names {
            let namesakes = makefiles
                .iter()
                .filter(|&&other| other != path && other.ends_with(&name));
            let nearest = namesakes.min_by_key(|other| paths::relative(other, paths::folder_of(path)).iter().count());
            ties.extend(nearest.map(|&other| (path, other)));
        }
        let is_below = |other: &&&Path| **other != path && other.starts_with(paths::folder_of(path));
        if exports && is_top(path) {
            ties.extend(makefiles.iter().filter(is_below).map(|&other| (path, other)));
        }
    }
    let mut shared: FxHashMap<&Path, Roles> = ties
        .iter()
        .flat_map(|&(a, b)| [a, b])
        .map(|it| (it, Roles::default()))
        .collect();
    for _ in 0..ROUNDS {
        let own = |(&path, known): (&&'a Path, &Roles)| Some((path, buildfiles::roles(sources.get(path)?, known)));
        let own: FxHashMap<_, _> = shared.iter().filter_map(own).collect();
        shared.values_mut().for_each(|roles| *roles = Roles::default());
        for (to, from) in ties.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            shared
                .entry(to)
                .or_default()
                .add(own.get(from).cloned().unwrap_or_default());
        }
    }
    shared
}
