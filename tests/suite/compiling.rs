//! `check --compile`.

use crate::compilers::{LAYOUTS, Layout};
use crate::sandbox::{FREE, PROGRAM, Ran, Sandbox, repository, tree};

const CHECK: &str = "hipify-ts check --compile --output-format concise";

#[test]
fn without_the_flag_the_summary_points_to_it() {
    let sandbox = Sandbox::new(&[("a.cu", FREE)]);
    sandbox
        .run("check")
        .exits(0)
        .says("nothing was found")
        .says("check --compile");
}

#[test]
fn a_missing_compiler_is_an_error() {
    let sandbox = Sandbox::new(&[("a.cu", FREE)]);
    let ran = Ran::of(
        sandbox
            .command(PROGRAM, "check --compile")
            .env("HIPCC", "no-such-hipcc"),
        b"",
    );
    ran.exits(2).says("HIP compiler").says("no-such-hipcc");
}

#[test]
#[ignore = "needs ROCm"]
fn errors_are_reported_once_at_the_original_lines() {
    let header = "#pragma once\n__device__ int lanes() { return warpSize; }\ninline void drop(void* p) { cudaFree(p); missing(p); }\n";
    let source = "#include <lanes.cuh>\n#include <thrust/sort.h>\n\
        #ifdef __CUDA_ARCH__\n__device__ int on_gpu() { return only_on_gpu; }\n#else\nint on_host() { return only_on_host; }\n#endif\n\
        void sort(void** p) { thrust::sort(*p, *p); }\n\
        __global__ void run() { asm(\"wgmma.fence.sync.aligned;\" :: \"f\"(1.f)); }\n";
    let sandbox = Sandbox::new(&[
        ("include/lanes.cuh", header),
        ("src/a.cu", source),
        ("src/b.cu", "#include <lanes.cuh>\n"),
    ]);
    let before = sandbox.tree();
    for (flags, layout) in ["", "--keep-cuda"].into_iter().zip(LAYOUTS) {
        let report = layout.run(&sandbox, &format!("{CHECK} {flags}")).exits(1).text();
        let mut places: Vec<_> = report
            .lines()
            .filter_map(|line| Some(line.split_once(']')?.0))
            .collect();
        places.dedup();
        let expected = [
            "include/lanes.cuh:3:42: error[compile-error",
            "src/a.cu:4:34: error[compile-error",
            "src/a.cu:6:24: error[compile-error",
            "src/a.cu:8:31: error[compile-error",
            "src/a.cu:9:25: error[inline-ptx",
        ];
        assert_eq!(places, expected, "{report}");
        assert_eq!(report.matches("'missing'").count(), 1);
    }
    assert!(sandbox.tree() == before);
}

#[test]
#[ignore = "needs ROCm"]
fn flags_come_from_the_compilation_database() {
    let database =
        r#"[{"directory": "..", "file": "a.cu", "command": "nvcc -DSIZE=4 -arch=sm_80 -Xptxas -v -c a.cu"}]"#;
    let sandbox = Sandbox::new(&[
        ("a.cu", "__device__ int table[SIZE];\n"),
        ("b.cu", "__device__ int more[SIZE];\n"),
    ]);
    Layout::Opt.run(&sandbox, CHECK).exits(1).says("'SIZE'");
    sandbox.write("build/compile_commands.json", database);
    Layout::Opt
        .run(&sandbox, CHECK)
        .exits(0)
        .says("nor the compiler found anything");
}

#[test]
#[ignore = "needs ROCm"]
fn the_page_of_a_compiled_port_has_the_compilers_errors_and_points_to_fix() {
    let sandbox = Sandbox::with_tree(&tree(&repository().join("examples/softmax")));
    let ran = Layout::Opt.run(&sandbox, "hipify-ts check --compile --output-format html \"$PWD\"");
    let page = ran
        .exits(1)
        .says("A HIP compiler has read the port")
        .says("id=\"softmax.cuh:32:compile-error\"")
        .text();
    assert!(page.contains("may repair this") && !page.contains(std::env::temp_dir().to_str().unwrap()));
}
