//! The node kinds and fields that the code names are those of the grammar. tree-sitter checks those in `queries/`.

use std::collections::BTreeSet;

use regex::Regex;
use tree_sitter::Language;

use crate::sandbox::{repository, tree};

const LAYERS: &[&str] = &["engine/", "repairs/", "rules/", "semantic/", "syntax/"];

/// The names in some code that stand where a kind or a field does, or nearly spell a kind, and are neither.
fn unknown_names(code: &str) -> Vec<String> {
    let grammar = Language::from(tree_sitter_cuda::LANGUAGE);
    let kinds = (0..grammar.node_kind_count() as u16).filter(|&id| grammar.node_kind_is_visible(id));
    let kinds = BTreeSet::from_iter(kinds.filter_map(|id| grammar.node_kind_for_id(id)).chain(["ERROR", ""]));
    let is_field = |name: &str| grammar.field_id_for_name(name).is_some();
    let found = |pattern: &str| {
        let places = Vec::from_iter(
            Regex::new(pattern)
                .unwrap()
                .captures_iter(code)
                .map(|it| it[1].to_owned()),
        );
        Vec::from_iter(
            places
                .iter()
                .flat_map(|it| it.split('"').skip(1).step_by(2))
                .map(str::to_owned),
        )
    };
    let strings = r#"((?:"[^"]*"\s*\|?\s*)+)"#;
    let compared = |method: &str| found(&format!(r"\.{method}(?:\(\))?(?: [=!]= |,\s*){strings}"));
    let as_kinds = [
        compared("kind"),
        found(r#"\.(?:part|inner|enclosing|directly_in|is_directly_in)\(("[^"]*")"#),
    ]
    .concat();
    let as_fields = [compared("role"), found(r#"\.field\(("[^"]*")"#)].concat();
    let as_endings = found(r#"kind\(\)\.ends_with\(("[^"]*")"#);
    // In a table or the arm of a `match`, a kind shows by its last word, or by being a slip away from a real one.
    let is_like_kind = |name: &String| {
        let (_, last) = name.rsplit_once('_').unwrap_or_default();
        let long = || kinds.iter().filter(|kind| kind.contains('_') && !kind.starts_with('_'));
        let is_usual_ending = last.len() > 5 && long().filter(|kind| kind.ends_with(&format!("_{last}"))).count() > 2;
        is_usual_ending || long().any(|kind| strsim::levenshtein(kind, name) <= 2)
    };
    let snakes = found(r#"("[a-z]+(?:_[a-z]+)+")"#)
        .into_iter()
        .filter(|it| !is_field(it) && !as_endings.contains(it));
    let all_kinds = as_kinds.into_iter().chain(snakes.filter(is_like_kind));
    let mut unknown = Vec::from_iter(all_kinds.filter(|it| !kinds.contains(&**it)));
    unknown.extend(as_fields.into_iter().filter(|it| !is_field(it)));
    unknown.extend(
        as_endings
            .into_iter()
            .filter(|it| !kinds.iter().any(|kind| kind.ends_with(it))),
    );
    unknown
}

#[test]
fn every_kind_and_field_in_the_code_is_the_grammars() {
    let mut sources = tree(&repository().join("src"));
    sources.retain(|path, _| LAYERS.iter().any(|layer| path.starts_with(layer)));
    let code = String::from_utf8(Vec::from_iter(sources.into_values().flatten())).unwrap();
    assert_eq!(unknown_names(&code), [""; 0]);
}

#[test]
fn a_slip_in_a_kind_or_a_field_is_found() {
    let code = r#"a.kind() == "call"; matches!(a.kind(), "identifier" | "name"); a.field("bdy"); a.role() != "lhs";
                  match kind { "if_statment" | "for_statement" | "loop_statement" => {} }"#;
    assert_eq!(
        unknown_names(code),
        ["call", "name", "if_statment", "loop_statement", "lhs", "bdy"]
    );
}
