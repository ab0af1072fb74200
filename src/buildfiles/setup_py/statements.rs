//! Follows the statements of a `setup.py`, and finds the branches with kernels that only NVIDIA's build takes.

use std::ops::Range;

use tree_sitter::Node;

use super::values::{AMD, NVIDIA, Value, Values, and, each, not};
use super::{Reach, Script, children};
use crate::semantic::guards::Truth;

impl<'a> Script<'a> {
    /// Gives the builds that get past it.
    pub(super) fn block(&mut self, block: Node<'a>, reach: Reach) -> Reach {
        self.deeper(reach, |script| {
            children(block)
                .into_iter()
                .fold(reach, |reach, node| script.statement(node, reach))
        })
    }

    fn statement(&mut self, node: Node<'a>, reach: Reach) -> Reach {
        match node.kind() {
            "if_statement" => return self.choice(node, reach),
            "block" | "decorated_definition" | "with_statement" => return self.block(node, reach),
            "function_definition" => {
                let name = node.child_by_field_name("name").map(|name| self.source(name));
                self.with_kernels.extend(name.filter(|_| self.has_kernels(node)));
                self.functions.extend(name.map(|name| (name, node)));
            }
            "class_definition" => {
                let members = node.child_by_field_name("body").map(children).unwrap_or_default();
                let is_run = |it: &Node| it.kind() == "function_definition" && reach[AMD] == Truth::Yes;
                self.methods.extend(members.into_iter().filter(is_run));
            }
            // A loop may not run, and a failure may be caught.
            "for_statement" | "while_statement" | "try_statement" | "except_clause" | "else_clause"
            | "finally_clause" => {
                self.block(node, and(reach, [Truth::Maybe; 2]));
            }
            "return_statement" => {
                let nothing = Values::of([Value::Nothing; 2]);
                let value = children(node).first().map_or(nothing, |&it| self.value(it, reach));
                self.returned
                    .get_or_insert(Values::of([Value::Unset; 2]))
                    .add(value, reach);
                return [Truth::No; 2];
            }
            "raise_statement" | "continue_statement" | "break_statement" => {
                self.value(node, reach);
                return [Truth::No; 2];
            }
            "import_statement" | "import_from_statement" => {}
            _ => drop(self.value(node, reach)),
        }
        reach
    }

    /// Follows a function's body, with these arguments, and gives its result.
    pub(super) fn enter(&mut self, function: Node<'a>, arguments: Vec<Values<'a>>, reach: Reach) -> Option<Values<'a>> {
        let outer = (self.variables.clone(), self.returned.take());
        let parameters = function.child_by_field_name("parameters").map(children);
        let mut arguments = arguments.into_iter();
        for parameter in parameters.into_iter().flatten() {
            let name = self.source(parameter.named_child(0).unwrap_or(parameter));
            self.variables.insert(name, arguments.next().unwrap_or(Values::UNKNOWN));
        }
        if let Some(body) = function.child_by_field_name("body") {
            self.block(body, reach);
        }
        let result = self.returned.take();
        (self.variables, self.returned) = outer;
        result
    }

    pub(super) fn assign(&mut self, name: &'a str, new: Values<'a>, reach: Reach) {
        let first = || Values::named(name).unwrap_or(Values::of([Value::Unset; 2]));
        let old = self.variables.entry(name).or_insert_with(first);
        for build in [NVIDIA, AMD] {
            old.each[build] = match reach[build] {
                Truth::Yes => new.each[build],
                Truth::Maybe if old.each[build] != new.each[build] => Value::Unknown,
                _ => old.each[build],
            };
        }
        old.test = new.test;
    }

    fn choice(&mut self, node: Node<'a>, reach: Reach) -> Reach {
        let others = children(node).into_iter().filter(|it| it.kind().ends_with("_clause"));
        let (mut rest, mut test, mut branches) = (reach, None, Vec::new());
        // Whether every branch that a build may take goes on, and whether any does.
        let (mut all, mut any) = (reach, [Truth::No; 2]);
        for clause in std::iter::once(node).chain(others) {
            let condition = clause.child_by_field_name("condition").map(|it| self.test(it, rest));
            let holds = condition.as_ref().map_or([Truth::Yes; 2], Values::hold);
            test = test.or(condition.and_then(|it| it.test));
            let body = clause.child_by_field_name("consequence");
            let Some(body) = body.or(clause.child_by_field_name("body")) else {
                continue;
            };
            let taken = and(rest, holds);
            let after = self.block(body, taken);
            all = and(
                all,
                each(
                    taken,
                    after,
                    |taken, after| if taken == after { Truth::Yes } else { Truth::Maybe },
                ),
            );
            any = each(any, after, Truth::max);
            branches.push((body, taken));
            rest = and(rest, not(holds));
        }
        let after = each(all, each(any, rest, Truth::max), |all, any| {
            if any == Truth::No { any } else { all }
        });
        // After an early return, the rest of the block is one more branch.
        let later = std::iter::successors(node.next_named_sibling(), Node::next_named_sibling);
        branches.extend(later.filter(|_| after[AMD] == Truth::No).map(|it| (it, after)));
        self.report_lost(&branches, reach, test);
        after
    }

    /// Reports a choice in which only NVIDIA's build gets the kernels.
    pub(super) fn report_lost(&mut self, branches: &[(Node, Reach)], reach: Reach, test: Option<Range<usize>>) {
        let taken = |build: usize| {
            branches
                .iter()
                .filter(move |it| it.1[build] != Truth::No)
                .map(|it| it.0)
        };
        let names_cuda = |body: Node| ["\"cuda\"", "'cuda'"].iter().any(|it| self.source(body).contains(it));
        let has_kernels = |build| taken(build).any(|body| self.has_kernels(body) || names_cuda(body));
        let does_own_work = |line: &str| {
            let line = line.trim().to_lowercase();
            !["#", "print", "warn", "log", "\"", "f\""]
                .iter()
                .any(|it| line.starts_with(it))
                && (line.contains("rocm") || line.contains("hip"))
        };
        let serves_rocm = taken(AMD).any(|body| self.source(body).lines().any(does_own_work));
        if reach[AMD] != Truth::No && has_kernels(NVIDIA) && !has_kernels(AMD) && !serves_rocm {
            self.findings.extend(test);
        }
    }
}
