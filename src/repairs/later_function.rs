//! Declares a function before the template that calls it.

use std::collections::BTreeSet;

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::syntax::Node;

pub const REPAIR: Repair = Repair {
    query: query!("later-function"),
    errors: &["use of undeclared identifier"],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let mend = |call: Spot| {
        let caller = call.node.ancestors().filter(|it| is_template(*it)).last()?;
        let heads = heads(site.error().name()?, caller, site)?;
        let declaration = Vec::from_iter(heads.iter().map(|head| format!("{};", head.replace('\r', "")))).join("\n");
        Some(call.put_above(caller, declaration))
    };
    site.spots(site.error()).into_iter().filter_map(mend).collect()
}

fn is_template(node: Node) -> bool {
    node.kind() == "template_declaration"
}

/// The heads of the functions with some name, if all are in the caller's namespace. An earlier declaration of an overload
/// could take another's calls, so all must be known, and each must have a number of parameters of its own.
fn heads(name: &str, caller: Node, site: &Site) -> Option<Vec<String>> {
    if site.sourced().any(|it| it.syntax.may_declare_in_macro(name)) {
        return None;
    }
    let (mut defined, mut heads, mut prototypes) = (Vec::new(), Vec::new(), Vec::new());
    for (name, found) in site.namesakes(name) {
        let function = name
            .node
            .near_ancestors()
            .find(|it| !it.kind().ends_with("declarator"))?;
        let parameters = found.get("parameters")?;
        if function.field("body").is_some() {
            heads.push(head(function, caller).filter(|_| name.class().is_none())?);
            defined.push(parameters.parameter_types());
        } else if name.class().is_none() {
            prototypes.push(parameters);
        }
    }
    let only_repeats = |it: &Node| defined.contains(&it.parameter_types()) && !it.text().contains('=');
    let is_count_fixed = |head: &String| !head.contains('=') && !head.contains("...");
    let are_apart = match heads.len() {
        0 => false,
        1 => true,
        several => {
            BTreeSet::from_iter(defined.iter().map(Vec::len)).len() == several && heads.iter().all(is_count_fixed)
        }
    };
    (are_apart && prototypes.iter().all(only_repeats)).then_some(heads)
}

/// A definition up to its body, if that can be copied to above the caller.
fn head(function: Node, caller: Node) -> Option<String> {
    let whole = function.near_parent().filter(|it| is_template(*it)).unwrap_or(function);
    let end = function.field("body")?.span().start() - whole.span().start();
    let text = str::from_utf8(&whole.source()[..end]).ok()?.trim_end();
    let is_plain = !whole.has_error() && whole.namespaces() == caller.namespaces() && !text.contains(['#', '/', '"']);
    is_plain.then(|| text.to_owned())
}
