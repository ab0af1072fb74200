//! Adds the `this->` that nvcc does without.

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::engine::{Change, Text};
use crate::syntax::Node;

pub const REPAIR: Repair = Repair {
    query: query!("dependent-base"),
    errors: &[
        "use of undeclared identifier",
        "explicit qualification required to use member",
        "call to non-static member function without an object argument",
    ],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let (spots, error) = (site.spots(site.error()), site.error());
    let name = spots
        .iter()
        .find(|it| it.is_named_by(error) && site.matched(**it).is_some());
    let Some((&name, class)) = name.zip(spots.first().and_then(|&used| class_of(used, site))) else {
        return Vec::new();
    };
    let bases = class
        .node
        .part("base_class_clause")
        .map(Node::children)
        .unwrap_or_default();
    if bases.is_empty() || !name.node.qualifier().is_empty() {
        return Vec::new();
    }
    // Another use of a macro may mean a local by that name.
    let by_object = (!name.node.is_in_macro()).then(|| {
        let keyword = if name.node.template_arguments().is_some() {
            "this->template "
        } else {
            "this->"
        };
        name.mend([Change::before(name.node, keyword)])
    });
    let imported = bases
        .into_iter()
        .filter(|it| it.kind() != "access_specifier")
        .filter_map(|base| {
            let members = class.node.field("body")?.children();
            let start = members.iter().position(|it| it.kind() != "access_specifier")?;
            let usual = if class.node.kind() == "class_specifier" {
                "private"
            } else {
                "public"
            };
            let access = members[..start].last().map_or(usual.into(), |it| it.text());
            let line = Text::default()
                .then_indent(members[start])
                .then("using ")
                .then(base.source())
                .then(format!("::{};", name.node.text()));
            // In another section it would take the base's member from those who use the class.
            let label = |word: &str| Text::default().then_indent(class.node).then(format!("{word}:"));
            let lines = match &*access {
                "public" => line,
                _ => label("public")
                    .then("\n")
                    .then_text(line)
                    .then("\n")
                    .then_text(label(&access)),
            };
            Some(class.mend([Change::line_before(members[start], lines)]))
        });
    by_object.into_iter().chain(imported).collect()
}

/// The class whose member function holds some code, which may be defined outside it.
fn class_of<'a>(code: Spot<'a>, site: &Site<'a>) -> Option<Spot<'a>> {
    if let Some(node) = code.class() {
        return Some(Spot { node, ..code });
    }
    let function = code
        .node
        .ancestors()
        .filter(|it| it.kind() == "function_definition")
        .last()?;
    let declarator = function.inner("function_declarator")?;
    let scope = declarator.field("declarator")?.last_name().qualifier().scopes.pop()?;
    let derived = |name: Spot<'a>| {
        let node = name
            .node
            .near_ancestors()
            .take(2)
            .find(|it| it.part("base_class_clause").is_some())?;
        Some(Spot { node, ..name })
    };
    site.spelled(&scope.text()).into_iter().find_map(derived)
}
