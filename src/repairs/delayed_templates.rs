//! Has one source's templates read only when they are used.

use super::site::Spot;
use super::{Mend, Repair, Site};

pub const REPAIR: Repair = Repair {
    query: query!("delayed-templates"),
    errors: &[""],
    mends,
};

const FLAG: &str = "-fdelayed-template-parsing";

fn mends(site: &Site) -> Vec<Mend> {
    // An error in an instantiation would come all the same, and one that stops the compiler says nothing of the rest.
    let is_used = site
        .refusal
        .notes
        .iter()
        .any(|it| it.is("in instantiation") || it.is("called by"))
        || site.error().is("*file not found");
    let is_in_template = |spot: &Spot| {
        let mut around = spot.node.ancestors().skip_while(|it| it.kind() != "compound_statement");
        around.any(|it| it.kind() == "template_declaration") || spot.node.is_in_macro() && site.matched(*spot).is_some()
    };
    let is_wanted = !is_used && site.spots(site.error()).iter().any(is_in_template);
    Vec::from_iter(is_wanted.then(|| Mend {
        flag: Some(FLAG),
        ..Mend::default()
    }))
}
