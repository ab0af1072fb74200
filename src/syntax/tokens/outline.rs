//! A file's directives, and which `#endif` closes which `#if`.

use crate::syntax::{TokenId, Tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectiveKind {
    /// `#if`, `#ifdef` or `#ifndef`.
    If,
    /// `#elif`, `#elifdef` or `#elifndef`.
    Elif,
    Else,
    Endif,
    Include,
    Define,
    Undef,
    Pragma,
    Error,
    Other,
}

pub type BranchId = usize;

#[derive(Debug)]
pub struct Directive {
    pub kind: DirectiveKind,
    pub tokens: Tokens,
    /// The condition, or the macro's body.
    pub body: Option<Tokens>,
    /// The branch that holds what follows it.
    pub branch: Option<BranchId>,
    /// The conditional that it opens, continues or closes.
    pub conditional: Option<usize>,
}

#[derive(Debug)]
pub struct Branch {
    pub conditional: usize,
    /// The index of the directive that opens it.
    pub directive: usize,
    /// The first token after it: the `#` of the next branch or of the `#endif`.
    pub end: TokenId,
}

#[derive(Debug)]
pub struct Conditional {
    pub parent: Option<BranchId>,
    pub branches: Vec<BranchId>,
    /// From the `#` of `#if` to the end of `#endif`.
    pub tokens: Tokens,
}

#[derive(Debug, Default)]
pub struct Outline {
    pub directives: Vec<Directive>,
    pub branches: Vec<Branch>,
    pub conditionals: Vec<Conditional>,
}

impl Directive {
    /// The name that a `#define` defines.
    pub fn macro_name(&self) -> Option<TokenId> {
        (self.kind == DirectiveKind::Define).then_some(self.tokens.first + 2)
    }

    /// The word after the `#`. Every kind of directive but `Other` has one.
    pub fn keyword(&self) -> TokenId {
        self.tokens.last.min(self.tokens.first + 1)
    }
}

impl Outline {
    fn directives_until(&self, token: TokenId) -> &[Directive] {
        &self.directives[..self
            .directives
            .partition_point(|directive| directive.tokens.first <= token)]
    }

    /// The directive that a token is part of.
    pub fn directive(&self, token: TokenId) -> Option<&Directive> {
        self.directives_until(token)
            .last()
            .filter(|directive| directive.tokens.contains(token))
    }

    /// The condition or the macro's body, in the directive that a token is part of.
    pub fn body_at(&self, token: TokenId) -> Option<Tokens> {
        self.directive(token)?.body
    }

    /// The name of the macro whose definition a token is part of.
    pub fn macro_at(&self, token: TokenId) -> Option<TokenId> {
        self.directive(token)?.macro_name()
    }

    /// The name in each `#define`.
    pub fn macros(&self) -> impl Iterator<Item = TokenId> {
        self.directives.iter().filter_map(Directive::macro_name)
    }

    pub fn is_in_macro(&self, token: TokenId) -> bool {
        self.macro_at(token).is_some()
    }

    pub fn is_include(&self, token: TokenId) -> bool {
        self.directive(token)
            .is_some_and(|directive| directive.kind == DirectiveKind::Include)
    }

    /// Whether a directive starts among some tokens, after the first.
    pub fn has_directive_in(&self, tokens: Tokens) -> bool {
        self.directives_until(tokens.last)
            .last()
            .is_some_and(|directive| directive.tokens.first > tokens.first)
    }

    pub fn directives_in(&self, tokens: Tokens) -> &[Directive] {
        let until = self.directives_until(tokens.last);
        &until[until.partition_point(|directive| directive.tokens.first < tokens.first)..]
    }

    /// The innermost branch that holds a token. A condition stands outside its own conditional.
    pub fn branch(&self, token: TokenId) -> Option<BranchId> {
        let directive = self.directives_until(token).last()?;
        match directive.conditional {
            Some(conditional) if directive.tokens.contains(token) => self.conditionals[conditional].parent,
            _ => directive.branch,
        }
    }

    /// The branches that hold a token, innermost first.
    pub fn branches_around(&self, token: TokenId) -> impl Iterator<Item = BranchId> + Clone {
        std::iter::successors(self.branch(token), |&branch| self.conditional_of(branch).parent)
    }

    pub fn conditional_of(&self, branch: BranchId) -> &Conditional {
        &self.conditionals[self.branches[branch].conditional]
    }

    /// The `#if`, `#elif` or `#else` of a branch.
    pub fn opening(&self, branch: BranchId) -> &Directive {
        &self.directives[self.branches[branch].directive]
    }

    /// The tokens between a branch's directive and the next one of its conditional.
    pub fn body(&self, branch: BranchId) -> Option<Tokens> {
        let (first, end) = (self.opening(branch).tokens.last + 1, self.branches[branch].end);
        (first < end).then(|| Tokens::new(first, end - 1))
    }

    /// The branch of a conditional that holds a token.
    pub fn branch_holding(&self, conditional: &Conditional, token: TokenId) -> Option<BranchId> {
        let index = conditional
            .branches
            .partition_point(|&branch| self.branches[branch].end <= token);
        conditional
            .branches
            .get(index)
            .copied()
            .filter(|_| conditional.tokens.contains(token))
    }

    /// Whether two tokens are in different branches of one conditional, so that no build has both.
    pub fn are_exclusive(&self, one: TokenId, other: TokenId) -> bool {
        let is_apart = |branch| {
            self.branch_holding(self.conditional_of(branch), other)
                .is_some_and(|its| its != branch)
        };
        self.branches_around(one).any(is_apart)
    }
}
