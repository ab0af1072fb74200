//! Picks the tokens that may declare a name, so that a lookup parses only their statements.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;

use super::braces::Brace;
use crate::syntax::{Kind, Place, Syntax, TokenId, Tokens};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NameHash(u32);

impl NameHash {
    pub fn of(name: &[u8]) -> Self {
        Self((FxBuildHasher.hash_one(name) >> 16) as u32)
    }
}

/// A name that a file may declare for the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OuterName {
    pub name: NameHash,
    /// If it names a namespace that it opens, a hash of all the heads that lead there. Thousands of files may
    /// open one namespace, and any of them tells a lookup what the others would.
    pub namespace: Option<NameHash>,
}

/// What a declaration stands directly in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Holder {
    /// The file or any of its namespaces.
    Namespaces,
    /// By its open brace.
    Class(TokenId),
    /// By its open brace, or a macro's body by its first token.
    Block(TokenId),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Declarer {
    name: NameHash,
    holder: Holder,
    /// It is a parameter or the like, which only its own statement sees.
    is_bracketed: bool,
    token: TokenId,
}

/// Sorted lists, by the length of the name. A file is asked about few names, so most are never made.
pub type Declarers = [OnceLock<Vec<Declarer>>; LENGTHS];

const LENGTHS: usize = 32;

impl Syntax {
    /// Whether a token's neighbours allow it to be a declared name.
    pub fn may_declare(&self, token: TokenId) -> bool {
        if self.place(token) == Place::Head {
            return self
                .outline
                .directive(token)
                .is_some_and(|directive| directive.macro_name() == Some(token));
        }
        let Some(before) = self.previous(token) else {
            return false;
        };
        let may_follow = match self.bytes(before) {
            b"*" | b"&" | b"&&" | b">" | b"..." | b")" => !self.is_in_value(token),
            b"}" => self
                .partner(before)
                .is_some_and(|open| matches!(self.brace(open), Some(Brace::Class | Brace::Enum))),
            b"{" => self.brace(before) == Some(Brace::Enum),
            b"[" => self.is(self.next(token), "=") || self.is_any(self.previous(before), &["auto", "&", "&&"]),
            b"," => self.may_list_declarators(token),
            b"::" => {
                return self.is_any(
                    self.preceding(token)
                        .take(16)
                        .find(|&at| !self.is_name(at) && !self.is(at, "::")),
                    &["using", "namespace", "struct", "class"],
                );
            }
            b"return" | b"case" | b"else" | b"new" | b"throw" => false,
            _ => self.kind(before) == Kind::Identifier,
        };
        let may_end = |after: TokenId| match self.bytes(after) {
            b";" | b"," | b"=" | b"(" | b")" | b"[" | b"]" | b"{" | b"}" | b":" | b">" => true,
            b"::" => self.is(before, "namespace"),
            b"<" => {
                self.is_any(before, &["struct", "class"])
                    && self
                        .closing_angle(after)
                        .is_some_and(|close| self.is_any(self.next(close), &["{", ":"]))
            }
            word => word == b"final" || word.starts_with(b"__a") || self.is_trailing_macro(after),
        };
        may_follow && self.next(token).is_none_or(may_end)
    }

    /// After `=` or `return`, or called in brackets, a name is an operand.
    fn is_in_value(&self, token: TokenId) -> bool {
        let parent = self.parent(token);
        if self.is_any(parent, &["(", "["]) && self.is(self.next(token), "(") {
            return !self.is(parent.and_then(|open| self.previous(open)), "for");
        }
        let mut before = self
            .preceding(token)
            .take(12)
            .take_while(|&at| !self.is_any(at, &[",", ";", "{", ">"]));
        before.any(|at| self.is_any(at, &["=", "+=", "-=", "*=", "return"]) && !self.is(self.previous(at), "operator"))
    }

    fn may_list_declarators(&self, token: TokenId) -> bool {
        self.parent(token).is_none_or(|open| match self.bytes(open) {
            b"(" => self.is(self.previous(open), "for"),
            b"[" => true,
            _ => self.is_body(open),
        })
    }

    /// Those around a token, innermost first. An enum holds nothing: its names may be seen around it.
    pub fn holders(&self, token: TokenId) -> impl Iterator<Item = Holder> {
        let braces = self.ancestors(token).filter_map(|open| match self.brace(open)? {
            Brace::Class => Some(Holder::Class(open)),
            Brace::Block | Brace::Lambda => Some(Holder::Block(open)),
            _ => None,
        });
        let body = (self.place(token) == Place::Body).then(|| self.outline.body_at(token));
        braces
            .chain(body.flatten().map(|body| Holder::Block(body.first)))
            .chain([Holder::Namespaces])
    }

    fn namespace_path(&self, name: TokenId) -> Option<NameHash> {
        let is_in_path = |&at: &TokenId| self.is_name(at) || self.is(at, "::");
        let end = self.following(name).take(16).find(|at| !is_in_path(at));
        let open = end.filter(|&open| self.place(name) == Place::Code && self.brace(open) == Some(Brace::Namespace))?;
        self.preceding(name)
            .find(|at| !is_in_path(at))
            .filter(|&at| self.is(at, "namespace"))?;
        let heads = self
            .ancestors(open)
            .flat_map(|around| self.head(around))
            .chain(self.head(name));
        let words: Vec<_> = heads.map(|at| self.bytes(at)).collect();
        Some(NameHash::of(&words.join(&b' ')))
    }

    fn is_bracketed(&self, token: TokenId) -> bool {
        let Some(open) = self.parent(token).filter(|&open| !self.is(open, "{")) else {
            return self.is_template_parameter(token);
        };
        let is_pointer_name =
            self.is_any(self.next(open), &["*", "&"]) && self.parent(open).is_none_or(|at| self.is(at, "{"));
        let is_binding = self.is(open, "[") && self.is_any(self.previous(open), &["auto", "&", "&&"]);
        !is_pointer_name && !is_binding
    }

    fn is_template_parameter(&self, token: TokenId) -> bool {
        let is_inside = |keyword| {
            let close = || self.next(keyword).and_then(|open| self.closing_angle(open));
            self.is(keyword, "template") && close().is_some_and(|close| close > token)
        };
        let after = self.next(token);
        self.is(after, ">") || self.is_any(after, &[",", "="]) && self.head(token).any(is_inside)
    }

    fn declarer(&self, token: TokenId) -> Option<Declarer> {
        // A using-directive is found under the name `namespace`.
        let opens = self.is(token, "namespace") && self.is(self.previous(token), "using");
        let declares = self.is_name(token) && self.may_declare(token);
        if !opens && !declares {
            return None;
        }
        let mut holder = self.holder(token);
        // The members of a union with no name are seen around it.
        if let Holder::Class(open) = holder
            && self.is_any(self.previous(open), &["union", "struct"])
            && self.is(self.after(open), ";")
        {
            holder = self.holder(open);
        }
        Some(Declarer {
            name: NameHash::of(self.bytes(token)),
            holder,
            is_bracketed: self.is_bracketed(token),
            token,
        })
    }

    /// The code outside all classes and functions, without what its brackets hold.
    pub(in crate::syntax) fn outer_tokens(&self) -> impl Iterator<Item = TokenId> {
        let is_entered = move |open: TokenId| {
            matches!(self.brace(open), Some(Brace::Namespace | Brace::Enum)) || self.is(self.next(open), "*")
        };
        let after = move |&at: &TokenId| {
            let last = match self.kind(at) {
                Kind::DirectiveStart => self.outline.directive(at).map_or(at, |it| it.tokens.last),
                Kind::Open if !is_entered(at) => self.end_of(at),
                _ => at,
            };
            Some(last + 1).filter(|&next| next < self.count())
        };
        std::iter::successors((self.count() > 0).then_some(0), after)
    }

    /// The names that may be declared outside all classes and functions, for the other files to look for.
    pub fn outer_names(&self, is_live: impl Fn(TokenId) -> bool) -> Vec<OuterName> {
        let macros = self.outline.macros();
        let declarers = self
            .outer_tokens()
            .filter(|&at| self.declarer(at).is_some_and(|it| !it.is_bracketed));
        let name = |at: TokenId| OuterName {
            name: NameHash::of(self.bytes(at)),
            namespace: self.namespace_path(at).filter(|_| is_live(at)),
        };
        let mut names: Vec<_> = macros.chain(declarers).map(name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The tokens with a name that may declare it directly in a holder, in order.
    pub fn declarers(&self, name: &str, holder: Holder) -> impl DoubleEndedIterator<Item = TokenId> {
        self.declarers_in(name, holder, false, Tokens::new(0, usize::MAX))
    }

    /// The tokens with a name that may declare it anywhere in the file.
    pub fn all_declarers(&self, name: &str) -> impl Iterator<Item = TokenId> {
        let (all, hash) = (self.declarers_like(name), NameHash::of(name.as_bytes()));
        let rest = all[all.partition_point(|declarer| declarer.name < hash)..].iter();
        let same = rest.take_while(move |declarer| declarer.name == hash);
        same.map(|declarer| declarer.token)
            .filter(move |&token| self.text(token) == name)
    }

    fn declarers_like(&self, name: &str) -> &[Declarer] {
        let length = name.len() % LENGTHS;
        self.memory.declarers.get_or_init(Box::default)[length].get_or_init(|| {
            let tokens = self.tokens.iter().enumerate();
            let names = tokens.filter(move |(_, it)| it.is_name_of_length(length, LENGTHS));
            let mut all: Vec<_> = names.filter_map(|(at, _)| self.declarer(at)).collect();
            all.sort_unstable();
            all
        })
    }

    fn declarers_in(
        &self,
        name: &str,
        holder: Holder,
        is_bracketed: bool,
        tokens: Tokens,
    ) -> impl DoubleEndedIterator<Item = TokenId> {
        let all = self.declarers_like(name);
        let bound = |token| Declarer {
            name: NameHash::of(name.as_bytes()),
            holder,
            is_bracketed,
            token,
        };
        let (first, last) = (bound(tokens.first), bound(tokens.last));
        let rest = &all[all.partition_point(|declarer| *declarer < first)..];
        let same = rest[..rest.partition_point(|declarer| *declarer <= last)].iter();
        same.map(|declarer| declarer.token)
            .filter(move |&token| self.text(token) == name)
    }

    /// The innermost one around a token.
    pub fn holder(&self, token: TokenId) -> Holder {
        self.holders(token).next().unwrap_or(Holder::Namespaces)
    }

    /// The holders around a token, each with the token or brace in it that leads to the token.
    pub fn ways_out(&self, token: TokenId) -> impl Iterator<Item = (Holder, TokenId)> {
        self.holders(token).scan(token, |inner, holder| {
            let (Holder::Class(open) | Holder::Block(open)) = holder else {
                return Some((holder, *inner));
            };
            Some((holder, std::mem::replace(inner, open)))
        })
    }

    /// The tokens that may declare a name for the code at `inner`, nearest first: those in its own statement,
    /// such as parameters, and in a block the earlier ones.
    pub fn local_declarers(&self, name: &str, holder: Holder, inner: TokenId) -> impl Iterator<Item = TokenId> {
        let before = Tokens::new(0, inner);
        let mut bracketed = self.declarers_in(name, holder, true, before).rev().peekable();
        let start = bracketed.peek().map_or(inner, |_| self.statement_start(inner));
        let is_block = matches!(holder, Holder::Block(_));
        let earlier = self.declarers_in(
            name,
            holder,
            false,
            if is_block { before } else { Tokens::new(inner, inner) },
        );
        bracketed.take_while(move |&token| token >= start).chain(earlier.rev())
    }
}
