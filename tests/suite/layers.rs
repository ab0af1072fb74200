//! The layers in `docs/architecture.md` are the real ones.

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
        if matches!(module, "lib" | "main") {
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
