//! Makes the paths in a build file follow the files that move.

use super::sheet::{Sheet, is_path_char, runs};
use crate::names::hip_name;

const SOURCE_SUFFIXES: &[&str] = &["cu", "cpp", "cc", "cxx", "c"];

/// `takes_paths` says that a bare word, with no dot or slash, is a path here and not some other name.
pub fn follow(sheet: &mut Sheet, piece: &str, takes_paths: bool) {
    for run in runs(piece, is_path_char) {
        let is_folder_flag = run.starts_with("-I") || run.starts_with("-L");
        let path = if is_folder_flag { &run[2..] } else { run };
        let start = sheet.place(path).start;
        let follows_variable = sheet.text[..start].ends_with([')', '}']);
        let is_in_reference = sheet.text[..start].ends_with("$(") || sheet.text[..start].ends_with("${");
        if is_in_reference
            || path.starts_with('/') && !follows_variable
            || !(takes_paths || is_folder_flag || path.contains(['.', '/']))
        {
            continue;
        }
        let path = path.trim_start_matches('/');
        match (!path.is_empty() && !path.contains(['*', '%'])).then(|| sheet.tree.new_path(path)).flatten() {
            // Behind a variable, only names can change: the folder that the path starts from is unknown.
            Some(new)
                if !follows_variable || new.matches('/').count() == path.trim_end_matches('/').matches('/').count() =>
            {
                let slash = if path.ends_with('/') && !new.ends_with('/') { "/" } else { "" };
                sheet.replace(path, &(new + slash));
            }
            _ if sheet.tree.renames() => path.split('/').for_each(|name| rename(sheet, name)),
            _ => {}
        }
    }
}

/// One part of a path that is no file as it stands: a pattern, an object file, or what follows a variable.
fn rename(sheet: &mut Sheet, name: &str) {
    let (stem, suffix) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_pattern = suffix == "cu" && (stem.is_empty() || stem.contains(['*', '%']))
        || name.contains(['*', '%']) && SOURCE_SUFFIXES.contains(&suffix);
    let is_object = matches!(suffix, "o" | "obj" | "d")
        && (sheet.tree.is_renamed(stem)
            || SOURCE_SUFFIXES.iter().any(|source| sheet.tree.is_renamed(&format!("{stem}.{source}"))));
    let new = |name: &str| String::from_utf8_lossy(&hip_name(format!("_{name}").as_bytes())[1..]).into_owned();
    if is_object || matches!(stem, ".cu" | "%.cu") {
        sheet.replace(stem, &new(stem));
    } else if is_pattern || sheet.tree.is_renamed(name) {
        sheet.replace(name, &new(name));
    }
}
