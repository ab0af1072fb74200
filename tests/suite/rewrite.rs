//! `rewrite` in place: its flags, settings and the compatibility header.

use crate::sandbox::{FREE, FREED, PROGRAM, Ran, Sandbox};

const SHUFFLE: &str = "__global__ void k(int* v) { *v = __shfl_sync(0xffffffff, *v, warpSize / 2); }\n";
const DOT: &str = "__global__ void k(int* v) { *v = __dp4a(*v, *v, 0); }\n";

#[test]
fn check_exits_with_1_until_nothing_would_change() {
    let sandbox = Sandbox::new(&[("a.cpp", FREE)]);
    sandbox.run("rewrite --check").exits(1).says("would update a.cpp");
    assert_eq!(sandbox.read("a.cpp"), FREE);
    sandbox.rewrite("").says("1 changed");
    sandbox.rewrite("--check");
}

#[test]
fn standard_input_goes_to_standard_output() {
    let sandbox = Sandbox::new(&[("hipify.toml", "exclude = ['vendor']")]);
    let pipe = |arguments: &str| {
        Ran::of(&mut sandbox.command(PROGRAM, arguments), FREE.as_bytes())
            .exits(0)
            .text()
    };
    assert_eq!(pipe("rewrite - --stdin-filename a.cpp"), FREED);
    assert_eq!(pipe("rewrite - --stdin-filename vendor/a.cpp --force-exclude"), FREE);
    assert!(pipe("rewrite - --stdin-filename a.cpp --dry-run").contains(&format!("-{FREE}+{FREED}")));
    assert_eq!(sandbox.names(), ["hipify.toml"]);
}

#[test]
fn walks_skip_what_is_ignored_or_excluded_but_a_named_path_is_taken() {
    let sandbox = Sandbox::new(&[
        (".gitignore", "build/"),
        ("build/a.cpp", FREE),
        ("lib/vendor/b.cpp", FREE),
        ("skip.cpp", &format!("// hipify: skip-file\n{FREE}")),
    ]);
    sandbox.rewrite("--check --exclude vendor");
    sandbox.rewrite("--check --exclude vendor --force-exclude lib/vendor/b.cpp");
    sandbox.rewrite("--exclude vendor lib/vendor/b.cpp");
    assert_eq!(sandbox.read("lib/vendor/b.cpp"), FREED);
}

#[test]
fn settings_give_pairs_and_suffixes_and_flags_win() {
    let settings = "[tool.hipify-ts]\nlaunch = 'ggl'\nsuffixes = { kern = 'cpp' }\n[tool.hipify-ts.names]\nmyCudaPool = 'myHipPool'\n'my/cuda.h' = 'my/hip.h'\n";
    let sandbox = Sandbox::new(&[
        ("pyproject.toml", settings),
        ("src/a.kern", "#include <my/cuda.h>\nint myCudaPool; // myCudaPool\n"),
        ("src/b.cu", "void f() { k<<<1, 2>>>(); }\n"),
    ]);
    sandbox.rewrite("--launch chevrons src");
    assert_eq!(
        sandbox.read("src/a.kern"),
        "#include <my/hip.h>\nint myHipPool; // myCudaPool\n"
    );
    assert!(sandbox.read("src/b.cu").contains("k<<<1, 2>>>()"));
    sandbox.rewrite("src");
    assert!(sandbox.read("src/b.cu").contains("hipLaunchKernelGGL(k, 1, 2, 0, 0)"));
}

#[test]
fn a_mistake_in_the_settings_names_the_file_and_the_key() {
    Sandbox::new(&[("hipify.toml", "lunch = 'ggl'")])
        .run("rewrite")
        .exits(2)
        .says("hipify.toml")
        .says("unknown field `lunch`");
    Sandbox::new(&[("hipify.toml", "ignore = ['wma']")])
        .run("check")
        .exits(2)
        .says("did you mean `wmma`");
}

#[test]
fn a_missing_file_fails_by_name_and_the_others_are_done() {
    let sandbox = Sandbox::new(&[("a.cpp", FREE)]);
    sandbox
        .run("rewrite gone.cu a.cpp")
        .exits(2)
        .says("gone.cu: cannot read it");
    assert_eq!(sandbox.read("a.cpp"), FREED);
}

#[test]
fn a_run_on_one_file_reuses_the_header_above_and_keeps_its_parts() {
    let sandbox = Sandbox::new(&[("src/a/warp.cu", SHUFFLE), ("src/b/plain.cpp", FREE)]);
    sandbox.rewrite("src/a src/b");
    assert!(!sandbox.read("src/hipify_compat.h").contains("__dp4a"));
    sandbox.write("src/b/dot.cu", DOT);
    sandbox.rewrite("src/b/dot.cu");
    assert!(sandbox.read("src/b/dot.cu").contains("#include \"../hipify_compat.h\""));
    let header = sandbox.read("src/hipify_compat.h");
    assert!(header.contains("__dp4a") && header.contains("hipify_shfl"));

    std::fs::remove_file(sandbox.path("src/hipify_compat.h")).unwrap();
    sandbox.rewrite("");
    assert_eq!(sandbox.read("src/hipify_compat.h"), header);
}

#[test]
fn a_setting_places_the_header_and_a_strangers_file_there_is_kept() {
    let sandbox = Sandbox::new(&[
        ("hipify.toml", "compat-header = 'include'"),
        ("a.cu", DOT),
        ("include/hipify_compat.h", "// mine\n"),
    ]);
    sandbox.run("rewrite").exits(2).says("did not write it");
    assert_eq!(sandbox.read("a.cu"), DOT);
    std::fs::remove_file(sandbox.path("include/hipify_compat.h")).unwrap();
    sandbox.rewrite("");
    assert!(sandbox.read("a.cu").contains("\"include/hipify_compat.h\""));
}

#[test]
fn without_the_header_its_uses_are_reported() {
    let sandbox = Sandbox::new(&[("dot.cu", DOT), ("warp.cu", SHUFFLE)]);
    sandbox
        .rewrite("--no-compat")
        .says("dot.cu:2:34: error[needs-compat]")
        .says("warp.cu:2:34: error[warp-mask]");
    assert_eq!(sandbox.names(), ["dot.cu", "warp.cu"]);
}

#[test]
fn the_native_width_reports_what_assumes_32() {
    let sandbox = Sandbox::new(&[(
        "a.cu",
        "#define WARP_SIZE 32\n__global__ void k(int* v) {\n  *v = threadIdx.x % 32;\n  *v = __shfl_down(*v, warpSize / 2);\n}\n",
    )]);
    sandbox
        .rewrite("--warp native")
        .says("a.cu:2:19: warning[warp-width]")
        .says("a.cu:4:22: warning")
        .says("a.cu:5:8: warning");
    assert!(sandbox.read("a.cu").contains("__shfl_down(*v, warpSize / 2)"));
}

#[test]
fn a_program_ends_in_one_warp_model_when_its_files_are_rewritten_apart() {
    let sandbox = Sandbox::new(&[
        (
            "main.cu",
            "#include \"lanes.cuh\"\n__global__ void k(int* v) { *v = lane(); }\n",
        ),
        (
            "lanes.cuh",
            "__device__ int lane() { return threadIdx.x % warpSize; }\n",
        ),
    ]);
    sandbox.rewrite("main.cu").says("main.cu:3:10: warning[warp-width]");
    sandbox.rewrite("");
    assert!(sandbox.read("lanes.cuh").contains("% HIPIFY_WARP_SIZE"));
}

#[test]
fn a_fragment_in_a_function_gets_its_includes_from_its_includer() {
    let sandbox = Sandbox::new(&[
        ("a.cu", "__global__ void k(int* v) {\n#include \"body.frag\"\n}\n"),
        ("body.frag", "*v = warpSize;\n"),
    ]);
    sandbox.rewrite("a.cu");
    assert_eq!(sandbox.read("body.frag"), "*v = HIPIFY_WARP_SIZE;\n");
    assert!(sandbox.read("a.cu").starts_with("#define HIPIFY_USE_WARP\n"));
}

#[test]
fn build_files_can_be_left_alone() {
    Sandbox::new(&[("Makefile", "a:\n\tnvcc a.cu\n")]).rewrite("--check --no-build-files");
}

#[test]
fn a_name_that_is_paired_with_itself_stays() {
    let sandbox = Sandbox::new(&[
        ("hipify.toml", "[names]\ncudaFree = \"cudaFree\"\n"),
        ("a.cpp", "void f() { cudaFree(p); cudaFreeHost(q); }\n"),
    ]);
    sandbox.rewrite("");
    assert_eq!(sandbox.read("a.cpp"), "void f() { cudaFree(p); hipHostFree(q); }\n");
}
