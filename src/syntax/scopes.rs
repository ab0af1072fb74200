//! What a pair of braces is the body of.

use super::{Syntax, TokenId, Tokens};

/// How far back the head of a body is looked for.
const MAX_HEAD: usize = 96;
/// How far back a declaration is looked for.
const MAX_LOOK_BACK: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The top of the file, `extern "C"` or an unnamed namespace.
    File,
    Namespace,
    Class,
    Enum,
    /// A function's body, or a block in it.
    Block,
    /// An initializer list.
    List,
}

impl Syntax {
    /// The scope that a token stands in.
    pub fn scope(&self, token: TokenId) -> Scope {
        let scopes = self.braces(token).map(|open| self.scope_of_brace(open));
        scopes
            .into_iter()
            .find(|&scope| scope != Scope::File)
            .unwrap_or(Scope::File)
    }

    /// The open braces around a token, innermost first.
    pub fn braces(&self, token: TokenId) -> impl Iterator<Item = TokenId> {
        self.ancestors(token).filter(|&open| self.is(open, "{"))
    }

    /// What stands before a brace in its statement, nearest first: a signature, `namespace x`, `if (…)`.
    pub fn head(&self, open: TokenId) -> impl Iterator<Item = TokenId> {
        // A brace after a name and before `,` or `{` initializes a member, and is part of the head.
        let ends = |at: TokenId| match self.bytes(at) {
            b"{" => !self.is_name(self.previous(at)) || !self.is_any(self.next(self.end_of(at)), &[",", "{"]),
            text => text == b";",
        };
        self.preceding(open).take(MAX_HEAD).take_while(move |&at| !ends(at))
    }

    /// The open brace of the outermost function around a token.
    pub fn function_body(&self, token: TokenId) -> Option<TokenId> {
        self.braces(token)
            .filter(|&open| self.scope_of_brace(open) == Scope::Block)
            .last()
    }

    /// The name of the function whose body opens at a brace.
    pub fn function_name(&self, body: TokenId) -> Option<TokenId> {
        let lists = self.head(body).filter(|&at| self.is(at, "("));
        lists
            .filter_map(|open| self.previous(open))
            .find(|&name| self.is_name(name))
    }

    /// Whether a token is in a function, or a lambda, that has one of these qualifiers.
    pub fn is_qualified(&self, token: TokenId, qualifiers: &[&str]) -> bool {
        self.braces(token)
            .any(|open| self.head(open).any(|at| self.is_any(at, qualifiers)))
    }

    pub fn runs_only_on_gpu(&self, token: TokenId) -> bool {
        self.is_qualified(token, &["__global__", "__device__"]) && !self.is_qualified(token, &["__host__"])
    }

    /// The type's last token in the nearest earlier declaration of a name, in the same function.
    pub fn declared_type(&self, name: TokenId) -> Option<TokenId> {
        let floor = self
            .function_body(name)
            .map_or(0, |body| self.head(body).last().unwrap_or(body));
        let same = (floor..name)
            .rev()
            .take(MAX_LOOK_BACK)
            .filter(|&at| self.bytes(at) == self.bytes(name));
        same.filter(|&at| self.may_declare(at))
            .find_map(|at| self.preceding(at).find(|&before| !self.is_any(before, &["&", "const"])))
    }

    /// From a declared name to the end of the block in which it can be seen.
    pub fn reach_of_local(&self, name: TokenId) -> Tokens {
        let parameters = self.parent(name).filter(|&open| self.is(open, "("));
        let after = parameters.and_then(|open| {
            self.following(open)
                .take(MAX_HEAD)
                .find(|&at| self.is_any(at, &["{", ";"]))
        });
        let block = after.or_else(|| self.braces(name).next());
        let macro_end = self.directive(name).map(|directive| directive.tokens.last);
        Tokens::new(
            name,
            block
                .map(|open| self.end_of(open))
                .or(macro_end)
                .unwrap_or(name)
                .max(name),
        )
    }

    pub fn scope_of_brace(&self, open: TokenId) -> Scope {
        if let Some(&scope) = self.scopes.borrow().get(&open) {
            return scope;
        }
        let scope = self.classify(open);
        self.scopes.borrow_mut().insert(open, scope);
        scope
    }

    fn classify(&self, open: TokenId) -> Scope {
        let Some(before) = self.previous(open) else {
            return Scope::Block;
        };
        match self.bytes(before) {
            b"=" | b"," | b"(" | b"return" | b"<<<" => return Scope::List,
            b"{" if self.scope_of_brace(before) == Scope::List => return Scope::List,
            b"namespace" | b"\"C\"" | b"\"C++\"" => return Scope::File,
            _ => {}
        }
        let mut has_parameters = false;
        for at in self.head(open) {
            let is_attribute = || {
                self.is_any(
                    self.previous(at),
                    &["alignas", "__align__", "__attribute__", "__declspec"],
                )
            };
            match self.bytes(at) {
                b"(" if !is_attribute() => has_parameters = true,
                b"namespace" => return Scope::Namespace,
                b"enum" if !has_parameters => return Scope::Enum,
                b"class" | b"struct" if self.is(self.previous(at), "enum") => {}
                b"class" | b"struct" | b"union" if !has_parameters && !self.is_any(self.previous(at), &["<", ","]) => {
                    return Scope::Class;
                }
                _ => {}
            }
        }
        let follows_type = self.is_name(before) || self.is_any(before, &[">", "]"]);
        let is_in_expression = self.is_any(self.next(self.end_of(open)), &[";", ",", ")", ".", ">", ":"]);
        let has_statement = self.children(open).take(MAX_HEAD).any(|at| self.is(at, ";"));
        if follows_type && is_in_expression && !has_statement {
            Scope::List
        } else {
            Scope::Block
        }
    }
}
