//! The scripts, build modules and linker scripts of `hip_compat/`.

use super::Demand;
use super::compiler::{self, COMPILER, libraries};
use super::files::{Files, filled};

pub fn add(files: &mut Files, demand: &Demand) {
    let builds = &demand.builds;
    // A project's own rules would hide `bin`, `lib` or `*.cmake` from git, or give the scripts other line ends.
    files.add(".gitignore", "!*\n");
    files.add(".gitattributes", "* text eol=lf -filter linguist-generated\n");
    files.add("bin/nvcc", &nvcc(demand));
    files.add(&format!("bin/{COMPILER}"), &compiler::script());
    files.add("bin/with-rocm", template!("bin/with-rocm"));
    if builds.has_make {
        let variables = Vec::from_iter(builds.toolkit_variables.iter().map(String::as_str)).join(" ");
        files.add(
            "hip.mk",
            &filled(
                &compiler::in_make(template!("hip.mk")),
                &[("TOOLKIT_VARIABLES", variables)],
            ),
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
            &filled(&compiler::in_cmake(template!("cmake/HipCompat.cmake")), &libraries),
        );
        files.add("cmake/install.cmake", template!("cmake/install.cmake"));
        files.add("cmake/nvcc.in", template!("cmake/nvcc.in"));
    }
    let wrapped: &[_] = match builds.has_make && !demand.hip_sources.is_empty() {
        _ if builds.links_openmp => &["c++", "cc", "g++", "gcc"],
        true => &["c++", "g++"],
        false => &[],
    };
    for name in wrapped {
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

fn file_name(library: &str) -> String {
    let is_static = library.ends_with("_static") || matches!(library, "cudadevrt" | "culibos");
    format!("lib{library}.{}", if is_static { "a" } else { "so" })
}

fn nvcc(demand: &Demand) -> String {
    // ROCm's Thrust and CUB need C++17, and its runtime's header C++11.
    let least = if demand.needs_cxx17 { "17" } else { "11" };
    let sources = demand.hip_sources.iter().map(|path| format!("{path}\n"));
    filled(
        template!("bin/nvcc"),
        &[("LEAST_STANDARD", least.to_owned()), ("HIP_SOURCES", sources.collect())],
    )
}
