//! nvcc's flags, and the libraries that it links.

use super::entry::{entry, reported};
use crate::buildfiles::port_flags;
use crate::names::build::Linked;
use crate::names::flags::{Becomes, Flag, Value};

pub fn explain(topic: &str) -> Option<String> {
    let linked = || library(topic.strip_prefix("-l").or(topic.strip_prefix("CUDA::"))?);
    let (word, value) = topic.split_once(['=', ' ']).unwrap_or((topic, ""));
    // These take their value with nothing between, as in `-O3`.
    let joined = || {
        ["-D", "-I", "-L", "-O", "-U"]
            .into_iter()
            .find(|it| word.starts_with(it))
    };
    let Some(flag) = Flag::find(word).or_else(|| Flag::find(joined()?)) else {
        return linked();
    };
    let rows = match (flag.value, flag.row_for(value)) {
        (Value::Known | Value::Any, Some(row)) => vec![row],
        (Value::Known, None) => Flag::rows().filter(|row| row.name == flag.name).collect(),
        _ => vec![flag],
    };
    let entries = rows.iter().map(|row| describe(row, topic));
    entries.reduce(|first, next| first + "\n" + &next)
}

pub fn topics() -> impl Iterator<Item = &'static str> {
    Flag::general().iter().flat_map(|flag| flag.names())
}

fn describe(flag: &Flag, topic: &str) -> String {
    let hip = match (flag.becomes, flag.value) {
        (Becomes::Words(_), Value::Words) => {
            "its values as they are, with -Xarch_host before those that would change a kernel".to_owned()
        }
        (Becomes::Words(_), Value::Settings) => {
            "none; `-dlcm=cg` is reported, and `--fmad=false` becomes -ffp-contract=off".to_owned()
        }
        (Becomes::Words(""), _) => "none; the flag is dropped".to_owned(),
        (Becomes::Words(words), _) => words.split(" ~").next().unwrap_or(words).replace("{}", "VALUE"),
        (Becomes::Short(short), _) => short.to_owned(),
        (Becomes::Architecture, _) => {
            "--offload-arch=GPU, from GPU_ARCH under Make and CMAKE_HIP_ARCHITECTURES under CMake".to_owned()
        }
        (Becomes::File, _) => "none; hipcc-compat reads the file, and translates the flags in it".to_owned(),
        (Becomes::Step, _) => "none; hipcc-compat carries it out under Make, and with --keep-cuda".to_owned(),
        (Becomes::Reported, _) => "none".to_owned(),
    };
    let words: Vec<_> = topic.splitn(2, ' ').map(str::to_owned).collect();
    let has_value = flag.value != Value::None && topic.contains(['=', ' ']);
    let ported = port_flags(&words)
        .ok()
        .filter(|(new, findings)| has_value && !new.is_empty() && findings.is_empty());
    let facts = [
        Some(("hipcc", hip)),
        ported.map(|(new, _)| ("Here", new.join(" "))),
        caveat(flag).map(|text| ("Caveat", text.to_owned())),
        (flag.reason != "-").then(|| ("Why", flag.reason.to_owned())),
        (flag.becomes == Becomes::Reported).then(|| reported("build-file")),
    ];
    let value = flag.pattern.map(|it| format!("={it}")).unwrap_or_default();
    let names = Vec::from_iter(flag.names().map(|name| format!("{name}{value}")));
    entry(&format!("{} (nvcc)", names.join(", ")), facts.into_iter().flatten())
}

/// What a build gets that the flag alone doesn't say.
fn caveat(flag: &Flag) -> Option<&'static str> {
    Some(match flag.short? {
        "-std" => "it is raised to c++17 if the project uses Thrust, CUB, libcu++ or fp8",
        "-O" => "kernels get -O3 whatever this is, since nvcc optimises them unless -G is given",
        "-I" | "-L" => "a folder of the toolkit's becomes ROCm's",
        "-Werror" => "the HIP compiler's warnings are shown and stop no build, since clang warns of more than nvcc",
        _ => return None,
    })
}

fn library(name: &str) -> Option<String> {
    let facts = match Linked::find(name)? {
        Linked::Ported { library, target, .. } => [
            (
                "Linker",
                library.map_or("nothing is needed".to_owned(), |name| format!("-l{name}")),
            ),
            ("CMake", target.to_owned()),
        ],
        Linked::Missing => [
            ("Linker", "ROCm has no library with this interface".to_owned()),
            reported("build-file"),
        ],
    };
    Some(entry(&format!("{name} (library)"), facts))
}
