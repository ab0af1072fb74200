//! Keeps a constructor from running for a `__shared__` object, as nvcc does. clang refuses such an object.

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::engine::{Change, Text};
use crate::syntax::Node;

pub const REPAIR: Repair = Repair {
    query: query!("shared-object"),
    errors: &["initialization is not supported for __shared__ variables"],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    site.matches(site.error())
        .into_iter()
        .filter_map(|(name, _)| mend(name))
        .collect()
}

fn mend(name: Spot) -> Option<Mend> {
    let declaration = name.node.near_ancestors().find(|it| it.kind() == "declaration")?;
    let written = declaration.field("type")?;
    let is_implied = |it: Node| {
        it == written
            || it.role() == "declarator"
            || matches!(
                &*it.text(),
                "__shared__" | "__device__" | "static" | "volatile" | "," | ";"
            )
    };
    let is_in_function = declaration.is_in_macro() || declaration.enclosing("compound_statement").is_some();
    // The name becomes a reference, which a lambda would capture as a copy.
    if !declaration.parts().all(is_implied)
        || !is_in_function
        || declaration.is_beside_copying_lambda()
        || declaration.has_comment()
        || written.field("body").is_some()
    {
        return None;
    }
    let qualifier: &[u8] = if declaration.parts().any(|it| it.text() == "volatile") {
        b"volatile "
    } else {
        b""
    };
    let object = |declarator: Node| {
        let mut inner = std::iter::successors(Some(declarator), |it| {
            it.field("declarator").filter(|_| it.kind() == "array_declarator")
        });
        let name = inner.find(|it| it.is_name())?;
        let sizes = &declarator.source()[name.source().len()..];
        Some(
            [
                b"UNCONSTRUCTED_SHARED(",
                name.source(),
                b", ",
                sizes,
                b", ",
                qualifier,
                written.source(),
                b")",
            ]
            .concat(),
        )
    };
    let declarators = Vec::from_iter(declaration.parts().filter(|it| it.role() == "declarator"));
    let objects: Vec<_> = declarators.iter().copied().map(object).collect::<Option<_>>()?;
    let code = declaration.parts().next()?.through(*declarators.last()?);
    Some(name.mend([Change::replace(code, Text::from(objects.join(&b"; "[..])))]))
}
