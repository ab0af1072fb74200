//! The errors that no repair mends, as a short list: one finding for each cause.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::trials::Trials;
use crate::diagnostic::Severity;
use crate::project::changes::Located;
use crate::project::compile::findings::{self, Fault, Texts};
use crate::project::paths;
use crate::project::run::state::Run;
use crate::refusal::{self, Place, Refusal};
use crate::repairs::Sourced;
use crate::source::Lines;

/// How many of a cause's other places are named.
const MAX_NAMED: usize = 3;
/// How the messages start that have a name and no place: the linkers', the back end's and the driver's.
const WITHOUT_PLACE: &[&str] = &[
    "cannot find -l",
    "duplicate symbol",
    "local memory (",
    "multiple definition of",
    "stack frame size (",
    "unable to find library",
    "undefined hidden symbol",
    "undefined protected symbol",
    "undefined reference to",
    "undefined symbol",
    "unknown argument",
];

/// The errors in a build's output, with the project's files in place of the names that lead to them.
pub fn printed(output: &str, sources: &[&Path]) -> Vec<Refusal> {
    let output = anstream::adapter::strip_str(output).to_string();
    let resolve = |place: &mut Place| {
        let tail = PathBuf::from_iter(
            place
                .path
                .components()
                .skip_while(|it| it.as_os_str().as_encoded_bytes().starts_with(b".")),
        );
        let own = Vec::from_iter(sources.iter().filter(|it| it.ends_with(&tail)));
        // The name is relative to an unknown folder, but the compiler shows the line.
        let is_shown = |path: &&&&Path| {
            let text = std::fs::read(path).unwrap_or_default();
            let line = text
                .lines()
                .nth(place.line.saturating_sub(1))
                .unwrap_or_default()
                .trim();
            !line.is_empty() && output.as_bytes().contains_str(line)
        };
        let chosen = own.iter().filter(|_| own.len() > 1).find(is_shown).or(own.first());
        place.path = chosen.map_or_else(|| paths::real(&place.path), |it| it.to_path_buf());
    };
    let mut refusals = refusal::read(&output, |name| name.into());
    for Refusal {
        error,
        notes,
        includers,
    } in &mut refusals
    {
        let remarks = std::iter::once(error).chain(notes);
        remarks.flat_map(|it| &mut it.places).chain(includers).for_each(resolve);
    }
    refusals
}

/// `known` are the findings of `check`, which say more about a line than the compiler does. `own` are the project's files.
pub fn list(run: &Run, trials: &Trials, output: &str, own: &[&Path], known: &[Located]) -> Result<Vec<Located>> {
    let files = &trials.files;
    let is_own = |path: &Path| files.owners.of(path).is_some();
    let mut faults = Vec::from_iter(trials.refusals().map(|(source, it)| Fault::new(it, source, is_own)));
    // These are the errors of a host compiler, and of clang's later steps.
    let seen = FxHashSet::from_iter(trials.refusals().map(|(_, it)| &it.error.message));
    let others = printed(output, own)
        .into_iter()
        .filter(|it| !seen.contains(&it.error.message));
    let others = others.filter(|it| it.way().any(|place| is_own(&place.path)));
    faults.extend(others.map(|it| Fault::new(&it, &it.error.places[0].path, is_own)));
    let placeless = output.lines().filter_map(|line| {
        Some((
            line,
            &line[WITHOUT_PLACE.iter().filter_map(|it| line.find(it)).min()?..],
        ))
    });
    let mut messages = FxHashSet::from_iter(faults.iter().map(|it| it.message.clone()));
    let placeless = Vec::from_iter(
        placeless
            .filter(|(_, it)| !it.contains("; did you") || it.starts_with("unknown"))
            .filter(|(_, it)| messages.insert((*it).to_owned())),
    );
    let is_named_in = |line: &str, path: &Path| line.contains(&*paths::name_of(path).to_str_lossy());
    faults.extend(placeless.iter().filter_map(|(line, message)| {
        // A file that the linker names comes before one that may be no part of the build.
        let mut own = own.to_vec();
        own.sort_by_cached_key(|path| !is_named_in(line, path));
        Some(Fault::at(first_use(message, trials, &own)?, message))
    }));
    if let Some((line, message)) = placeless.first().filter(|_| faults.is_empty()) {
        // The compiler made the name, as for OpenMP. The linker may name the source, and else a build file is the place to start.
        let named = own.iter().find(|it| is_named_in(line, it));
        let top = |path: &&Path| Place {
            path: path.to_path_buf(),
            line: 1,
            column: 1,
        };
        faults.extend(named.or(own.last()).map(|path| Fault::at(top(path), message)));
    }
    // What follows the first error in a line is mostly its echo.
    let mut lines = FxHashSet::default();
    faults.retain(|it| lines.insert((it.place.path.clone(), it.place.line)) || it.message.starts_with("undefined "));

    let texts = |path: &Path| {
        let source = files.owners.of(path).map_or(path.to_owned(), |it| it.source);
        Ok(Texts {
            compiled: files.current(path)?,
            own: files.on_disk(&source)?,
            path: source,
        })
    };
    let explained = |found: Located| {
        let mut causes = known.iter().filter(|it| it.concern.severity() == Severity::Error);
        causes
            .find(|it| (&it.path, it.line) == (&found.path, found.line))
            .cloned()
            .unwrap_or(found)
    };
    Ok(grouped(
        findings::locate(faults, run, texts)?.into_iter().map(explained),
        &run.root,
    ))
}

/// Where the project first spells the name that a message is about.
fn first_use(message: &str, trials: &Trials, own: &[&Path]) -> Option<Place> {
    let message = message.trim_end_matches(": No such file or directory");
    let subject = message.rsplit_once(" in ").map_or(message, |it| it.1);
    let subject = subject
        .split_once(['`', '\''])
        .or(subject.split_once(": "))
        .or(subject.rsplit_once(' '))
        .map_or(subject, |it| it.1);
    let name = subject
        .split(['(', '<', '\'', '[', ':'])
        .next()
        .filter(|_| subject.starts_with('-'))
        .unwrap_or_else(|| {
            let whole = subject.split(['(', '<', '\'', '[']).next().unwrap_or(subject);
            whole
                .rsplit([':', ' '])
                .next()
                .unwrap_or(whole)
                .trim_start_matches("__device_stub__")
        });
    let names = [name, name.trim_start_matches("-l"), unmangled(name)];
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let find = |name: &str, path: &Path| {
        let source = trials.files.current(path).ok()?;
        let text = source.text();
        let is_word =
            |&at: &usize| !text[..at].last().is_some_and(is_part) && !text.get(at + name.len()).is_some_and(is_part);
        let mut at = text.find_iter(name).find(is_word)?;
        if let Some(Sourced { syntax, .. }) = trials.files.parsed(path) {
            at = syntax.first_spelled(name)?.span().start();
        }
        let lines = Lines::new(text, 0);
        Some(Place {
            path: path.to_owned(),
            line: lines.index(at) + 1,
            column: at - lines.start(lines.index(at)) + 1,
        })
    };
    names
        .into_iter()
        .filter(|it| it.len() > 1)
        .find_map(|name| own.iter().find_map(|path| find(name, path)))
}

/// The last name before the parameters in a symbol such as `_ZN4mesh4fillEPi`.
fn unmangled(symbol: &str) -> &str {
    let (mut rest, mut name) = (symbol.trim_start_matches(['_', 'Z', 'N', 'L']), "");
    while let Some((length, after)) = rest
        .find(|it: char| !it.is_ascii_digit())
        .and_then(|at| Some((rest[..at].parse().ok()?, &rest[at..])))
    {
        let Some(parts) = after.split_at_checked(length) else {
            break;
        };
        (name, rest) = parts;
        if !symbol.starts_with("_ZN") {
            break;
        }
    }
    name
}

/// The first of the findings that have one message, which then names the others.
fn grouped(findings: impl Iterator<Item = Located>, root: &Path) -> Vec<Located> {
    let mut causes: BTreeMap<_, Vec<_>> = BTreeMap::new();
    findings.for_each(|it| causes.entry((it.concern, it.message.clone())).or_default().push(it));
    let first = |mut all: Vec<Located>| {
        all.sort();
        all.dedup_by_key(|it| (it.path.clone(), it.line));
        let mut first = all.remove(0);
        let named = all
            .iter()
            .take(MAX_NAMED)
            .map(|it| format!("{}:{}", paths::relative(&it.path, root).display(), it.line));
        let more = Some(all.len().saturating_sub(MAX_NAMED))
            .filter(|&it| it > 0)
            .map(|it| format!("{it} more"));
        if !all.is_empty() {
            first.message += &format!(" (also at {})", Vec::from_iter(named.chain(more)).join(", "));
        }
        first
    };
    causes.into_values().map(first).collect()
}
