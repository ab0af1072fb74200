//! Makes a build file's paths to what is outside the project lead there from the output directory too.
//!
//! Only a path that the build merely reads is changed: a generated tree must never write to the original's places.

use std::path::{Path, PathBuf};

use path_clean::PathClean;

use super::index::Pattern;
use super::reading::{Reader, is_dots};
use crate::buildfiles::{Access, Mention, Part, Place, Verdict};
use crate::project::layout::places::Layout;
use crate::project::paths;
use crate::project::run::state::Run;

/// None if the path stays in the project, and so in the generated tree.
pub fn rebase(run: &Run, layout: &Layout, file: &Path, mention: &Mention) -> Option<Verdict> {
    let dots = &mention.parts[..mention.parts.iter().take_while(|part| is_dots(part)).count()];
    let (first, last) = (dots.first()?, dots.last()?);
    let (index, folder) = (&layout.index, paths::folder_of(file));
    let base = Reader {
        index,
        project: &run.root,
        folder,
    }
    .base(mention)
    .filter(|base| base.starts_with(&run.root))?;
    let outside = joined(&base, dots);
    let names_more = dots.len() < mention.parts.len();
    let is_folder = matches!(mention.place, Place::Folder | Place::Entered | Place::FolderAndName);
    // A bare `..` is as often a step back, or no path at all.
    let is_path = names_more || is_folder && mention.access == Access::Reads;
    if outside.starts_with(&run.root) || !is_path {
        return None;
    }
    let literal = mention
        .parts
        .iter()
        .take_while(|part| !part.text.iter().any(Pattern::is_wildcard))
        .count();
    let target = joined(&base, &mention.parts[..literal]);
    let new_base = layout.folder_after(&base);
    let new = paths::slashed(&paths::relative(&outside, &new_base));
    let span = first.at..last.at + last.text.len();
    let is_same = joined(&new_base, dots) == outside;
    if is_same && !target.starts_with(&run.root) {
        return None;
    }
    // A fragment is read from the folder of the build that includes it.
    let is_start_known = !mention.lead.is_empty() || index.has_build(folder);
    let is_plain = new
        .iter()
        .all(|&byte| byte.is_ascii_alphanumeric() || b"./_-+".contains(&byte));
    // Make builds an object file that a rule needs, even with no rule for it.
    let is_object = mention.parts.last().is_some_and(|part| part.text.ends_with(b".o"));
    let is_input = mention.access == Access::Reads && !is_object && target.exists() && !target.starts_with(&run.root);
    Some(if is_input && is_start_known && is_plain {
        Verdict {
            edits: vec![(span, String::from_utf8(new).ok()?)],
            doubt: None,
        }
    } else {
        Verdict {
            edits: Vec::new(),
            doubt: Some("leaves the project, so it may lead elsewhere from the output directory"),
        }
    })
}

fn joined(base: &Path, parts: &[Part]) -> PathBuf {
    parts
        .iter()
        .fold(base.to_owned(), |path, part| path.join(paths::from_bytes(&part.text)))
        .clean()
}
