//! An include's path, and what the project found there.

use crate::diagnostic::Concern;
use crate::engine::{Change, Outcome, Topic};
use crate::semantic::Model;
use crate::syntax::Node;

pub struct Path<'a> {
    node: Node<'a>,
    /// Without its quotes or angle brackets.
    pub text: &'a str,
    /// Whether it is a file of the project, and so not the toolkit's.
    pub is_own: bool,
}

impl<'a> Path<'a> {
    pub fn at(node: Node<'a>, model: &Model) -> Option<Self> {
        let spelled = str::from_utf8(node.source()).ok()?;
        let is_own = model.program.include_at(node.first_token())?.is_own;
        Some(Self {
            node,
            text: spelled.get(1..spelled.len().checked_sub(1)?)?,
            is_own,
        })
    }

    /// Whether a file at this path would lie in the folder that it is looked for in.
    pub fn is_below_search_folder(&self) -> bool {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-+.".contains(c);
        (self.text.split('/')).all(|part| !part.is_empty() && !part.starts_with('.') && part.chars().all(is_plain))
    }

    /// Changes it, or where CUDA is kept, asks for a header at this path.
    pub fn stand_in(&self, new: &str, model: &Model) -> Outcome {
        match model.options.keeps_cuda {
            false => self.change_to(new),
            true if self.is_below_search_folder() => self.change_to(new).or_header(self.text, new),
            true => Concern::Untranslated.at(self.node, "no header in hip_compat can have this path"),
        }
    }

    /// Keeps its quotes or angle brackets.
    pub fn change_to(&self, new: &str) -> Outcome {
        let spelled = self.node.source();
        respell(
            self.node,
            &[&spelled[..1], new.as_bytes(), &spelled[spelled.len() - 1..]].concat(),
        )
    }
}

pub fn respell(path: Node, new: &[u8]) -> Outcome {
    Outcome::fix(
        Topic::Includes,
        (path.source() != new).then(|| Change::replace(path, new)),
    )
    .settles(path)
}
