//! The value of an expression in each kind of build.

use std::cell::Cell;

use super::expression::Expression;
use super::macros::{Build, Macro, Truth, Value};
use super::premises::Premises;

/// How many operators and macros one evaluation may go through, and how deep.
const MAX_STEPS: u32 = 2000;
const MAX_DEPTH: u32 = 250;

impl Expression {
    pub fn truth(&self, build: Build, premises: &Premises) -> Truth {
        Evaluation::new(build, premises).truth(self, Scope::default())
    }

    pub fn number(&self, build: Build, premises: &Premises) -> Option<i64> {
        Evaluation::new(build, premises).value(self, Scope::default()).number()
    }
}

struct Evaluation<'a> {
    build: Build,
    premises: &'a Premises,
    steps: Cell<u32>,
}

#[derive(Clone, Copy, Default)]
struct Scope<'a> {
    /// The parameters and their values, in a macro's body.
    arguments: Option<&'a [(&'a str, Value)]>,
    depth: u32,
}

impl<'a> Evaluation<'a> {
    fn new(build: Build, premises: &'a Premises) -> Self {
        let steps = Cell::new(0);
        Self { build, premises, steps }
    }

    fn truth(&self, expression: &Expression, scope: Scope) -> Truth {
        match expression {
            // A user may set a plain switch otherwise tomorrow.
            Expression::Name(name) if self.premises.is_plain(name) => Truth::Maybe,
            _ => self.value(expression, scope).truth(),
        }
    }

    fn value(&self, expression: &Expression, mut scope: Scope) -> Value {
        scope.depth += 1;
        if self.steps.replace(self.steps.get() + 1) > MAX_STEPS || scope.depth > MAX_DEPTH {
            return Value::Unknown;
        }
        match expression {
            Expression::Number(number) => Value::Number(*number),
            Expression::Name(name) => self.expand(name, &[], scope),
            Expression::Call(name, arguments) => self.expand(name, arguments, scope),
            Expression::Defined(name) => match self.vendors(name, scope) {
                Some(value) => value.is_defined().into(),
                None => self.premises.is_defined(name, self.build).into(),
            },
            Expression::Operation(operator, operands) => self.operate(operator, operands, scope),
            Expression::Unknown => Value::Unknown,
        }
    }

    /// The rule `arch-value` gives a macro's body the emulated architecture.
    fn vendors(&self, name: &str, scope: Scope) -> Option<Value> {
        let found = match self.premises.vendor_macro(name)? {
            Macro::Arch if scope.arguments.is_some() => Macro::EmulatedArch,
            found => found,
        };
        Some(self.build.value(found, self.premises.capability))
    }

    fn expand(&self, name: &str, given: &[Expression], scope: Scope) -> Value {
        let argument = scope.arguments.into_iter().flatten().find(|it| it.0 == name);
        if let Some(value) = argument.map(|it| it.1).or_else(|| self.vendors(name, scope)) {
            return value;
        }
        let Some(definition) = self.premises.definition(name, self.build) else {
            let is_absent = self.premises.is_defined(name, self.build) == Truth::No;
            return if is_absent { Value::Undefined } else { Value::Unknown };
        };
        let (parameters, values) = (
            definition.parameters.iter(),
            given.iter().map(|it| self.value(it, scope)),
        );
        let arguments = Vec::from_iter(parameters.map(String::as_str).zip(values));
        self.value(
            &definition.body,
            Scope {
                arguments: Some(&arguments),
                ..scope
            },
        )
    }

    fn operate(&self, operator: &str, operands: &[Expression], scope: Scope) -> Value {
        let (holds, value) = (|it| self.truth(it, scope), |it| self.value(it, scope));
        match (operator, operands) {
            ("!", [only]) => (!holds(only)).into(),
            ("&&", [left, right]) => holds(left).min(holds(right)).into(),
            ("||", [left, right]) => holds(left).max(holds(right)).into(),
            ("?", [test, one, other]) => match holds(test) {
                Truth::Yes => value(one),
                Truth::No => value(other),
                Truth::Maybe => Value::Unknown,
            },
            (_, [left, right]) => {
                let numbers = value(left).number().zip(value(right).number());
                numbers
                    .and_then(|(left, right)| apply(operator, left, right))
                    .map_or(Value::Unknown, Value::Number)
            }
            _ => Value::Unknown,
        }
    }
}

fn apply(operator: &str, left: i64, right: i64) -> Option<i64> {
    match operator {
        "<" => Some((left < right).into()),
        "<=" => Some((left <= right).into()),
        ">" => Some((left > right).into()),
        ">=" => Some((left >= right).into()),
        "==" => Some((left == right).into()),
        "!=" => Some((left != right).into()),
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "/" => left.checked_div(right),
        "%" => left.checked_rem(right),
        _ => None,
    }
}
