//! Zeroes an array whose size is known only at run time, which GCC lets have an initializer.

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::engine::Change;
use crate::syntax::Node;

pub const REPAIR: Repair = Repair {
    query: query!("array-initializer"),
    errors: &["variable-sized object may not be initialized"],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    // The compiler points at the size.
    let array = |spot: Spot| {
        let declarator = spot.node.ancestors().find(|it| it.kind() == "init_declarator")?;
        let name = declarator
            .descendants()
            .find(|&node| node.is_name() && site.matched(Spot { node, ..spot }).is_some())?;
        zeroed(spot, declarator, name)
    };
    site.spots(site.error()).into_iter().filter_map(array).collect()
}

fn zeroed(spot: Spot, declarator: Node, name: Node) -> Option<Mend> {
    let (declaration, list) = (declarator.near_parent()?, declarator.field("value")?);
    // A class may give its members other values.
    let is_number = matches!(
        declaration.field("type")?.kind(),
        "primitive_type" | "sized_type_specifier"
    );
    let is_plain = is_number || declarator.part("pointer_declarator").is_some();
    let is_zero = |it: Node| {
        matches!(&*it.text(), "{}" | "{0}" | "false" | "NULL" | "nullptr")
            || it.text().trim_end_matches(['f', 'F', 'u', 'U', 'l', 'L']).parse() == Ok(0.0)
                && !it.text().starts_with('-')
    };
    let is_last = declaration.parts().filter(|it| it.role() == "declarator").last() == Some(declarator);
    let are_zero = list.kind() == "initializer_list" && list.children().into_iter().all(is_zero) && !list.has_comment();
    let (name, start) = (name.text(), declarator.part("=").unwrap_or(list));
    let call = format!("; __builtin_memset({name}, 0, sizeof {name})");
    (is_plain && is_last && are_zero).then(|| spot.mend([Change::replace_with_blanks(start.through(list), call)]))
}
