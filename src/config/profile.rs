//! What each profile means. The other layers ask here, and never for PyTorch by name.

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

/// What a rule is for, which decides the profiles that run it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Always,
    /// It applies our tables of names, for which PyTorch's stand in.
    OwnTables,
    /// It applies PyTorch's tables.
    TorchTables,
    /// It keeps the code's meaning, which PyTorch's hipify doesn't unless `compat` is asked for.
    Meaning,
}

impl Options {
    pub fn does(&self, job: Job) -> bool {
        match job {
            Job::Always => true,
            Job::OwnTables => self.torch.is_none(),
            Job::TorchTables => self.torch.is_some(),
            Job::Meaning => self.torch.is_none() || self.compat,
        }
    }

    /// Whether a rule may look for a declaration in another file.
    pub fn follows_declarations(&self) -> bool {
        self.does(Job::Meaning) || self.static_casts
    }
}
