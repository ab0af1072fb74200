//! What a file is to a run.

use crate::buildfiles::BuildFile;
use crate::config::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Source(Language),
    /// A source that is not to be translated. Its includes still hold their files' names in place.
    Excluded(Language),
    Build(BuildFile),
    Symlink,
    /// Copied or moved, and never read as code unless a source includes it.
    Other,
}
