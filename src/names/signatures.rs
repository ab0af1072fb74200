//! How the arguments of some calls change in HIP, from `data/signatures.tsv`.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::{Difference, Name, rows};

pub enum Adaptation {
    /// Casts the argument at an index.
    Cast(usize, &'static str),
    /// Writes out CUDA's defaults, the first of which belongs at this index.
    Defaults(usize, Vec<&'static str>),
    /// Calls another function when there are this many arguments.
    Other(RangeInclusive<usize>, &'static str),
}

static ROWS: LazyLock<Vec<[&str; 4]>> = LazyLock::new(|| rows(include_str!("../../data/signatures.tsv")).collect());

fn rows_of(function: &str) -> impl Iterator<Item = [&'static str; 4]> {
    ROWS[ROWS.partition_point(|row| row[0] < function)..]
        .iter()
        .copied()
        .take_while(move |row| row[0] == function)
}

impl Name {
    pub fn adaptations(&self) -> impl Iterator<Item = Adaptation> {
        rows_of(self.cuda).filter_map(|[_, change, number, value]| {
            Some(match (change, number.split_once('-')) {
                ("cast", _) => Adaptation::Cast(number.parse().ok()?, value),
                ("defaults", _) => Adaptation::Defaults(number.parse().ok()?, value.split(", ").collect()),
                (_, range) => Adaptation::Other(range?.0.parse().ok()?..=range?.1.parse().ok()?, value),
            })
        })
    }

    /// The numbers of arguments that HIP's form takes, with commas between them, if not every CUDA call fits.
    pub fn hip_arities(&self) -> Option<&'static str> {
        match (rows_of(self.hip?).next(), self.difference) {
            (Some([_, _, number, _]), _) | (_, Some(Difference::Arguments(number))) => Some(number),
            _ => None,
        }
    }
}

#[test]
fn the_rows_are_sorted_and_each_is_read() {
    assert!(ROWS.is_sorted());
    let of_calls: usize = Name::all().iter().map(|name| name.adaptations().count()).sum();
    let is_read = |row: &&[&str; 4]| row[1] == "takes" && Name::all().iter().any(|name| name.hip == Some(row[0]));
    assert_eq!(of_calls + ROWS.iter().filter(is_read).count(), ROWS.len());
}
