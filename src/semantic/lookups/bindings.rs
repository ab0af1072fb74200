//! A declared name, by `queries/bindings.scm`.

use crate::syntax::{Node, Query, Syntax, TokenId, Tokens};

pub const QUERY: Query = Query {
    name: "bindings",
    text: include_str!("../../../queries/bindings.scm"),
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declared {
    /// A variable, a parameter or a field.
    Variable,
    /// With its body.
    Function,
    Prototype,
    /// By `typedef` or `using`.
    Alias,
    /// A class or an enum.
    Record,
    Enumerator,
    Namespace,
    NamespaceAlias,
    TypeParameter,
    Macro,
    /// By a using-declaration.
    Using,
    /// A using-directive. Its name is the keyword `namespace`.
    Opens,
    /// It looks like a declaration, in code that did not parse.
    Unsure,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Binding<'a> {
    pub name: Node<'a>,
    pub kind: Declared,
}

impl<'a> Binding<'a> {
    pub(in crate::semantic) fn at_token(syntax: &'a Syntax, token: TokenId) -> Option<Self> {
        let name = syntax.node_at(token)?;
        let is_doubtful = || name.is_in_unread_code() && syntax.follows_word(token) && name.call().is_none();
        Self::at(name).or_else(|| {
            is_doubtful().then_some(Self {
                name,
                kind: Declared::Unsure,
            })
        })
    }

    /// The binding that a name makes where it stands.
    pub fn at(name: Node<'a>) -> Option<Self> {
        let around = name.near_parent().map_or("", Node::kind);
        // Most names are operands or types, and need no query.
        if around.ends_with("_expression") || around == "argument_list" || name.role() == "type" {
            return None;
        }
        let kind = name
            .matches(QUERY.name)
            .filter(|found| found.at.last_name() == name)
            .find_map(|found| {
                Some(match found.captures().find(|capture| *capture != "at")? {
                    "declarator" => declarator_kind(name)?,
                    "variable" => Declared::Variable,
                    "record" => Declared::Record,
                    "alias" => Declared::Alias,
                    "enumerator" => Declared::Enumerator,
                    "namespace" if around == "namespace_alias_definition" => Declared::NamespaceAlias,
                    "namespace" => is_defined_namespace(name).then_some(Declared::Namespace)?,
                    "parameter" => Declared::TypeParameter,
                    "using" if found.at.near_parent()?.part("namespace").is_none() => Declared::Using,
                    "opens" => Declared::Opens,
                    "macro" => Declared::Macro,
                    _ => return None,
                })
            })?;
        Some(Self { name, kind })
    }

    /// The declarators around the name, innermost first.
    pub fn declarators(self) -> impl Iterator<Item = Node<'a>> {
        declarators(self.name)
    }

    /// The node that has the name's type and specifiers.
    pub fn declaration(self) -> Option<Node<'a>> {
        let name = if self.kind == Declared::Record {
            self.name.qualified()
        } else {
            self.name
        };
        self.declarators().last().unwrap_or(name).near_parent()
    }

    /// The type among its declaration's specifiers.
    pub fn written_type(self) -> Option<Node<'a>> {
        let written = self.declaration()?.field("type")?;
        written
            .field("type")
            .filter(|_| written.kind() == "type_descriptor")
            .or(Some(written))
    }

    /// The value with which a variable is declared.
    pub fn first_value(self) -> Option<Node<'a>> {
        self.declarators().find_map(|declarator| declarator.field("value"))
    }

    /// Whether one of some keywords stands among its declaration's specifiers.
    pub fn is_qualified(self, keywords: &[&str]) -> bool {
        let mut parts = self.declaration().into_iter().flat_map(Node::parts);
        parts.any(|part| part.tokens().single().is_some() && keywords.contains(&&*part.text()))
    }

    /// Of a function.
    pub fn body(self) -> Option<Node<'a>> {
        self.declaration()?.field("body")
    }

    pub fn is_function(self) -> bool {
        matches!(self.kind, Declared::Function | Declared::Prototype)
    }

    /// Whether it can stand where a type or a scope does.
    pub fn is_type_or_scope(self) -> bool {
        !matches!(self.kind, Declared::Variable | Declared::Enumerator) && !self.is_function()
    }

    /// Of a function.
    pub fn parameters(self) -> Vec<Node<'a>> {
        let list = self.declarators().find_map(|declarator| declarator.field("parameters"));
        list.map(Node::children).unwrap_or_default()
    }

    pub fn is_template_parameter(self) -> bool {
        self.declaration()
            .and_then(Node::near_parent)
            .is_some_and(|list| list.kind() == "template_parameter_list")
    }

    pub fn is_template(self) -> bool {
        self.declaration()
            .and_then(Node::near_parent)
            .is_some_and(|outer| outer.kind() == "template_declaration")
    }

    /// The function, lambda, template or statement that alone sees it, if it is a parameter or the like.
    pub(in crate::semantic) fn owner(self) -> Option<Node<'a>> {
        let mut around = self.name.near_ancestors();
        let part = around.find(|node| {
            matches!(
                node.kind(),
                "parameter_list"
                    | "template_parameter_list"
                    | "lambda_capture_specifier"
                    | "condition_clause"
                    | "for_statement"
                    | "for_range_loop"
            )
        })?;
        if part.kind().starts_with("for_") {
            return Some(part);
        }
        let owner = part.near_parent()?;
        let function = declarators(owner).last().unwrap_or(owner).near_parent();
        // In `void f(void (*g)(int a)) {}` and `int (*f(int a))(int b) {}`, only `f`'s own are seen in the body.
        let has_body = |node: &Node| matches!(node.kind(), "function_definition" | "lambda_expression");
        Some(
            function
                .filter(|function| owner.kind().ends_with("declarator") && has_body(function))
                .unwrap_or(owner),
        )
    }

    /// The function, block, class or namespace in which it is seen without a qualifier.
    pub(in crate::semantic) fn reach(self) -> Tokens {
        let is_body = |node: &Node| {
            matches!(
                node.kind(),
                "compound_statement" | "field_declaration_list" | "declaration_list"
            )
        };
        self.owner()
            .or_else(|| self.name.ancestors().find(is_body))
            .map_or(self.name.line(), Node::tokens)
    }

    /// The `enum class` outside which an enumerator needs its qualifier.
    pub(in crate::semantic) fn scoped_enum(self) -> Option<Node<'a>> {
        let around = (self.kind == Declared::Enumerator).then(|| self.name.enclosing("enum_specifier"))?;
        around.filter(|node| node.part("class").or(node.part("struct")).is_some())
    }
}

fn declarators(name: Node) -> impl Iterator<Item = Node> {
    name.near_ancestors()
        .take_while(|node| node.kind().ends_with("declarator"))
}

fn is_defined_namespace(name: Node) -> bool {
    let mut around = name.near_ancestors();
    around
        .find(|node| node.kind() != "nested_namespace_specifier")
        .is_some_and(|node| node.kind() == "namespace_definition")
}

fn declarator_kind(name: Node) -> Option<Declared> {
    let declaration = declarators(name).last().unwrap_or(name).near_parent()?;
    let is_function = name.near_parent()?.kind() == "function_declarator";
    let written = declaration.field("type");
    Some(match declaration.kind() {
        "type_definition" => Declared::Alias,
        // A constructor has its class's name, and `CHECK(x);` declares nothing.
        _ if written.is_none() => return None,
        "function_definition" if is_function => Declared::Function,
        _ if is_function => Declared::Prototype,
        _ => Declared::Variable,
    })
}
