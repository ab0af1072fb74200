//! Tells a loop that does nothing but wait for another thread's write.

use std::iter::once;

use crate::semantic::{ATOMIC_TYPES, Binding, Declared, Fact, Meaning, Model, Type};
use crate::syntax::Node;

const MAX_NODES: usize = 600;
/// How many calls deep the project's functions are followed.
const MAX_DEPTH: usize = 3;
/// Parts of the names of functions that a waiting loop may call.
const IDLING: &[&str] = &[
    "sleep", "fence", "syncwarp", "shfl", "ballot", "any", "all_sync", "clock", "yield", "lane", "min", "_cast",
];
const LOADS: &[&str] = &["__ldcv", "__ldcg", "ThreadLoad"];
const PTX_LOADS: &[&str] = &[
    "ld.volatile",
    "ld.acquire",
    "ld.relaxed",
    "ld.global.acquire",
    "ld.global.cg",
    "ld.cg",
    "atom.",
];

/// A read that is meant to see another thread's write.
#[derive(Clone, Copy)]
pub struct Poll<'a> {
    /// The function or variable in the loop.
    pub name: Node<'a>,
    /// The expression or statement that reads.
    pub read: Node<'a>,
    /// Whether it takes a lock, so that the loop hangs whatever else it does.
    pub is_lock: bool,
}

impl<'a> Poll<'a> {
    /// Whether only the threads of the block can write there.
    pub fn is_in_block(self, model: &Model<'a>) -> bool {
        let variables = self.read.descendants().filter(|part| part.kind() == "identifier");
        variables
            .filter_map(|name| model.only_binding(name))
            .any(|it| it.is_qualified(&["__shared__"]))
    }
}

struct Loop<'a, 'm> {
    nodes: Vec<Node<'a>>,
    /// What each assignment changes, with its new value.
    changes: Vec<(Node<'a>, Node<'a>)>,
    model: &'m Model<'a>,
}

/// The read for which a loop waits. A `goto` that jumps back is one too.
pub fn awaited<'a>(statement: Node<'a>, model: &Model<'a>) -> Option<Poll<'a>> {
    let (condition, code) = match statement.kind() {
        "goto_statement" => {
            let code = statement.jumped_over()?;
            let around = statement
                .ancestors()
                .take_while(|it| code.iter().any(|own| own.contains(*it)));
            let guard = around
                .filter(|it| it.kind() == "if_statement")
                .find_map(|it| it.field("condition"));
            (guard, code)
        }
        _ => (
            statement.field("condition"),
            Vec::from_iter(once(statement).chain(statement.repeated())),
        ),
    };
    // A loop that fills an array does more than wait, and only a lock holds it up.
    let is_lock = |node| poll(node, model, 0).is_some_and(|it| it.is_lock);
    if code.iter().any(|it| it.has_store()) && !condition?.descendants().any(is_lock) {
        return None;
    }
    let all: Option<Vec<_>> = code.iter().map(|it| it.all_nodes(MAX_NODES)).collect();
    let nodes = all
        .map(|all| all.concat())
        .or_else(|| condition?.all_nodes(MAX_NODES))?;
    let changes = nodes.iter().filter_map(|&node| change(node)).collect();
    let this = Loop { nodes, changes, model };
    if condition.is_some_and(|condition| this.ends_by_itself(statement, condition)) {
        return None;
    }
    let tested = condition.and_then(|condition| this.poll_in(condition));
    if tested.is_some_and(|poll| poll.is_lock) {
        return tested;
    }
    let leaves = |node: &Node| matches!(node.kind(), "break_statement" | "return_statement" | "goto_statement");
    let guards = this.nodes.iter().filter(|node| node.kind() == "if_statement");
    let exits = guards.filter(|it| {
        it.all_nodes(MAX_NODES)
            .is_some_and(|inner| inner.iter().any(|node| leaves(node) || change(*node).is_some()))
    });
    let exits: Vec<_> = condition
        .into_iter()
        .chain(exits.filter_map(|it| it.field("condition")))
        .collect();
    let poll = exits.iter().find_map(|&exit| this.poll_behind(exit))?;
    this.nodes.iter().all(|&node| this.only_waits(node)).then_some(poll)
}

fn change(node: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    match node.kind() {
        "assignment_expression" => Some((node.field("left")?.bare(), node.field("right")?)),
        "update_expression" => Some((node.field("argument")?.bare(), node)),
        "gnu_asm_output_operand" => Some((node.field("value")?.bare(), node.near_parent()?.near_parent()?)),
        "init_declarator" => Some((node.field("declarator")?, node.field("value")?)),
        _ => None,
    }
}

fn is_atomic(function: &str) -> bool {
    let members = ["load", "exchange", "test", "test_and_set", "try_lock", "try_acquire"];
    ["atomic", "__nv_atomic", "__atomic", "fetch_", "compare_exchange"]
        .iter()
        .any(|start| function.starts_with(start))
        || members.contains(&function)
}

fn function_of(call: Node<'_>) -> Option<Node<'_>> {
    let function = call.field("function").filter(|_| call.kind() == "call_expression")?;
    Some(function.field("field").unwrap_or(function).last_name())
}

impl<'a> Loop<'a, '_> {
    /// Whether its condition is 0, or needs a variable that each round steps with no other thread's help.
    fn ends_by_itself(&self, statement: Node<'a>, condition: Node<'a>) -> bool {
        let has = |code: Node, variable: Node| {
            code.descendants()
                .any(|it| it.is_name() && it.text() == variable.text())
        };
        let is_step = |node: Node<'a>, (variable, value): (Node<'a>, Node<'a>)| {
            let is_relative = node.kind() != "init_declarator" && (node.operator() != "=" || has(value, variable));
            let mut around = node.ancestors().take_while(|&it| it != statement);
            is_relative
                && has(condition, variable)
                && !around.any(|it| it.kind() == "if_statement")
                && !value
                    .descendants()
                    .any(|it| it.call().is_some() || poll(it, self.model, 0).is_some())
        };
        let is_never = matches!(&*condition.text().replace(['(', ')', ' '], ""), "0" | "false");
        let is_counted =
            statement.kind() == "for_statement" && !condition.descendants().any(|it| it.operator() == "||");
        is_never
            || is_counted
                && self
                    .nodes
                    .iter()
                    .any(|&node| change(node).is_some_and(|it| is_step(node, it)))
    }

    /// Whether a variable is what a compare-and-swap expects to find, so that the loop only tries an update again.
    fn is_expected(&self, variable: Node<'a>) -> bool {
        let is_swap = |call: &&Node| function_of(**call).is_some_and(|name| name.text().starts_with("atomicCAS"));
        let mut swaps = self.nodes.iter().filter(is_swap);
        swaps.any(|call| call.arguments().get(1).is_some_and(|it| it.text() == variable.text()))
    }

    /// In an expression, or in the value that the loop gives to one of its variables.
    fn poll_behind(&self, exit: Node<'a>) -> Option<Poll<'a>> {
        let is_tested = |variable: Node| {
            exit.descendants()
                .any(|part| part.is_name() && part.text() == variable.text())
        };
        let has_other_reason = exit.descendants().any(|it| it.operator() == "||");
        let values = self
            .changes
            .iter()
            .filter(|it| is_tested(it.0) && (has_other_reason || !self.is_expected(it.0)));
        self.poll_in(exit)
            .or_else(|| values.into_iter().find_map(|&(_, value)| self.poll_in(value)))
    }

    /// One that reads the same place each time. An update or a search tries other values or places.
    fn poll_in(&self, expression: Node<'a>) -> Option<Poll<'a>> {
        let is_changed = |name: Node| self.changes.iter().any(|(variable, _)| variable.text() == name.text());
        let is_steady = |code: Node| {
            !code
                .descendants()
                .any(|part| part.kind() == "identifier" && is_changed(part))
        };
        let is_operand = |node: Node| {
            node.near_ancestors()
                .filter_map(function_of)
                .any(|it| is_atomic(&it.text()))
        };
        expression
            .descendants()
            .filter(|&node| !is_operand(node) && (!takes_ticket(node) || self.is_counter(node)))
            .find_map(|node| {
                let is_swap = function_of(node).is_some_and(|name| name.text().starts_with("compare_exchange"));
                // It changes its first argument itself, and a lock sets that back.
                let operands = if is_swap {
                    node.arguments().into_iter().skip(1).collect()
                } else if node.kind() == "gnu_asm_expression" {
                    Vec::from_iter(node.field("input_operands"))
                } else {
                    vec![node]
                };
                let steady = operands.into_iter().all(is_steady).then_some(node)?;
                poll(steady, self.model, MAX_DEPTH).filter(|poll| poll.is_lock || !is_swap)
            })
    }

    fn only_waits(&self, node: Node<'a>) -> bool {
        if let Some((variable, _)) = change(node) {
            let is_local = |it: Binding<'a>| !self.model.is_global(it) && !it.is_qualified(&["__shared__", "volatile"]);
            return node.kind() == "init_declarator" || self.model.only_binding(variable).is_some_and(is_local);
        }
        function_of(node).is_none_or(|name| {
            let text = name.text().to_lowercase();
            let is_polled = || poll(node, self.model, MAX_DEPTH).is_some() && !is_discarded(node);
            let is_undone =
                || is_discarded(node) && ["atomicadd", "atomicsub"].contains(&&*text) && self.is_counter(node);
            IDLING.iter().any(|part| text.contains(part)) || is_polled() || is_undone()
        })
    }

    /// Whether another atomic in the loop has the same address, as when a semaphore is given back.
    fn is_counter(&self, call: Node<'a>) -> bool {
        let address = |call: Node<'a>| call.arguments().first().map(|it| it.text());
        self.nodes
            .iter()
            .any(|&other| other != call && function_of(other).is_some() && address(other) == address(call))
    }
}

/// `atomicAdd(next, 1)` gives another number each time, with no other thread's help.
fn takes_ticket(call: Node) -> bool {
    let counts = |name: Node| matches!(&*name.text(), "atomicAdd" | "atomicSub" | "fetch_add" | "fetch_sub");
    let amount = || call.arguments().into_iter().find_map(Node::integer);
    function_of(call).is_some_and(counts) && amount().is_some_and(|it| it != 0)
}

fn is_ptx_load(node: Node) -> bool {
    node.kind() == "gnu_asm_expression" && PTX_LOADS.iter().any(|load| node.text().contains(load))
}

/// What such PTX has become, so that the finding outlasts the rewrite.
fn is_ported_load(function: Node) -> bool {
    let is_ordered = |it: &Node| {
        matches!(
            &*it.text(),
            "hipify_acquire" | "hipify_relaxed" | "hipify_volatile" | "hipify_cg"
        )
    };
    let is_load = || {
        function
            .template_arguments()
            .is_some_and(|all| all.iter().any(is_ordered))
    };
    function.text().starts_with("hipify_ptx_atom") || function.text() == "hipify_ptx_ld" && is_load()
}

/// Whether a variable is a `cuda::atomic` or an `atomic_ref`, or points to one.
pub fn is_atomic_object(variable: Binding) -> bool {
    let written = variable.written_type();
    written.is_some_and(|it| ATOMIC_TYPES.contains(&&*it.last_name().text()))
}

fn is_discarded(call: Node) -> bool {
    call.near_parent()
        .is_none_or(|around| around.kind() == "expression_statement")
}

fn poll<'a>(node: Node<'a>, model: &Model<'a>, depth: usize) -> Option<Poll<'a>> {
    let found = |name, is_lock| Poll {
        name,
        read: node,
        is_lock,
    };
    if is_ptx_load(node) {
        return Some(found(node.parts().next()?, false));
    }
    let Some(name) = function_of(node) else {
        return is_volatile_read(node, model).then(|| found(node, false));
    };
    let is_constant = |value: &Node| {
        value
            .descendants()
            .all(|it| !it.is_name() || !it.text().contains(char::is_lowercase))
    };
    let (text, arguments) = (name.text(), node.arguments());
    match own_functions(node, name, model) {
        Some(functions) => {
            let body = functions
                .iter()
                .find_map(|function| function.body().or_else(|| function.name.macro_body()))?;
            let (nodes, depth) = (body.all_nodes(MAX_NODES)?, depth.checked_sub(1)?);
            let has_loop = nodes
                .iter()
                .any(|it| matches!(it.kind(), "while_statement" | "do_statement" | "for_statement"));
            let inner = nodes
                .iter()
                .filter(|&&it| !has_loop && !is_discarded(it))
                .find_map(|&it| poll(it, model, depth));
            (inner.is_some() || nodes.iter().any(|&it| is_ptx_load(it))).then(|| found(name, false))
        }
        None if text.starts_with("atomicCAS")
            || text.starts_with("atomicExch")
            || text.starts_with("compare_exchange") =>
        {
            Some(found(name, arguments.get(1).is_some_and(is_constant)))
        }
        None => (is_atomic(&text) || LOADS.contains(&&*text) || is_ported_load(name)).then(|| found(name, false)),
    }
}

/// What a call may reach, if the function is the project's.
fn own_functions<'a>(call: Node<'a>, name: Node<'a>, model: &Model<'a>) -> Option<Vec<Binding<'a>>> {
    match (name.is_member(), model.resolve(name)) {
        (true, _) => match model.type_of_owner(call.field("function")?) {
            Type::Record(record) => Some(model.members_named(record, &name.text())),
            _ => None,
        },
        (_, Meaning::Own(found)) => Some(found),
        _ => None,
    }
}

/// `flag`, `*flag`, `flags[i]` or `state->flag`, where a declaration or a cast says `volatile` or `atomic`.
fn is_volatile_read<'a>(node: Node<'a>, model: &Model<'a>) -> bool {
    let is_volatile = |it: &Binding| it.kind == Declared::Variable && it.is_qualified(&["volatile"]);
    let may_be_volatile = |name: Node| model.program.has(&Fact::MayBeVolatile(name.text().into_owned()));
    let names_volatile = |it: Node<'a>| match it.kind() {
        "identifier" | "field_expression" if !may_be_volatile(it.field("field").unwrap_or(it)) => false,
        "identifier" => model
            .only_binding(it)
            .is_some_and(|variable| is_volatile(&variable) || node.call().is_none() && is_atomic_object(variable)),
        "field_expression" => match (model.type_of_owner(it), it.field("field")) {
            (Type::Record(record), Some(field)) => model.members_named(record, &field.text()).iter().any(is_volatile),
            _ => false,
        },
        kind => kind == "type_qualifier" && it.text() == "volatile",
    };
    let is_access = |it: Node| {
        matches!(
            it.kind(),
            "identifier" | "pointer_expression" | "subscript_expression" | "field_expression"
        )
    };
    let is_whole = is_access(node) && !node.bracketed().near_parent().is_some_and(is_access);
    is_whole && node.descendants().any(names_volatile)
}
