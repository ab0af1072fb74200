//! Moves `__launch_bounds__` from behind a kernel's name to before it.

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::engine::{Change, Text};

pub const REPAIR: Repair = Repair {
    query: query!("trailing-bounds"),
    errors: &["'amdgpu_flat_work_group_size' attribute only applies to"],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let mend = |spot: Spot| {
        let (name, bounds) = spot.node.between_name_and_parameters()?;
        let moved = Change::before(name, Text::default().then_copy(bounds).then(" "));
        Some(spot.mend([moved, Change::replace_with_blanks(bounds, "")]))
    };
    site.matches(site.error())
        .into_iter()
        .filter_map(|it| mend(it.0))
        .collect()
}
