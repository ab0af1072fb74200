//! Keeps a `case` or a `goto` from jumping past a variable's initializer, which nvcc only warns of.

use super::site::{Sourced, Spot};
use super::{Mend, Repair, Site};
use crate::engine::{Change, Text};
use crate::syntax::{Node, Tokens};

pub const REPAIR: Repair = Repair {
    query: query!("jumped-initializer"),
    errors: &["cannot jump from"],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let notes = site.refusal.notes_like("jump bypasses");
    let mut names = Vec::from_iter(notes.filter_map(|it| site.matches(it).pop()).map(|it| it.0));
    names.sort_by_key(|it| it.node.first_token());
    // Braces from one variable on hold the later ones too.
    let (mut wrapped, mut end) = (Vec::new(), None);
    for &name in &names {
        let code = statement(name.node).and_then(Node::until_label);
        if code.is_none_or(|it| end < Some(it.first)) {
            end = code.map(|it| it.last);
            wrapped.push(code.and_then(|code| braced(name, code, site)));
        }
    }
    let all = |mends: Vec<Option<Mend>>| mends.into_iter().reduce(|one, other| Some(one?.and(other?)))?;
    all(names.into_iter().map(split).collect())
        .into_iter()
        .chain(all(wrapped))
        .collect()
}

/// None if later code could tell: its names would then mean those of an outer block, and its pointers would dangle.
fn braced<'a>(name: Spot<'a>, code: Tokens, site: &Site<'a>) -> Option<Mend> {
    let (file, syntax) = (name.file, &name.file.syntax);
    let own = site.expanded(file, code);
    let declared_in = |&(file, code): &(&'a Sourced, Tokens)| file.syntax.declared_by(code);
    // A macro may declare any name that it is given.
    if own[1..].iter().flat_map(declared_in).next().is_some() {
        return None;
    }
    let declared = Vec::from_iter(declared_in(&own[0]));
    let is_declared = |used: Node| declared.iter().any(|it| it.text() == used.text());
    let later = site.expanded(file, statement(name.node)?.rest_of_block(code.last));
    let is_used_later = later
        .iter()
        .any(|(file, code)| file.syntax.names(*code).any(is_declared));
    let leaves = syntax.is_any(code.last.saturating_sub(1), &["break", "continue"]);
    let gives_address = |it: Node| {
        let is_array = it.is_directly_in("array_declarator");
        is_declared(it) && (is_array || syntax.is(it.first_token().checked_sub(1), "&"))
    };
    let may_dangle = !leaves && file.syntax.names(code).any(gives_address);
    (!is_used_later && !may_dangle).then(|| name.mend(Change::wrap(syntax.span(code), "{ ", " }")))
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
