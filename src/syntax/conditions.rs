//! The condition of an `#if` as a tree, by `queries/guards.scm`.

use rustc_hash::FxHashMap;

use super::window::{MAX_TOKENS, Window};
use super::{Directive, Kind, Syntax, TokenId, Tokens};

#[derive(Debug)]
pub struct Condition {
    pub tokens: Tokens,
    pub expression: Expression,
}

#[derive(Debug)]
pub enum Expression {
    Number(i64),
    Macro(TokenId),
    Defined(TokenId),
    Not(Box<Condition>),
    Parentheses(Box<Condition>),
    /// The left operand, the operator and the right operand.
    Binary(Box<Condition>, Tokens, Box<Condition>),
    /// A call such as `__has_include(…)`, or an operator that no guard needs.
    Opaque,
}

impl Syntax {
    /// The condition of an `#if`, `#ifdef`, `#elif` or their kin.
    pub fn condition(&self, directive: &Directive) -> Option<Condition> {
        let body = directive.body?;
        let keyword = self.bytes(directive.tokens.first + 1);
        if keyword.ends_with(b"def") {
            let tokens = self
                .parse_directive("#ifdef", body.first, "\n#endif\n")?
                .holding("guard.macro", body.first)?;
            let defined = Condition {
                tokens,
                expression: Expression::Defined(body.first),
            };
            let is_negated = keyword.ends_with(b"ndef");
            return Some(if is_negated {
                Condition {
                    tokens,
                    expression: Expression::Not(defined.into()),
                }
            } else {
                defined
            });
        }

        let mut window = Window::new(self);
        window.fill("#if");
        let mut at = body.first;
        while at <= body.last && at <= body.first + MAX_TOKENS {
            if self.is(at, "(") && self.is_name(self.previous(at)) {
                window.item(at, 0);
                at = self.end_of(at);
            } else {
                window.token(at);
            }
            at += 1;
        }
        window.fill("\n#endif\n");
        let parsed = window.parse().filter(|parsed| !parsed.has_error())?;

        let mut nodes = Nodes::default();
        for found in parsed.matches() {
            if let Some(tokens) = found.get("guard.defined") {
                nodes.insert(tokens, found.get("operand").map(|name| Node::Defined(name.first)));
            } else if let Some(tokens) = found.get("guard.unary") {
                nodes.insert(
                    tokens,
                    self.is(tokens.first, "!")
                        .then_some(Node::Not(Tokens::new(tokens.first + 1, tokens.last))),
                );
            } else if let Some(tokens) = found.get("guard.parentheses") {
                nodes.insert(
                    tokens,
                    Some(Node::Parentheses(Tokens::new(tokens.first + 1, tokens.last - 1))),
                );
            } else if let Some(tokens) = found.get("guard.binary") {
                let lefts = parsed
                    .all("guard.left")
                    .filter(|left| left.first == tokens.first && left.last < tokens.last);
                let rights = parsed
                    .all("guard.right")
                    .filter(|right| right.last == tokens.last && right.first > tokens.first);
                let operands = lefts
                    .max_by_key(|left| left.last)
                    .zip(rights.min_by_key(|right| right.first));
                nodes.insert(tokens, operands.map(|(left, right)| Node::Binary(left, right)));
            }
        }
        Some(self.build(parsed.holding("guard.condition", body.first)?, &nodes))
    }

    fn build(&self, tokens: Tokens, nodes: &Nodes) -> Condition {
        let child = |tokens| Box::new(self.build(tokens, nodes));
        let expression = match (nodes.get(&tokens).copied().flatten(), tokens.single()) {
            (_, Some(only)) if self.kind(only) == Kind::Identifier => Expression::Macro(only),
            (_, Some(only)) => self
                .integer(only)
                .map_or(Expression::Opaque, |value| Expression::Number(value as i64)),
            (Some(Node::Defined(name)), _) => Expression::Defined(name),
            (Some(Node::Not(operand)), _) => Expression::Not(child(operand)),
            (Some(Node::Parentheses(inner)), _) => Expression::Parentheses(child(inner)),
            (Some(Node::Binary(left, right)), _) => {
                Expression::Binary(child(left), Tokens::new(left.last + 1, right.first - 1), child(right))
            }
            (None, None) => Expression::Opaque,
        };
        Condition { tokens, expression }
    }
}

#[derive(Clone, Copy)]
enum Node {
    Defined(TokenId),
    Not(Tokens),
    Parentheses(Tokens),
    Binary(Tokens, Tokens),
}

type Nodes = FxHashMap<Tokens, Option<Node>>;
