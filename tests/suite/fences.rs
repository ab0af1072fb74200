//! A run with an output directory harms nothing outside it, and nothing in it that is not its own.

use std::fs;
use std::os::unix::fs::symlink;

use crate::sandbox::{FREE, FREED, PROGRAM, Ran, Sandbox};

const WARP: &str = "__global__ void k(int* v) { *v = warpSize; }\n";

#[test]
fn nothing_is_written_through_a_symlink_even_by_force() {
    let sandbox = Sandbox::new(&[("p/src/a.cu", FREE), ("out/keep", "")]);
    symlink("../p/src", sandbox.path("out/src")).unwrap();
    let before = sandbox.tree();
    for flags in ["--rename", "--force"] {
        sandbox
            .run(&format!("rewrite --project-directory p -o out {flags}"))
            .exits(2)
            .says("out/src is a symlink");
    }
    assert_eq!(sandbox.tree(), before);
}

#[test]
fn a_header_that_is_a_symlink_is_not_followed() {
    let sandbox = Sandbox::new(&[
        ("p/a.cu", WARP),
        ("out/keep", ""),
        ("mine.h", "// hipify_compat.h, format 1\n"),
    ]);
    symlink("../mine.h", sandbox.path("out/hipify_compat.h")).unwrap();
    sandbox.run("rewrite --project-directory p -o out").exits(2);
    sandbox.rewrite("--project-directory p -o out --force");
    assert_eq!(sandbox.read("mine.h"), "// hipify_compat.h, format 1\n");
    assert!(sandbox.read("out/hipify_compat.h").contains("part: warp"));
}

#[test]
fn a_manifest_entry_removes_nothing_outside() {
    for outside in ["link/keep.txt", "../mine/keep.txt"] {
        let sandbox = Sandbox::new(&[("p/a.cpp", FREE), ("p/d.txt", "data"), ("mine/keep.txt", "data")]);
        sandbox.rewrite("--project-directory p -o out");
        fs::remove_file(sandbox.path("p/d.txt")).unwrap();
        symlink("../mine", sandbox.path("out/link")).unwrap();
        let manifest = sandbox.read("out/hipify-manifest.json");
        sandbox.write(
            "out/hipify-manifest.json",
            manifest.replace("\"output\": \"d.txt\"", &format!("\"output\": \"{outside}\"")),
        );
        sandbox.rewrite("--project-directory p -o out");
        assert_eq!(sandbox.read("mine/keep.txt"), "data");
    }
}

#[test]
fn a_directory_above_the_project_gets_none_of_its_sources_overwritten() {
    let sandbox = Sandbox::new(&[("p/p/a.cpp", FREE), ("p/a.cpp", "int mine;\n")]);
    sandbox
        .run("rewrite --project-directory p -o . --force")
        .exits(2)
        .says("among the sources");
    assert_eq!(sandbox.read("p/a.cpp"), "int mine;\n");
}

#[test]
fn two_projects_share_a_directory_and_keep_each_others_outputs() {
    let sandbox = Sandbox::new(&[
        ("a/one.cpp", FREE),
        ("a/LICENSE", "same"),
        ("b/two.cpp", FREE),
        ("b/LICENSE", "same"),
    ]);
    ["a", "b", "a"]
        .iter()
        .for_each(|project| drop(sandbox.rewrite(&format!("--project-directory {project} -o out"))));
    assert_eq!(
        [sandbox.read_copy("out/one.cpp"), sandbox.read_copy("out/two.cpp")],
        [FREED; 2]
    );

    sandbox.write("b/one.cpp", "int other;\n");
    sandbox
        .run("rewrite --project-directory b -o out")
        .exits(2)
        .says("out/one.cpp: it was generated from");
    fs::remove_file(sandbox.path("b/one.cpp")).unwrap();
    fs::remove_file(sandbox.path("b/two.cpp")).unwrap();
    sandbox.rewrite("--project-directory b -o out");
    assert!(sandbox.read_copy("out/one.cpp") == FREED && !sandbox.path("out/two.cpp").exists());
}

#[test]
fn a_project_that_moves_still_owns_its_outputs() {
    let sandbox = Sandbox::new(&[("old/a.cpp", FREE), ("old/b.cpp", FREE)]);
    sandbox.rewrite("--project-directory old -o out");
    fs::rename(sandbox.path("old"), sandbox.path("new")).unwrap();
    sandbox.rewrite("--project-directory new -o out --check");
    sandbox.rewrite("--project-directory new -o out");
    fs::remove_file(sandbox.path("new/b.cpp")).unwrap();
    sandbox.rewrite("--project-directory new -o out");
    assert!(!sandbox.path("out/b.cpp").exists());
}

#[test]
fn one_shared_source_does_not_make_a_project_the_one_that_moved() {
    let sandbox = Sandbox::new(&[("p/a.cpp", FREE), ("p/s.cpp", FREE), ("q/s.cpp", FREE)]);
    sandbox.rewrite("--project-directory p -o out");
    fs::rename(sandbox.path("p"), sandbox.path("moved")).unwrap();
    for _ in 0..2 {
        sandbox.rewrite("--project-directory q -o out");
    }
    assert_eq!(sandbox.read_copy("out/a.cpp"), FREED);
}

#[test]
fn the_users_own_files_in_an_output_directory_are_not_hidden() {
    let sandbox = Sandbox::new(&[("src/a.cpp", FREE), ("lib/b.cpp", FREE)]);
    sandbox
        .rewrite("-o lib")
        .says("lib/b.cpp: it is in the output directory");
    sandbox.rewrite("").says("2 files read");
    assert_eq!(sandbox.read("lib/b.cpp"), FREED);
}

#[test]
fn an_edited_header_needs_force() {
    let sandbox = Sandbox::new(&[("a.cu", WARP)]);
    sandbox.rewrite("-o out");
    let edited = sandbox.read("out/hipify_compat.h") + "#define MY_FIX 1\n";
    sandbox.write("out/hipify_compat.h", &edited);
    sandbox
        .run("rewrite -o out")
        .exits(2)
        .says("out/hipify_compat.h: it was edited");
    assert_eq!(sandbox.read("out/hipify_compat.h"), edited);
    sandbox.rewrite("-o out --force");
    sandbox.rewrite("-o out --check");
}

#[test]
fn a_diff_that_leaves_the_working_directory_says_where_it_applies() {
    let sandbox = Sandbox::new(&[("p/a.cpp", FREE)]);
    let run = |arguments| Ran::of(sandbox.command(PROGRAM, arguments).current_dir(sandbox.path("p")), b"").exits(0);
    let top = fs::canonicalize(sandbox.path("")).unwrap();
    run("rewrite --dry-run -o ../out")
        .says(&format!("note: {}: the diff leaves", top.display()))
        .says("copy to out/a.cpp");
    assert!(!run("rewrite --dry-run -o out").stderr.contains("note"));
}
