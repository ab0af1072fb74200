//! A plan's changes as a patch that `git apply` takes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, ChangeTag, DiffOp};

use super::View;
use crate::project::{Change, Content, Origin, Plan, common_folder, git_root, slashed};

const CONTEXT: usize = 3;

/// `stdin` is the old text of the only source, if that is not on disk.
///
/// Returns the folder that the patch applies from, if that is not the working directory.
pub fn diff(
    out: &mut dyn Write,
    view: &View,
    plan: &Plan,
    stdin: Option<&[u8]>,
    is_coloured: bool,
) -> io::Result<Option<PathBuf>> {
    let manifest = plan.manifest_change();
    let mut changes: Vec<_> = plan.changes.iter().chain(&manifest).collect();
    // The user's own files come first.
    changes.sort_by_key(|change| {
        let is_ours = matches!(change.content, Content::Compat(..) | Content::Generated { .. });
        (plan.is_generated(&change.path), is_ours, &change.path)
    });
    // Only git's headers can say "renamed" or "executable". git reads their paths from the top of the repository.
    let is_git = changes.iter().any(|change| {
        change.origin != Origin::Itself
            || matches!(
                change.content,
                Content::Link(_) | Content::Removed | Content::Generated { is_program: true, .. }
            )
    });
    let touched = || changes.iter().flat_map(|change| [change.source(), &change.path]);
    let holding = match touched().all(|path| path.starts_with(&view.folder)) {
        true => view.folder.clone(),
        false => common_folder(touched().filter_map(Path::parent).chain([plan.root.as_path()])).unwrap_or_default(),
    };
    let base = git_root(&holding).filter(|_| is_git).unwrap_or(&holding).to_owned();
    let patch = Patch {
        base,
        is_git,
        is_coloured,
    };
    for change in changes {
        patch.file(
            out,
            change,
            stdin.filter(|_| matches!(change.content, Content::Bytes(_))),
        )?;
    }
    Ok((holding != view.folder).then_some(patch.base))
}

struct Patch {
    base: PathBuf,
    is_git: bool,
    is_coloured: bool,
}

impl Patch {
    /// A path as git writes it: in quotes, with octal escapes, if it has anything unusual.
    fn name(&self, side: &str, path: &Path) -> String {
        let bytes = slashed(path.strip_prefix(&self.base).unwrap_or(path));
        let spell = |&byte: &u8| match byte {
            b'"' | b'\\' => format!("\\{}", char::from(byte)),
            b' '..=b'~' => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        };
        let name: String = bytes.iter().map(spell).collect();
        if name.contains('\\') {
            format!("\"{side}{name}\"")
        } else {
            format!("{side}{name}")
        }
    }

    fn file(&self, out: &mut dyn Write, change: &Change, stdin: Option<&[u8]>) -> io::Result<()> {
        let is_link = matches!(change.content, Content::Link(_));
        let verb = match change.origin {
            Origin::MovedFrom(..) => Some("rename"),
            Origin::GeneratedFrom(_) if change.before.is_none() && !is_link => Some("copy"),
            _ => None,
        };
        let (is_new, is_removed) = (
            verb.is_none() && change.before.is_none(),
            change.content == Content::Removed,
        );
        let from = if verb.is_some() { change.source() } else { &change.path };
        let is_same = verb.is_some() && change.content == Content::Unchanged;
        let old = if is_new || is_same {
            Vec::new()
        } else {
            stdin.map_or_else(|| change.old_bytes(), |bytes| Ok(bytes.to_vec()))?
        };
        let new = if is_same { Vec::new() } else { change.new_bytes()? };
        let (old, new) = (lines(&old), lines(&new));
        let operations = similar::capture_diff_slices(Algorithm::Myers, &old, &new);

        if self.is_git {
            writeln!(
                out,
                "diff --git {} {}",
                self.name("a/", from),
                self.name("b/", &change.path)
            )?;
            if is_new || is_removed {
                writeln!(
                    out,
                    "{} file mode {}",
                    if is_new { "new" } else { "deleted" },
                    match change.content {
                        Content::Link(_) => 120_000,
                        Content::Generated { is_program: true, .. } => 100_755,
                        _ => 100_644,
                    }
                )?;
            }
            if let Some(verb) = verb {
                writeln!(
                    out,
                    "similarity index {}%",
                    (similar::diff_ratio(&operations, old.len(), new.len()) * 100.0) as u32
                )?;
                writeln!(
                    out,
                    "{verb} from {}\n{verb} to {}",
                    self.name("", from),
                    self.name("", &change.path)
                )?;
            }
        }
        if old == new {
            return Ok(());
        }
        for (marker, side, path, is_absent) in [("---", "a/", from, is_new), ("+++", "b/", &change.path, is_removed)] {
            let name = if is_absent {
                "/dev/null".to_owned()
            } else {
                self.name(side, path)
            };
            writeln!(out, "{marker} {name}{}", if name.contains(' ') { "\t" } else { "" })?;
        }
        similar::group_diff_ops(operations, CONTEXT)
            .iter()
            .try_for_each(|hunk| self.hunk(out, hunk, &old, &new))
    }

    fn hunk(&self, out: &mut dyn Write, hunk: &[DiffOp], old: &[&[u8]], new: &[&[u8]]) -> io::Result<()> {
        writeln!(out, "{}", UnifiedHunkHeader::new(hunk))?;
        for line in hunk.iter().flat_map(|operation| operation.iter_changes(old, new)) {
            let text = line.value();
            let body = text.strip_suffix(b"\n").unwrap_or(text);
            let colour = match line.tag() {
                ChangeTag::Delete if self.is_coloured => anstyle::AnsiColor::Red.on_default(),
                ChangeTag::Insert if self.is_coloured => anstyle::AnsiColor::Green.on_default(),
                _ => anstyle::Style::new(),
            };
            write!(out, "{colour}{}", line.tag())?;
            out.write_all(body)?;
            writeln!(
                out,
                "{colour:#}{}",
                if body.len() == text.len() {
                    "\n\\ No newline at end of file"
                } else {
                    ""
                }
            )?;
        }
        Ok(())
    }
}

/// git knows only LF, so a lone CR is part of a line.
fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').collect()
}
