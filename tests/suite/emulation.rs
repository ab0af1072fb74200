//! One NVIDIA GPU holds for a whole project.

use crate::compilers::{sdks, shell};
use crate::sandbox::Sandbox;

const CONCISE: &str = "check --output-format concise";

const FEATURES: &str = "#pragma once\n#define HOPPER 900\n#if __CUDA_ARCH__ >= HOPPER\n#define HAS_CLUSTERS\n#endif\n";
const KERNEL: &str = "#include \"features.cuh\"
__global__ void fill(int* p) {
#ifdef HAS_CLUSTERS
  p[threadIdx.x] = 1;
#else
  __trap();
#endif
}
";

#[test]
fn a_kernel_that_another_files_guard_empties_is_an_error() {
    let sandbox = Sandbox::new(&[("features.cuh", FEATURES), ("a.cu", KERNEL)]);
    sandbox
        .run(CONCISE)
        .exits(1)
        .says("a.cu:2:17: error[empty-kernel]")
        .says("`capability = 9.0`");
    sandbox.write("hipify.toml", "capability = 9.0\n");
    sandbox.run(CONCISE).exits(0);
    sandbox.rewrite("");
    assert!(
        sandbox
            .read("hipify_compat.h")
            .contains("#define HIPIFY_CAPABILITY 900\n")
    );
    sandbox.run("rewrite --check").exits(0);
}

#[test]
fn a_capability_that_no_gpu_has_is_refused() {
    let sandbox = Sandbox::new(&[("a.cu", KERNEL), ("hipify.toml", "capability = 80\n")]);
    sandbox
        .run("rewrite")
        .exits(2)
        .says("hipify.toml")
        .says("such as 7.5 or 8.0");
    assert_eq!(sandbox.read("a.cu"), KERNEL);
}

const STUCK: &str = "__global__ void forget(int* p) {
  p[1] = 1;
#if __CUDA_ARCH__ >= 800
  asm volatile(\"discard.global.L2 [%0], 128;\" :: \"l\"(p));
#endif
}
";

#[test]
fn the_advice_to_lower_the_capability_holds_before_and_after_a_rewrite() {
    let sandbox = Sandbox::new(&[("a.cu", STUCK)]);
    sandbox
        .run(CONCISE)
        .exits(1)
        .says("a.cu:4:3: error[inline-ptx]")
        .says("with `capability = 7.5`");
    sandbox.run("check --capability 7.5").exits(0);
    sandbox.rewrite("");
    sandbox
        .run(&format!("{CONCISE} --capability 7.5"))
        .exits(1)
        .says("a.cu:4:1: error[untranslated] the test for HIP gives AMD builds another branch");
}

#[test]
fn a_fallback_is_taken_only_where_no_other_code_can_tell() {
    let guard = STUCK.replace("#endif", "#else\n  p[0] = 0;\n#endif");
    let reader = "#include <cuda_runtime.h>\nbool is_new(const cudaDeviceProp& p) { return p.major >= 8; }\n";
    Sandbox::new(&[("a.cu", &guard)]).run(CONCISE).exits(0);
    Sandbox::new(&[("a.cu", &guard), ("b.cpp", reader)])
        .run(CONCISE)
        .says("a.cu:3:1: warning[hidden-code]");
    Sandbox::new(&[("a.cu", &format!("#include \"b.h\"\n{guard}")), ("b.h", reader)])
        .run(CONCISE)
        .says("a.cu:5:3: error[inline-ptx]");
}

const UNUSED: &str =
    "__device__ inline void forget(int* p) { asm volatile(\"discard.global.L2 [%0], 128;\" :: \"l\"(p)); }
__global__ void fill(int* p) { *p = 1; }
";

#[test]
#[ignore = "needs ROCm"]
fn ptx_that_nothing_calls_stops_no_build_until_something_does() {
    let sandbox = Sandbox::new(&[("a.cu", UNUSED)]);
    sandbox.run(CONCISE).exits(0).says("note[unused-ptx]");
    sandbox.rewrite("");
    let build = "hipcc --offload-arch=gfx942 -c a.cu";
    shell(&sandbox, &sdks()[0], build).exits(0);
    sandbox.write("a.cu", sandbox.read("a.cu").replace("*p = 1;", "forget(p);"));
    shell(&sandbox, &sdks()[0], build).exits(1).says("discard");
    sandbox.run(CONCISE).exits(1).says("error[inline-ptx]");
}

#[test]
#[ignore = "needs ROCm"]
fn a_c_file_reads_the_capability_too() {
    let code = "#include <cuda_runtime_api.h>\nint level(const struct cudaDeviceProp* p) { return p->major * 10 + p->minor; }\n";
    let sandbox = Sandbox::new(&[("a.c", code)]);
    sandbox.rewrite("--capability 7.5");
    for sdk in sdks() {
        shell(
            &sandbox,
            &sdk,
            "cc -O2 -D__HIP_PLATFORM_AMD__ -I$SDK/include -S -o - a.c",
        )
        .exits(0)
        .says("$75");
    }
}
