//! The directives that open a header: its include guard, and `#pragma once`.

use crate::syntax::{BranchId, Syntax, TokenId};

impl Syntax {
    /// `#ifndef X`, `#define X`, and an `#endif` that ends the file.
    pub fn include_guard(&self) -> Option<BranchId> {
        let outline = &self.outline;
        let conditional = outline
            .conditionals
            .first()
            .filter(|conditional| conditional.branches.len() == 1)?;
        let branch = conditional.branches[0];
        let (test, define) = (
            outline.opening(branch),
            outline.directives.get(outline.branches[branch].directive + 1)?,
        );
        let name = self.text(define.macro_name()?);
        let spellings = [
            format!("#ifndef{name}"),
            format!("#if!defined({name})"),
            format!("#if!defined{name}"),
        ];
        let mut outside = (0..conditional.tokens.first).chain(conditional.tokens.last + 1..self.count());
        let is_whole = define.body.is_none() || conditional.tokens.last + 1 == self.count();
        let is_guard = spellings.contains(&self.spelling(test.tokens)) && conditional.tokens.last > define.tokens.last;
        (is_guard && is_whole && outside.all(|token| outline.directive(token).is_some())).then_some(branch)
    }

    /// Whether a header's name stands under a `__has_include` of it.
    pub fn is_optional_include(&self, path: TokenId) -> bool {
        let (outline, test) = (&self.outline, format!("#if__has_include({})", self.text(path)));
        outline
            .branch(path)
            .is_some_and(|branch| self.spelling(outline.opening(branch).tokens) == test)
    }

    /// The first token after the include guard and `#pragma once`.
    pub fn first_after_guard(&self) -> Option<TokenId> {
        let outline = &self.outline;
        let define = self
            .include_guard()
            .map(|guard| &outline.directives[outline.branches[guard].directive + 1]);
        let first = define.map_or(0, |define| define.tokens.last + 1);
        let pragma = outline
            .directive(first)
            .filter(|directive| self.spelling(directive.tokens) == "#pragmaonce");
        Some(pragma.map_or(first, |pragma| pragma.tokens.last + 1)).filter(|&first| first < self.count())
    }
}
