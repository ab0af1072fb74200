//! Findings follow the GPUs and the ROCm that a project builds for, and leave out copies of NVIDIA's libraries.

use crate::sandbox::Sandbox;

const CODE: &str = "#include <cublas_v2.h>
void make(cudaMipmappedArray_t* it, cudaChannelFormatDesc* format) { cudaMallocMipmappedArray(it, format, {}, 4, 0); }
void lend(cublasHandle_t handle) { cublasSetWorkspace(handle, nullptr, 0); }
";

fn findings(flags: &str) -> String {
    let sandbox = Sandbox::new(&[("a.cu", CODE)]);
    sandbox.run(&format!("check --output-format concise {flags}")).report()
}

#[test]
fn a_finding_goes_or_becomes_an_error_by_the_targets() {
    for (flags, concern, severity) in [
        ("", "texture-fetch", Some("warning")),
        ("--gpus gfx1100", "texture-fetch", None),
        ("--gpus gfx1100,gfx942", "texture-fetch", Some("error")),
        ("", "needs-rocm-7", Some("warning")),
        ("--rocm-version 7.0", "needs-rocm-7", None),
        ("--rocm-version 6.4", "needs-rocm-7", Some("error")),
    ] {
        let text = findings(flags);
        let found = ["warning", "error"]
            .into_iter()
            .find(|it| text.contains(&format!("{it}[{concern}]")));
        assert_eq!(found, severity, "{flags}: {text}");
    }
}

#[test]
fn a_name_that_is_no_amd_gpus_is_refused() {
    let sandbox = Sandbox::new(&[("a.cu", CODE), ("hipify.toml", "gpus = [\"sm_80\"]\n")]);
    sandbox
        .run("check")
        .exits(2)
        .says("hipify.toml")
        .says("`sm_80` is no AMD GPU");
}

#[test]
fn a_copy_of_cutlass_gets_one_finding_where_it_is_included() {
    let inside = "#include <cuda_runtime.h>\n__global__ void k() { asm(\"pmevent 1;\"); }\n";
    let copy = "third_party/cutlass/include/cutlass/numeric_types.h";
    let sandbox = Sandbox::new(&[("a.cu", "#include <cutlass/numeric_types.h>\n"), (copy, inside)]);
    sandbox
        .run("check --output-format concise")
        .says("a.cu:1:10: error[unsupported-header] `cutlass/numeric_types.h` is from CUTLASS")
        .says("1 error and 0 warnings");
    sandbox.rewrite("");
    assert_eq!(sandbox.read(copy), inside);
    sandbox.run("explain cutlass").exits(0).says("Composable Kernel");
}

#[test]
fn the_projects_own_files_are_no_copy_of_a_library() {
    let code = "#include <cuda_runtime.h>\n";
    let own = ["execute/fast_math.h", "execute/run.cu", "video/resize.cu"];
    let sandbox = Sandbox::new(&[own.map(|name| (name, code)).as_slice(), &[("video/nvcuvid.h", code)]].concat());
    sandbox.rewrite("");
    assert!(own.iter().all(|name| sandbox.read(name) != code));
    assert_eq!(sandbox.read("video/nvcuvid.h"), code);
}
