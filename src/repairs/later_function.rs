//! Declares a function before the template that calls it.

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
        let head = only_head(&call.node.text(), caller, site)?;
        let declaration = format!("{};", head.replace('\r', ""));
        Some(call.put_above(caller, declaration))
    };
    site.spots(site.error()).into_iter().filter_map(mend).collect()
}

fn is_template(node: Node) -> bool {
    node.kind() == "template_declaration"
}

/// The head of the one function with some name, if it is in the caller's namespace. An earlier declaration of one of
/// several overloads could take other calls.
fn only_head(name: &str, caller: Node, site: &Site) -> Option<String> {
    let whole = |name: Spot<'_>| {
        let function = name
            .node
            .near_ancestors()
            .find(|it| !it.kind().ends_with("declarator"))?;
        let head = function.near_parent().filter(|it| is_template(*it)).unwrap_or(function);
        let end = function.field("body")?.span().start() - head.span().start();
        let is_plain = !head.has_error() && head.namespaces() == caller.namespaces() && name.class().is_none();
        let text = str::from_utf8(&head.source()[..end]).ok()?.trim_end();
        Some((is_plain && !text.contains(['#', '/', '"'])).then(|| text.to_owned()))
    };
    let mut heads = site.namesakes(name).into_iter().filter_map(|it| whole(it.0));
    heads.next().filter(|_| heads.next().is_none())?
}
