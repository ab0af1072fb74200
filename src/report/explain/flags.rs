//! nvcc's flags, and the libraries that it links.

use super::entry::{entry, reported};
use crate::buildfiles::port_flags;
use crate::names::build::Linked;
use crate::names::flags::{Becomes, Flag, NO_ERRORS, Value};

pub fn explain(topic: &str) -> Option<String> {
    let linked = || library(topic.strip_prefix("-l").or(topic.strip_prefix("CUDA::"))?);
    let word = topic.split(['=', ' ']).next()?;
    // These take their value with nothing between, as in `-O3`.
    let joined = ["-D", "-I", "-L", "-O", "-U"]
        .into_iter()
        .find(|it| word.starts_with(it));
    let name = joined
        .filter(|_| Flag::all().all(|(names, _)| !names.contains(&word)))
        .unwrap_or(word);
    let rows: Vec<_> = Flag::all()
        .filter(|(names, _)| names.iter().any(|it| it.split('=').next() == Some(name)))
        .collect();
    let exact = rows
        .iter()
        .find(|(names, _)| names.contains(&&*topic.replace(' ', "=")));
    let shown = exact.map_or(&rows[..], std::slice::from_ref);
    let entries = shown.iter().map(|(names, flag)| describe(names, flag, topic));
    entries.reduce(|first, next| first + "\n" + &next).or_else(linked)
}

pub fn topics() -> impl Iterator<Item = &'static str> {
    Flag::all().flat_map(|(names, _)| names)
}

fn describe(names: &[&str], flag: &Flag, topic: &str) -> String {
    let hip = match flag.becomes {
        Becomes::Words("") => "none; the flag is dropped".to_owned(),
        Becomes::Words(words) => words.replace("{}", "VALUE"),
        Becomes::AssemblerOptions => {
            "none; `-dlcm=cg` is reported, and `--fmad=false` becomes -ffp-contract=off".to_owned()
        }
        Becomes::Short(short) => short.to_owned(),
        Becomes::Architecture => {
            "--offload-arch=GPU, from GPU_ARCH under Make and CMAKE_HIP_ARCHITECTURES under CMake".to_owned()
        }
        Becomes::HostOptions => {
            "its values as they are, with -Xarch_host before those that would change a kernel".to_owned()
        }
        Becomes::LinkerOptions => "-Wl,VALUE".to_owned(),
        Becomes::Reported => "none".to_owned(),
    };
    let words: Vec<_> = topic.splitn(2, ' ').map(str::to_owned).collect();
    let has_value = flag.value != Value::None && topic.contains(['=', ' ']);
    let ported = port_flags(&words)
        .ok()
        .filter(|(new, findings)| has_value && !new.is_empty() && findings.is_empty());
    let facts = [
        Some(("hipcc", hip)),
        ported.map(|(new, _)| ("Here", new.join(" "))),
        caveat(names).map(|text| ("Caveat", text)),
        (flag.reason != "-").then(|| ("Why", flag.reason.to_owned())),
        (flag.becomes == Becomes::Reported).then(|| reported("build-file")),
    ];
    entry(&format!("{} (nvcc)", names.join(", ")), facts.into_iter().flatten())
}

/// What a build file gets that the flag alone doesn't say.
fn caveat(names: &[&str]) -> Option<String> {
    Some(match *names.last()? {
        "-std" => "it is raised to c++17 if the project uses Thrust, CUB, libcu++ or fp8".to_owned(),
        "-O" => "-O0 gets -Xarch_device -O3 too, since nvcc optimises kernels unless -G is given".to_owned(),
        "-I" | "-L" => "a folder of the toolkit's becomes ROCm's".to_owned(),
        "-Werror=all-warnings" => format!("a build file also gets {}", NO_ERRORS.join(" ")),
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
