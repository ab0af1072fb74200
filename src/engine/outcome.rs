//! A rule's answer to one match: a fix, findings, or both.

use super::{Alias, Change, Role, Topic};
use crate::diagnostic::Concern;
use crate::names::compat::Part;
use crate::syntax::{Node, Tokens};

#[derive(Default)]
#[must_use]
pub struct Outcome {
    /// Made all together, or not at all.
    pub(super) changes: Vec<Change>,
    pub(super) topic: Option<Topic>,
    pub(super) findings: Vec<(Concern, Tokens, String)>,
    /// Each with what reports the need where the compatibility header is switched off.
    pub(super) parts: Vec<(Part, Concern)>,
    pub(super) header: Option<&'static str>,
    /// Besides the tokens that it replaces or deletes.
    pub(super) settled: Vec<Tokens>,
    /// Without one, a port that keeps CUDA makes the changes too, so nvcc must read them as it read the old code.
    pub(super) stand_in: Option<StandIn>,
    /// The marks in its changes, each with what follows it in a `#define` for NVIDIA's builds.
    pub(super) marks: Vec<(String, String)>,
}

/// What `hip_compat/` does in place of a fix.
pub(super) enum StandIn {
    /// An alias for each word that the fix renames.
    Alias(Role),
    /// Aliases for words that are not the fix's own tokens.
    Names(Vec<Alias>),
    /// A header at the first path, which includes the second.
    Header(String, String),
    Supplement(&'static str),
    /// Nothing may correct what the device says of itself.
    Hardware,
}

impl Concern {
    /// A finding of this kind.
    pub fn at(self, place: impl Into<Tokens>, message: impl Into<String>) -> Outcome {
        Outcome {
            findings: vec![(self, place.into(), message.into())],
            ..Outcome::default()
        }
    }
}

impl Outcome {
    pub fn fix(topic: Topic, changes: impl IntoIterator<Item = Change>) -> Self {
        Self {
            changes: changes.into_iter().collect(),
            topic: Some(topic),
            ..Self::default()
        }
    }

    pub fn rename(topic: Topic, name: impl Into<Tokens>, new: &str) -> Self {
        Self::fix(topic, [Change::replace(name, new)])
    }

    /// Puts some code in the brackets of a mark that nvcc sees through.
    pub fn wrap_in_mark(topic: Topic, code: Node, mark: &str) -> Self {
        Self::fix(topic, Change::wrap(code, format!("{mark}("), ")")).undone_by(mark, "(...) (__VA_ARGS__)")
    }

    /// The model doesn't know enough for an edit.
    pub fn unsure(place: impl Into<Tokens>, message: impl Into<String>) -> Self {
        Concern::Unsure.at(place, message)
    }

    /// The file needs this header, which CUDA's include along the way.
    pub fn include(header: &'static str) -> Self {
        Self {
            header: Some(header),
            ..Self::default()
        }
    }

    /// The code needs a part of the compatibility header to compile.
    pub fn needing(part: Part) -> Self {
        Self::default().needs(part)
    }

    /// Without a part of the compatibility header, the code compiles and means something else.
    pub fn corrected_by(part: Part) -> Self {
        Self::default().needs_or(part, Concern::SilentChange)
    }

    pub fn needs(self, part: Part) -> Self {
        self.needs_or(part, Concern::NeedsCompat)
    }

    /// Without this part there is no fix, and `concern` is reported.
    pub fn needs_or(mut self, part: Part, concern: Concern) -> Self {
        self.parts.push((part, concern));
        self
    }

    /// Some code is right as it stands, whatever the rules that this one supersedes would say.
    pub fn settles(mut self, code: impl Into<Tokens>) -> Self {
        self.settled.push(code.into());
        self
    }

    fn or(self, stand_in: StandIn) -> Self {
        Self {
            stand_in: Some(stand_in),
            ..self
        }
    }

    /// Where CUDA is kept, an alias does the renaming.
    pub fn or_alias(self, role: Role) -> Self {
        self.or(StandIn::Alias(role))
    }

    /// Where CUDA is kept, these aliases make the fix needless, if the project allows them all.
    pub fn or_aliases(self, aliases: Vec<Alias>) -> Self {
        self.or(StandIn::Names(aliases))
    }

    /// Where CUDA is kept, a header at the old path includes the new one.
    pub fn or_header(self, old: &str, new: &str) -> Self {
        self.or(StandIn::Header(old.to_owned(), new.to_owned()))
    }

    /// Where CUDA is kept, the file of this name in `integrations/hip_compat/supplements/` makes the fix needless.
    pub fn or_supplement(self, name: &'static str) -> Self {
        self.or(StandIn::Supplement(name))
    }

    /// The code asks the device for its warp size or its capability, and means the hardware's.
    pub fn means_hardware() -> Self {
        Self::default().or(StandIn::Hardware)
    }

    /// The fix writes a macro that nvcc doesn't know. `definition` follows its name in a `#define` that undoes the fix.
    pub fn undone_by(mut self, mark: &str, definition: &str) -> Self {
        self.marks.push((mark.to_owned(), definition.to_owned()));
        self
    }

    pub fn and(mut self, other: Self) -> Self {
        self.changes.extend(other.changes);
        self.findings.extend(other.findings);
        self.parts.extend(other.parts);
        self.settled.extend(other.settled);
        self.marks.extend(other.marks);
        Self {
            topic: self.topic.or(other.topic),
            header: self.header.or(other.header),
            stand_in: self.stand_in.or(other.stand_in),
            ..self
        }
    }

    pub(super) fn only_asks(&self) -> bool {
        let asks = !self.parts.is_empty() || self.header.is_some();
        asks && self.changes.is_empty() && self.findings.is_empty() && self.settled.is_empty()
    }

    /// The code that its fix replaces or deletes.
    pub fn removed(&self) -> impl Iterator<Item = Tokens> {
        self.changes.iter().filter_map(Change::removed)
    }

    pub fn retain_findings(&mut self, is_kept: impl Fn(Concern, Tokens) -> bool) {
        self.findings.retain(|&(concern, tokens, _)| is_kept(concern, tokens));
    }

    pub fn only_findings(self) -> Self {
        Self {
            findings: self.findings,
            ..Self::default()
        }
    }

    pub fn has_findings(&self) -> bool {
        !self.findings.is_empty()
    }

    pub fn has_fix(&self) -> bool {
        !self.changes.is_empty()
    }
}
