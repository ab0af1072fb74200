//! Gives WMMA's fragments NVIDIA's layout, where code relies on which lane holds which element.

use crate::engine::{Gate, Outcome, Rule};
use crate::names::compat::Part;
use crate::semantic::{Binding, Declared, Fact, Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("fragment-layout"), check)
    .gate(Gate::InFunction(|it| it.may_run_on_gpu()))
    .when(|model| model.options.compat && model.program.has(&Fact::HasFragments) && !model.is_native());

/// How many aliases of aliases are followed.
const MAX_DEPTH: usize = 4;
const MAX_USES: usize = 64;

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (owner, access) = (found.get("owner")?, found.get("access")?);
    let is_fragment = || has_type_with(owner, "fragment", model);
    let subscript = access.directly_in("subscript_expression");
    let relies = match &*found.at.text() {
        "&" => is_fragment() && owner.kind() != "field_expression" && is_reinterpreted(access),
        "x" if subscript.is_some() => {
            let may_be_fragment = is_fragment() || model.type_of_owner(access) == Type::Unknown;
            may_be_fragment && !subscript.is_some_and(|element| treats_all_alike(element, model))
        }
        "x" => is_fragment() && !access.is_directly_in("for_range_loop"),
        _ => is_fragment() && !bounds_loop(access) && !has_type_with(owner, "accumulator", model),
    };
    relies.then(|| Outcome::default().needs(Part::FragmentLayout))
}

/// Whether the declaration of the variable that an expression starts from has a word in its type, or in an alias that it names.
fn has_type_with<'a>(expression: Node<'a>, word: &str, model: &Model<'a>) -> bool {
    let written = |name: Node<'a>| model.only_binding(name).and_then(Binding::written_type);
    let aliased = |written: &Node<'a>| {
        let alias = model
            .only_binding(written.last_name())
            .filter(|it| it.kind == Declared::Alias);
        alias?.written_type()
    };
    let types = std::iter::successors(expression.names().next().and_then(written), aliased);
    types.take(MAX_DEPTH).any(|it| it.has_word(word))
}

fn is_reinterpreted(address: Node) -> bool {
    address.is_directly_in("cast_expression")
        || address
            .callee()
            .is_some_and(|it| it.has_word("reinterpret_cast") || it.text().contains("memcpy"))
}

fn bounds_loop(count: Node) -> bool {
    count
        .near_parent()
        .is_some_and(|test| test.operator() == "<" && test.is_directly_in("for_statement"))
}

/// Whether an element's index is a loop's counter, which runs over whole fragments of one kind and has no other use.
fn treats_all_alike<'a>(element: Node<'a>, model: &Model<'a>) -> bool {
    let index = element.field("indices").map(Node::children).unwrap_or_default();
    let counts = |around: &Node<'a>| {
        let tested = around.field("condition").and_then(|test| test.field("left"));
        around.kind() == "for_statement"
            && tested
                .zip(index.first())
                .is_some_and(|(it, own)| it.text() == own.text())
    };
    let Some((test, body)) = element
        .ancestors()
        .find(counts)
        .and_then(|it| it.field("condition").zip(it.field("body")))
    else {
        return false;
    };
    let owner = |counter: Node<'a>| {
        let element = counter.directly_in("subscript_argument_list")?.near_parent()?;
        let access = element
            .field("argument")
            .filter(|it| it.field("field").is_some_and(|name| name.text() == "x"))?;
        access
            .field("argument")
            .filter(|_| !element.is_directly_in("pointer_expression"))
    };
    let owners: Option<Vec<_>> = body
        .spelled(&index[0].text(), MAX_USES)
        .into_iter()
        .map(owner)
        .collect();
    let is_whole = test.has_word("num_elements") || test.has_word("num_storage_elements");
    let has_all = test.field("right").and_then(Node::integer) == Some(8);
    owners.is_some_and(|all| {
        is_whole && all.iter().all(|it| it.text() == all[0].text())
            || (is_whole || has_all) && all.iter().all(|&it| has_type_with(it, "accumulator", model))
    })
}
