//! What earlier releases wrote still opens. `tests/released/` holds their files, byte for byte: `kept` and `partial`
//! are from 51ec67d, and the others from 1133c7d.

use std::fs;

use crate::compilers::Layout;
use crate::sandbox::{FREED, Sandbox, repository, tree};

fn written(name: &str) -> Sandbox {
    Sandbox::with_tree(&tree(&repository().join("tests/released").join(name)))
}

#[test]
fn a_ported_tree_keeps_its_sources_and_gets_the_current_header() {
    let sandbox = written("in_place");
    let before = sandbox.tree();
    assert!(!sandbox.read("hipify_compat.h").contains("maybe_undef"));
    for paths in [".", "add.cu", "hipify_compat.h"] {
        sandbox
            .run(&format!("rewrite --check {paths}"))
            .exits(1)
            .says("would update hipify_compat.h")
            .says("1 would change");
    }
    sandbox.run("check").says("warning: hipify_compat.h: it is outdated");
    sandbox.rewrite("").says("hipify_compat.h: it is outdated");
    sandbox.rewrite("--check");
    let header = sandbox.read("hipify_compat.h");
    assert!(
        header.starts_with("// hipify_compat.h, format 1\n")
            && header.contains("part: warp")
            && header.contains("maybe_undef")
    );
    assert!(
        ["add.cu", "sum.h"]
            .iter()
            .all(|&name| sandbox.tree()[name] == before[name])
    );
}

#[test]
fn a_header_that_no_source_asks_for_is_refreshed_too() {
    let sandbox = written("in_place");
    ["add.cu", "sum.h"]
        .iter()
        .for_each(|name| fs::remove_file(sandbox.path(name)).unwrap());
    sandbox.run("rewrite --check").exits(1);
    sandbox.rewrite("--backup");
    assert_eq!(sandbox.names(), ["hipify_compat.h", "hipify_compat.h.prehip"]);
}

#[test]
fn a_generated_tree_is_still_known_by_its_settings_and_manifest() {
    let sandbox = written("generated");
    sandbox
        .run("rewrite --check --source-paths off src")
        .exits(1)
        .says("would update out/hipify_compat.h")
        .says("1 would change");
    fs::remove_file(sandbox.path("src/table.txt")).unwrap();
    sandbox.write("out/src/pool_hip.cpp", "edited");
    sandbox
        .run("rewrite src")
        .exits(2)
        .says("out/src/pool_hip.cpp: it was edited");
    assert!(!sandbox.path("out/src/table.txt").exists());
    assert!(sandbox.read("out/hipify_compat.h").contains("maybe_undef"));
    sandbox.rewrite("--force src");
    sandbox.rewrite("--check src");
    assert_eq!(sandbox.read_copy("out/src/pool_hip.cpp"), FREED);
}

#[test]
fn another_project_removes_nothing_that_such_a_manifest_lists() {
    let sandbox = written("generated");
    sandbox.write("other/main.cpp", FREED);
    for _ in 0..2 {
        sandbox
            .rewrite("--project-directory other -o out")
            .says("another project may have generated it");
    }
    assert_eq!(sandbox.read("out/src/pool_hip.cpp"), FREED);
}

#[test]
fn an_interrupted_rename_is_finished() {
    let sandbox = written("interrupted");
    sandbox.rewrite("--rename");
    assert_eq!(sandbox.names(), ["a_hip.cpp", "b_hip.cpp"]);
    assert!(sandbox.read("b_hip.cpp").starts_with("#include \"a_hip.cpp\""));
}

#[test]
fn the_copy_of_a_deleted_source_goes_though_every_translation_has_changed() {
    let sandbox = written("generated");
    ["src/pool_cuda.cpp", "src/table.txt", "src/sum.h"]
        .iter()
        .for_each(|name| fs::remove_file(sandbox.path(name)).unwrap());
    sandbox.write("src/add.cu", "__global__ void other() {}\n");
    sandbox.rewrite("src");
    let copies: Vec<_> = sandbox
        .names()
        .into_iter()
        .filter(|name| name.starts_with("out/src/"))
        .collect();
    assert_eq!(copies, ["out/src/add.hip"]);
}

#[test]
fn a_kept_tree_keeps_its_sources_and_its_baseline() {
    let sandbox = written("kept");
    let before = sandbox.tree();
    sandbox.run("check").exits(0).says("besides 1 in the baseline");
    sandbox.rewrite("");
    sandbox.rewrite("--check");
    let after = sandbox.tree();
    assert!(
        before
            .iter()
            .all(|(name, bytes)| name.starts_with("hip_compat/") || after[name] == *bytes)
    );
    assert!(before.keys().all(|name| after.contains_key(name)));
    assert!(
        sandbox
            .read("hip_compat/include/hipify_begin.h")
            .contains("HIPIFY_USE_VECTOR_OPERATORS")
    );
}

#[test]
#[ignore = "needs ROCm and Make"]
fn a_kept_tree_builds_after_the_upgrade_and_after_a_one_way_port() {
    let sandbox = written("kept");
    sandbox.rewrite("");
    Layout::Opt
        .run(&sandbox, "make USE_HIP=1 GPU_ARCH=gfx90a; rm app")
        .exits(0);
    sandbox.rewrite("--no-keep-cuda");
    Layout::Opt.run(&sandbox, "test ! -e hip_compat; make").exits(0);
}

#[test]
fn a_pending_record_gives_its_file_the_edit_that_it_holds() {
    let sandbox = written("partial");
    sandbox.rewrite("low.h");
    assert!(sandbox.read("low.h").starts_with("#define HIPIFY_USE_MIN_MAX\n"));
    assert_eq!(sandbox.names(), ["hipify_compat.h", "low.h", "main.cu"]);
}
