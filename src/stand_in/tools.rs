//! The scripts, build modules and linker scripts of `hip_compat/`, from the tables that the one-way port uses.

use super::Demand;
use super::files::{Files, filled};
use crate::names::build::Linked;
use crate::names::flags::{Becomes, Flag, HOST_ONLY, NO_ERRORS, Value};

pub fn add(files: &mut Files, demand: &Demand) {
    let builds = &demand.builds;
    // A project's own rules would hide `bin`, `lib` or `*.cmake` from git, or give the scripts other line ends.
    files.add(".gitignore", "!*\n");
    files.add(".gitattributes", "* text eol=lf -filter linguist-generated\n");
    files.add("bin/nvcc", &compiler(demand));
    files.add("bin/with-rocm", template!("bin/with-rocm"));
    if builds.has_make {
        let variables = Vec::from_iter(builds.toolkit_variables.iter().map(String::as_str)).join(" ");
        files.add(
            "hip.mk",
            &filled(template!("hip.mk"), &[("TOOLKIT_VARIABLES", variables)]),
        );
    }
    if builds.has_cmake {
        let line = |(cuda, rocm): (&str, Option<&str>)| {
            format!(
                "_hip_compat_library({cuda} {} {})\n",
                file_name(cuda),
                rocm.unwrap_or("amdhip64")
            )
        };
        let source = |path: &String| format!("hip_compat_sources([==[../{path}]==])\n");
        let libraries = [
            ("SHARED", template!("cmake/shared.cmake").replace('\r', "")),
            ("LIBRARIES", libraries().map(line).collect()),
            (
                "SOURCES",
                demand
                    .hip_sources
                    .iter()
                    .filter(|path| !path.contains("]==]"))
                    .map(source)
                    .collect(),
            ),
        ];
        files.add(
            "cmake/HipCompat.cmake",
            &filled(template!("cmake/HipCompat.cmake"), &libraries),
        );
        files.add("cmake/install.cmake", template!("cmake/install.cmake"));
        files.add("cmake/nvcc.in", template!("cmake/nvcc.in"));
    }
    for name in ["c++", "g++"]
        .into_iter()
        .filter(|_| builds.has_make && !demand.hip_sources.is_empty())
    {
        files.add(&format!("bin/{name}"), template!("bin/c++"));
    }
    if builds.runs_cmake {
        files.add("bin/cmake", template!("bin/cmake"));
    }
    if builds.makes_every_folder {
        let text = "# For a build that enters every folder. One that includes this file gets no rule.\n\
                    ifeq ($(words $(MAKEFILE_LIST)),1)\nall: ;\n%: ;\nendif\n";
        files.add("Makefile", text);
    }
    if builds.adds_every_folder {
        files.add("CMakeLists.txt", "# For a build that enters every folder.\n");
    }
    if builds.has_cmake || builds.has_meson {
        files.add("include/hipify_probe.h", template!("include/hipify_probe.h"));
    }
    if builds.has_meson {
        files.add("version.txt", "CUDA Version 12.9.0\n");
    }
    for (cuda, rocm) in libraries().filter(|(cuda, _)| builds.libraries.contains(cuda)) {
        let script = rocm.map(|name| format!("INPUT(-l{name})\n")).unwrap_or_default();
        for folder in ["lib"].iter().chain(&builds.library_folders) {
            files.add(&format!("{folder}/{}", file_name(cuda)), &script);
        }
    }
}

/// NVIDIA's libraries that can be linked, each with ROCm's if it needs one.
fn libraries() -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
    Linked::all().iter().filter_map(|&(cuda, linked)| match linked {
        // These are names of CMake's targets alone.
        _ if matches!(cuda, "cuda_driver" | "nvtx3" | "toolkit") => None,
        Linked::Ported { library, .. } => Some((cuda, library)),
        Linked::Missing => None,
    })
}

fn file_name(library: &str) -> String {
    let is_static = library.ends_with("_static") || matches!(library, "cudadevrt" | "culibos");
    format!("lib{library}.{}", if is_static { "a" } else { "so" })
}

fn compiler(demand: &Demand) -> String {
    let flag = |(mut names, flag): (Vec<&str>, Flag)| {
        let becomes = match flag.becomes {
            Becomes::Words(words) => words,
            Becomes::AssemblerOptions => "<assembler>",
            Becomes::Short(short) => {
                names.pop();
                &format!("<short>{short}")
            }
            Becomes::Architecture => "<architecture>",
            Becomes::HostOptions => "<host>",
            Becomes::LinkerOptions => "<linker>",
            Becomes::Reported => "!",
        };
        let takes = if flag.value == Value::None { "no" } else { "yes" };
        format!("    {}) becomes='{becomes}' takes={takes} ;;\n", names.join(" | "))
    };
    let library = |(cuda, rocm): (&str, Option<&str>)| match rocm {
        Some(rocm) => format!("    {cuda}) linked=$linked$nl-l{rocm} ;;\n"),
        None => format!("    {cuda}) ;;\n"),
    };
    // ROCm's Thrust and CUB need C++17, and its runtime's header C++11.
    let (old, least) = if demand.needs_cxx17 {
        ("*++98 | *++03 | *++0x | *++11 | *++14", "17")
    } else {
        ("*++98 | *++03", "11")
    };
    let values = [
        ("FLAGS", Flag::all().map(flag).collect()),
        ("HOST_ONLY", HOST_ONLY.join(" | ")),
        ("NO_ERRORS", NO_ERRORS.join(" ")),
        ("LIBRARIES", libraries().map(library).collect()),
        (
            "PLAIN_SOURCES",
            demand.plain_sources.iter().map(|path| format!("{path}\n")).collect(),
        ),
        (
            "HIP_SOURCES",
            demand.hip_sources.iter().map(|path| format!("{path}\n")).collect(),
        ),
        ("OLD_STANDARDS", old.to_owned()),
        ("LEAST_STANDARD", least.to_owned()),
    ];
    filled(template!("bin/nvcc"), &values)
}
