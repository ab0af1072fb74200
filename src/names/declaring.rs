//! The header that declares a name, from `data/declaring_headers.tsv`.

use super::{ThrustHeader, filled, rows};

#[derive(Clone, Copy)]
pub struct DeclaringHeader {
    pub cuda: &'static str,
    pub hip: &'static str,
    /// Whether it is C's or C++'s, and so there for any compiler.
    pub is_standard: bool,
}

impl DeclaringHeader {
    /// `namespace` is empty for the global one.
    pub fn find(namespace: &str, name: &str) -> Option<Self> {
        if namespace == "thrust" {
            let path = ThrustHeader::declaring(name.as_bytes())?.path;
            return Some(Self {
                cuda: path,
                hip: path,
                is_standard: false,
            });
        }
        let declares = |[own, _, _, names]: &[&'static str; 4]| {
            filled(own).unwrap_or_default() == namespace && names.split(' ').any(|it| it == name)
        };
        let [_, cuda, hip, _] = rows(include_str!("../../data/declaring_headers.tsv")).find(declares)?;
        let is_standard = hip == "=";
        Some(Self {
            cuda,
            hip: if is_standard { cuda } else { hip },
            is_standard,
        })
    }
}
