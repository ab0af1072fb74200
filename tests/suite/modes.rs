//! A tree is in one mode, and `--keep-cuda` leaves NVIDIA's build as it was.

use std::fs;

use crate::compilers::{Layout, bash};
use crate::sandbox::{FREE, Sandbox};

const MAKEFILE: &str = "app: a.cu\n\tnvcc a.cu -o app\n";
const LISTS: &str = "cmake_minimum_required(VERSION 3.21)\nproject(a CUDA)\nadd_executable(a a.cu)\n";
const FFT: &str = "#include <cufft.h>\n__global__ void k(int* v) { *v = __any_sync(~0u, *v); }\nint plan(cufftHandle* it) { return cufftCreate(it); }\n";

fn kept(files: &[(&str, &str)], flags: &str) -> Sandbox {
    let sandbox = Sandbox::new(files);
    sandbox.rewrite(&format!("--keep-cuda {flags}"));
    sandbox
}

#[test]
fn a_one_way_port_notices_a_kept_tree_wherever_its_folder_lies() {
    for build in [("lib/Makefile", MAKEFILE), ("lib/notes.txt", "")] {
        for folder in ["hip_compat", "tools/amd"] {
            let flags = format!("--project-directory lib --compat-directory lib/{folder}");
            let sandbox = kept(
                &[build, ("lib/src/a.cu", FREE), ("other/b.cu", FREE), ("hipify.toml", "")],
                &flags,
            );
            let before = sandbox.tree();
            for paths in [".", "lib", "lib/src", "lib/src/a.cu"] {
                sandbox
                    .run(&format!("rewrite {paths}"))
                    .exits(2)
                    .says("builds for both vendors");
            }
            sandbox
                .run("rewrite --no-keep-cuda lib/src")
                .exits(2)
                .says("must be ported together");
            assert!(sandbox.tree() == before);
            sandbox.rewrite("other");
        }
    }
}

#[test]
fn a_port_of_a_kept_tree_is_that_of_the_original() {
    for ending in ["\n", "\r\n"] {
        let [makefile, lists] = [MAKEFILE, LISTS].map(|text| text.replace('\n', ending));
        let files = [("Makefile", &*makefile), ("CMakeLists.txt", &*lists), ("a.cu", FREE)];
        let (direct, sandbox) = (Sandbox::new(&files), kept(&files, ""));
        direct.rewrite("");
        sandbox.rewrite("-o out");
        assert!(
            ["Makefile", "CMakeLists.txt"]
                .iter()
                .all(|name| sandbox.read(&format!("out/{name}")) == direct.read(name))
        );
        fs::remove_dir_all(sandbox.path("out")).unwrap();
        sandbox.rewrite("--no-keep-cuda");
        assert!(sandbox.tree() == direct.tree());
    }
}

#[test]
fn a_switch_with_other_tests_of_it_is_reported_by_a_one_way_port() {
    let sandbox = kept(&[("Makefile", MAKEFILE), ("a.cu", FREE)], "");
    sandbox.write(
        "Makefile",
        sandbox.read("Makefile") + "ifdef USE_HIP\nSUFFIX = _amd\nendif\n",
    );
    sandbox
        .rewrite("--no-keep-cuda")
        .says("Makefile:2:")
        .says("error[build-file]");
}

#[test]
fn a_projects_own_files_under_our_names_stay_its_own() {
    let include = "include(\"${CMAKE_CURRENT_LIST_DIR}/amd/cmake/HipCompat.cmake\")\n";
    let own = "include $(dir $(lastword $(MAKEFILE_LIST)))mk/hip.mk\n";
    let (lists, makefile) = (format!("{LISTS}{include}"), format!("{own}{MAKEFILE}"));
    let files = [
        ("CMakeLists.txt", &*lists),
        ("amd/cmake/HipCompat.cmake", "set(FEATURES on)\n"),
        ("Makefile", &*makefile),
        ("mk/hip.mk", "FEATURES = on\n"),
        ("a.cu", FREE),
    ];
    let sandbox = kept(&files, "");
    sandbox.rewrite("--keep-cuda --check");
    assert!(
        sandbox.read("CMakeLists.txt").ends_with(include) && sandbox.read("CMakeLists.txt").contains("option(USE_HIP")
    );
    assert!(sandbox.read("Makefile").ends_with(&makefile) && sandbox.read("Makefile").starts_with("ifneq"));
    let one_way = Sandbox::new(&files);
    one_way.rewrite("");
    assert!(one_way.read("CMakeLists.txt").contains("_DIR}/HipCompat.cmake"));
}

#[test]
fn other_tools_makefiles_are_reported_and_never_edited() {
    let files = [
        ("Makefile.win", "app.exe: a.cu\n\tnvcc a.cu\n"),
        (
            "Makefile.x64",
            "!  IFDEF FAST\nO = -O3\n!ENDIF\napp.exe: a.cu\n\tnvcc a.cu\n",
        ),
        ("bsd/Makefile", ".include <bsd.prog.mk>\napp: a.cu\n\tnvcc a.cu\n"),
        ("Makefile.mak", ".cu.obj:\n\tnvcc -c $**\n"),
        ("Makefile.PL", "my $compiler = \"nvcc\";\n"),
    ];
    for flags in ["", "--keep-cuda"] {
        let sandbox = Sandbox::new(&files);
        sandbox.write("a.cu", FREE);
        sandbox.write("Makefile.win64", "ifdef FAST\nendif\n%.obj: %.cu\n\tnvcc -c $<\n");
        let ran = sandbox.rewrite(flags);
        assert!(
            files
                .iter()
                .all(|(name, text)| sandbox.read(name) == *text && ran.stderr.contains(name)),
            "{}",
            ran.stderr
        );
        assert!(sandbox.read("Makefile.win64").to_lowercase().contains("hip"));
    }
}

#[test]
fn sources_in_the_generated_folder_are_read() {
    let sandbox = kept(
        &[
            ("a.cu", FREE),
            ("gpu/include/b.cuh", "__device__ void f() { asm(\"pmevent 1;\"); }\n"),
        ],
        "--compat-directory gpu",
    );
    sandbox
        .run("check --keep-cuda --compat-directory gpu")
        .exits(1)
        .says("gpu/include/b.cuh");
    sandbox.rewrite("--keep-cuda --compat-directory gpu --check");
}

#[test]
fn a_file_that_fails_to_be_read_keeps_its_aliases() {
    let sandbox = kept(&[("Makefile", MAKEFILE), ("a.cu", FREE), ("fft.cu", FFT)], "");
    let whole = Sandbox::with_tree(&sandbox.tree());
    for tree in [&sandbox, &whole] {
        tree.write("b.cu", "void wait() { cudaDeviceSynchronize(); }\n");
    }
    whole.rewrite("--keep-cuda");
    sandbox.write("fft.cu", "(".repeat(2000));
    sandbox.run("rewrite --keep-cuda").exits(2).says("fft.cu");
    sandbox.write("fft.cu", FFT);
    assert!(sandbox.tree() == whole.tree());
}

#[test]
#[ignore = "needs git"]
fn the_hook_serves_the_files_outside_a_sparse_checkout() {
    let sandbox = kept(
        &[
            ("hipify.toml", "keep-cuda = true\n"),
            ("Makefile", MAKEFILE),
            ("a.cu", FREE),
            ("fft/fft.cu", FFT),
        ],
        "",
    );
    let commit = "git add -A; git -c user.name=n -c user.email=n@example.org commit -qm all";
    bash(
        &sandbox,
        &format!("git init -q; {commit}; git sparse-checkout set hip_compat; test ! -e fft"),
    )
    .exits(0);
    sandbox.write("a.cu", format!("{FREE}void wait() {{ cudaDeviceSynchronize(); }}\n"));
    sandbox.rewrite("--hook a.cu");
    sandbox
        .run("rewrite --no-keep-cuda .")
        .exits(2)
        .says("fft.cu is excluded or not checked out");
    bash(
        &sandbox,
        &format!("{commit}; git sparse-checkout set fft; test ! -e hip_compat"),
    )
    .exits(0);
    sandbox
        .run("rewrite --hook a.cu")
        .exits(2)
        .says("git sparse-checkout add");
    bash(&sandbox, "git sparse-checkout disable").exits(0);
    sandbox
        .run("rewrite --no-keep-cuda --exclude Makefile .")
        .exits(2)
        .says("Makefile is excluded");
    sandbox.rewrite("--check");
}

#[test]
#[ignore = "needs CMake and Make"]
fn generated_files_do_nothing_in_a_build_that_includes_them_all() {
    let makefile = "include $(wildcard */*.mk */Makefile)\nshow: a.cu\n\t@echo \"$$PATH $$CUDA_HOME\" $(wildcard */)\n";
    let lists = "cmake_minimum_required(VERSION 3.21)\nproject(a NONE)\nfile(GLOB_RECURSE all hip_compat/*.cmake)
        foreach(part ${all})\n  include(${part})\nendforeach()\nmessage(\"compiler=${CMAKE_CUDA_COMPILER}.\")\n";
    let sandbox = kept(&[("Makefile", makefile), ("CMakeLists.txt", lists), ("a.cu", FREE)], "");
    assert!(sandbox.path("hip_compat/Makefile").exists());
    assert!(
        !bash(&sandbox, "make")
            .exits(0)
            .says("hip_compat/")
            .text()
            .contains("hip_compat/bin")
    );
    bash(&sandbox, "make missing").exits(2);
    bash(&sandbox, "make USE_HIP=1 HIPCC=true")
        .exits(0)
        .says("hip_compat/bin");
    bash(&sandbox, "cmake -B build").exits(0).says("compiler=.");
}

#[test]
#[ignore = "needs ROCm and Make"]
fn the_projects_path_stays_text() {
    let top = "CUDA_PATH ?= /usr/local/cuda\nall: a.cu\n\t\"$(CUDA_PATH)/bin/nvcc\" -I$(CUDA_PATH)/include -fsyntax-only a.cu\n\t$(MAKE) -C sub\n";
    let below = "CUDA_HOME = /opt/cuda\nall:\n\tcd .. && c++ -I$(CUDA_HOME)/include -I/usr/local/cuda/include -fsyntax-only b.cpp\n";
    let host = format!("#include <cuda_runtime.h>\n{FREE}");
    let ported = kept(
        &[
            ("Makefile", top),
            ("sub/Makefile", below),
            ("a.cu", FREE),
            ("b.cpp", &host),
        ],
        "",
    );
    ported.write(
        "move",
        "name=\"R&D; touch x (tom's) \\$HOME: #1\"; mkdir \"../$name\"; cp -a . \"../$name\"; cd \"../$name\"",
    );
    let line = "mkdir p; mv Makefile sub a.cu b.cpp hip_compat move p; cd p; . ./move; make USE_HIP=1 GPU_ARCH=gfx90a; test ! -e x";
    Layout::Opt.run(&ported, line).exits(0);
}
