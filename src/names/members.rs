//! The structs whose members HIP has in other places, from `data/members.tsv`.

use std::sync::LazyLock;

use super::rows;

#[derive(Debug)]
pub struct Members {
    /// The struct's name.
    pub cuda: &'static str,
    in_cuda: &'static str,
    in_hip: &'static str,
}

pub struct Member {
    pub name: &'static str,
    /// A list may leave out the braces around its items.
    pub is_aggregate: bool,
}

impl Members {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Members>> = LazyLock::new(|| {
            rows(include_str!("../../data/members.tsv"))
                .map(|[cuda, in_cuda, in_hip]| Members { cuda, in_cuda, in_hip })
                .collect()
        });
        &ALL
    }

    /// What CUDA has at a place.
    pub fn at(&self, place: usize) -> Option<Member> {
        let listed = self.in_cuda.split(' ').nth(place)?;
        let name = listed.trim_end_matches("{}");
        let is_aggregate = name != listed;
        Some(Member { name, is_aggregate })
    }

    pub fn place_in_hip(&self, name: &str) -> Option<usize> {
        self.in_hip.split(' ').position(|member| member == name)
    }

    pub fn hip_order(&self) -> String {
        self.in_hip.replace(' ', ", ")
    }
}
