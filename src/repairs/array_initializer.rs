//! Fills an array whose size is known only at run time, which GCC lets have an initializer.

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::syntax::Node;

pub const REPAIR: Repair = Repair {
    query: query!("array-initializer"),
    errors: &["variable-sized object may not be initialized"],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    // The compiler points at the size.
    let array = |spot: Spot| {
        let declarator = spot.node.enclosing("init_declarator")?;
        let name = declarator
            .descendants()
            .find(|&node| node.is_name() && site.matched(Spot { node, ..spot }).is_some())?;
        filled(spot, declarator, name)
    };
    site.spots(site.error()).into_iter().filter_map(array).collect()
}

fn filled(spot: Spot, declarator: Node, name: Node) -> Option<Mend> {
    let (declaration, list) = (declarator.near_parent()?, declarator.field("value")?);
    let written = declaration.field("type")?;
    let is_plain = matches!(written.kind(), "primitive_type" | "sized_type_specifier")
        || declarator.part("pointer_declarator").is_some();
    let is_zero = |it: Node| {
        matches!(&*it.text(), "{}" | "{0}" | "false" | "NULL" | "nullptr")
            || it.text().trim_end_matches(['f', 'F', 'u', 'U', 'l', 'L']).parse() == Ok(0.0)
                && !it.text().starts_with('-')
    };
    let is_last = declaration.parts().filter(|it| it.role() == "declarator").last() == Some(declarator);
    let is_row = declarator
        .descendants()
        .filter(|it| it.kind() == "array_declarator")
        .count()
        == 1;
    let values = Vec::from_iter(list.children().into_iter().enumerate().filter(|it| !is_zero(it.1)));
    // A macro might stand for several values, as one token does in a long list of numbers.
    let can_be_set = is_plain && is_row && values.iter().all(|it| it.1.is_literal() && it.1.values().len() == 1);
    let is_clear = list.kind() == "initializer_list" && (values.is_empty() || can_be_set);
    let mut text = format!("; __builtin_memset({0}, 0, sizeof {0})", name.text());
    if !is_plain {
        // A class may give its members other values, and then the compiler refuses this.
        text += &format!(
            "; static_assert(__is_trivial({}), \"is zeroed as bytes\")",
            written.text()
        );
    }
    text.extend(
        values
            .iter()
            .map(|(index, value)| format!("; {}[{index}] = {}", name.text(), value.text())),
    );
    spot.replace_value(declarator, &text).filter(|_| is_last && is_clear)
}
