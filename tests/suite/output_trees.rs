//! Output directories, renames and reruns.

use std::fs;

use serde_json::Value;

use crate::sandbox::{FREE, FREED, Sandbox};

fn project() -> Sandbox {
    Sandbox::new(&[
        (
            "src/cuda/add_cuda.cu",
            "#include \"../util.h\"\n#include \"add_cuda.cuh\"\n#include <lib/cuda/math.h>\n#include \"missing_cuda.h\"\n",
        ),
        ("src/cuda/add_cuda.cuh", "#include \"../util.h\"\n"),
        (
            "src/util.h",
            "#include \"cuda/add_cuda.cuh\"\n#include \"barracuda/fish.h\"\n",
        ),
        ("src/barracuda/fish.h", FREE),
        ("headers/lib/cuda/math.h", "\n"),
        ("src/cuda/cuda_weights.bin", "data"),
        (
            "Makefile",
            "app: src/cuda/add_cuda.o\n\tcc $^\n%.o: %.cu\n\thipcc -c $<\n",
        ),
    ])
}

const RENAMED: [&str; 7] = [
    "Makefile",
    "headers/lib/hip/math.h",
    "src/barracuda/fish.h",
    "src/hip/add_hip.cuh",
    "src/hip/add_hip.hip",
    "src/hip/cuda_weights.bin",
    "src/util.h",
];
const INCLUDES: &str = "#include <hip/hip_runtime.h>\n#include \"../util.h\"\n#include \"add_hip.cuh\"\n#include <lib/hip/math.h>\n#include \"missing_cuda.h\"\n";

#[test]
fn a_rename_in_place_moves_files_and_their_includes_follow() {
    let sandbox = project();
    sandbox
        .rewrite("--rename -I headers --dry-run")
        .says("rename from src/cuda/add_cuda.cu\nrename to src/hip/add_hip.hip");
    sandbox.rewrite("--rename -I headers");
    assert_eq!(sandbox.names(), RENAMED);
    assert_eq!(sandbox.read("src/hip/add_hip.hip"), INCLUDES);
    assert_eq!(
        sandbox.read("src/util.h"),
        "#include \"hip/add_hip.cuh\"\n#include \"barracuda/fish.h\"\n"
    );
    assert_eq!(
        sandbox.read("Makefile"),
        "app: src/hip/add_hip.o\n\tcc $^\n%.o: %.hip\n\thipcc -c $<\n"
    );
    assert!(!sandbox.path("src/cuda").exists());
    sandbox.rewrite("--rename -I headers --check");
}

#[test]
fn an_output_directory_is_complete_and_never_read_as_input() {
    let sandbox = project();
    let sources = sandbox.tree();
    sandbox.rewrite("--rename -o hip");
    sandbox.rewrite("--rename -o hip --check");
    let (outputs, rest): (crate::sandbox::Tree, _) = sandbox
        .tree()
        .into_iter()
        .partition(|(name, _)| name.starts_with("hip/"));
    assert_eq!(rest, sources);
    assert_eq!(
        outputs
            .keys()
            .map(|name| &name[4..])
            .filter(|name| !name.ends_with(".json"))
            .collect::<Vec<_>>(),
        RENAMED
    );
    assert_eq!(sandbox.read_copy("hip/src/hip/add_hip.hip"), INCLUDES);
    sandbox.rewrite("-o other");
    assert!(!sandbox.path("other/hip").exists());

    let manifest: Value = serde_json::from_str(&sandbox.read("hip/hipify-manifest.json")).unwrap();
    assert_eq!(manifest["version"], 1);
    assert!(
        manifest["files"]
            .as_array()
            .unwrap()
            .iter()
            .any(|file| file["source"] == "src/cuda/add_cuda.cu" && file["output"] == "src/hip/add_hip.hip")
    );
}

#[test]
fn folders_can_keep_their_names() {
    let sandbox = project();
    sandbox.write("hipify.toml", "rename = true\nrename-folders = false");
    sandbox.rewrite("");
    assert!(sandbox.read("src/cuda/add_hip.hip").contains("<lib/cuda/math.h>"));
}

#[test]
fn the_compilation_database_decides_between_headers_of_one_name() {
    let commands = r#"[{"directory": ".", "file": "main.cu", "command": "nvcc -I two/cuda -c main.cu"}]"#;
    let sandbox = Sandbox::new(&[
        ("main.cu", "#include <k_cuda.h>\n"),
        ("one/k_cuda.h", ""),
        ("two/cuda/k_cuda.h", ""),
        ("compile_commands.json", commands),
    ]);
    sandbox.rewrite("--rename --exclude one");
    assert_eq!(sandbox.read("main.hip"), "#include <k_hip.h>\n");
}

#[test]
fn a_file_keeps_its_name_if_an_include_of_it_cannot_follow() {
    let files = [
        ("vendor/v.h", "#include \"../a_cuda.h\"\n"),
        ("a_cuda.h", ""),
        ("main.cpp", "#define B \"b_cuda.h\"\n#include B\n"),
        ("b_cuda.h", FREE),
    ];
    let sandbox = Sandbox::new(&files);
    sandbox.rewrite("--rename --exclude vendor");
    assert_eq!(sandbox.names(), ["a_cuda.h", "b_cuda.h", "main.cpp", "vendor/v.h"]);
    assert_eq!(sandbox.read("b_cuda.h"), FREED);
}

#[test]
fn an_include_that_leaves_the_project_still_finds_its_file() {
    let sandbox = Sandbox::new(&[
        ("app/main.cpp", "#include \"../shared/s.h\"\n#include \"own.h\"\n"),
        ("app/own.h", FREE),
        ("shared/s.h", ""),
    ]);
    sandbox.rewrite("--project-directory app -o build/hip app/main.cpp");
    assert_eq!(
        sandbox.read_copy("build/hip/main.cpp"),
        "#include \"../../shared/s.h\"\n#include \"own.h\"\n"
    );
    assert_eq!(sandbox.read_copy("build/hip/own.h"), FREED);
}

#[cfg(unix)]
#[test]
fn symlinks_follow_what_they_point_to() {
    let sandbox = Sandbox::new(&[
        ("src/cuda/k_cuda.h", FREE),
        ("main.cpp", "#include \"link/k_cuda.h\"\n"),
    ]);
    std::os::unix::fs::symlink("src/cuda", sandbox.path("link")).unwrap();
    for (flags, top) in [("--rename --source-paths off -o out", "out/"), ("--rename", "")] {
        sandbox.rewrite(flags);
        assert_eq!(sandbox.read(&format!("{top}link/k_hip.h")), FREED);
        let include = sandbox.read(&format!("{top}main.cpp"));
        assert_eq!(
            sandbox.read(&format!("{top}{}", include.split('"').nth(1).unwrap())),
            FREED
        );
    }
}

#[test]
fn a_collision_or_a_strangers_file_stops_the_run_before_any_write() {
    let sandbox = Sandbox::new(&[
        ("a.cpp", FREE),
        ("k_cuda.h", "int a;"),
        ("k_hip.h", "int b;"),
        ("out/a.cpp", "mine"),
    ]);
    let before = sandbox.tree();
    sandbox
        .run("rewrite --rename")
        .exits(2)
        .says("k_cuda.h and k_hip.h would both become k_hip.h");
    sandbox
        .run("rewrite -o out")
        .exits(2)
        .says("which hipify-ts did not generate");
    assert_eq!(sandbox.tree(), before);
}

#[test]
fn a_rerun_touches_only_what_changed() {
    let sandbox = Sandbox::new(&[("a.cpp", FREE), ("b.cpp", FREE)]);
    sandbox.rewrite("-o out");
    let old = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000);
    fs::File::options()
        .write(true)
        .open(sandbox.path("out/a.cpp"))
        .unwrap()
        .set_modified(old)
        .unwrap();
    sandbox.write("b.cpp", "int cudaOwn;");
    sandbox.run("rewrite -o out --check").exits(1);
    sandbox
        .rewrite("-o out --verbose")
        .says("skipped out/a.cpp\nupdated out/b.cpp");
    assert_eq!(sandbox.read_copy("out/b.cpp"), "int cudaOwn;");
    assert_eq!(
        fs::metadata(sandbox.path("out/a.cpp")).unwrap().modified().unwrap(),
        old
    );
}

#[test]
fn outputs_go_with_their_sources_and_edits_are_never_lost() {
    let sandbox = Sandbox::new(&[("old/a.cpp", FREE), ("b.cpp", FREE), ("c.cpp", FREE)]);
    sandbox.rewrite("-o out");
    ["out/b.cpp", "out/c.cpp"]
        .iter()
        .for_each(|name| sandbox.write(name, "edited"));
    ["old/a.cpp", "b.cpp"]
        .iter()
        .for_each(|name| fs::remove_file(sandbox.path(name)).unwrap());
    sandbox
        .run("rewrite -o out")
        .exits(2)
        .says("out/b.cpp: its source is gone, but it was edited")
        .says("out/c.cpp: it was edited");
    assert!(!sandbox.path("out/old").exists());
    assert_eq!([sandbox.read("out/b.cpp"), sandbox.read("out/c.cpp")], ["edited"; 2]);
    sandbox.rewrite("-o out --force");
    assert_eq!(sandbox.read_copy("out/c.cpp"), FREED);
}

#[test]
fn a_newer_manifest_is_refused() {
    Sandbox::new(&[("out/hipify-manifest.json", r#"{"version": 2}"#)])
        .run("rewrite -o out")
        .exits(2)
        .says("it has version 2");
}
