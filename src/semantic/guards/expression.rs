//! What a condition or a macro's body works out.

use crate::syntax::Node;

/// It outlives its file's tokens, so that other files' conditions can use a macro.
#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(i64),
    Name(String),
    Defined(String),
    /// By its operator, which is `?` for a choice.
    Operation(&'static str, Vec<Self>),
    Call(String, Vec<Self>),
    Unknown,
}

impl Expression {
    pub fn of(node: Node) -> Self {
        let (node, operands) = (node.bare(), |all: Vec<Node>| all.into_iter().map(Self::of).collect());
        let first_name = |node: Node| node.names().last().map(|it| it.text().into_owned()).unwrap_or_default();
        match node.kind() {
            "number_literal" => node.integer().map_or(Self::Unknown, |it| Self::Number(it as i64)),
            "identifier" => Self::Name(first_name(node)),
            "preproc_defined" => Self::Defined(first_name(node)),
            "unary_expression" | "binary_expression" => Self::Operation(node.operator(), operands(node.children())),
            "conditional_expression" => Self::Operation("?", operands(node.children())),
            "call_expression" => match node.field("function").map(first_name).unwrap_or_default() {
                function if function == "defined" => Self::Defined(first_name(node)),
                function => Self::Call(function, operands(node.arguments())),
            },
            _ => Self::Unknown,
        }
    }

    /// Itself and all that is in it.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            if let Self::Operation(_, operands) | Self::Call(_, operands) = next {
                waiting.extend(operands);
            }
            Some(next)
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.parts().filter_map(|part| match part {
            Self::Name(name) | Self::Defined(name) | Self::Call(name, _) => Some(name.as_str()),
            _ => None,
        })
    }
}
