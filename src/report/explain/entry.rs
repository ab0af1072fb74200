//! How `explain` lays out what it knows of a name.

use crate::names::compat::{Helper, Part};

/// Each fact has a label.
pub fn entry(title: &str, facts: impl IntoIterator<Item = (&'static str, String)>) -> String {
    let line = |(label, text): (&str, String)| format!("  {:<9} {text}\n", format!("{label}:"));
    format!("{title}\n{}", String::from_iter(facts.into_iter().map(line)))
}

pub fn from_part(part: Part) -> String {
    format!("the `{}` part of hipify_compat.h", part.name())
}

/// What the compatibility header does for a name, in each of the parts that pass a test.
pub fn helpers(name: &str, is_wanted: impl Fn(&Helper) -> bool) -> impl Iterator<Item = (&'static str, String)> {
    let describe = |helper: &Helper| {
        let verb = if helper.is_silent {
            "differs from CUDA's in HIP, and is corrected"
        } else {
            "is supplied"
        };
        let name = helper.new_name.map(|name| format!(", as {name}")).unwrap_or_default();
        ("Caveat", format!("it {verb} by {}{name}", from_part(helper.part)))
    };
    Helper::all()
        .iter()
        .filter(move |helper| helper.cuda == name && is_wanted(helper))
        .map(describe)
}

pub fn reported(rule: &str) -> (&'static str, String) {
    (
        "Caveat",
        format!("uses are left alone and reported; see `hipify-ts explain {rule}`"),
    )
}
