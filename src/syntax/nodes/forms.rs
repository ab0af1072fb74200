//! What the grammar spreads over several nodes: qualified names, calls and brackets.

use crate::syntax::{Node, Tokens};

/// What stands before a name.
pub struct Qualifier<'a> {
    /// It starts with `::`.
    pub is_global: bool,
    /// Outermost first, without their template arguments.
    pub scopes: Vec<Node<'a>>,
}

impl Qualifier<'_> {
    pub fn is_empty(&self) -> bool {
        !self.is_global && self.scopes.is_empty()
    }
}

impl<'a> Node<'a> {
    pub fn is_name(self) -> bool {
        matches!(
            self.kind(),
            "identifier" | "type_identifier" | "namespace_identifier" | "field_identifier"
        )
    }

    /// `auto` or `decltype(auto)`.
    pub fn is_auto(self) -> bool {
        self.kind() == "placeholder_type_specifier"
    }

    /// Its parent in its own statement, if that is of some kind.
    pub fn directly_in(self, kind: &str) -> Option<Self> {
        self.near_parent().filter(|parent| parent.kind() == kind)
    }

    pub fn is_directly_in(self, kind: &str) -> bool {
        self.directly_in(kind).is_some()
    }

    /// The nearest node of some kind around it.
    pub fn enclosing(self, kind: &str) -> Option<Self> {
        self.ancestors().find(|around| around.kind() == kind)
    }

    /// The first of its descendants that is of some kind.
    pub fn inner(self, kind: &str) -> Option<Self> {
        self.descendants().find(|part| part.kind() == kind)
    }

    pub fn names(self) -> impl Iterator<Item = Self> + use<'a> {
        self.descendants().filter(|part| part.is_name())
    }

    /// `size` in `pool.size`, `.size = 1`, `offsetof(Pool, size)` or a constructor's `size(1)`.
    pub fn is_member(self) -> bool {
        let is_initialized = self.is_directly_in("field_initializer");
        let is_offset = self.syntax.follows_comma_of(self.first_token(), "offsetof");
        is_initialized || is_offset || self.syntax.follows_dot(self.first_token())
    }

    fn wraps_name(self) -> bool {
        matches!(
            self.kind(),
            "template_function" | "template_type" | "template_method" | "dependent_name"
        )
    }

    /// A name with its template arguments.
    fn with_arguments(self) -> Self {
        let outer = |node: &Self| {
            node.near_parent()
                .filter(|parent| parent.wraps_name() && node.role() != "arguments")
        };
        std::iter::successors(Some(self), outer).last().unwrap_or(self)
    }

    /// A name with its qualifier and its template arguments.
    pub fn qualified(self) -> Self {
        let outer = |node: &Self| {
            node.near_parent()
                .filter(|parent| parent.kind() == "qualified_identifier" && node.role() == "name")
        };
        std::iter::successors(Some(self.with_arguments()), outer)
            .last()
            .unwrap_or(self)
    }

    /// `c` in `a::b::c<T>`.
    pub fn last_name(self) -> Self {
        let inner = |node: &Self| match node.kind() {
            "dependent_name" | "nested_namespace_specifier" => node.parts().last(),
            "qualified_identifier" => node.field("name"),
            _ => node.field("name").filter(|_| node.wraps_name()),
        };
        std::iter::successors(Some(self), inner).last().unwrap_or(self)
    }

    pub fn qualifier(self) -> Qualifier<'a> {
        let mut qualifier = Qualifier {
            is_global: false,
            scopes: Vec::new(),
        };
        let mut node = self.with_arguments();
        while let Some(parent) = node.near_parent() {
            match (parent.kind(), parent.parts().next()) {
                ("qualified_identifier" | "nested_namespace_specifier", Some(first)) if first == node => {}
                ("qualified_identifier" | "nested_namespace_specifier", Some(first)) if first.kind() == "::" => {
                    qualifier.is_global = true
                }
                ("qualified_identifier" | "nested_namespace_specifier", Some(first)) => {
                    qualifier.scopes.insert(0, first.last_name())
                }
                _ => break,
            }
            node = parent;
        }
        qualifier
    }

    /// Whether a name stands before `::`.
    pub fn is_scope(self) -> bool {
        self.with_arguments().role() == "scope" || self.kind() == "namespace_identifier"
    }

    /// Whether a name stands before `::`, or where only a namespace can.
    pub fn names_namespace(self) -> bool {
        let is_opened = |around: Node| around.kind() == "using_declaration" && around.part("namespace").is_some();
        self.is_scope() || self.qualified().near_parent().is_some_and(is_opened)
    }

    /// `b` for the `a` in `a::b::c`.
    pub fn member_of_scope(self) -> Option<Self> {
        let around = self
            .near_parent()
            .filter(|parent| parent.parts().next() == Some(self))?;
        let rest = matches!(around.kind(), "qualified_identifier" | "nested_namespace_specifier")
            .then(|| around.parts().last())??;
        rest.names().next()
    }

    pub fn template_arguments(self) -> Option<Vec<Self>> {
        Some(
            self.near_parent()
                .filter(|parent| parent.wraps_name())?
                .field("arguments")?
                .children(),
        )
    }

    /// The call of which this name is the function.
    pub fn call(self) -> Option<Self> {
        let callee = self.qualified();
        callee
            .near_parent()
            .filter(|parent| parent.kind() == "call_expression" && callee.role() == "function")
    }

    /// The name in an expression such as `static_cast<T>(x)`, if it has this keyword.
    pub fn named_cast(self, keyword: &str) -> Option<Self> {
        Some(self.field("function")?.last_name()).filter(|name| name.text() == keyword)
    }

    /// The type in `(T)x`, `static_cast<T>(x)` or `reinterpret_cast<T>(x)`.
    pub fn cast_type(self) -> Option<Self> {
        match self.named_cast("static_cast").or(self.named_cast("reinterpret_cast")) {
            Some(keyword) => keyword.template_arguments()?.pop(),
            None => self.field("type").filter(|_| self.kind() == "cast_expression"),
        }
    }

    /// Of a call.
    pub fn arguments(self) -> Vec<Self> {
        self.field("arguments").map(Self::children).unwrap_or_default()
    }

    /// The name of the function to which this is an argument.
    pub fn callee(self) -> Option<Self> {
        let list = self
            .qualified()
            .parent()
            .filter(|list| list.kind() == "argument_list")?;
        Some(list.near_parent()?.field("function")?.last_name())
    }

    /// Without the round brackets in it.
    pub fn bare(self) -> Self {
        let inner = |node: &Self| (node.kind() == "parenthesized_expression").then(|| node.children().pop())?;
        std::iter::successors(Some(self), inner).last().unwrap_or(self)
    }

    /// With the round brackets around it.
    pub fn bracketed(self) -> Self {
        let outer = |node: &Self| node.directly_in("parenthesized_expression");
        std::iter::successors(Some(self), outer).last().unwrap_or(self)
    }

    /// The statements of its block that follow the one around it. What follows an `else` is such a statement.
    pub fn later_statements(self) -> impl Iterator<Item = Self> {
        let block = self.enclosing("compound_statement");
        let own = std::iter::once(self)
            .chain(self.ancestors())
            .find(|it| it.parent() == block);
        let later = block
            .zip(own)
            .map(|(block, own)| block.children_from(own.after_statement()));
        later.into_iter().flatten()
    }

    /// The statements of a body, each parsed when it is reached.
    pub fn statements(self) -> impl Iterator<Item = Self> {
        self.children_from(self.first_token() + 1)
    }

    /// For the `while (…);` that ends a `do` loop, the loop's body.
    pub fn repeated(self) -> Option<Self> {
        let (syntax, keyword) = (self.syntax, self.first_token());
        let body = syntax.piece_around(syntax.preceding(keyword).next()?)?;
        let is_repeated = syntax.is(keyword, "while") && syntax.is(syntax.previous(body.first), "do");
        self.parent().filter(|_| is_repeated)?.children_from(body.first).next()
    }

    /// For a `goto` that jumps a short way back, the statements from its label to its own.
    pub fn jumped_over(self) -> Option<Vec<Self>> {
        const MAX_TOKENS: usize = 2000;
        let (syntax, last) = (self.syntax, self.first_token());
        let near = Tokens::new(last.saturating_sub(MAX_TOKENS), last);
        let namesakes = self.syntax.spelled_in(self.field("label")?.source(), near);
        let label = namesakes.filter(|&at| syntax.is(syntax.next(at), ":")).last()?;
        let statement = self.syntax.node_at(label)?.near_ancestors().last()?;
        let rest = statement.later_statements().take_while(|it| it.first_token() <= last);
        statement
            .parent()?
            .contains(self)
            .then(|| std::iter::once(statement).chain(rest).collect())
    }

    /// Whether a member is not set or called, and its address is not taken.
    pub fn is_only_read(self) -> bool {
        let operand = self.bracketed();
        let around = operand
            .near_parent()
            .map(|it| (it.kind(), it.operator(), operand.role()));
        let is_set = matches!(
            around,
            Some(("assignment_expression", _, "left") | ("update_expression", ..))
        );
        !is_set && !matches!(around, Some(("pointer_expression", "&", _) | (_, _, "function")))
    }

    /// Whether a value is only compared with another.
    pub fn is_compared(self) -> bool {
        let compares = |around: Self| around.kind() == "case_statement" || matches!(around.operator(), "==" | "!=");
        self.is_tested() || self.bracketed().near_parent().is_some_and(compares)
    }

    /// Of a unary, binary or assignment expression.
    pub fn operator(self) -> &'static str {
        self.field("operator").map_or("", Self::kind)
    }

    /// Whether an expression stays whole after a cast or before an operator.
    pub fn is_postfix(self) -> bool {
        matches!(
            self.kind(),
            "identifier"
                | "qualified_identifier"
                | "template_function"
                | "number_literal"
                | "this"
                | "call_expression"
                | "field_expression"
                | "subscript_expression"
                | "parenthesized_expression"
        )
    }

    /// As `is_postfix`, whatever a macro's caller passes.
    pub fn binds_tightly(self) -> bool {
        self.is_postfix() && self.syntax.macro_parameter(self.first_token()).is_none()
    }
}
