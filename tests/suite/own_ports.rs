//! A project that builds for AMD already is left as it is.

use crate::sandbox::Sandbox;

const VENDORS: &str = "#pragma once
#ifdef SOLVER_ON_AMD
#include <hip/hip_runtime.h>
#define cudaMalloc hipMalloc
#define cudaFree hipFree
#define cudaMemset hipMemset
#define cudaSuccess hipSuccess
#define cudaError_t hipError_t
#else
#include <cuda_runtime.h>
#endif
";

const SOLVER: &str = "#include \"vendors.h\"
#if CUDART_VERSION >= 11020
#define HAS_POOLS
#endif
__global__ void add(int* p) { *p += __shfl_xor_sync(~0u, *p, 1); }
bool run(int* p) {
  const cudaError_t status = cudaMalloc(&p, 4);
  return status == cudaSuccess && cudaMemset(p, 0, 4) == cudaFree(p);
}
";

fn project(makefile: &str) -> Sandbox {
    Sandbox::new(&[("vendors.h", VENDORS), ("solver.cu", SOLVER), ("Makefile", makefile)])
}

const FOR_BOTH: &str = "nvidia: solver.cu\n\tnvcc -c solver.cu\namd: solver.cu\n\thipcc -DSOLVER_ON_AMD -c solver.cu\n";

#[test]
fn no_mode_changes_it() {
    for mode in ["", "--keep-cuda"] {
        let sandbox = project(FOR_BOTH);
        sandbox.write("fill.cu", "__global__ void fill(float* p) { *p = 1; }\n");
        sandbox.write("profile.cu", "#include <cuda_profiler_api.h>\n#include \"vendors.h\"\n");
        let before = sandbox.tree();
        sandbox.run(&format!("check {mode}")).exits(0).says("note[own-port]");
        sandbox.rewrite(mode);
        sandbox.rewrite(&format!("{mode} solver.cu"));
        assert_eq!(sandbox.tree(), before);
    }
}

#[test]
fn a_name_that_its_macros_lack_is_reported() {
    let sandbox = project(FOR_BOTH);
    sandbox.write(
        "solver.cu",
        format!("{SOLVER}void wait() {{ cudaDeviceSynchronize(); }}\n"),
    );
    sandbox
        .run("check")
        .exits(1)
        .says("has no macro for `cudaDeviceSynchronize`");
}

#[test]
fn it_is_ported_if_it_has_no_build_for_amd_or_the_user_asks() {
    let asked = project(FOR_BOTH);
    asked.write("hipify.toml", "keep-amd-build = false\n");
    for sandbox in [
        project("# No ROCm yet.\nnvidia: solver.cu\n\tnvcc -c solver.cu\n"),
        asked,
    ] {
        sandbox.rewrite("");
        assert_ne!(sandbox.read("solver.cu"), SOLVER);
    }
}
