//! What a run takes and what it leaves, and that it says so.

use crate::sandbox::{FREE, FREED, PROGRAM, Ran, Sandbox};

#[test]
fn a_named_file_that_is_no_source_is_left_with_a_note() {
    let others = [
        "doc.html",
        "run.log",
        "notes.md",
        "libx.so.1",
        "README",
        "a.cu.orig",
        "Main.java",
        "out.results",
    ];
    let sandbox = Sandbox::new(&[
        ("kernel.inc", FREE),
        (
            "out.results",
            "a.cu(3): error: expected a name\n  cudaFree(p);\n1 error detected.\n",
        ),
    ]);
    others[..7].iter().for_each(|name| sandbox.write(name, FREE));
    let mut wanted = sandbox.tree();
    wanted.insert("kernel.inc".into(), FREED.into());
    let ran = sandbox.rewrite(&sandbox.names().join(" "));
    assert_eq!(sandbox.tree(), wanted);
    others
        .iter()
        .fold(ran, |ran, name| ran.says(&format!("note: {name}: it is no source")));
}

#[test]
fn a_binary_file_is_never_edited_whatever_its_name() {
    let bytes = [b"\x7fELF\x02\x01\0\0 nvcc ", FREE.as_bytes()].concat();
    let sandbox = Sandbox::new(&[("main.cpp", "#include \"blob.inc\"\n")]);
    ["a.cu", "b.h", "Makefile", "blob.inc", "tool.x86"]
        .iter()
        .for_each(|name| sandbox.write(name, &bytes));
    let before = sandbox.tree();
    sandbox
        .rewrite("")
        .says("warning: a.cu: it has NUL bytes")
        .says("warning: Makefile: it has NUL bytes");
    sandbox.rewrite(&format!("--rename {}", sandbox.names().join(" ")));
    assert_eq!(sandbox.tree(), before);
    sandbox.rewrite("-o out");
    assert_eq!(sandbox.tree()["out/a.cu"], bytes);
}

#[test]
fn outside_git_the_summary_counts_what_an_ignore_file_hid() {
    let ignore = "*.txt\ngen/\n";
    let files = [
        (".gitignore", ignore),
        ("CMakeLists.txt", ""),
        ("notes.txt", ""),
        ("gen/deep/a.cu", FREE),
        ("b.cpp", FREE),
    ];
    let sandbox = Sandbox::new(&files);
    sandbox
        .rewrite("")
        .says("1 changed, 2 sources or build files hidden by .gitignore");
    sandbox.run("check").says("2 sources or build files hidden");
    sandbox.rewrite("gen").says("1 changed;");
}

#[test]
fn an_ignore_file_above_the_project_does_not_count() {
    let sandbox = Sandbox::new(&[
        (".gitignore", "*\n"),
        ("repo/.git/HEAD", ""),
        ("repo/a.cpp", FREE),
        ("plain/a.cpp", FREE),
    ]);
    for project in ["repo", "plain"] {
        Ran::of(
            sandbox.command(PROGRAM, "rewrite").current_dir(sandbox.path(project)),
            b"",
        )
        .exits(0);
        assert_eq!(sandbox.read(&format!("{project}/a.cpp")), FREED);
    }
}

#[test]
#[ignore = "needs git"]
fn a_file_that_git_tracks_is_never_ignored() {
    let files = [
        (".gitignore", "*.txt\ngen\n"),
        ("CMakeLists.txt", "project(a CUDA)\n"),
        ("gen/kept.cpp", FREE),
        ("gen/made.cpp", FREE),
    ];
    let sandbox = Sandbox::new(&files);
    Ran::of(&mut sandbox.command("git", "init -q"), b"").exits(0);
    sandbox
        .run("check")
        .says("note: CMakeLists.txt: .gitignore hides it and 2 more");
    Ran::of(&mut sandbox.command("git", "add -f CMakeLists.txt gen/kept.cpp"), b"").exits(0);
    sandbox.rewrite("").says("2 files read, 3 changed;");
    assert_eq!(
        [sandbox.read("gen/kept.cpp"), sandbox.read("gen/made.cpp")],
        [FREED, FREE]
    );
}

#[test]
fn an_empty_glob_is_an_error() {
    let sandbox = Sandbox::new(&[("a.cpp", FREE)]);
    sandbox.run("rewrite --exclude=").exits(2).says("is empty");
    for settings in ["exclude = ['/']", "[per-path-ignores]\n'' = ['wmma']"] {
        sandbox.write("hipify.toml", settings);
        sandbox.run("rewrite").exits(2).says("is empty");
    }
    assert_eq!(sandbox.read("a.cpp"), FREE);
}
