//! The toolkit's functions, types, constants and headers.

use super::entry::{entry, from_part, helpers, reported};
use super::pages::rules_about;
use crate::names::compat::{Helper, Part};
use crate::names::{Difference, Header, Name, Port, vector_size};
use crate::semantic::GPU_WORDS;
use crate::semantic::guards::Macro;
use crate::translate::DEVICE_WORDS;

pub fn explain(topic: &str) -> Option<String> {
    let by_hip = || Name::all().iter().rfind(|name| name.hip == Some(topic));
    Name::find(topic)
        .or_else(by_hip)
        .map(describe)
        .or_else(|| header(topic))
        .or_else(|| word(topic))
        .or_else(|| guard(topic))
}

pub fn topics() -> impl Iterator<Item = &'static str> {
    Name::all()
        .iter()
        .map(|name| name.cuda)
        .chain(Header::all().map(|header| header.cuda))
}

/// The helpers of CUB's and the groups' names are explained with those.
fn is_global(helper: &Helper) -> bool {
    helper.part != Part::Groups && !(helper.part == Part::Warp && helper.with.is_some())
}

/// A word of the language, or one that only a helper serves.
fn word(topic: &str) -> Option<String> {
    let is_kept = GPU_WORDS.contains(&topic)
        || DEVICE_WORDS.contains(&topic)
        || vector_size(topic.trim_start_matches("make_")).is_some();
    let mut facts = Vec::from_iter(is_kept.then(|| ("HIP name", "the same".to_owned())));
    facts.extend(helpers(topic, is_global));
    (!facts.is_empty()).then(|| entry(topic, facts.into_iter().chain(rules_about(topic, |_| true))))
}

/// A macro that only nvcc defines.
fn guard(topic: &str) -> Option<String> {
    let (alternative, otherwise) = match Macro::named(topic.as_bytes())? {
        Macro::Compiler | Macro::Nvcc => ("__HIP__", None),
        Macro::Arch => (
            "__HIP_DEVICE_COMPILE__",
            Some("HIP has no number for an architecture, so a use as a value is reported"),
        ),
        _ => return None,
    };
    let test = format!(
        "a test of it gets {alternative} as an alternative, if the branch is portable; see `hipify-ts explain guard`"
    );
    let caveat = otherwise.map(|text| ("Caveat", text.to_owned()));
    Some(entry(topic, [("In HIP", test)].into_iter().chain(caveat)))
}

fn header(topic: &str) -> Option<String> {
    let path = topic.trim_matches(['<', '>', '"']);
    Some(match Header::find(path)?.port {
        Port::Becomes(hip) => format!("{path}\n  HIP header: {hip}\n"),
        Port::Supplied(hip, part) => format!("{path}\n  HIP header: {hip}, with {}\n", from_part(part)),
        Port::Reported(rule) => format!(
            "{path}\n  ROCm has no such header; see `hipify-ts explain {}`\n",
            rule.name()
        ),
    })
}

fn describe(name: &Name) -> String {
    let mut facts = vec![("HIP name", name.hip.unwrap_or("none").to_owned())];
    if name.hip.is_some() {
        let first = if name.needs_rocm_7 { "7" } else { "6.4" };
        facts.extend([
            ("Header", name.library.header().to_owned()),
            ("ROCm", format!("{first} or later")),
        ]);
    }
    let is_merged = |other: &&Name| other.hip.is_some() && other.hip == name.hip && other.library != name.library;
    let merged: Vec<_> = Name::all().iter().filter(is_merged).map(|other| other.cuda).collect();
    let caveats = [
        name.caveat().map(str::to_owned),
        name.difference.map(|difference| match difference {
            Difference::Value => "it has another numeric value than in CUDA".to_owned(),
            Difference::Untagged => "it is a typedef, so `struct` or `enum` before it is dropped".to_owned(),
            Difference::Arguments(counts) => format!(
                "it takes {} arguments, which not every CUDA call has",
                counts.replace(',', " or ")
            ),
        }),
        (!merged.is_empty()).then(|| {
            format!(
                "{} gets the same name, so overloads and case labels can collide",
                merged.join(", ")
            )
        }),
    ];
    facts.extend(caveats.into_iter().flatten().map(|caveat| ("Caveat", caveat)));
    let supplied: Vec<_> = helpers(name.cuda, |_| true).collect();
    facts.extend((name.hip.is_none() && supplied.is_empty()).then(|| reported("unsupported-api")));
    let rules = rules_about(name.cuda, |_| true);
    entry(
        &format!("{} ({})", name.cuda, name.library.title()),
        facts.into_iter().chain(supplied).chain(rules),
    )
}
