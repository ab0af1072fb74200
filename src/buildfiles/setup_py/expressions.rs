//! Works out the values in a `setup.py`.

use tree_sitter::Node;

use super::values::{AMD, NVIDIA, Value, Values, and, each, not};
use super::{Reach, Script, children};
use crate::semantic::guards::Truth;

impl<'a> Script<'a> {
    /// The value of a condition.
    pub(super) fn test(&mut self, node: Node<'a>, reach: Reach) -> Values<'a> {
        self.value(node, reach).tested_at(node.byte_range())
    }

    pub(super) fn value(&mut self, node: Node<'a>, reach: Reach) -> Values<'a> {
        self.deeper(None, |script| script.evaluate(node, reach))
            .unwrap_or(Values::UNKNOWN)
    }

    fn evaluate(&mut self, node: Node<'a>, reach: Reach) -> Option<Values<'a>> {
        let (field, parts) = (|name| node.child_by_field_name(name), children(node));
        match node.kind() {
            "none" => Some(Values::of([Value::Nothing; 2])),
            kind @ ("true" | "false") => Some(Values::of([Value::Truth(kind == "true"); 2])),
            "string" => match parts[..] {
                [_, _] => Some(Values::of([Value::Text(""); 2])),
                [_, text, _] if text.kind() == "string_content" => {
                    Some(Values::of([Value::Text(self.source(text)); 2]))
                }
                _ => None,
            },
            "identifier" | "attribute" => {
                let name = self.source(node);
                self.variables.get(name).cloned().or_else(|| Values::named(name))
            }
            "parenthesized_expression" => Some(self.value(*parts.first()?, reach)),
            "keyword_argument" => Some(self.value(field("value")?, reach)),
            "assignment" => {
                let (value, left) = (self.value(field("right")?, reach), field("left")?);
                if self.has_kernels(field("right")?) {
                    self.with_kernels.insert(self.source(left));
                }
                match left.kind() {
                    "identifier" => self.assign(self.source(left), value, reach),
                    "pattern_list" | "tuple_pattern" => {
                        (children(left).into_iter())
                            .for_each(|it| self.assign(self.source(it), Values::UNKNOWN, reach));
                    }
                    _ => {}
                }
                None
            }
            "not_operator" => {
                let operand = self.test(field("argument")?, reach);
                let each = not(operand.hold()).map(Value::from);
                Some(Values { each, ..operand })
            }
            "boolean_operator" => self.either(
                field("left")?,
                field("right")?,
                field("operator")?.kind() == "and",
                reach,
            ),
            "comparison_operator" => self.comparison(node, reach),
            "conditional_expression" => {
                let &[then, condition, otherwise] = &parts[..] else {
                    return None;
                };
                let test = self.test(condition, reach);
                let arms = [
                    (then, and(reach, test.hold())),
                    (otherwise, and(reach, not(test.hold()))),
                ];
                let [then, otherwise] = arms.map(|(arm, taken)| self.value(arm, taken).each);
                self.report_lost(&arms, reach, test.test.clone());
                let each = [NVIDIA, AMD].map(|build| match test.hold()[build] {
                    Truth::Yes => then[build],
                    Truth::No => otherwise[build],
                    Truth::Maybe => Value::Unknown,
                });
                Some(Values { each, ..test })
            }
            "call" => self.call(field("function")?, children(field("arguments")?), reach),
            "lambda" => None,
            _ => {
                for part in parts {
                    self.value(part, reach);
                }
                None
            }
        }
    }

    /// `and` or `or`, each of which gives one of its operands.
    fn either(&mut self, left: Node<'a>, right: Node<'a>, is_and: bool, reach: Reach) -> Option<Values<'a>> {
        let left = self.value(left, reach);
        let goes_on = if is_and { left.hold() } else { not(left.hold()) };
        let right = self.value(right, and(reach, goes_on));
        let decisive = if is_and { Truth::No } else { Truth::Yes };
        let each = [NVIDIA, AMD].map(|build| match goes_on[build] {
            Truth::No => left.each[build],
            Truth::Yes => right.each[build],
            Truth::Maybe if right.hold()[build] == decisive => decisive.into(),
            Truth::Maybe => Value::Unknown,
        });
        let test = left.test.or(right.test);
        Some(Values { each, test })
    }

    fn comparison(&mut self, node: Node<'a>, reach: Reach) -> Option<Values<'a>> {
        let &[left, right] = &children(node)[..] else {
            return None;
        };
        let operator = node.child_by_field_name("operators")?.kind();
        if !matches!(operator, "is" | "is not" | "==" | "!=") {
            return None;
        }
        let (left, right) = (self.value(left, reach), self.value(right, reach));
        let equal = each(left.each, right.each, Value::equals);
        let each = if matches!(operator, "is" | "==") {
            equal
        } else {
            not(equal)
        }
        .map(Value::from);
        Some(Values { each, test: left.test }.tested_at(node.byte_range()))
    }

    fn call(&mut self, function: Node<'a>, arguments: Vec<Node<'a>>, reach: Reach) -> Option<Values<'a>> {
        let name = self.source(function);
        self.value(function, reach);
        let values: Vec<_> = arguments.iter().map(|&it| self.value(it, reach)).collect();
        match name {
            "os.getenv" | "os.environ.get" => values.into_iter().nth(1).or(Some(Values::of([Value::Nothing; 2]))),
            "torch.cuda.is_available" => Some(Values::of([Value::Truth(true); 2])),
            "bool" => Some(Values::of(values.first()?.hold().map(Value::from)).tested_at(function.byte_range())),
            "which" | "shutil.which" if values.first()?.each[AMD] == Value::Text("nvcc") => Values::named("CUDA_HOME"),
            _ if self.results.contains_key(name) && arguments.is_empty() => self.results.get(name).cloned(),
            _ if reach[AMD] == Truth::No => None,
            _ => {
                let own = self.functions.remove(name)?;
                let in_order = values
                    .into_iter()
                    .zip(arguments)
                    .take_while(|(_, it)| it.kind() != "keyword_argument");
                let result = self.enter(own, in_order.map(|(value, _)| value).collect(), reach)?;
                self.results.insert(name, result.clone());
                Some(result)
            }
        }
    }
}
