//! The headers in `hip_compat/include`: one for each of the toolkit's that is in use, and those that they share.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::Result;

use super::Demand;
use super::aliases::{Definition, Form};
use super::files::{Files, SIGN, filled};
use crate::names::compat::{self, Part, Parts};
use crate::names::compat_text;
use crate::names::{Header, Libraries, Library, Name, NameKind, Port, marks};

macro_rules! supplements {
    ($($name:literal)*) => { &[$(($name, template!("supplements/", $name, ".h"))),*] };
}

pub(super) const SUPPLEMENTS: &[(&str, &str)] = supplements!("bounds" "calls" "cub" "handles" "narrowing" "pinned" "register" "specifiers" "standard" "suffixes" "surfaces" "switches" "thrust" "transposes");
const RUNTIME: &str = "cuda_runtime.h";
/// A build for NVIDIA gets here if it searches every folder of the project for headers.
const IS_FOR_AMD: &str =
    "defined(__HIP__) || (!defined(__CUDACC__) && !defined(__NVCC__) && __has_include(<hip/hip_runtime_api.h>))";
const LAUNCH_BOUNDS: &str = "__launch_bounds__";
/// These are integers in CUDA.
const POINTER_HANDLES: &[&str] = &["hipDeviceptr_t", "hipSurfaceObject_t", "hipTextureObject_t"];

pub fn add(files: &mut Files, demand: &Demand) -> Result<()> {
    let definitions = demand.definitions();
    files.add("include/hipify_nvcc.h", template!("include/hipify_nvcc.h"));
    files.add("include/hipify_begin.h", &begin(demand, &definitions));
    files.add(SIGN, &aliases(demand, &definitions));
    if !demand.parts.is_empty() {
        files.0.insert(
            format!("include/{}", compat::FILE_NAME),
            compat_text::assemble(None, &demand.parts, Some(demand.capability.0))?,
        );
    }
    let in_use = demand
        .builds
        .headers
        .iter()
        .chain(&demand.headers)
        .map(|(path, hip)| (path.as_str(), hip.as_str()));
    for (path, hip) in [(RUNTIME, Library::Runtime.header())].into_iter().chain(in_use) {
        files.add(&format!("include/{path}"), &stand_in(demand, path, hip));
    }
    Ok(())
}

/// The libraries whose headers bring a part. None for those that every file gets, as it gets the runtime.
fn homes(part: Part) -> &'static [Library] {
    match part {
        Part::Bf16 => &[Library::Bf16],
        Part::Bf16Casts => &[Library::Bf16, Library::Cub, Library::Thrust],
        Part::Blas | Part::BlasLegacy => &[Library::Blas],
        Part::BlasLt => &[Library::BlasLt],
        Part::Comparisons => &[Library::Half, Library::Bf16],
        Part::Complex => &[Library::Complex],
        Part::CudaAtomic | Part::CudaStd => &[Library::Cub, Library::Thrust, Library::Groups],
        Part::Fft => &[Library::Fft],
        Part::Fp8 | Part::Fp8Types => &[Library::Fp8],
        Part::Coalesced | Part::Groups => &[Library::Groups],
        Part::Half | Part::HalfCasts | Part::Wmma => &[Library::Half],
        Part::Nvtx | Part::Roctx => &[Library::Nvtx],
        Part::Rand | Part::RandScope | Part::Sobol => &[Library::Rand],
        Part::Rtc => &[Library::Nvrtc],
        Part::Sparse => &[Library::Sparse],
        _ => &[],
    }
}

fn lines<T>(items: impl IntoIterator<Item = T>, line: impl Fn(T) -> String) -> String {
    items.into_iter().map(|item| line(item) + "\n").collect()
}

/// Some lines under a condition, unless there are none.
fn guarded(condition: &str, body: &str) -> String {
    if body.is_empty() {
        String::new()
    } else {
        format!("{condition}\n{body}#endif\n")
    }
}

/// `up` leads from the including header's folder to the top.
fn requests(parts: &Parts, up: &str) -> String {
    let include = format!("#include \"{up}{}\"\n", compat::FILE_NAME);
    lines(parts, |part| format!("#define {}", part.request())) + if parts.is_empty() { "" } else { &include }
}

fn sees(library: Library) -> String {
    format!("HIPIFY_SEES_{library:?}").to_uppercase()
}

/// The header at one of the toolkit's paths.
fn stand_in(demand: &Demand, path: &str, hip: &str) -> String {
    let (header, up) = (Header::find(path), "../".repeat(path.matches('/').count()));
    let of_thrust = || Libraries::from_iter([Library::Thrust, Library::Runtime].into_iter().filter(|_| path == hip));
    let libraries = header.map_or_else(of_thrust, |header| header.libraries);
    let supplied = match header.map(|header| header.port) {
        Some(Port::Supplied(_, part)) => Some(part),
        _ => None,
    };
    // Not every host compiler takes the small floats' headers, so one that merely comes along is left out for them.
    let is_for_kernels = |part: &Part| matches!(part, Part::Bf16 | Part::Fp8Types) && hip != homes(*part)[0].header();
    let is_here = |part: &Part| {
        supplied.is_some_and(|own| own == *part) || homes(*part).iter().any(|&library| libraries.has(library))
    };
    let (for_kernels, for_all) = demand.parts.iter().copied().filter(is_here).partition(is_for_kernels);
    let brought = |wanted: &BTreeSet<&'static str>| {
        let small_floats = [Library::Half, Library::Bf16]
            .into_iter()
            .filter(|&library| libraries.has(library));
        let of_thrust = wanted
            .iter()
            .copied()
            .filter(|it| libraries.has(Library::Thrust) && it.starts_with("thrust/"));
        let missing = small_floats
            .map(Library::header)
            .chain(of_thrust)
            .filter(|&other| other != hip && wanted.contains(other));
        lines(missing, |other| format!("#include <{other}>"))
    };
    let include = if path == hip { "include_next" } else { "include" };
    let body = [
        format!("#include \"{up}hipify_begin.h\"\n"),
        requests(&for_all, &up),
        guarded(
            "#ifdef __HIP__",
            &(requests(&for_kernels, &up) + &brought(&demand.brought_on_gpu)),
        ),
        guarded("#ifdef __cplusplus", &brought(&demand.brought_on_host)),
        format!("#{include} <{hip}>\n"),
        lines(Library::ALL.iter().filter(|&&it| libraries.has(it)), |&it| {
            format!("#define {}", sees(it))
        }),
        format!("#include \"{up}hipify_aliases.h\"\n"),
    ]
    .concat();
    let (start, end) = (
        "#pragma GCC system_header\n",
        format!("#else\n#include_next <{path}>\n#endif\n"),
    );
    if path == hip || path.starts_with("cuda/") {
        // ROCm's headers include this path too, and mean their own. Thrust's do so because they find this file, and need none.
        let end = end.replace(
            "#else",
            &format!("#elif !defined(HIPIFY_IN_LIBRARY) || __has_include_next(<{path}>)"),
        );
        return format!("{start}#if ({IS_FOR_AMD}) && !defined(HIPIFY_IN_LIBRARY)\n{body}{end}");
    }
    // NVIDIA's headers may be included inside `extern "C"`.
    let [open, close] = ["extern \"C++\" {\n", "}\n"].map(|line| guarded("#ifdef __cplusplus", line));
    format!("#pragma once\n{start}#if {IS_FOR_AMD}\n{open}{body}{close}{end}")
}

/// The names and bodies of the macros that are out of force in ROCm's headers.
fn suspended<'a>(demand: &Demand, definitions: &'a [Definition]) -> Vec<(&'a str, &'a str)> {
    let bounds = demand
        .strays
        .contains(LAUNCH_BOUNDS)
        .then_some((LAUNCH_BOUNDS, "HIPIFY_LAUNCH_BOUNDS"));
    let lanes = definitions.iter().filter(|it| matches!(it.form, Form::Suspended));
    bounds.into_iter().chain(lanes.map(|it| (it.cuda, it.hip))).collect()
}

fn begin(demand: &Demand, definitions: &[Definition]) -> String {
    // ROCm 6.4's tiles vote only if this is defined before the runtime's header.
    let votes = demand
        .parts
        .contains(&Part::Groups)
        .then_some("HIP_ENABLE_WARP_SYNC_BUILTINS");
    let switches = votes.into_iter().chain(demand.switches.iter().map(String::as_str));
    let for_all = demand
        .parts
        .iter()
        .copied()
        .filter(|&part| homes(part).is_empty() && !matches!(part, Part::Cudnn | Part::Nvml))
        .collect();
    let values = [
        ("UNDEFINED_MARKS", lines(&demand.marks, |mark| format!("#undef {mark}"))),
        (
            "SUSPENDED",
            lines(suspended(demand, definitions), |(name, _)| {
                format!("#pragma pop_macro(\"{name}\")")
            }),
        ),
        (
            "SWITCHES",
            lines(switches, |name| {
                format!("#if defined(__HIP__) && !defined({name})\n#define {name} 1\n#endif")
            }),
        ),
        ("PARTS", requests(&for_all, "")),
    ];
    filled(template!("include/hipify_begin.h"), &values)
}

fn aliases(demand: &Demand, definitions: &[Definition]) -> String {
    let (mut macros, mut conditional, mut declarations) = (String::new(), String::new(), String::new());
    for &Definition { cuda, hip, form } in definitions {
        match form {
            Form::Macro => writeln!(macros, "#define {cuda} {hip}"),
            Form::Conditional => writeln!(
                conditional,
                "#if defined({hip}) && !defined({cuda})\n#define {cuda} {hip}\n#endif"
            ),
            Form::Declaration(name) => write!(declarations, "{}", declaration(name, hip)),
            Form::Suspended => Ok(()),
        }
        .ok();
    }
    let meant = demand
        .marks
        .iter()
        .filter_map(|mark| Some((mark, marks::meaning(mark)?)));
    let targets = definitions
        .iter()
        .map(|it| it.hip)
        .chain(demand.marks.iter().map(String::as_str));
    let labels: BTreeSet<_> = targets.filter(|name| name.starts_with(marks::UNUSED_LABEL)).collect();
    let lanes = lines(suspended(demand, definitions), |(name, body)| {
        format!("#pragma push_macro(\"{name}\")\n#undef {name}\n#define {name} {body}")
    });
    let titled = |title: &str, body: String| {
        if body.is_empty() {
            body
        } else {
            format!("{title}\n{body}")
        }
    };
    let is_wanted = |name: &str| match name {
        "bounds" => demand.strays.contains(LAUNCH_BOUNDS),
        "handles" => definitions.iter().any(|it| POINTER_HANDLES.contains(&it.hip)),
        "switches" if !labels.is_empty() => true,
        _ => demand.supplements.contains(name),
    };
    let supplements = SUPPLEMENTS.iter().filter(|(name, _)| is_wanted(name));
    let sections = [
        macros,
        titled("// Conditions ask whether these are defined.", conditional),
        titled("// The marks in the sources.", lines(meant, |(mark, hip)| format!("#define {mark} {hip}"))),
        titled(
            "// Labels that HIP lacks, or has under another name too, get numbers that never come up.",
            lines(labels.iter().zip(0x7f00_0000..), |(label, number)| format!("#define {label} {number:#x}")),
        ),
    ]
    .into_iter()
    .chain(supplements.map(|(_, text)| (*text).to_owned()))
    .chain([
        titled(template!("supplements/declarations.h"), declarations),
        guarded(
            "// Kernels keep CUDA's meaning of these. hipify_begin.h takes them back before ROCm's headers.\n#ifdef __HIP__",
            &titled("#define HIPIFY_HAS_LANE_ALIASES", lanes),
        ),
    ]);
    let sections = sections
        .filter(|section| !section.is_empty())
        .map(|section| format!("\n{section}"));
    filled(
        template!("include/hipify_aliases.h"),
        &[
            ("IS_FOR_AMD", IS_FOR_AMD.to_owned()),
            ("SECTIONS", sections.collect::<String>() + "\n"),
        ],
    )
}

fn declaration(name: &Name, hip: &str) -> String {
    let kind = match name.kind {
        NameKind::Function if name.cuda.contains("Symbol") => "SYMBOL_FUNCTION",
        NameKind::Function => "FUNCTION",
        NameKind::Type | NameKind::Tag => "TYPE",
        NameKind::Constant | NameKind::Macro => "VALUE",
    };
    let (cuda, library) = (name.cuda, name.library);
    let (is_seen, header) = match library {
        _ if hip == "HIP_VERSION" => (String::new(), String::new()),
        Library::Runtime | Library::Driver => (format!("defined({}) && ", sees(library)), String::new()),
        Library::Rand => {
            let for_kernels = guarded("#ifdef __cplusplus", "#include <hiprand/hiprand_kernel.h>\n");
            (format!("defined({}) && ", sees(library)), for_kernels)
        }
        _ => (
            format!("defined({}) && ", sees(library)),
            format!("#include <{}>\n", library.header()),
        ),
    };
    // The project may have a macro of this name around it.
    format!(
        "#if {is_seen}!defined(HIPIFY_DECLARED_{cuda})\n#define HIPIFY_DECLARED_{cuda}\n{header}\
         #pragma push_macro(\"{cuda}\")\n#undef {cuda}\nHIPIFY_DECLARE_{kind}({cuda}, {hip})\n#pragma pop_macro(\"{cuda}\")\n#endif\n"
    )
}
