//! Repairs: rules whose trigger is an error of the HIP compiler, so that they never touch code that compiles.
//!
//! Each is one file here, one in `queries/repairs/`, and one folder in `tests/fixtures/repairs/`. A repair offers its
//! mends in order, the likeliest first, and `fix` keeps the first with which the error goes.

/// The query of the repair with this name.
macro_rules! query {
    ($name:literal) => {
        crate::syntax::Query {
            name: $name,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/queries/repairs/", $name, ".scm")),
        }
    };
}

mod ambiguous_name;
mod array_initializer;
mod called_space;
mod default_argument;
mod delayed_templates;
mod dependent_base;
mod dependent_template;
mod dependent_type;
mod function_spaces;
mod header_macro;
mod implicit_constructor;
mod implicit_header;
mod instantiation_scope;
mod jumped_initializer;
mod late_alignment;
mod later_function;
mod mend;
mod number_narrowing;
mod own_declaration;
mod repeated_parameters;
mod shared_object;
mod site;
mod static_template;
mod taken_name;
mod trailing_bounds;

use std::sync::LazyLock;

pub use mend::{MACROS, Mend};
pub use site::{Files, Reader, Site, Sourced};

use crate::syntax::{Queries, Query};

pub struct Repair {
    /// Its name is the repair's.
    pub query: Query,
    /// How the messages start that trigger it. `*` stands for any text.
    errors: &'static [&'static str],
    mends: fn(&Site) -> Vec<Mend>,
}

/// In the order in which they are tried.
pub static ALL: &[Repair] = &[
    ambiguous_name::REPAIR,
    array_initializer::REPAIR,
    called_space::REPAIR,
    default_argument::REPAIR,
    dependent_base::REPAIR,
    dependent_template::REPAIR,
    dependent_type::REPAIR,
    function_spaces::REPAIR,
    header_macro::REPAIR,
    implicit_constructor::REPAIR,
    implicit_header::REPAIR,
    instantiation_scope::REPAIR,
    jumped_initializer::REPAIR,
    late_alignment::REPAIR,
    later_function::REPAIR,
    number_narrowing::REPAIR,
    own_declaration::REPAIR,
    repeated_parameters::REPAIR,
    shared_object::REPAIR,
    static_template::REPAIR,
    taken_name::REPAIR,
    trailing_bounds::REPAIR,
    // It changes how a whole file is read, so any edit is better.
    delayed_templates::REPAIR,
];

/// Apart from those of `rewrite`, which then doesn't pay for them.
pub static QUERIES: LazyLock<Queries> = LazyLock::new(|| Queries::new(ALL.iter().map(|it| it.query)));

impl Repair {
    pub fn name(&self) -> &'static str {
        self.query.name
    }

    pub fn mends(&self, refusal: &crate::refusal::Refusal, files: &dyn Files) -> Vec<Mend> {
        let is_triggered = self.errors.iter().any(|pattern| refusal.error.is(pattern));
        let site = Site {
            refusal,
            files,
            query: self.name(),
        };
        if is_triggered { (self.mends)(&site) } else { Vec::new() }
    }
}
