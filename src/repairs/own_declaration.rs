//! Keeps from the HIP compiler a project's declaration of something that its headers have in another form.

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::engine::Change;
use crate::syntax::Node;

pub const REPAIR: Repair = Repair {
    query: query!("own-declaration"),
    errors: &[
        "redeclaration of '*' with a different type",
        "redefinition of '*' with a different type",
        "conflicting types for",
        "functions that differ only in their return type",
        "declaration of '*' has a different language linkage",
        "* function '*' cannot overload * function",
    ],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let is_builtin = site
        .refusal
        .notes_like("previous de")
        .any(|it| site.spots(it).is_empty());
    let mend = |name: Spot| {
        let declaration = name.node.near_ancestors().find(|it| it.kind() == "declaration")?;
        let is_function = name.node.is_directly_in("function_declarator");
        let is_alone = declaration.parts().filter(|it| it.role() == "declarator").count() == 1;
        let has_value = declaration.descendants().any(|it: Node| it.kind() == "=");
        // What the project defines is its own, and no form of the toolkit's.
        let defines = |it: &Spot| {
            it.node.is_declared()
                && it
                    .node
                    .near_ancestors()
                    .take(3)
                    .any(|it| matches!(it.kind(), "function_definition" | "init_declarator"))
        };
        let only_declares = (is_function || declaration.has_word("extern"))
            && !has_value
            && !site.spelled(&name.node.text()).iter().any(defines);
        (only_declares && is_alone && !name.node.is_in_macro())
            .then(|| name.mend(Change::surround(declaration, "#ifndef __HIP__", "#endif")))
    };
    site.matches(site.error())
        .into_iter()
        .filter(|_| is_builtin)
        .filter_map(|it| mend(it.0))
        .collect()
}
