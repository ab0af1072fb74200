//! Fills in the part for NVRTC: the headers that a kernel in a string gets, and nvcc's options.

use std::collections::BTreeSet;

use super::compat::{self, Helper, Part, Parts};
use super::flags::{Becomes, Flag, Value, lenient_flags};
use super::{Library, Name};

/// The parts that every kernel gets. The others change ROCm's headers, which hiprtc has read by then, or need the C++ library.
const ALWAYS: &[Part] = &[
    Part::Atomics,
    Part::Conversions,
    Part::Division,
    Part::FloatMath,
    Part::Half,
    Part::Integer,
    Part::Memory,
    Part::MinMax,
    Part::Simd,
    Part::Warp,
];
/// hiprtc declares what these do.
const BUILT_IN: &str = "cooperative_groups.h cuda.h cuda_fp16.h cuda_runtime.h cuda_runtime_api.h device_functions.h \
    device_launch_parameters.h vector_functions.h vector_types.h";

/// The words that no macro can be named.
const OPERATORS: &[&str] = &["and", "bitand", "bitor", "compl", "defined", "not", "or", "xor"];

pub fn parts() -> Parts {
    Parts::from_iter(ALWAYS.iter().copied().chain([Part::Bf16]))
}

/// `whole` is the header with those parts.
pub fn filled(template: &str, whole: &[u8]) -> String {
    let always = Vec::from_iter(lenient_flags().chain(["-w"]).map(|flag| format!("{flag:?}")));
    let header = |(name, text): (&str, String)| format!("{{{name:?},\n{}}},\n", literal(&text));
    template
        .replace("@ALWAYS@", &always.join(", "))
        .replace("@OPTIONS@", &options())
        .replace("@HEADERS@", &String::from_iter(headers(whole).map(header)))
}

fn headers(whole: &[u8]) -> impl Iterator<Item = (&'static str, String)> {
    let whole = String::from_utf8_lossy(whole);
    // That part is the host's, which passes the number on.
    let sections = whole
        .split(compat::PART_MARK)
        .filter(|it| !it.starts_with(Part::Capability.name()));
    let lines = sections.flat_map(|it| it.split_inclusive('\n').skip(1));
    let code = String::from_iter(lines.filter(|it| !it.starts_with("#include")));

    let is_for_kernels = |it: &&Helper| it.part == Part::Warp && (it.cuda.starts_with("__") || it.cuda == "warpSize");
    let warps = Vec::from_iter(
        Helper::all()
            .iter()
            .filter(is_for_kernels)
            .filter_map(|it| Some((it.cuda, it.new_name?))),
    );
    let define = |(cuda, hip): (&str, &str)| format!("#define {cuda} {hip}\n");
    let (on, off) = (
        String::from_iter(warps.iter().copied().map(define)),
        String::from_iter(warps.iter().map(|it| format!("#undef {}\n", it.0))),
    );
    let names = |library| {
        let renamed = Name::all().iter().filter(|it| it.library == library && !it.is_kept());
        String::from_iter(renamed.filter_map(|it| Some(define((it.cuda, it.hip?)))))
    };
    let requests = String::from_iter(ALWAYS.iter().map(|part| define((&part.request(), "1"))));
    let first = format!(
        "{requests}#include \"hipify_parts.h\"\n{on}{}{}\
         #define __CUDA_ARCH__ HIPIFY_CAPABILITY\n#define __CUDACC__ 1\n#define __CUDACC_RTC__ 1\n\
         #define __CUDACC_VER_MAJOR__ 12\n#define __CUDACC_VER_MINOR__ 9\n\
         #ifdef HIPIFY_RTC_ON_DEVICE\n#pragma clang force_cuda_host_device begin\n#endif\n",
        names(Library::Device),
        names(Library::Half)
    );
    let bf16 = format!(
        "#pragma once\n{off}#include <hip/hip_bf16.h>\n#define HIPIFY_USE_BF16\n#include \"hipify_parts.h\"\n{on}{}",
        names(Library::Bf16)
    );
    let empty = BUILT_IN
        .split_whitespace()
        .map(|name| (name, "#pragma once\n".to_owned()));
    [
        ("hipify_rtc.h", first),
        ("hipify_parts.h", shielded(&code)),
        ("cuda_bf16.h", bf16),
    ]
    .into_iter()
    .chain(empty)
}

/// An option such as `-DReal=float` is in force before any header, so the names of the code's parameters and locals are set aside for it.
fn shielded(code: &str) -> String {
    fn words(line: &str) -> impl Iterator<Item = &str> {
        line.split(|it: char| !it.is_ascii_alphanumeric() && it != '_')
    }
    let lines = || code.lines().filter_map(|line| line.split("//").next());
    let macros = BTreeSet::from_iter(lines().filter_map(|line| words(line.trim().strip_prefix("#define ")?).next()));
    // Macros, hiprtc's among them, are in capitals or have an underscore.
    let is_plain = |word: &&str| {
        word.starts_with(|it: char| it.is_ascii_alphabetic())
            && word.contains(|it: char| it.is_ascii_lowercase())
            && !word.contains('_')
    };
    let names = BTreeSet::from_iter(
        lines()
            .flat_map(words)
            .filter(is_plain)
            .filter(|it| !macros.contains(it) && !OPERATORS.contains(it)),
    );
    let save = String::from_iter(
        names
            .iter()
            .map(|it| format!("#pragma push_macro(\"{it}\")\n#undef {it}\n")),
    );
    let restore = String::from_iter(names.iter().map(|it| format!("#pragma pop_macro(\"{it}\")\n")));
    format!("{save}{code}{restore}")
}

/// As C's strings, with no comments. The many short lines that set names aside share one.
fn literal(text: &str) -> String {
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|it| !it.is_empty() && !it.starts_with("//"));
    let quoted = |line: &str| {
        let is_shield = ["#pragma push_macro", "#pragma pop_macro", "#undef"]
            .iter()
            .any(|it| line.starts_with(it));
        let line = line.replace('\\', "\\\\").replace('"', "\\\"");
        format!("\"{line}\\n\"{}", if is_shield { "" } else { "\n" })
    };
    lines.map(quoted).collect()
}

fn options() -> String {
    let is_exact = |it: &&Flag| it.pattern.is_some_and(|it| !it.contains(['*', '[']));
    let rows = Flag::particular().iter().filter(is_exact).chain(Flag::general());
    let row = |flag: &Flag| {
        let words = match flag.becomes {
            Becomes::Architecture => Some(String::new()),
            Becomes::File | Becomes::Step | Becomes::Reported => None,
            _ => flag.template().as_deref().map(for_device),
        };
        let words = words.map_or("NULL".to_owned(), |it| format!("{it:?}"));
        let (value, takes) = match flag.pattern {
            Some(value) => (format!("={value}"), 0),
            None => (String::new(), u8::from(flag.value != Value::None)),
        };
        let entries = flag
            .names()
            .map(|name| format!("{{\"{name}{value}\", {takes}, {words}}},"));
        Vec::from_iter(entries).join(" ") + "\n"
    };
    rows.map(row).collect()
}

/// hiprtc has no host's pass.
fn for_device(words: &str) -> String {
    let own = words.split("-Xarch_host").next().unwrap_or_default().split_whitespace();
    Vec::from_iter(own.filter(|it| *it != "-Xarch_device" && !it.starts_with('~'))).join(" ")
}
