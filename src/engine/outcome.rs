//! A rule's answer to one match: a fix, findings, or both.

use super::{Change, Topic};
use crate::diagnostic::Concern;
use crate::names::compat::Part;
use crate::syntax::Tokens;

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

    pub fn report(concern: Concern, place: impl Into<Tokens>, message: impl Into<String>) -> Self {
        Self::default().and_report(concern, place, message)
    }

    /// The model doesn't know enough for an edit.
    pub fn unsure(place: impl Into<Tokens>, message: impl Into<String>) -> Self {
        Self::report(Concern::Unsure, place, message)
    }

    /// The file needs this header, which CUDA's include along the way.
    pub fn include(header: &'static str) -> Self {
        Self {
            header: Some(header),
            ..Self::default()
        }
    }

    pub fn and_report(mut self, concern: Concern, place: impl Into<Tokens>, message: impl Into<String>) -> Self {
        self.findings.push((concern, place.into(), message.into()));
        self
    }

    /// Without this part of the compatibility header there is no fix, and `concern` is reported.
    pub fn needs(mut self, part: Part, concern: Concern) -> Self {
        self.parts.push((part, concern));
        self
    }

    /// Some code is right as it stands, whatever the rules that this one supersedes would say.
    pub fn settles(mut self, code: impl Into<Tokens>) -> Self {
        self.settled.push(code.into());
        self
    }

    pub fn and(mut self, other: Self) -> Self {
        self.changes.extend(other.changes);
        self.findings.extend(other.findings);
        self.parts.extend(other.parts);
        self.settled.extend(other.settled);
        Self {
            topic: self.topic.or(other.topic),
            header: self.header.or(other.header),
            ..self
        }
    }

    pub(super) fn only_asks(&self) -> bool {
        let asks = !self.parts.is_empty() || self.header.is_some();
        asks && self.changes.is_empty() && self.findings.is_empty() && self.settled.is_empty()
    }

    pub fn has_fix(&self) -> bool {
        !self.changes.is_empty()
    }
}
