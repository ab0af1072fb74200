//! What each profile means, as data. `project/run/torch.rs` has PyTorch's paths, and `rules/torch/` applies its tables.

use serde::Deserialize;

use super::Options;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Profile {
    #[default]
    Cuda,
    Pytorch,
    TorchExtension,
}

/// What a rule is for, which decides the profiles in which it edits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Always,
    /// It applies our tables of names.
    OwnTables,
    /// It applies PyTorch's tables.
    TorchTables,
    /// It keeps the code's meaning, which PyTorch's hipify doesn't unless `compat` is asked for.
    Meaning,
    /// As `Meaning`, but it has nothing to say of PyTorch's own tree, which is written for clang and ROCm too.
    Compiling,
}

/// How a profile treats files and paths.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// Sources are left alone, and get copies with HIP names, as under PyTorch's hipify.
    pub writes_copies: bool,
    /// Only a file that changes, or includes one that does, gets a copy.
    pub copies_only_changes: bool,
    /// The project's other files, and headers outside it, are read for what they say about those given.
    pub reads_surroundings: bool,
    /// Lists say which files are taken and how includes are spelled. No ignore file or include adds to them.
    pub has_fixed_files: bool,
    pub ports_builds: bool,
    /// torch's headers, and any other from outside, take the tables even where they can be found.
    pub maps_outside_headers: bool,
}

impl Profile {
    pub fn policy(self) -> Policy {
        let (is_tree, is_extension) = (self == Self::Pytorch, self == Self::TorchExtension);
        Policy {
            writes_copies: is_tree || is_extension,
            copies_only_changes: is_extension,
            reads_surroundings: self == Self::Cuda,
            has_fixed_files: is_tree,
            ports_builds: !is_extension,
            maps_outside_headers: is_extension,
        }
    }
}

impl Options {
    /// Whether the output has the tokens that PyTorch's hipify gives. Our rules then report what they would edit.
    pub fn matches_torch(&self) -> bool {
        self.torch.as_ref().is_some_and(|tables| tables.is_whole)
    }

    pub fn edits(&self, job: Job) -> bool {
        match job {
            Job::Always => true,
            Job::OwnTables => !self.matches_torch(),
            Job::TorchTables => self.torch.is_some(),
            Job::Meaning | Job::Compiling => !self.matches_torch() || self.compat,
        }
    }

    /// Whether such a rule is asked at all, for its edits or for its findings.
    pub fn runs(&self, job: Job) -> bool {
        match job {
            Job::TorchTables => self.edits(job),
            Job::Compiling => self.edits(job) || !self.policy.has_fixed_files,
            _ => true,
        }
    }
}
