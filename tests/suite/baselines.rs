//! A baseline hides the findings that a project had, and only those.

use std::fs;

use crate::sandbox::{Ran, Sandbox};

const OLD: &str = "__global__ void k(int* p) {\n  asm(\"pmevent 3;\");\n}\n";
const NEW: &str = "__global__ void m() { asm(\"pmevent 4;\"); }\n";

fn recorded(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new(files);
    sandbox.run("check --write-baseline known.txt").exits(0);
    sandbox
}

/// The file and line of each finding that is shown.
fn shown(sandbox: &Sandbox, flags: &str) -> Vec<String> {
    let ran = sandbox.run(&format!("check --output-format concise {flags}"));
    let place = |line: &str| Vec::from_iter(line.split(':').take(2)).join(":");
    let places: Vec<_> = ran.text().lines().map(place).collect();
    ran.exits(i32::from(!places.is_empty()));
    places
}

#[track_caller]
fn shows(sandbox: &Sandbox, places: &[&str]) {
    assert_eq!(shown(sandbox, "--baseline known.txt"), places);
}

#[test]
fn only_a_new_finding_is_shown() {
    let sandbox = recorded(&[("a.cu", OLD)]);
    assert_eq!(
        sandbox.read("known.txt"),
        "# hipify-ts baseline, version 1\n\n[\"a.cu\",\"inline-ptx\",\"pmevent\",\"asm(\\\"pmevent 3;\\\");\"]\n"
    );
    shows(&sandbox, &[]);
    sandbox.write("a.cu", format!("{NEW}{OLD}"));
    shows(&sandbox, &["a.cu:1"]);
}

#[test]
fn a_second_copy_of_a_known_line_is_new() {
    let sandbox = recorded(&[("a.cu", OLD)]);
    sandbox.write("b.cu", OLD);
    sandbox.write("a.cu", format!("{OLD}{}", OLD.replace(" k(", " j(")));
    shows(&sandbox, &["a.cu:5", "b.cu:2"]);
}

#[test]
fn a_finding_stays_known_through_layout_comments_and_a_move() {
    let sandbox = recorded(&[("a.cu", OLD)]);
    let formatted = OLD.replace("  asm(", "\n\n\tasm (").replace(");\n", ");  // profile\n");
    sandbox.write("a.cu", formatted.replace('\n', "\r\n"));
    shows(&sandbox, &[]);
    fs::rename(sandbox.path("a.cu"), sandbox.path("b.cu")).unwrap();
    shows(&sandbox, &[]);
}

#[test]
fn a_finding_stays_known_after_the_port() {
    let code = "#include <curand_kernel.h>\n__device__ void f(curandState* s) { curand_poisson(s, 4.0); }\n\
                void g(void* p) { cudaFree(p); cudaGraphicsVDPAURegisterVideoSurface(0, 0, 0); }\n\
                __global__ void k() {}\n\
                void h() { cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 99999); }\n";
    let sandbox = recorded(&[("a.cu", code)]);
    assert_eq!(shown(&sandbox, "").len(), 3);
    sandbox.rewrite("--rename");
    assert!(!shown(&sandbox, "").is_empty());
    shows(&sandbox, &[]);
}

#[test]
fn another_finding_on_a_line_that_reads_the_same_is_new() {
    let kernel = |ptx: &str| format!("__global__ void k() {{\n  asm volatile(\n    \"{ptx};\");\n}}\n");
    let (old, new) = (kernel("pmevent 3"), kernel("wgmma.fence.sync.aligned"));
    let sandbox = recorded(&[("a.cu", &old)]);
    sandbox.write("a.cu", format!("{new}{old}"));
    shows(&sandbox, &["a.cu:2"]);
    fs::remove_file(sandbox.path("a.cu")).unwrap();
    sandbox.write("b.cu", new);
    sandbox.write("c.cu", old);
    shows(&sandbox, &["b.cu:2"]);
    assert_eq!(shown(&sandbox, "--baseline known.txt b.cu"), ["b.cu:2"]);
}

#[test]
fn the_entries_of_a_deleted_file_hide_nothing_in_a_recorded_one() {
    let sandbox = recorded(&[("a.cu", OLD), ("b.cu", NEW)]);
    fs::remove_file(sandbox.path("a.cu")).unwrap();
    sandbox.write("b.cu", format!("{OLD}{NEW}"));
    shows(&sandbox, &["b.cu:2"]);
}

#[test]
fn a_hook_on_one_file_finds_nothing_that_the_whole_run_did_not() {
    let header = "__device__ inline int first(int v) { return __shfl_sync(0xffffffff, v, 0); }\n";
    let source = format!("#include \"lanes.cuh\"\n{OLD}");
    let sandbox = recorded(&[("hipify.toml", ""), ("lanes.cuh", header), ("a.cu", &source)]);
    assert_eq!(shown(&sandbox, "--baseline known.txt a.cu"), [""; 0]);
    assert_eq!(
        shown(&sandbox, "--baseline known.txt --exclude lanes.cuh a.cu"),
        ["a.cu:1"]
    );
}

#[test]
fn the_setting_holds_in_any_folder_and_a_flag_turns_it_off() {
    let sandbox = recorded(&[("src/a.cu", OLD)]);
    sandbox.write("hipify.toml", "baseline = 'known.txt'");
    assert_eq!(shown(&sandbox, ""), [""; 0]);
    assert_eq!(shown(&sandbox, "--no-baseline"), ["src/a.cu:2"]);
    let mut below = sandbox.command(crate::sandbox::PROGRAM, "check a.cu");
    Ran::of(below.current_dir(sandbox.path("src")), b"").exits(0);
}

#[test]
fn recording_some_files_or_rules_keeps_the_entries_of_the_others() {
    let sandbox = recorded(&[("a.cu", OLD), ("b.cu", NEW)]);
    sandbox.write("a.cu", "");
    for part in ["a.cu", "--select wmma", "--ignore inline-ptx", "--exclude b.cu"] {
        sandbox
            .run(&format!("check --write-baseline known.txt {part}"))
            .exits(0);
    }
    fs::rename(sandbox.path("b.cu"), sandbox.path("c.cu")).unwrap();
    sandbox.run("check --write-baseline known.txt a.cu").exits(0);
    let text = sandbox.read("known.txt");
    assert!(text.contains("b.cu") && !text.contains("a.cu"), "{text}");
    sandbox.run("check --write-baseline known.txt c.cu").exits(0);
    assert_eq!(sandbox.read("known.txt"), text.replace("b.cu", "c.cu"));
}

#[test]
fn two_branches_that_mend_neighbouring_files_merge() {
    let files = [("a.cu", OLD), ("b.cu", OLD), ("c.cu", OLD), ("d.cu", OLD)];
    let branch = |mended: &[&str]| {
        let kept: Vec<_> = files.into_iter().filter(|file| !mended.contains(&file.0)).collect();
        recorded(&kept).read("known.txt")
    };
    let merged = diffy::merge(&branch(&[]), &branch(&["a.cu"]), &branch(&["c.cu"]));
    assert_eq!(merged, Ok(branch(&["a.cu", "c.cu"])));
}

#[test]
fn it_is_read_as_editors_and_git_save_it() {
    let sandbox = recorded(&[("é.cu", OLD)]);
    let windows = format!("\u{feff}{}", sandbox.read("known.txt").replace('\n', "\r\n"));
    let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.as_bytes(), &wide] {
        sandbox.write("known.txt", bytes);
        shows(&sandbox, &[]);
    }
}

#[test]
fn a_bad_baseline_is_an_error_and_no_other_file_is_overwritten() {
    let sandbox = recorded(&[("a.cu", OLD)]);
    let good = sandbox.read("known.txt");
    for (text, cause) in [
        (format!("{good}<<<<<<< HEAD\n"), "line 4 is no entry"),
        (good.replace("version 1", "version 2"), "it has version 2"),
        ("my notes\n".to_owned(), "another kind of file"),
    ] {
        sandbox.write("bad.txt", text);
        sandbox
            .run("check --baseline bad.txt")
            .exits(2)
            .says("bad.txt")
            .says(cause);
    }
    sandbox.run("check --baseline none.txt").exits(2).says("none.txt");
    let before = sandbox.tree();
    for name in ["a.cu", "bad.txt"] {
        sandbox
            .run(&format!("check --write-baseline {name}"))
            .exits(2)
            .says(name);
    }
    assert_eq!(sandbox.tree(), before);
}
