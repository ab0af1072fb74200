//! The layers in `docs/architecture.md` are the real ones.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use crate::sandbox::{repository, tree};

#[test]
fn each_layer_uses_only_those_below_it_and_keeps_its_libraries_to_itself() {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let rows = page
        .split("## ")
        .nth(1)
        .unwrap()
        .lines()
        .filter(|line| line.starts_with("| `"));
    let layers: Vec<_> = rows.map(|row| row.split('|').nth(1).unwrap()).collect();
    let rank = |module: &str| layers.iter().position(|layer| layer.contains(&format!("`{module}`")));
    let used = Regex::new(r"\bcrate::(\w+)|\b(clap|rayon|fs)::").unwrap();

    for (path, bytes) in tree(&repository().join("src")) {
        let module = path.split(['/', '.']).next().unwrap();
        if matches!(module, "lib" | "main" | "audits") {
            continue;
        }
        let own = rank(module).unwrap_or_else(|| panic!("`{module}` is in no layer"));
        let text = String::from_utf8(bytes).unwrap();
        let product = text.split("#[test]").next().unwrap();
        for found in used.captures_iter(product) {
            let is_allowed = match found.get(2).map(|library| library.as_str()) {
                Some("clap") => module == "cli",
                Some(_) => module == "project",
                None => rank(&found[1]) >= Some(own),
            };
            assert!(is_allowed, "{path} uses {}", &found[0]);
        }
    }
}

#[test]
fn no_files_import_each_other() {
    let import = Regex::new(r"(?m)^(?:pub )?use (super|crate)::([\w:]*)(\{[^;]*\})?;").unwrap();
    let module_of = |path: &str| path.trim_end_matches(".rs").trim_end_matches("/mod").replace('/', "::");
    let mut sources = tree(&repository().join("src"));
    sources.retain(|path, _| !path.ends_with("mod.rs") && path != "lib.rs");
    let modules: BTreeSet<_> = sources.keys().map(|path| module_of(path)).collect();
    let mut waiting = BTreeMap::new();
    for (path, text) in &sources {
        let (own, text) = (module_of(path), String::from_utf8_lossy(text));
        let mut imported = BTreeSet::new();
        for found in import.captures_iter(&text) {
            let parent = own
                .rsplit_once("::")
                .filter(|_| &found[1] == "super")
                .map(|(parent, _)| format!("{parent}::"));
            let items = found.get(3).map_or("", |list| list.as_str()).split(['{', '}', ',']);
            for item in items.map(|item| format!("{}{}{}", parent.as_deref().unwrap_or(""), &found[2], item.trim())) {
                let around = std::iter::successors(Some(item.as_str()), |path| Some(path.rsplit_once("::")?.0));
                imported.extend(
                    around
                        .filter(|module| modules.contains(*module))
                        .take(1)
                        .map(str::to_owned),
                );
            }
        }
        imported.remove(&own);
        waiting.insert(own, imported);
    }
    assert!(
        waiting.values().map(BTreeSet::len).sum::<usize>() > 100,
        "the imports were not read"
    );
    while let Some(free) = waiting
        .keys()
        .find(|module| waiting[*module].iter().all(|it| !waiting.contains_key(it)))
        .cloned()
    {
        waiting.remove(&free);
    }
    assert!(
        waiting.is_empty(),
        "these are in a cycle, or import one: {:?}",
        waiting.keys()
    );
}
