//! The names in namespaces: CUB's, Thrust's, the cooperative groups', libcu++'s and WMMA's.

use super::entry::{entry, from_part, helpers, reported};
use super::pages::rules_about;
use crate::names::compat::Part;
use crate::names::{Foreign, ForeignLibrary, InCub, Library, ThrustHeader, rows};
use crate::ptx::Family;

/// Without a namespace, a name may be in several.
pub fn explain(topic: &str) -> Option<String> {
    let path: Vec<_> = topic
        .split('<')
        .next()?
        .split([':', '.'])
        .filter(|it| !it.is_empty())
        .collect();
    let (name, first) = (*path.last()?, path[0]);
    let is_in = |namespaces: &[&str]| path.len() == 1 || namespaces.contains(&first);
    // As in `grid.sync`. In `bar.sync`, the first word is an instruction.
    let is_in_group = topic.contains('.') && Family::of(first).is_none();
    let entries = [
        // The rest of such a name is a member of the class.
        is_in(&["cub", "hipcub"]).then(|| cub(path.get(1).unwrap_or(&name))),
        (is_in(&["cooperative_groups", "cg"]) || is_in_group).then(|| group(name)),
        is_in(&["thrust"]).then(|| thrust(name).or_else(|| thrust_system(&path))),
        Some(supplied(&path)),
    ];
    entries
        .into_iter()
        .flatten()
        .flatten()
        .reduce(|first, next| first + "\n" + &next)
}

pub fn topics() -> impl Iterator<Item = &'static str> {
    let cubs = rows(include_str!("../../../data/cub.tsv"));
    let foreign = ForeignLibrary::all().iter().map(|it| it.name);
    cubs.chain(groups()).map(|[name, _]| name).chain(foreign)
}

/// A library with no HIP form, by its name or one of its headers.
pub fn foreign(topic: &str) -> Option<String> {
    let by_name = ForeignLibrary::all()
        .iter()
        .find(|it| it.name.eq_ignore_ascii_case(topic));
    let library = by_name.or_else(|| ForeignLibrary::of_header(topic))?;
    let facts = [
        ("HIP name", "none".to_owned()),
        ("Nearest", library.nearest.to_owned()),
        ("Header", library.headers.replace(' ', ", ")),
        reported("unsupported-header"),
    ];
    Some(entry(library.name, facts))
}

fn groups() -> impl Iterator<Item = [&'static str; 2]> {
    rows(include_str!("../../../data/groups.tsv"))
}

fn cub(name: &str) -> Option<String> {
    let supplied: Vec<_> = helpers(name, |helper| helper.with == Some(Library::Cub)).collect();
    let first = match InCub::find(name.as_bytes())? {
        InCub::Always => Some("6.4"),
        InCub::FromRocm7 => Some("7"),
        InCub::Never => None,
    };
    let facts = match first {
        Some(first) => vec![
            ("HIP name", format!("hipcub::{name}")),
            ("Header", Library::Cub.header().to_owned()),
            ("ROCm", format!("{first} or later")),
        ],
        None => [("HIP name", "none".to_owned())]
            .into_iter()
            .chain(supplied.is_empty().then(|| reported("unsupported-api")))
            .collect(),
    };
    let rules = rules_about(name, |rule| !rule.starts_with("torch"));
    Some(entry(
        &format!("cub::{name} (CUB)"),
        facts.into_iter().chain(supplied).chain(rules),
    ))
}

fn group(name: &str) -> Option<String> {
    let facts = match groups().find(|row| row[0] == name)?[1] {
        "hip" => [
            ("HIP name", "the same".to_owned()),
            ("Header", Library::Groups.header().to_owned()),
        ],
        part => [
            ("HIP name", "none".to_owned()),
            Part::from_name(part).map_or(reported("unsupported-api"), |part| {
                ("Caveat", format!("it is supplied by {}", from_part(part)))
            }),
        ],
    };
    let rules = rules_about(name, |rule| {
        ["group", "grid"].iter().any(|it| rule.contains(it)) && !rule.starts_with("missing")
    });
    Some(entry(
        &format!("cooperative_groups::{name}"),
        facts.into_iter().chain(rules),
    ))
}

fn thrust(name: &str) -> Option<String> {
    let header = ThrustHeader::declaring(name.as_bytes())?;
    let facts = [
        ("HIP name", "the same, in rocThrust".to_owned()),
        ("Header", header.path.to_owned()),
    ];
    Some(entry(&format!("thrust::{name} (Thrust)"), facts))
}

/// A name in `thrust::cuda` or `thrust::system::cuda`.
fn thrust_system(path: &[&str]) -> Option<String> {
    let hip = Vec::from_iter(path.iter().map(|&part| if part == "cuda" { "hip" } else { part }));
    let title = format!("{} (Thrust)", path.join("::"));
    (path[0] == "thrust" && hip != path).then(|| entry(&title, [("HIP name", hip.join("::"))]))
}

fn supplied(path: &[&str]) -> Option<String> {
    let Foreign { concern, part } = Foreign::find(path)?;
    let fact = part.map_or(reported(concern.name()), |part| {
        ("Caveat", format!("it is supplied by {}", from_part(part)))
    });
    Some(entry(&path.join("::"), [("HIP name", "none".to_owned()), fact]))
}
