//! Where a file uses its macros.

use rustc_hash::FxHashSet;

use super::braces::Brace;
use crate::syntax::{Syntax, TokenId, Tokens};

impl Syntax {
    /// Where later code uses a macro, itself or through others, in order.
    pub fn uses_of_macro(&self, name: TokenId) -> Vec<TokenId> {
        let mut uses = self.spelled_in_code(&self.macros_leading_to(name));
        uses.retain(|&at| at >= name);
        uses
    }

    /// A macro's name, and those of the macros that use it or each other.
    pub fn macros_leading_to(&self, name: TokenId) -> Vec<&str> {
        let text = |at: TokenId| str::from_utf8(self.bytes(at)).ok();
        let (mut names, mut done) = (Vec::from_iter(text(name)), 0);
        let mut seen = FxHashSet::from_iter(names.clone());
        while let Some(&name) = names.get(done) {
            let users = self
                .spelled(&[name])
                .into_iter()
                .filter_map(|at| self.outline.macro_at(at));
            names.extend(users.filter_map(text).filter(|user| seen.insert(user)));
            done += 1;
        }
        names
    }

    /// The code that may see what a macro declares where a token uses it: a block, a class, or a function.
    pub fn reach_of_use(&self, token: TokenId) -> Option<Tokens> {
        let open = self.parent(token)?;
        let mut body = std::iter::once(open).chain(self.following(open).take(64));
        let end = body.find(|&at| self.is_any(at, &["{", ";"]))?;
        let first = if self.brace(open) == Some(Brace::Class) {
            open
        } else {
            token
        };
        Some(Tokens::new(first, self.end_of(end)))
    }
}
