//! Gives WMMA's fragments NVIDIA's layout, where code relies on which lane holds which element.

use crate::diagnostic::Concern;
use crate::engine::{Gate, Outcome, Rule};
use crate::names::compat::Part;
use crate::semantic::{Binding, Declared, Fact, Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("fragment-layout"), check)
    .gate(Gate::InFunction(|it| it.may_run_on_gpu()))
    .when(|model| model.options.compat && model.program.has(&Fact::HasFragments) && !model.is_native())
    .reports_once();

/// How many aliases of aliases are followed.
const MAX_DEPTH: usize = 4;
const MAX_USES: usize = 64;
const COUNTS: &[&str] = &["num_elements", "num_storage_elements"];

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let is_fragment = |it: Node<'a>| has_type_with(it, "fragment", model);
    let relies = match (found.get("owner"), found.get("access")) {
        (Some(owner), Some(access)) if found.at.text() == "x" => {
            let may_be_fragment = is_fragment(owner) || model.type_of_owner(access) == Type::Unknown;
            match access.directly_in("subscript_expression") {
                Some(element) => may_be_fragment && !treats_all_alike(element, model),
                None => is_fragment(owner) || may_be_fragment && becomes_pointer(access),
            }
        }
        (Some(owner), Some(count)) => {
            let is_bound = count.near_parent().is_some_and(|it| it.is_directly_in("for_statement"));
            is_fragment(owner) && !is_bound && !has_type_with(owner, "accumulator", model)
        }
        (Some(cast), None) => is_fragment(cast),
        (None, _) => found.at.call()?.arguments().into_iter().any(is_fragment),
    };
    let message = "this relies on where NVIDIA's fragments hold their elements, so the program gets that layout, and slower products";
    relies.then(|| {
        Concern::FragmentLayout
            .at(found.at, message)
            .needs(Part::FragmentLayout)
    })
}

/// The written type of the variable that an expression starts from, and those of the aliases that it leads through.
fn types_of<'a>(expression: Node<'a>, model: &Model<'a>) -> impl Iterator<Item = Node<'a>> {
    let written = |name: Node<'a>| model.only_binding(name).and_then(Binding::written_type);
    let aliased = |written: &Node<'a>| {
        let alias = model
            .only_binding(written.last_name())
            .filter(|it| it.kind == Declared::Alias);
        alias?.written_type()
    };
    std::iter::successors(expression.names().next().and_then(written), aliased).take(MAX_DEPTH)
}

fn has_type_with<'a>(expression: Node<'a>, word: &str, model: &Model<'a>) -> bool {
    types_of(expression, model).any(|it| it.has_word(word))
}

/// Whether a member is cast to a pointer or a reference, or sets a pointer, as no vector's `x` would.
fn becomes_pointer(member: Node) -> bool {
    let around = member.bracketed().near_parent();
    let target = around.and_then(|it| match it.kind() {
        "cast_expression" => it.field("type"),
        "init_declarator" => it.field("declarator"),
        _ => it
            .near_parent()?
            .field("function")
            .filter(|it| it.has_word("reinterpret_cast")),
    });
    target.is_some_and(|it| it.has_word("*"))
}

/// Whether an element's index counts through whole fragments of one layout, in a loop that changes nothing else.
fn treats_all_alike<'a>(element: Node<'a>, model: &Model<'a>) -> bool {
    let alike = || {
        let counter = element.field("indices")?.children().first()?.text();
        let whole = element.ancestors().find(|&it| counts_from_zero(it, &counter))?;
        let (bound, body) = (whole.field("condition")?.field("right")?, whole.field("body")?);
        let owners: Vec<_> = body
            .spelled(&counter, MAX_USES)
            .into_iter()
            .map(owner_at)
            .collect::<Option<_>>()?;
        let are_sums = owners.iter().all(|&it| has_type_with(it, "accumulator", model)) && !model.mentions(&["tf32"]);
        let written = |it: Node<'a>| types_of(it, model).next().map(Node::text);
        let are_same = |it: &Node<'a>| {
            it.text() == owners[0].text() || written(*it).is_some() && written(*it) == written(owners[0])
        };
        let is_whole = is_count(bound, model) || are_sums && bound.integer() == Some(8);
        let knows_lane = body
            .names()
            .any(|it| it.text() == "threadIdx" || it.text().to_lowercase().contains("lane"));
        let is_closed = body.descendants().all(|it| changes_only_elements(it, body, model));
        Some(is_whole && (are_sums || owners.iter().all(are_same)) && is_closed && !knows_lane)
    };
    alike() == Some(true)
}

/// `for (i = 0; i < …; ++i)`.
fn counts_from_zero(statement: Node, counter: &str) -> bool {
    let squeezed = |field| {
        statement
            .field(field)
            .map(|it| it.text().replace(' ', ""))
            .unwrap_or_default()
    };
    statement.kind() == "for_statement"
        && squeezed("initializer")
            .trim_end_matches([';', 'u'])
            .ends_with(&format!("{counter}=0"))
        && squeezed("condition").starts_with(&format!("{counter}<"))
        && ["++", "+=1"].contains(&&*squeezed("update").replace(counter, ""))
}

/// `c.num_elements` or `Sums::num_elements`, or a variable that starts as one.
fn is_count<'a>(bound: Node<'a>, model: &Model<'a>) -> bool {
    let start = model
        .only_binding(bound)
        .and_then(|it| it.name.directly_in("init_declarator")?.field("value"));
    let value = start.unwrap_or(bound).bare();
    matches!(value.kind(), "field_expression" | "qualified_identifier")
        && value.names().last().is_some_and(|it| COUNTS.contains(&&*it.text()))
}

/// For the `i` of `c.x[i]`, `c`.
fn owner_at(counter: Node<'_>) -> Option<Node<'_>> {
    let element = counter.directly_in("subscript_argument_list")?.near_parent()?;
    let access = element
        .field("argument")
        .filter(|it| it.field("field").is_some_and(|name| name.text() == "x"))?;
    access
        .field("argument")
        .filter(|_| !element.is_directly_in("pointer_expression"))
}

/// Whether a node is no assignment or atomic, or assigns an element or a variable of the loop's own.
fn changes_only_elements<'a>(node: Node<'a>, body: Node<'a>, model: &Model<'a>) -> bool {
    let target = match node.kind() {
        "assignment_expression" => node.field("left"),
        "update_expression" => node.field("argument"),
        _ => return !node.is_name() || !node.text().starts_with("atomic"),
    };
    let is_element = |it: Node| {
        it.field("argument")
            .and_then(|it| it.field("field"))
            .is_some_and(|it| it.text() == "x")
    };
    target.is_some_and(|it| is_element(it) || model.only_binding(it).is_some_and(|own| body.contains(own.name)))
}
