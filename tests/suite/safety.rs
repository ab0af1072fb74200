//! Nothing is lost: interrupted runs, failing writes, symlinks and odd names.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;
use std::time::Duration;

use crate::sandbox::{FREE, FREED, PROGRAM, Ran, Sandbox, Tree};

fn many_files() -> Tree {
    let files = |n: usize| {
        let kernel = format!(
            "#include \"k{n}_cuda.cuh\"\n__global__ void k(int* v) {{ *v = {}; }}\n",
            ["warpSize", "__dp4a(1, 2, 3)"][n % 2]
        );
        [
            (format!("cuda/d{}/k{n}_cuda.cu", n % 9), kernel.into_bytes()),
            (format!("cuda/d{}/k{n}_cuda.cuh", n % 9), FREE.into()),
        ]
    };
    (0..150).flat_map(files).collect()
}

#[test]
fn after_a_kill_each_file_is_whole_and_a_rerun_finishes() {
    let old = many_files();
    for flags in ["", "--rename", "--rename -o out"] {
        let reference = Sandbox::with_tree(&old);
        reference.rewrite(flags);
        let new = reference.tree();
        for delay in [0, 1, 3, 8, 20] {
            let sandbox = Sandbox::with_tree(&old);
            let mut child = sandbox
                .command(PROGRAM, &format!("rewrite {flags}"))
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            // The header is the first thing written.
            while !["hipify_compat.h", "out/hipify_compat.h"]
                .iter()
                .any(|name| sandbox.path(name).exists())
                && child.try_wait().unwrap().is_none()
            {}
            std::thread::sleep(Duration::from_millis(delay));
            child.kill().unwrap();
            child.wait().unwrap();
            for (name, bytes) in sandbox
                .tree()
                .iter()
                .filter(|(name, _)| !name.contains(".hipify-ts-tmp") && !name.ends_with(".json"))
            {
                assert!(
                    old.get(name) == Some(bytes) || new.get(name) == Some(bytes),
                    "{name} is torn"
                );
            }
            sandbox.rewrite(flags);
            assert!(sandbox.tree() == new, "`{flags}` after {delay} ms ends in another tree");
        }
    }
}

#[test]
fn two_runs_at_once_keep_each_others_parts_and_entries() {
    let sandbox = Sandbox::with_tree(&many_files());
    let spawn = |file: &str| {
        sandbox
            .command(PROGRAM, &format!("rewrite -o out cuda/{file}"))
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut child in [spawn("d0/k0_cuda.cu"), spawn("d1/k1_cuda.cu")] {
        assert!(child.wait().unwrap().success());
    }
    let (header, manifest) = (
        sandbox.read("out/hipify_compat.h"),
        sandbox.read("out/hipify-manifest.json"),
    );
    assert!(header.contains("part: warp") && header.contains("part: integer"));
    assert!(manifest.contains("k0_cuda.cu\"") && manifest.contains("k1_cuda.cu\""));
}

#[test]
fn a_write_that_runs_out_of_room_names_the_file_and_removes_no_source() {
    let sandbox = Sandbox::new(&[("big_cuda.cpp", &FREE.repeat(400)), ("small_cuda.cpp", FREE)]);
    let mut limited = sandbox.command("sh", "-c");
    Ran::of(
        limited
            .arg("trap '' XFSZ; ulimit -f 4; exec \"$0\" rewrite --rename")
            .arg(PROGRAM),
        b"",
    )
    .exits(2)
    .says("big_hip.cpp: cannot write it");
    assert_eq!(
        sandbox.names(),
        [
            ".hipify-ts-renames.json",
            "big_cuda.cpp",
            "small_cuda.cpp",
            "small_hip.cpp"
        ]
    );
    sandbox.rewrite("--rename");
    assert_eq!(sandbox.names(), ["big_hip.cpp", "small_hip.cpp"]);
}

#[test]
fn a_rerun_finishes_a_rename_whose_copy_would_read_differently_alone() {
    let files = [
        ("main.cpp", "void cudaFree(void*) {}\n#include \"pool_cuda.h\"\n"),
        ("pool_cuda.h", FREE),
        ("z_cuda.cpp", &FREE.repeat(400)),
    ];
    let interrupted = || {
        let sandbox = Sandbox::new(&files);
        let mut limited = sandbox.command("sh", "-c");
        Ran::of(
            limited
                .arg("trap '' XFSZ; ulimit -f 4; exec \"$0\" rewrite --rename")
                .arg(PROGRAM),
            b"",
        )
        .exits(2);
        assert_eq!(
            [sandbox.read("main.cpp"), sandbox.read("pool_hip.h")],
            [files[0].1, FREE]
        );
        sandbox
    };
    let sandbox = interrupted();
    sandbox.rewrite("--rename");
    assert_eq!(sandbox.names(), ["main.cpp", "pool_hip.h", "z_hip.cpp"]);
    assert_eq!(sandbox.read("pool_hip.h"), FREE);

    let sandbox = interrupted();
    sandbox.write("pool_cuda.h", "int edited_meanwhile;\n");
    sandbox
        .run("rewrite --rename")
        .exits(2)
        .says("would both become pool_hip.h");
    assert_eq!(sandbox.read("pool_cuda.h"), "int edited_meanwhile;\n");
}

#[test]
fn modes_are_kept_and_a_read_only_file_is_an_error() {
    let sandbox = Sandbox::new(&[("locked.cpp", FREE), ("script.cpp", FREE)]);
    fs::set_permissions(sandbox.path("locked.cpp"), Permissions::from_mode(0o444)).unwrap();
    fs::set_permissions(sandbox.path("script.cpp"), Permissions::from_mode(0o750)).unwrap();
    sandbox.run("rewrite").exits(2).says("locked.cpp: it is read-only");
    assert_eq!([sandbox.read("locked.cpp"), sandbox.read("script.cpp")], [FREE, FREED]);
    assert_eq!(
        fs::metadata(sandbox.path("script.cpp")).unwrap().permissions().mode() & 0o777,
        0o750
    );
}

#[test]
fn a_walk_follows_no_symlink_and_a_named_one_stays_a_symlink() {
    let sandbox = Sandbox::new(&[
        ("outside/a.cpp", FREE),
        ("outside/b.inc", FREE),
        ("src/main.cpp", "#include \"b.inc\"\n"),
    ]);
    for (target, link) in [
        ("../outside/a.cpp", "a.cpp"),
        ("../outside/b.inc", "b.inc"),
        ("../outside", "away"),
        (".", "loop"),
        ("gone", "dangling.cu"),
    ] {
        symlink(target, sandbox.path("src").join(link)).unwrap();
    }
    sandbox
        .rewrite("--project-directory src")
        .says("warning: src/dangling.cu");
    assert_eq!(
        [sandbox.read("outside/a.cpp"), sandbox.read("outside/b.inc")],
        [FREE; 2]
    );
    sandbox.rewrite("--project-directory src src/a.cpp");
    assert!(sandbox.path("src/a.cpp").is_symlink());
    assert_eq!(sandbox.read("outside/a.cpp"), FREED);
}

#[cfg(target_os = "linux")]
#[test]
fn odd_names_are_quoted_in_the_diff_and_survive_the_manifest() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write(OsStr::from_bytes(b"a \"b\" \xff.cpp"), FREE);
    sandbox.rewrite("--dry-run").says(r#"+++ "b/a \"b\" \377.cpp""#);
    sandbox.rewrite("-o out");
    sandbox.rewrite("-o out --check");
    let copy = fs::read(sandbox.path(OsStr::from_bytes(b"out/a \"b\" \xff.cpp"))).unwrap();
    assert!(copy.ends_with(FREED.as_bytes()));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new(&[("a.cpp", &FREE.repeat(5000))]);
    let mut child = sandbox
        .command(PROGRAM, "rewrite --dry-run")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    let sandbox = Sandbox::new(&[("a.cpp", &format!("#include <npp.h>\n{FREE}"))]);
    for (arguments, code) in [
        ("check", 1),
        ("rewrite --check --dry-run", 1),
        ("rewrite . missing.cu", 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.command(PROGRAM, arguments);
        let status = command
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status()
            .unwrap();
        assert_eq!(status.code(), Some(code), "{arguments}");
    }
}
