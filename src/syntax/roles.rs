//! What an identifier does where it stands, by `queries/identifiers.scm` and `declarations.scm`.

use super::window::Window;
use super::{DirectiveKind, Parsed, Place, Scope, Syntax, TokenId, Tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declared {
    /// A function with its body.
    Function,
    Prototype,
    /// A variable, a parameter or a field.
    Variable,
    Type,
    Enumerator,
    Namespace,
    Macro,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Use,
    /// After `.` or `->`.
    Member,
    MacroParameter,
    /// One piece of a name that `##` builds.
    Pasted,
    Declares(Declared),
    /// No query captured it.
    Unparsed,
}

impl Syntax {
    pub fn role(&self, token: TokenId) -> Role {
        if let Some(&role) = self.roles.borrow().get(&token) {
            return role;
        }
        let role = self.find_role(token).unwrap_or(Role::Unparsed);
        self.roles.borrow_mut().insert(token, role);
        role
    }

    /// Whether the queries take a token, alone, as a name. Listed pairs change it whatever its role.
    pub fn is_captured(&self, token: TokenId) -> bool {
        let mut window = Window::new(self);
        window.write(b"x", Some(token));
        window.fill(";");
        self.kind(token) == super::Kind::Identifier
            && window
                .parse()
                .is_some_and(|parsed| parsed.holding("name", token).is_some())
    }

    /// Whether a token's neighbours allow a declaration. This spares the parse of most uses.
    pub fn may_declare(&self, token: TokenId) -> bool {
        let (before, after) = (self.previous(token), self.next(token));
        let follows_type = before.is_some_and(|before| match self.bytes(before) {
            b"}" => self
                .partner(before)
                .is_some_and(|open| matches!(self.scope_of_brace(open), Scope::Class | Scope::Enum)),
            b"*" | b"&" | b"&&" | b">" | b"::" | b"..." => true,
            b"{" => self.scope_of_brace(before) == Scope::Enum,
            b"," => self
                .parent(token)
                .is_none_or(|open| self.is(open, "{") && self.scope_of_brace(open) != Scope::List),
            b"return" | b"case" | b"else" | b"new" | b"throw" => false,
            _ => self.kind(before) == super::Kind::Identifier,
        });
        self.place(token) == Place::Head
            || follows_type && self.is_any(after, &[";", ",", "=", "(", ")", "[", "{", "}", ":", ">"])
    }

    /// The name before `::`, or the token itself for a `::` that means the global namespace.
    pub fn qualifier(&self, token: TokenId) -> Option<TokenId> {
        let colons = self.previous(token).filter(|&before| self.is(before, "::"))?;
        Some(
            self.previous(colons)
                .filter(|&scope| self.is_name(scope) || self.is(scope, ">"))
                .unwrap_or(token),
        )
    }

    /// A name with the qualifiers before it.
    pub fn qualified_name(&self, token: TokenId) -> Tokens {
        let mut first = token;
        while let Some(colons) = self.previous(first).filter(|&before| self.is(before, "::")) {
            first = self
                .previous(colons)
                .filter(|&scope| self.is_name(scope))
                .unwrap_or(colons);
            if token - first > 32 {
                break;
            }
        }
        Tokens::new(first, token)
    }

    /// Which parameter of the macro around it a token names.
    pub fn macro_parameter(&self, token: TokenId) -> Option<usize> {
        let directive = self
            .directive(token)
            .filter(|directive| directive.kind == DirectiveKind::Define)?;
        let head = directive.tokens.first + 3..directive.body?.first;
        head.take(256)
            .filter(|&at| self.is_name(at))
            .position(|at| self.bytes(at) == self.bytes(token))
    }

    fn find_role(&self, token: TokenId) -> Option<Role> {
        if self.place(token) == Place::Head {
            let parsed = self.parse_directive("#define", token, "\n")?;
            return parsed
                .holding("declares.macro", token)
                .map(|_| Role::Declares(Declared::Macro));
        }
        if self.macro_parameter(token).is_some() {
            return Some(Role::MacroParameter);
        }
        let is_pasted = self.is(self.previous(token), "##") || self.is(self.next(token), "##");
        let is_code = self.place(token) == Place::Code || self.is_in_macro(token);
        let in_statement = || self.role_in(&self.parse_statement(token)?, token);
        // A statement that is too long or too broken gets a second try this way.
        let alone = || match self.previous(token).filter(|&before| self.is_any(before, &[".", "->"])) {
            Some(dot) => self.role_in(&self.parse_range("x", Tokens::new(dot, token), ";", token)?, token),
            None => self.role_in(&self.parse_range("", token.into(), ";", token)?, token),
        };
        if is_pasted {
            return alone().map(|_| Role::Pasted);
        }
        // Only a declaration needs its statement to be told from a use, and small windows repeat.
        (is_code && self.may_declare(token))
            .then(in_statement)
            .flatten()
            .or_else(alone)
    }

    fn role_in(&self, parsed: &Parsed, token: TokenId) -> Option<Role> {
        let follows_dot = self.is_any(self.previous(token), &[".", "->"]);
        let mut role = None;
        for capture in parsed.names_of(token) {
            let declared = match capture {
                "name" => {
                    role = role.or(Some(if follows_dot { Role::Member } else { Role::Use }));
                    continue;
                }
                "member" => return Some(Role::Member),
                "declares.function" if self.has_body(token) => Declared::Function,
                "declares.function" => Declared::Prototype,
                "declares.variable" if matches!(role, Some(Role::Declares(_))) => continue,
                "declares.variable" if self.is(self.statement(token).first, "typedef") => Declared::Type,
                "declares.variable" => Declared::Variable,
                "declares.type" => Declared::Type,
                "declares.enumerator" => Declared::Enumerator,
                "declares.namespace" => Declared::Namespace,
                _ => continue,
            };
            let is_list_item = self.is(self.previous(token), ",")
                && declared == Declared::Variable
                && (parsed.has_error() || self.is_in_macro(token));
            if self.may_declare(token) && !is_list_item && !self.is_expression(token, declared) {
                role = Some(Role::Declares(declared));
            }
        }
        role
    }

    fn has_body(&self, function: TokenId) -> bool {
        self.is(self.statement(function).last, "}")
    }

    /// Without types, `a * b` and `MACRO f(x)` parse as declarations. In a function they are not.
    fn is_expression(&self, token: TokenId, declared: Declared) -> bool {
        let is_statement = self.scope(token) == Scope::Block || self.is_in_macro(token);
        let is_operand = || {
            self.is_any(self.previous(token), &["*", "&", "&&", ">"])
                && self.is_any(self.next(token), &[")", ","])
                && !self.is(self.statement(token).last, "}")
        };
        match declared {
            Declared::Prototype => is_statement,
            Declared::Variable => is_statement && (is_operand() || self.is(self.next(token), "(")),
            _ => false,
        }
    }
}
