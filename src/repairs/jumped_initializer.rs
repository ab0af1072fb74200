//! Keeps a `case` or a `goto` from jumping past a variable's initializer, which nvcc only warns of.

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::engine::{Change, Text};
use crate::syntax::Node;

pub const REPAIR: Repair = Repair {
    query: query!("jumped-initializer"),
    errors: &["cannot jump from"],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let notes = site.refusal.notes_like("jump bypasses");
    let mut names = Vec::from_iter(notes.filter_map(|it| site.matches(it).pop()).map(|it| it.0));
    names.sort_by_key(|it| it.node.tokens().first);
    // Braces from one variable on hold the later ones too.
    let (mut braced, mut end) = (Vec::new(), None);
    for name in &names {
        if let Some(code) = statement(name.node)
            .and_then(Node::until_label)
            .filter(|it| end < Some(it.first))
        {
            end = Some(code.last);
            let is_used_later = |it: &Spot| code.contains(it.node.tokens().first) && it.node.recurs_after(code.last);
            let span = name.file.syntax.stream.span(code);
            braced.push((!names.iter().any(is_used_later)).then(|| name.mend(Change::wrap(span, "{ ", " }"))));
        }
    }
    let all = |mends: Vec<Option<Mend>>| mends.into_iter().reduce(|one, other| Some(one?.and(other?)))?;
    all(braced)
        .into_iter()
        .chain(all(names.into_iter().map(split).collect()))
        .collect()
}

fn statement(name: Node) -> Option<Node> {
    name.near_ancestors().find(|it| it.kind() == "declaration")
}

fn split(name: Spot) -> Option<Mend> {
    let declarator = name.node.near_ancestors().find(|it| it.kind() == "init_declarator")?;
    let is_alone = statement(name.node)?
        .parts()
        .filter(|it| it.role() == "declarator")
        .count()
        == 1;
    let [_, assigned] = Change::wrap(
        declarator.field("declarator")?,
        "",
        Text::from("; ").then(name.node.source()),
    );
    (is_alone && declarator.part("=").is_some()).then(|| name.mend([assigned]))
}
