//! `--keep-cuda` from the command line: the generated folder's life, the switch in build files, and the hooks.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::sandbox::{FREE, FREED, Ran, Sandbox};

const KEEP: (&str, &str) = ("hipify.toml", "keep-cuda = true\n");
const MAKEFILE: (&str, &str) = ("Makefile", "app: a.cu\n\tnvcc a.cu -o app\n");
const ALIASES: &str = "hip_compat/include/hipify_aliases.h";
const GUARD: &str = "#ifdef __CUDACC__\n__device__ int one();\n#endif\n";

fn ported(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new(files);
    sandbox.rewrite("--keep-cuda");
    sandbox
}

fn git(sandbox: &Sandbox, arguments: &str) {
    Ran::of(&mut sandbox.command("git", arguments), b"").exits(0);
}

#[test]
fn the_folder_holds_what_is_in_use_and_no_more() {
    let blas = "#include <cublas_v2.h>\nvoid stop(cublasHandle_t handle) { cublasDestroy(handle); }\n";
    let sandbox = ported(&[KEEP, MAKEFILE, ("a.cu", FREE)]);
    let first = sandbox.tree();
    assert_eq!(sandbox.read("a.cu"), FREE);
    assert!(sandbox.read(ALIASES).contains("#define cudaFree hipFree\n"));
    assert!(!sandbox.path("hip_compat/cmake").exists());
    sandbox.rewrite("--check");

    sandbox.write("b.cu", blas);
    sandbox.run("rewrite --check").exits(1).says("hipify_aliases.h");
    sandbox.rewrite("");
    assert!(sandbox.read(ALIASES).contains("#define cublasDestroy hipblasDestroy\n"));
    assert!(
        sandbox
            .read("hip_compat/include/cublas_v2.h")
            .contains("<hipblas/hipblas.h>")
    );

    fs::remove_file(sandbox.path("b.cu")).unwrap();
    sandbox.run("rewrite --check").exits(1);
    sandbox.rewrite("");
    assert!(sandbox.tree() == first);
}

#[test]
fn every_generated_file_says_so_and_gives_its_format() {
    let cmake = ("CMakeLists.txt", "project(a CUDA)\nadd_executable(a a.cu)\n");
    let linked = ("Makefile", "app: a.cu\n\tnvcc a.cu -lcudart -lcublas\n");
    let sandbox = ported(&[cmake, linked, ("a.cu", "__device__ int lanes() { return warpSize; }\n")]);
    let generated: Vec<_> = sandbox
        .names()
        .into_iter()
        .filter(|it| it.starts_with("hip_compat/"))
        .collect();
    assert!(generated.len() > 12);
    for name in generated {
        let top: String = sandbox.read(&name).lines().take(3).collect();
        assert!(top.contains("hipify-ts") && top.contains("format 1"), "{name}: {top}");
    }
}

#[test]
fn a_project_without_cuda_gets_nothing() {
    let files = [("Makefile", "app: a.c\n\tcc a.c\n"), ("a.c", "int main(void) {}\n")];
    assert!(ported(&files).tree() == Sandbox::new(&files).tree());
}

#[test]
fn only_generated_files_are_overwritten_or_removed() {
    let sandbox = Sandbox::new(&[
        KEEP,
        ("a.cu", FREE),
        ("hip_compat/bin/nvcc", "mine"),
        ("hip_compat/notes", "mine"),
    ]);
    sandbox
        .run("rewrite")
        .exits(2)
        .says("hip_compat/bin/nvcc")
        .says("--force");
    assert_eq!(sandbox.read("hip_compat/bin/nvcc"), "mine");
    sandbox.rewrite("--force");
    assert!(sandbox.read("hip_compat/bin/nvcc").starts_with("#!/bin/sh"));
    assert_eq!(sandbox.read("hip_compat/notes"), "mine");
}

#[test]
fn a_later_format_is_left_as_it_is() {
    let sandbox = ported(&[KEEP, ("a.cu", FREE)]);
    sandbox.write(ALIASES, sandbox.read(ALIASES).replace("format 1", "format 2"));
    sandbox.write("b.cu", GUARD);
    let before = sandbox.tree();
    sandbox.run("rewrite").exits(2).says("a later version");
    assert!(sandbox.tree() == before);
}

#[test]
fn a_script_that_lost_its_mode_is_stale() {
    let sandbox = ported(&[KEEP, ("a.cu", FREE)]);
    let script = sandbox.path("hip_compat/bin/nvcc");
    fs::set_permissions(&script, fs::Permissions::from_mode(0o644)).unwrap();
    sandbox.run("rewrite --check").exits(1);
    sandbox.rewrite("");
    assert_ne!(fs::metadata(script).unwrap().permissions().mode() & 0o100, 0);
}

#[test]
fn a_dry_run_shows_the_users_files_first() {
    let sandbox = Sandbox::new(&[KEEP, MAKEFILE, ("a.cu", FREE), ("z.cuh", GUARD)]);
    let diff = sandbox.rewrite("--dry-run").text();
    let files: Vec<_> = diff.lines().filter_map(|line| line.strip_prefix("+++ b/")).collect();
    assert_eq!(files[..2], ["Makefile", "z.cuh"]);
    assert!(files.len() > 4 && files[2..].iter().all(|name| name.starts_with("hip_compat/")));
    assert!(!sandbox.path("hip_compat").exists());
}

#[test]
#[ignore = "needs git"]
fn git_applies_the_dry_run() {
    let sandbox = Sandbox::new(&[KEEP, MAKEFILE, ("a.cu", FREE), ("z.cuh", GUARD)]);
    Ran::of(
        &mut sandbox.command("git", "apply"),
        &sandbox.rewrite("--dry-run").stdout,
    )
    .exits(0);
    sandbox.rewrite("--check");
}

#[test]
fn a_run_on_a_part_keeps_the_aliases_of_the_rest() {
    let other = format!("{GUARD}void wait() {{ cudaDeviceSynchronize(); }}\n");
    let sandbox = Sandbox::new(&[KEEP, ("src/a.cu", FREE), ("tests/b.cu", &other)]);
    sandbox.rewrite("src").says("tests/b.cu").says("needs an edit");
    assert_eq!(sandbox.read("tests/b.cu"), other);
    assert!(sandbox.read(ALIASES).contains("cudaDeviceSynchronize"));
    sandbox.rewrite("tests/b.cu");
    sandbox.rewrite("--check");
}

#[test]
fn the_folder_can_move() {
    let cmake = ("CMakeLists.txt", "project(a CUDA)\nadd_executable(a a.cu)\n");
    let sandbox = ported(&[KEEP, MAKEFILE, cmake, ("a.cu", FREE)]);
    sandbox.write("hipify.toml", "keep-cuda = true\ncompat-directory = \"tools/amd\"\n");
    fs::remove_dir_all(sandbox.path("hip_compat")).unwrap();
    sandbox.rewrite("");
    for (build, module) in [
        ("Makefile", "tools/amd/hip.mk"),
        ("CMakeLists.txt", "tools/amd/cmake/HipCompat.cmake"),
    ] {
        let text = sandbox.read(build);
        assert!(
            text.matches(module).count() == 1 && !text.contains("hip_compat"),
            "{text}"
        );
        assert!(sandbox.path(module).exists());
    }
    for folder in ["..", ".", "a$b"] {
        let ran = sandbox.run(&format!("rewrite --compat-directory {folder}"));
        ran.exits(2).says("can't be the generated folder");
    }
}

#[test]
fn builds_gain_only_their_switch() {
    let cmake = "# Sums.\r\ncmake_minimum_required(VERSION 3.18)\r\nproject(a CUDA)\r\nadd_subdirectory(src)\r\n";
    let parts = [
        ("src/CMakeLists.txt", "add_library(a a.cu)\n"),
        ("src/rules.mk", MAKEFILE.1),
        ("src/a.cu", FREE),
    ];
    let tops = [
        ("src/Makefile", "include rules.mk\n"),
        ("CMakeLists.txt", cmake),
        ("Makefile", "# Sums.\nall:\n\t$(MAKE) -C src\n"),
    ];
    let sandbox = ported(&[&parts[..], &tops].concat());
    let option = "option(USE_HIP \"Build for AMD GPUs\" OFF)\r\nif(USE_HIP)\r\n  \
        include(\"${CMAKE_CURRENT_LIST_DIR}/hip_compat/cmake/HipCompat.cmake\" NO_POLICY_SCOPE)\r\nendif()\r\n";
    assert_eq!(
        sandbox.read("CMakeLists.txt"),
        cmake.replace("project(", &format!("{option}project("))
    );
    assert_eq!(
        sandbox.read("Makefile"),
        "# Sums.\nifneq ($(filter 1 ON on yes true,$(USE_HIP)),)\ninclude $(dir $(lastword $(MAKEFILE_LIST)))hip_compat/hip.mk\nendif\n\n\
         all:\n\t$(MAKE) -C src\n"
    );
    assert!(
        sandbox
            .read("src/Makefile")
            .ends_with(")../hip_compat/hip.mk\nendif\n\ninclude rules.mk\n")
    );
    parts
        .iter()
        .for_each(|(name, text)| assert_eq!(sandbox.read(name), *text));
}

#[test]
fn a_build_that_no_other_leads_to_gets_its_own_switch() {
    let sandbox = ported(&[
        ("CMakeLists.txt", "project(a CUDA)\nenable_testing() # see test/\n"),
        ("test/CMakeLists.txt", "project(t CUDA)\n"),
        ("make/Makefile", "include flags.mk\napp: ../a.cu\n\t$(CC) $<\n"),
        ("a.cu", FREE),
    ]);
    for build in ["test/CMakeLists.txt", "make/Makefile"] {
        assert!(sandbox.read(build).contains("../hip_compat/"), "{build}");
    }
}

#[test]
fn a_build_with_its_own_way_to_hip_is_reported() {
    let cmake = "project(a CUDA)\noption(USE_HIP \"\" OFF)\n";
    let sandbox = ported(&[("CMakeLists.txt", cmake), ("a.cu", FREE)]);
    assert_eq!(sandbox.read("CMakeLists.txt"), cmake);
    sandbox
        .run("check --keep-cuda --output-format concise")
        .says("CMakeLists.txt:2:")
        .says("no USE_HIP switch");
}

#[test]
fn marks_follow_a_precompiled_header() {
    let source =
        "#include \"stdafx.h\"\n__device__ int lanes(int* p) { return warpSize; }\nstruct Own { int warpSize; };\n";
    assert!(
        ported(&[("a.cu", source)])
            .read("a.cu")
            .starts_with("#include \"stdafx.h\"\n#define HIPIFY_USE_WARP\n")
    );
}

#[test]
fn check_reports_what_is_left_for_amd() {
    let source = "#include <npp.h>\nvoid drop(void* p) { cudaFree(p); }\n";
    let sandbox = Sandbox::new(&[("a.cu", source), ("Makefile", "a.ptx: a.cu\n\tnvcc -ptx a.cu\n")]);
    let report = sandbox.run("check --keep-cuda --output-format concise").exits(1).text();
    let places: Vec<_> = report
        .lines()
        .filter_map(|line| line.rsplitn(3, ':').last()?.split(": ").next())
        .collect();
    assert!(
        places.len() == 2 && places[0].starts_with("Makefile:2") && places[1].starts_with("a.cu:1"),
        "{report}"
    );
    assert!(!sandbox.path("hip_compat").exists());
}

#[test]
fn other_builds_are_told_their_command() {
    let sandbox = Sandbox::new(&[
        ("a.cu", FREE),
        ("meson.build", "project('a', 'cuda')\n"),
        (
            "configure.ac",
            "AC_CHECK_LIB(cudart, cudaMalloc)\nAC_PATH_PROG([NVCC], [nvcc])\n",
        ),
        ("tools/build.sh", "# nvcc\nnvcc a.cu\n"),
        ("tools/other.sh", "# nvcc\ncc a.c\n"),
    ]);
    let ran = sandbox.run("check --keep-cuda --output-format concise").exits(1);
    assert_eq!(ran.text().matches("hip_compat/bin/nvcc, set GPU_ARCH").count(), 3);
    ran.says("meson.build:1:")
        .says("configure.ac:2:")
        .says("ac_cv_lib_cudart_cudaMalloc=yes")
        .says("tools/build.sh:2:");
}

#[test]
fn settings_that_end_the_nvidia_build_are_refused() {
    let sandbox = Sandbox::new(&[KEEP, ("a.cu", FREE)]);
    for flags in [
        "-o out",
        "--rename",
        "--launch ggl",
        "--profile torch-extension",
        "--compat-header x.h",
    ] {
        sandbox
            .run(&format!("rewrite {flags}"))
            .exits(2)
            .says("doesn't go with");
    }
    assert_eq!(sandbox.names(), ["a.cu", "hipify.toml"]);
}

#[test]
fn a_one_way_port_says_what_it_ends() {
    let sandbox = Sandbox::new(&[("a.cu", FREE)]);
    assert!(!sandbox.rewrite("--dry-run -o out").stderr.contains("NVIDIA"));
    assert!(!sandbox.rewrite("--dry-run --keep-cuda").stderr.contains("NVIDIA"));
    sandbox.rewrite("").says("ends the NVIDIA build").says("--keep-cuda");
    assert!(!sandbox.rewrite("").stderr.contains("NVIDIA"));
}

#[test]
fn a_tree_for_both_goes_one_way_only_on_request() {
    let sandbox = ported(&[("a.cu", FREE)]);
    sandbox.run("rewrite a.cu").exits(2).says("--no-keep-cuda");
    assert_eq!(sandbox.read("a.cu"), FREE);
    sandbox.rewrite("--no-keep-cuda");
    assert!(sandbox.read("a.cu").ends_with(FREED));
    assert_eq!(sandbox.names(), ["a.cu"]);
}

#[test]
fn the_hook_never_ports_the_sources_of_an_output_folder() {
    let sandbox = Sandbox::new(&[
        ("hipify.toml", "output-directory = \"hip\"\nrename = true\n"),
        ("a.cu", FREE),
    ]);
    sandbox.run("rewrite --hook a.cu").exits(2).says("hipify-ts-up-to-date");
    assert_eq!(sandbox.names(), ["a.cu", "hipify.toml"]);
    sandbox.run("rewrite --hook --check").exits(1);
    sandbox.rewrite("");
    sandbox.rewrite("--hook --check");
    assert_eq!(sandbox.read("a.cu"), FREE);
}

#[test]
fn a_one_way_hook_ports_only_the_commit() {
    let sandbox = Sandbox::new(&[("hipify.toml", "rename = true\n"), ("a.cu", FREE), ("b.cu", FREE)]);
    sandbox.rewrite("--hook");
    sandbox.rewrite("--hook a.cu");
    assert!(sandbox.read("a.cu").ends_with(FREED) && sandbox.read("b.cu") == FREE);
}

#[test]
#[ignore = "needs git"]
fn the_hook_goes_by_what_git_tracks() {
    let sandbox = Sandbox::new(&[KEEP, (".gitignore", "bin\n"), ("a.cu", FREE)]);
    git(&sandbox, "init -q");
    git(&sandbox, "add .");
    sandbox.write("scratch.cu", "void wait() { cudaDeviceSynchronize(); }\n");
    sandbox
        .run("rewrite --hook a.cu")
        .exits(1)
        .says("git add -f hip_compat");
    assert!(!sandbox.read(ALIASES).contains("cudaDeviceSynchronize"));
    sandbox.run("rewrite --hook --check").exits(1).says("git doesn't track");
    git(&sandbox, "add hip_compat");
    sandbox.rewrite("--hook a.cu");
}

#[test]
fn the_line_that_forces_marks_is_named_once() {
    let code = "__device__ int two(int v) { return __shfl_sync(~0u, v, 0) + __shfl_sync(~0u, v, 1); }\n";
    let plain = Sandbox::new(&[("a.cu", code)]);
    assert!(!plain.run("check --keep-cuda").report().contains("forced-marks"));
    let sandbox = Sandbox::new(&[("a.cu", &format!("#include <other_library.h>\n{code}")), ("b.cu", code)]);
    let text = sandbox
        .run("check --keep-cuda --output-format concise")
        .says("a.cu:1:10: note[forced-marks]")
        .text();
    assert_eq!(text.matches("forced-marks").count(), 1);
}
