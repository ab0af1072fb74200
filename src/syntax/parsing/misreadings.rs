//! Spots what the grammar would misread for want of a preprocessor and of types.

use crate::names::NameKind;
use crate::syntax::{Kind, Syntax, TokenId};

const SPECIFIERS: &[&str] = &[
    "const",
    "volatile",
    "static",
    "inline",
    "extern",
    "constexpr",
    "explicit",
    "virtual",
    "friend",
    "__inline__",
    "__host__",
    "__device__",
    "__global__",
    "__forceinline__",
    "__noinline__",
    "__shared__",
    "__constant__",
];
const TYPE_WORDS: &[&str] = &[
    "void", "bool", "char", "short", "int", "long", "unsigned", "signed", "float", "double", "auto",
];

impl Syntax {
    /// Whether a name stands among a declaration's specifiers, where only a macro can: `EXPORT int f()`,
    /// `void CALLBACK f()`, `struct __align__(8) S`.
    pub(in crate::syntax) fn is_specifier_macro(&self, name: TokenId) -> bool {
        let Some(next) = self.next(name) else { return false };
        if self.is(next, "(") {
            return self.is_attribute_call(name, next);
        }
        let before = self.previous(name);
        if self.kind(next) != Kind::Identifier
            || self.is_any(before, &["::", "##", "#"])
            || self.is_trailing_macro(next)
        {
            return false;
        }
        let Some(word) = self.past_specifiers(next) else {
            return false;
        };
        if self.is_any(word, TYPE_WORDS) || self.is_any(word, &["struct", "class", "template", "typename", "~"]) {
            return true;
        }
        if !self.is_name(word) && !self.is(word, "operator") {
            return false;
        }
        if self.is_any(before, &["struct", "class", "union"]) {
            return self.is_any(self.next(word), &[":", "final"]) || self.next(word).is_some_and(|at| self.is_body(at));
        }
        if self.starts_typed_name(word) {
            return self.looks_like_macro(name) || !self.looks_like_macro(word);
        }
        self.follows_type_of_declaration(name)
    }

    /// The last word of `int warpSize UNUSED`. A word of the toolkit's before it is no macro.
    pub(in crate::syntax) fn is_trailing_macro(&self, token: TokenId) -> bool {
        let is_declared = |name: TokenId| {
            let before = self.previous(name);
            self.is_name(name)
                && (!self.looks_like_macro(name)
                    || self.entry(name).name().is_some_and(|it| it.kind == NameKind::Constant))
                && (self.is_any(before, TYPE_WORDS) || self.is_any(before, &["*", "&"]))
        };
        let name = self.previous(token).filter(|&name| self.is_watched(name));
        (name.is_some_and(is_declared) || self.is(token, "HIPIFY_UNSET"))
            && self.is_name(token)
            && self.looks_like_macro(token)
            && self.is_any(self.next(token), &[",", ")", ";", "="])
    }

    /// `float (*rows)[4]` at a statement's start, which the grammar would take for a call.
    pub(in crate::syntax) fn declares_rows(&self, open: TokenId) -> bool {
        let inside: Vec<_> = self.children(open).take(4).collect();
        let is_pointer = matches!(inside[..], [sign, .., name] if self.is_any(sign, &["*", "&"]) && self.is_name(name));
        let written = self.previous(open);
        let mut rest = self.following(open).skip_while(|&at| self.is(at, "["));
        is_pointer
            && inside[1..inside.len() - 1]
                .iter()
                .all(|&at| !self.is_name(at) && self.kind(at) == Kind::Identifier)
            && (self.is_any(written, TYPE_WORDS) || self.is_name(written))
            && self.is(self.after(open), "[")
            && self.is_any(rest.next(), &["=", ";", ","])
    }

    fn is_attribute_call(&self, name: TokenId, open: TokenId) -> bool {
        let is_reserved = self.bytes(name).starts_with(b"__") && self.bytes(name).ends_with(b"__");
        let before = self.previous(name);
        let precedes_word = self.after(open).is_some_and(|next| self.kind(next) == Kind::Identifier);
        let is_specifier = is_reserved || self.looks_like_macro(name) && !self.is_any(self.after(open), &["const"]);
        let ends_declarator = is_reserved && (self.is(before, "]") || self.is_name(before));
        is_specifier && precedes_word || ends_declarator
    }

    pub(in crate::syntax) fn is_specifier(&self, token: TokenId) -> bool {
        self.is_any(token, SPECIFIERS)
    }

    fn past_specifiers(&self, from: TokenId) -> Option<TokenId> {
        std::iter::once(from)
            .chain(self.following(from))
            .take(16)
            .find(|&at| !self.is_any(at, SPECIFIERS))
    }

    /// Whether a type starts at a name, and another name follows it: `Vector<T>& get`.
    fn starts_typed_name(&self, name: TokenId) -> bool {
        let mut at = self.next(name);
        for _ in 0..16 {
            let Some(token) = at else { break };
            at = match self.bytes(token) {
                b"::" => self.next(token).and_then(|member| self.next(member)),
                b"<" => self.closing_angle(token).and_then(|close| self.next(close)),
                b"*" | b"&" | b"&&" => self.next(token),
                _ if self.is_any(token, SPECIFIERS) => self.next(token),
                _ => {
                    return self.is_name(name)
                        && (self.is_name(token) || self.is(token, "operator") || self.is_any(token, TYPE_WORDS));
                }
            };
        }
        false
    }

    fn follows_type_of_declaration(&self, name: TokenId) -> bool {
        let Some(before) = self.preceding(name).take(16).find(|&at| !self.is_any(at, SPECIFIERS)) else {
            return false;
        };
        let is_other_type = self.is_name(before) && !self.looks_like_macro(before) && self.looks_like_macro(name);
        self.is_any(before, TYPE_WORDS) || self.is_any(before, &["*", "&"]) || is_other_type
    }

    pub(in crate::syntax) fn looks_like_macro(&self, name: TokenId) -> bool {
        let bytes = self.bytes(name);
        let is_reserved = bytes.starts_with(b"__") && bytes.ends_with(b"__");
        is_reserved || bytes.len() > 1 && !bytes.iter().any(u8::is_ascii_lowercase)
    }

    /// Whether a function's body, or a constructor's initializers, follow some round brackets.
    pub(in crate::syntax) fn opens_parameters(&self, open: TokenId) -> bool {
        let has_body = |after| self.is_body(after) || self.is_any(after, &["const", "noexcept", ":"]);
        self.is_name(self.previous(open)) && self.after(open).is_some_and(has_body)
    }

    /// In a block, `dim3 grid(n * size);` declares a variable, and the grammar would take it for a function.
    pub(in crate::syntax) fn may_construct(&self, open: TokenId) -> bool {
        let Some(name) = self.previous(open).filter(|&name| self.is_name(name)) else {
            return false;
        };
        let before = self.previous(name);
        let follows_type =
            self.is_name(before) || self.is_any(before, &TYPE_WORDS[1..]) || self.is_any(before, &[">", ","]);
        follows_type && self.children(open).next().is_some() && self.is_any(self.after(open), &[";", ","])
    }
}
