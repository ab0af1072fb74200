//! The value of a size that is written with numbers, constants and arithmetic.

use crate::names::vector_size;
use crate::semantic::{Binding, Declared, Meaning, Model, Number};
use crate::syntax::Node;

impl<'a> Model<'a> {
    pub fn value_of(&self, expression: Node<'a>) -> Option<u64> {
        self.evaluate(expression, |_| true)
    }

    /// The same, but None where a build could choose another, as for a macro under its own `#ifndef`.
    pub fn sure_value_of(&self, expression: Node<'a>) -> Option<u64> {
        self.evaluate(expression, |value| self.state(value).is_unconditional)
    }

    fn evaluate(&self, expression: Node<'a>, holds: impl Fn(Node<'a>) -> bool + Copy) -> Option<u64> {
        let value_of = |inner| self.evaluate(inner, holds);
        let of = |field: &str| value_of(expression.field(field)?);
        self.step(|| match expression.kind() {
            "number_literal" => expression.integer(),
            "parenthesized_expression" => value_of(expression.children().pop()?),
            "cast_expression" => of("value"),
            "call_expression" => expression
                .named_cast("static_cast")
                .and(value_of(*expression.arguments().first()?)),
            "sizeof_expression" => size_of(&expression.children().pop()?.bare().text()),
            // A name among a template's arguments reads as a type.
            "type_descriptor" => of("type"),
            "identifier" | "type_identifier" | "qualified_identifier" => {
                value_of(self.fixed_value(expression.last_name()).filter(|&it| holds(it))?)
            }
            "binary_expression" => {
                let (left, right) = (of("left")?, of("right")?);
                match expression.operator() {
                    "+" => left.checked_add(right),
                    "-" => left.checked_sub(right),
                    "*" => left.checked_mul(right),
                    "/" => left.checked_div(right),
                    "<<" => left.checked_mul(1u64.checked_shl(right.try_into().ok()?)?),
                    ">>" => left.checked_shr(right.try_into().ok()?),
                    _ => None,
                }
            }
            _ => None,
        })
    }

    /// What a macro, an enumerator or a `const` variable stands for.
    fn fixed_value(&self, name: Node<'a>) -> Option<Node<'a>> {
        let binding = self.only_binding(name)?;
        match binding.kind {
            Declared::Macro => binding.name.macro_body(),
            Declared::Enumerator => binding.name.near_parent()?.field("value"),
            _ => binding
                .first_value()
                .filter(|_| binding.is_qualified(&["const", "constexpr"])),
        }
    }

    pub fn only_binding(&self, name: Node<'a>) -> Option<Binding<'a>> {
        match self.resolve(name) {
            Meaning::Own(found) if found.len() == 1 => Some(found[0]),
            _ => None,
        }
    }
}

fn size_of(written: &str) -> Option<u64> {
    let element = Number::spelled(written).or(Number::of_vector(written));
    let size = element.map(|it| u64::from(it.bits) / 8 * vector_size(written).unwrap_or(1) as u64);
    size.or(matches!(written, "half" | "__half").then_some(2))
}
