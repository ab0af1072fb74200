//! The tables in `data/` are sorted and agree with each other.

use std::collections::BTreeSet;

use crate::sandbox::{repository, tree};

/// With the column names first.
pub fn table(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(repository().join("data").join(name)).unwrap();
    text.lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split('\t').map(str::to_owned).collect())
        .collect()
}

#[test]
fn each_table_is_sorted_with_full_rows() {
    for name in tree(&repository().join("data"))
        .into_keys()
        .filter(|name| name.ends_with(".tsv"))
    {
        let rows = table(&name);
        assert_eq!(rows.iter().find(|row| row.len() != rows[0].len()), None, "{name}");
        assert_eq!(rows[1..].windows(2).find(|pair| pair[0] >= pair[1]), None, "{name}");
    }
}

#[test]
fn no_hip_name_is_renamed_again() {
    let rows = table("names.tsv");
    let renamed: BTreeSet<_> = rows.iter().filter(|row| row[0] != row[1]).map(|row| &row[0]).collect();
    assert_eq!(rows[1..].iter().find(|row| renamed.contains(&row[1])), None);
}

#[test]
fn helpers_name_parts_that_exist() {
    let parts = table("helpers.tsv")
        .into_iter()
        .skip(1)
        .map(|row| row[1].clone())
        .chain(table("ptx.tsv").into_iter().skip(1).map(|row| row[6].clone()));
    assert_eq!(
        parts
            .filter(|part| part != "-")
            .find(|part| !repository().join(format!("compat/{part}.h")).exists()),
        None
    );
}
