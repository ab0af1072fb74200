//! What a file asks of `hip_compat/`, in a port that keeps CUDA.

use std::collections::{BTreeMap, BTreeSet};

use crate::names::compat::Parts;

/// A name of CUDA's that is to mean another in AMD's builds.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Alias {
    pub cuda: String,
    pub hip: String,
    pub role: Role,
    pub usage: Usage,
}

impl Alias {
    pub fn new(cuda: &str, hip: &str, role: Role, usage: Usage) -> Self {
        Self {
            cuda: cuda.to_owned(),
            hip: hip.to_owned(),
            role,
            usage,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// A name that only NVIDIA's toolkit has.
    Api,
    /// A name that ROCm's headers use too, with the hardware's meaning.
    Lanes,
    /// A function that gives the host the kernels' warp size. It serves every call, in place of the plain alias.
    Correction,
    /// A pair from the settings, which holds for every token.
    Listed,
}

/// What a use needs of its alias.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    /// A declaration serves as well as a macro.
    Plain,
    /// A declaration serves better: the project may paste this spelling to other words.
    Spelled,
    /// Only a macro serves, as after `struct`.
    Textual,
    /// A condition asks whether it is defined.
    Tested,
    /// The project's own macro, which needs no other name.
    Defined,
}

#[derive(Clone, Debug, Default)]
pub struct Wants {
    pub aliases: BTreeSet<Alias>,
    /// The words of which every token that an AMD build compiles takes an alias.
    pub covered: BTreeSet<String>,
    /// The toolkit's paths that it includes, each with the header to include in its place.
    pub headers: BTreeMap<String, String>,
    /// The names of the supplements in `integrations/hip_compat/` that it needs.
    pub supplements: BTreeSet<&'static str>,
    /// The marks that its edits write, each with what follows it in a `#define` for NVIDIA's builds.
    pub marks: BTreeMap<String, String>,
    /// The parts that its edits call. The source has to record these, since no later run sees the reason.
    pub requests: Parts,
    /// It asks the device for its warp size or its capability, and means the hardware's.
    pub means_hardware: bool,
    /// It names a struct tag of the toolkit's, as it may without any header.
    pub has_tags: bool,
}
