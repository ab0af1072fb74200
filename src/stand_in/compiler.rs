//! `hipcc-compat`, which both kinds of port compile with, from the tables that the edits use. Make and CMake share its search.

use super::files::filled;
use crate::names::build::Linked;
use crate::names::flags::{Becomes, Flag, HIPS_WARNINGS, Value, lenient_flags};

macro_rules! piece {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/integrations/compiler/", $name))
    };
}

pub const COMPILER: &str = "hipcc-compat";
/// The shell functions that find ROCm.
pub const FIND_ROCM: &str = piece!("find_rocm.sh");

pub fn script() -> String {
    let library = |(cuda, rocm): (&str, Option<&str>)| match rocm {
        Some(rocm) => format!("    -l{cuda}) ported=$ported$nl-l{rocm} ;;\n"),
        None => format!("    -l{cuda}) ;;\n"),
    };
    let values = [
        ("FIND_ROCM", FIND_ROCM.to_owned()),
        ("TRANSLATION", piece!("options.sh").to_owned()),
        ("WORDS", piece!("words.sh").to_owned()),
        ("STEPS", piece!("steps.sh").to_owned()),
        lenient(),
        ("OPTIONS", Flag::general().iter().map(option).collect()),
        ("VALUES", Flag::particular().iter().map(value).collect()),
        ("LIBRARIES", libraries().map(library).collect()),
    ];
    filled(piece!("hipcc-compat"), &values)
}

/// A Makefile's template with the pieces that both kinds of port have.
pub fn in_make(template: &str) -> String {
    filled(template, &[("SHARED", piece!("shared.mk").to_owned()), no_errors()])
}

/// The same for CMake.
pub fn in_cmake(template: &str) -> String {
    let shared = ("SHARED", template!("cmake/shared.cmake").to_owned());
    filled(
        template,
        &[shared, ("FIND_ROCM", FIND_ROCM.to_owned()), no_errors(), lenient()],
    )
}

/// A template with the flags that every build gets.
pub fn with_flags(template: &str) -> String {
    filled(template, &[lenient()])
}

fn lenient() -> (&'static str, String) {
    ("LENIENT", Vec::from_iter(lenient_flags()).join(" "))
}

fn no_errors() -> (&'static str, String) {
    let flags = HIPS_WARNINGS.iter().map(|name| format!("-Wno-error={name}"));
    ("NO_ERRORS", Vec::from_iter(flags).join(" "))
}

/// NVIDIA's libraries that can be linked, each with ROCm's if it needs one.
pub fn libraries() -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
    Linked::all().iter().filter_map(|&(cuda, linked)| match linked {
        // These are names of CMake's targets alone.
        _ if matches!(cuda, "cuda_driver" | "nvtx3" | "toolkit") => None,
        Linked::Ported { library, .. } => Some((cuda, library)),
        Linked::Missing => None,
    })
}

fn option(flag: &Flag) -> String {
    let becomes = flag.template().unwrap_or_else(|| match flag.becomes {
        Becomes::Architecture => "<architecture>".to_owned(),
        Becomes::File => "<file>".to_owned(),
        _ => "!".to_owned(),
    });
    let takes = match flag.value {
        Value::None => "no",
        Value::Any | Value::NextWord => "yes",
        Value::List => "list",
        Value::Known => "known",
        Value::Words => "words",
        Value::Joined => "joined",
        Value::Settings => "settings",
    };
    let names = Vec::from_iter(flag.names()).join(" | ");
    format!("    {names}) name={} takes={takes} becomes='{becomes}' ;;\n", flag.name)
}

fn value(row: &Flag) -> String {
    let (pattern, words) = (row.pattern.unwrap_or_default(), row.template().unwrap_or_default());
    format!("    {}={pattern}) new='{words}' ;;\n", row.name)
}
