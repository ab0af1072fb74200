//! What decides a program's results besides its own code: the width of its warps, other files' macros, and flags.

use crate::compilers::{Layout, sdks};
use crate::sandbox::{Ran, Sandbox};

const SUM: &str = "__global__ void k(int* v) { *v = __shfl_down_sync(MASK, *v, 1) + warpSize; }\n";

#[test]
fn only_real_evidence_keeps_the_hardwares_width_and_it_is_named_once() {
    let ported = |for_amd: &str, mask: &str| {
        let header = format!("#ifdef __HIP_PLATFORM_AMD__\n{for_amd}\n{for_amd}\n#endif\n");
        let source = format!("#include \"amd.h\"\n{}", SUM.replace("MASK", mask));
        let sandbox = Sandbox::new(&[("amd.h", &header), ("a.cu", &source), ("b.cu", &source)]);
        let notes = sandbox.rewrite("").stderr.matches("amd.h:2:").count();
        (sandbox.read("a.cu").contains("HIPIFY_WARP_SIZE"), notes)
    };
    for mask in ["0xFFFFFFFFUL", "0xffffffffull", "~0ull", "0xffffffffffffffff"] {
        assert_eq!(ported("", mask), (true, 0), "{mask}");
    }
    assert_eq!(ported("#include <hip/hip_runtime.h>", "0xFFFFFFFFUL"), (true, 0));
    // With these it builds for AMD already, so only a 32-bit mask shows that it wants CUDA's warps.
    for shim in [
        "#define __syncwarp()",
        "#define __shfl_xor_sync(mask, value, lane) __shfl_xor(value, lane, 32)",
    ] {
        assert_eq!(
            [ported(shim, "~0u"), ported(shim, "all")],
            [(true, 0), (false, 1)],
            "{shim}"
        );
    }
    let unrelated = [
        "const int wavelet_levels = 64;",
        "#define WAVE_EQUATION 1",
        "#define WAVE_TABLE_LEN 64",
        "#define ITEMS_PER_WARP 64",
        "constexpr int kWarpTileM = 64;",
        "#define ALL_CU_MASK 0xffffffffffffffff",
        "#define WARP_SIZE 32",
        "#define WARPS_PER_BLOCK 64",
        "const unsigned long no_key = 0xffffffffffffffff;",
        "int lanes(hipDeviceProp_t it) { return it.warpSize; }",
    ];
    for line in unrelated {
        assert_eq!(ported(line, "all"), (true, 0), "{line}");
    }
    for line in [
        "#define WARP_SIZE 64",
        "constexpr int kWaveSize{64};",
        "#define FULL_MASK ~0ull",
        "#define LOG2_WARP_SIZE 6",
        "#define WF_SIZE 64",
        "#define WARPSZ 64",
        "#define THREADS_PER_WARP 64",
        "#define UPPER(value) __shfl_down(value, 32)",
        "#define LANE __lane_id()",
    ] {
        assert_eq!(ported(line, "all"), (false, 1), "{line}");
    }
}

#[test]
fn a_word_that_a_macro_brings_together_with_a_local_is_reported_and_left() {
    let cases = [
        (
            "#define LANE (threadIdx.x % warpSize)\n#define NEXT (LANE + 1)\n",
            "__global__ void k(int* v) { const int warpSize = 8; *v = NEXT; }\n",
        ),
        (
            "#define SIZES int count, int warpSize\n",
            "__device__ int f(SIZES) { return count / warpSize; }\n",
        ),
        (
            "#define SET_UP const int warpSize = 8;\n",
            "__device__ int f() { SET_UP return warpSize; }\n",
        ),
    ];
    for (header, source) in cases {
        let sandbox = Sandbox::new(&[("m.h", header), ("a.cu", &format!("#include \"m.h\"\n{source}"))]);
        sandbox.rewrite("").says("warning[unsure]");
        assert!(
            !(sandbox.read("m.h") + &sandbox.read("a.cu")).contains("HIPIFY_WARP_SIZE"),
            "{header}"
        );
    }
}

#[test]
fn two_helpers_that_meet_in_one_sync_call_are_reported() {
    let source = "__device__ int low(int v) { return __shfl_sync(~0u, v, 0); }\n__device__ int high(int v) { return __shfl_sync(~0u, v, 31); }
        __global__ void k(int* v) { if (threadIdx.x % 2) *v = low(1); else *v = high(2); }\n";
    Sandbox::new(&[("a.cu", source)])
        .run("check")
        .exits(1)
        .says("divergent-sync");
}

#[test]
fn a_flag_with_no_exact_form_is_reported_before_and_after_the_port() {
    let makefiles = [
        "a.o: a.cu\n\tnvcc -Xptxas -dlcm=cg -c a.cu\n",
        "NVCCFLAGS = --ptxas-options=-v,--def-load-cache=cv\na.o: a.cu\n\tnvcc $(NVCCFLAGS) -c a.cu\n",
        "CACHE = -dlcm=cg\na.o: a.cu\n\tnvcc -Xptxas $(CACHE) -c a.cu\n",
        "a.o: a.cu\n\tnvcc -Xptxas=-dlcm=$(MODE) -c a.cu\n",
    ];
    // Where CUDA is kept, this link gets its library by itself.
    let openmp = "app: a.cu\n\tnvcc -Xcompiler -fopenmp -c a.cu\n\tg++ -fopenmp a.o -o app\n";
    let both = makefiles.iter().flat_map(|it| [(it, ""), (it, "--keep-cuda")]);
    for (makefile, flags) in both.chain([(&openmp, "")]) {
        let sandbox = Sandbox::new(&[("Makefile", makefile), ("a.cu", "__global__ void k() {}\n")]);
        sandbox.rewrite(flags).says("warning[build-setting]");
        sandbox.run(&format!("check {flags}")).exits(1).says("build-setting");
    }
    Sandbox::new(&[("Makefile", "a.o: a.cu\n\tnvcc -Xptxas -v,-dlcm=ca -c a.cu\n")])
        .run("check")
        .exits(0);
}

const PROBE: &str = "#ifdef __CUDACC_RDC__\n__global__ void relocatable() {}\n#endif\n__global__ void k(float* v) { v[0] = v[1] != v[1]; v[2] = v[3] * v[4]; }\n";

#[test]
#[ignore = "needs ROCm and Make"]
fn kernels_get_the_arithmetic_that_nvccs_flags_gave_them() {
    let cases = [
        ("--use_fast_math", "preserve-sign", true),
        ("--use_fast_math --ftz=false", "preserve-sign", false),
        ("-ftz false --use_fast_math", "preserve-sign", false),
        ("--ftz=false --ftz=true", "preserve-sign", true),
        ("--fmad=false --fmad=true", "fmul contract", true),
        ("-rdc=true", "relocatable", true),
        ("-rdc=true -rdc=false", "relocatable", false),
        ("-Xcompiler \"$(HOST)\"", "fcmp", true),
        ("-forward-unknown-to-host-compiler -ffinite-math-only", "fcmp", true),
    ];
    for (flags, sign, is_there) in cases {
        for mode in ["", "--keep-cuda"] {
            let makefile = format!("HOST = -ffast-math\nall: a.cu\n\tnvcc -O1 {flags} -c a.cu\n");
            let sandbox = Sandbox::new(&[("Makefile", &makefile), ("a.cu", PROBE)]);
            sandbox.rewrite(mode);
            let line =
                "CCC_OVERRIDE_OPTIONS='# +-S +-emit-llvm +--cuda-device-only +-oa.ll' make USE_HIP=1 GPU_ARCH=gfx90a";
            Layout::Opt.run(&sandbox, line).exits(0);
            assert_eq!(sandbox.read("a.ll").contains(sign), is_there, "{flags} {mode}");
        }
    }
}

#[test]
#[ignore = "needs ROCm and CMake"]
fn a_cmake_option_for_all_languages_gives_kernels_no_fast_maths() {
    let lists = "cmake_minimum_required(VERSION 3.21)\nproject(a CXX CUDA)\nadd_library(fast INTERFACE)
        target_compile_options(fast INTERFACE -ffast-math)\nadd_library(a a.cu)\ntarget_link_libraries(a fast)\n";
    let check =
        "#if defined(__HIP_DEVICE_COMPILE__) == defined(__FAST_MATH__)\n#error\n#endif\n__global__ void k() {}\n";
    let sandbox = Sandbox::new(&[("CMakeLists.txt", lists), ("a.cu", check)]);
    sandbox.rewrite("");
    Layout::Opt
        .run(&sandbox, "GPU_ARCH=gfx90a cmake -B build; cmake --build build")
        .exits(0);
}

#[test]
fn a_build_for_the_cpu_keeps_its_own_stand_ins_for_the_lanes() {
    let header = "#ifdef __CUDACC__\n#define ANYWHERE __device__\n#else\n#define ANYWHERE\nenum { warpSize = 1 };\n\
        #define __activemask() 1u\nstatic int __shfl_sync(unsigned mask, int value, int lane) { return value; }\n#endif\n\
        static ANYWHERE int total(int value) { return __shfl_sync(__activemask(), value, 0) * warpSize; }\n";
    let sandbox = Sandbox::new(&[
        ("total.h", header),
        ("cpu.c", "#include \"total.h\"\nint main(void) { return total(7); }\n"),
        (
            "gpu.cu",
            "#include \"total.h\"\n__global__ void k(int* v) { *v = total(*v); }\n",
        ),
    ]);
    sandbox.rewrite("");
    assert!(
        sandbox
            .read("total.h")
            .contains("return hipify_shfl_sync(hipify_activemask(), value, 0) * HIPIFY_KERNEL_WARP_SIZE;")
    );
    Ran::of(&mut sandbox.command("cc", "cpu.c -o cpu"), b"").exits(0);
    Ran::of(&mut sandbox.command(sandbox.path("cpu"), ""), b"").exits(7);
}

#[test]
#[ignore = "needs ROCm"]
fn a_host_file_has_the_projects_operators_with_the_toolkits_vectors_and_with_its_own() {
    for test in [
        "defined(__CUDACC__)",
        "defined(ON_GPU)",
        "defined(__CUDACC__) || defined(ON_GPU)",
    ] {
        let header = format!(
            "#if {test}\n#include <cuda_runtime.h>\n#include <vector_types.h>\n#else\ntypedef void* cudaStream_t;\n\
            struct float3 {{ float x, y, z; }};\n#endif\nvoid launch(cudaStream_t stream);\n\
            inline float3 operator+(float3 point, float step) {{ return float3{{point.x + step, point.y, point.z}}; }}\n"
        );
        let sandbox = Sandbox::new(&[
            ("point.h", &header),
            (
                "cpu.cpp",
                "#include \"point.h\"\nint main() { return (float3{0, 7, 0} + 1).y; }\n",
            ),
            (
                "gpu.cu",
                "#include \"point.h\"\n__global__ void k(float3* point) { point->x = 1; }\n",
            ),
        ]);
        sandbox.rewrite("");
        sandbox.run("rewrite --check .").exits(0);
        for flag in ["-DON_GPU", "-UON_GPU"] {
            let include = sdks()[0].join("include");
            let flags = format!(
                "-Werror -D__HIP_PLATFORM_AMD__ {flag} -isystem {} cpu.cpp -o cpu",
                include.display()
            );
            Ran::of(&mut sandbox.command("g++", &flags), b"").exits(0);
            Ran::of(&mut sandbox.command(sandbox.path("cpu"), ""), b"").exits(7);
        }
    }
}

#[test]
fn a_flag_still_undoes_one_in_another_file() {
    let sandbox = Sandbox::new(&[
        ("flags.mk", "USUAL = --fmad=false -rdc=true\n"),
        (
            "Makefile",
            "include flags.mk\na.o: a.cu\n\tnvcc $(USUAL) --fmad=true -rdc=false -c a.cu\n",
        ),
        ("a.cu", "__global__ void k() {}\n"),
    ]);
    sandbox.rewrite("");
    assert!(
        sandbox
            .read("Makefile")
            .contains("$(USUAL) -Xarch_device -ffp-contract=fast-honor-pragmas -fno-gpu-rdc")
    );
}
