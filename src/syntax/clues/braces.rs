//! Guesses what a pair of braces holds, so that its contents can be parsed apart from what is around it.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::syntax::{Kind, Syntax, TokenId};

/// How far back the head of a body is looked for.
const MAX_HEAD: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brace {
    /// A namespace, or `extern "C"`.
    Namespace,
    Class,
    Enum,
    /// A function's body, or a block in it.
    Block,
    /// A lambda's body, after which its statement goes on.
    Lambda,
    /// An initializer list.
    List,
}

#[derive(Default)]
pub struct Braces(Mutex<FxHashMap<TokenId, Brace>>);

impl Syntax {
    /// None if the token is no open brace.
    #[inline]
    pub(in crate::syntax) fn brace(&self, open: TokenId) -> Option<Brace> {
        self.is(open, "{").then(|| self.remembered(open))
    }

    /// Whether a token stands in no bracket, or directly in a namespace or a linkage block.
    pub(in crate::syntax) fn is_at_namespace_scope(&self, at: TokenId) -> bool {
        self.parent(at)
            .is_none_or(|open| self.brace(open) == Some(Brace::Namespace))
    }

    fn remembered(&self, open: TokenId) -> Brace {
        let known = || self.memory.braces.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&brace) = known().get(&open) {
            return brace;
        }
        let brace = self.classify(open);
        known().insert(open, brace);
        brace
    }

    /// What stands before a brace in its statement, nearest first: a signature, `namespace x`, `if (…)`.
    pub(in crate::syntax) fn head(&self, open: TokenId) -> impl Iterator<Item = TokenId> {
        let ends = |at: TokenId| match self.bytes(at) {
            b"{" => !self.may_initialize_member(at),
            text => text == b";",
        };
        self.preceding(open).take(MAX_HEAD).take_while(move |&at| !ends(at))
    }

    /// `blocks{1},` or `blocks{1} {`.
    fn may_initialize_member(&self, open: TokenId) -> bool {
        self.follows_type(open) && self.is_any(self.after(open), &[",", "{"])
    }

    fn follows_type(&self, open: TokenId) -> bool {
        let before = self.previous(open);
        self.is_name(before)
            || self.is_any(
                before,
                &[">", "]", "int", "unsigned", "long", "float", "double", "bool"],
            )
    }

    fn has_statement(&self, open: TokenId) -> bool {
        self.children(open)
            .take(MAX_HEAD)
            .any(|at| self.is_any(at, &[";", "if", "for", "while", "switch"]))
    }

    fn classify(&self, open: TokenId) -> Brace {
        // As in `Hash<int>{}(value)`.
        if self.follows_type(open) && self.end_of(open) == open + 1 && self.is(self.after(open), "(") {
            return Brace::List;
        }
        let list_or = |other| if self.has_statement(open) { other } else { Brace::List };
        let Some(before) = self.previous(open) else {
            return list_or(Brace::Block);
        };
        match self.bytes(before) {
            b"=" | b"+=" | b"-=" | b"*=" | b"/=" | b"return" => return Brace::List,
            _ if self.kind(before) == Kind::LaunchOpen => return Brace::List,
            b"," | b"(" => return list_or(Brace::Lambda),
            b"{" if self.remembered(before) == Brace::List => return Brace::List,
            b"{" | b";" | b"}" | b"else" | b"do" | b"try" => return Brace::Block,
            b"namespace" | b"\"C\"" | b"\"C++\"" => return Brace::Namespace,
            b")" if self.is_compound_literal(before) => return list_or(Brace::Block),
            _ => {}
        }
        let mut has_parameters = false;
        for at in self.head(open) {
            match self.bytes(at) {
                b"(" => has_parameters |= !self.is_attribute(at),
                b"[" if self.opens_lambda(at) => return Brace::Lambda,
                b"if" | b"for" | b"while" | b"switch" if !self.follows_type(open) => return Brace::Block,
                b"namespace" => return Brace::Namespace,
                b"enum" if !has_parameters => return Brace::Enum,
                b"class" | b"struct" | b"union" if !has_parameters && self.opens_class(at) => return Brace::Class,
                _ => {}
            }
        }
        let is_in_expression = self
            .after(open)
            .is_none_or(|next| self.is_any(next, &[";", ",", ")", ".", ">", ":", "}", "{"]));
        let is_empty_body = has_parameters && self.is_any(self.after(open), &["}"]);
        if self.follows_type(open) && is_in_expression && !is_empty_body {
            list_or(Brace::Block)
        } else {
            Brace::Block
        }
    }

    /// `(float4){…}`.
    fn is_compound_literal(&self, close: TokenId) -> bool {
        let before = self.partner(close).and_then(|open| self.previous(open));
        let is_operator = self.is(before.and_then(|at| self.previous(at)), "operator");
        before.is_none() || self.is_any(before, &["=", ",", "(", "{", "return", "?"]) && !is_operator
    }

    fn is_attribute(&self, open: TokenId) -> bool {
        let Some(name) = self.previous(open) else { return false };
        let is_aligned = self.is_any(self.previous(name), &["struct", "class", "union"]);
        is_aligned || self.is_any(name, &["alignas", "__align__", "__attribute__", "__declspec"])
    }

    fn opens_lambda(&self, bracket: TokenId) -> bool {
        let before = self.previous(bracket);
        let is_subscript = self.is_name(before) || self.is_any(before, &[")", "]", ">", "operator", "new", "delete"]);
        let is_array_type = self.is_any(
            before,
            &["int", "unsigned", "long", "float", "double", "char", "bool", "*"],
        );
        !is_subscript && !is_array_type && !self.is(self.next(bracket), "[")
    }

    /// Unlike `template <class T>`, `enum class E` and `struct S value {…}`.
    fn opens_class(&self, keyword: TokenId) -> bool {
        let mut rest = self.following(keyword);
        let declares_value = self.is_name(rest.next()) && self.is_name(rest.next()) && self.is(rest.next(), "[");
        !declares_value && !self.is_any(self.previous(keyword), &["enum", "<", ","])
    }
}
