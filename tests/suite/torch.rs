//! The PyTorch profiles, on small trees that are laid out as theirs are.

use crate::sandbox::{FREE, Sandbox};

const GUARD: &str = "#include <c10/cuda/CUDAGuard.h>\n// c10::cuda::CUDAGuard\nvoid f() { c10::cuda::CUDAGuard guard(0); C10_CUDA_CHECK(cudaFree(std::min(p, q))); }\n";

fn tree(version: &str) -> Sandbox {
    Sandbox::new(&[
        ("torch/utils/hipify/version.py", version),
        (
            "torch/csrc/cuda/Module.cpp",
            "\nauto name = getenv(\"CUDA_LAUNCH_BLOCKING\");\ncudaStream_t stream;\n",
        ),
        ("aten/src/ATen/native/cuda/Add.cu", GUARD),
        (
            "aten/src/ATen/test/stream_test.cpp",
            "#include <ATen/cuda/CUDAContext.h>\n",
        ),
        ("aten/src/ATen/core/Tensor.h", "cudaStream_t kept;\n"),
        (
            "c10/cuda/test/CMakeLists.txt",
            "# CUDA tests\nset(C10_CUDA_TESTS impl/CUDATest.cu)\n",
        ),
        (
            "caffe2/operators/relu_op.cu",
            "#include \"caffe2/core/context_gpu.h\"\nREGISTER_CUDA_OPERATOR(Relu, ReluOp<CUDAContext>);\n",
        ),
        ("extra/more_gpu.cc", "cudaStream_t stream;\n"),
        (
            "third_party/gloo/cmake/Hip.cmake",
            "find_library(HIP_LIBRARY hip_hcc )\nlist(APPEND HIP_HCC_FLAGS -O2)\n",
        ),
    ])
}

#[test]
fn version_1_masquerades_and_covers_caffe2() {
    let sandbox = tree("__version__ = '1.0.0'");
    sandbox
        .rewrite("--profile pytorch --extra-include-dir extra")
        .says("Module.cpp:2:20: warning[environment-string]");
    let expected = "#include <ATen/hip/impl/HIPGuardImplMasqueradingAsCUDA.h>\n// c10::cuda::CUDAGuard\nvoid f() { c10::hip::HIPGuardMasqueradingAsCUDA guard(0); C10_HIP_CHECK(hipFree(::min(p, q))); }\n";
    assert_eq!(sandbox.read("aten/src/ATen/native/hip/Add.hip"), expected);
    assert_eq!(sandbox.read("aten/src/ATen/native/cuda/Add.cu"), GUARD);
    assert_eq!(
        sandbox.read("aten/src/ATen/test/hip/stream_test.cpp"),
        "#include <ATen/hip/HIPContext.h>\n"
    );
    assert_eq!(sandbox.read("aten/src/ATen/core/Tensor.h"), "cudaStream_t kept;\n");
    assert!(
        sandbox
            .read("torch/csrc/cuda/Module.cpp")
            .ends_with("hipStream_t stream;\n")
    );
    assert_eq!(
        sandbox.read("c10/hip/test/CMakeLists.txt"),
        "# CUDA tests\nset(C10_HIP_TESTS impl/HIPTest.hip)\n"
    );
    assert_eq!(
        sandbox.read("caffe2/operators/hip/relu_op.hip"),
        "#include \"caffe2/core/hip/context_gpu.h\"\nREGISTER_HIP_OPERATOR(Relu, ReluOp<HIPContext>);\n"
    );
    assert_eq!(sandbox.read("extra/hip/more_gpu.cc"), "hipStream_t stream;\n");
    assert_eq!(
        sandbox.read("third_party/gloo/cmake/Hip.cmake"),
        "find_library(HIP_LIBRARY amdhip64 )\nlist(APPEND HIP_CLANG_FLAGS -O2)\n"
    );
    sandbox.rewrite("--profile pytorch --extra-include-dir extra --check");
}

#[test]
fn version_2_is_detected_and_a_flag_overrides_it() {
    let sandbox = tree("__version__ = '2.0.0'");
    sandbox.rewrite("--profile pytorch --out-of-place-only");
    assert!(
        sandbox
            .read("aten/src/ATen/native/hip/Add.hip")
            .contains("c10::cuda::CUDAGuard guard(0); C10_CUDA_CHECK(hipFree(std::min")
    );
    assert!(sandbox.read("torch/csrc/cuda/Module.cpp").contains("cudaStream_t"));
    sandbox.rewrite("--profile pytorch --hipify-version 1 -o amd");
    assert!(
        sandbox
            .read("amd/aten/src/ATen/native/hip/Add.hip")
            .contains("Masquerading")
    );
    assert_eq!(sandbox.read("amd/aten/src/ATen/native/cuda/Add.cu"), GUARD);
}

#[test]
fn an_extension_with_a_cuda_folder_keeps_its_includes() {
    let sandbox = Sandbox::new(&[
        ("src/vision.cpp", "#include \"ops.h\"\n"),
        ("src/ops.h", "#include \"cpu/add.h\"\n#include \"cuda/add_cuda.h\"\n"),
        ("src/cpu/add.h", "int add();\n"),
        ("src/cuda/add_cuda.h", "#include \"../cpu/add.h\"\n"),
        (
            "src/cuda/add_cuda.cu",
            "#include \"cuda/add_cuda.h\"\n#include <THC/THCAtomics.cuh>\n",
        ),
    ]);
    sandbox.rewrite("--profile torch-extension --source-paths off -I src");
    assert_eq!(sandbox.read("src/vision_hip.cpp"), "#include \"ops_hip.h\"\n");
    assert_eq!(
        sandbox.read("src/ops_hip.h"),
        "#include \"cpu/add.h\"\n#include \"hip/add_hip.h\"\n"
    );
    assert_eq!(
        sandbox.read("src/hip/add_hip.hip"),
        "#include \"hip/add_hip.h\"\n#include <ATen/hip/Atomic.cuh>\n"
    );
    assert!(!sandbox.path("src/cpu/add_hip.h").exists());
    sandbox.rewrite("--profile torch-extension --source-paths off -I src --check");

    sandbox.write("torch/THH/THHAtomics.cuh", "");
    sandbox.rewrite("--profile torch-extension -I src -I torch src");
    assert!(sandbox.read("src/hip/add_hip.hip").contains("<THH/THHAtomics.cuh>"));
}

#[test]
fn an_extension_gets_everything_unless_it_asks_for_torchs_output() {
    let sandbox = Sandbox::new(&[(
        "k.cu",
        "__global__ void k(int* v) {\n#ifdef __CUDA_ARCH__\n  *v = __dp4a(*v, *v, warpSize);\n#endif\n}\n",
    )]);
    sandbox
        .rewrite("--profile torch-extension --no-compat --no-guards")
        .says("k.cu:2:1: warning[hidden-code]");
    assert_eq!(
        sandbox.read("k.hip"),
        format!("#include <hip/hip_runtime.h>\n{}", sandbox.read("k.cu"))
    );
    sandbox.rewrite("--profile torch-extension");
    assert!(
        sandbox
            .read("k.hip")
            .contains("|| defined(__HIP_DEVICE_COMPILE__)\n  *v = __dp4a(*v, *v, HIPIFY_WARP_SIZE)")
    );
}

#[test]
fn pairs_of_several_tokens_apply_under_version_1() {
    let sandbox = tree("__version__ = '1.0.0'");
    sandbox.write(
        "c10/cuda/CUDAStream.h",
        "namespace c10 { namespace cuda { int cuda; } }\nnamespace cuda::impl {}\n",
    );
    sandbox.write(
        "aten/src/ATen/native/cuda/Draw.h",
        "#define MAX_NUM_BLOCKS 200\nint n[MAX_NUM_BLOCKS][200];\n",
    );
    sandbox.rewrite("--profile pytorch");
    assert_eq!(
        sandbox.read("c10/hip/HIPStream.h"),
        "namespace c10 { namespace hip { int cuda; } }\nnamespace hip::impl {}\n"
    );
    assert_eq!(
        sandbox.read("aten/src/ATen/native/hip/Draw.h"),
        "#define MAX_NUM_BLOCKS 64\nint n[MAX_NUM_BLOCKS][200];\n"
    );
}

#[test]
fn a_wheel_gets_its_config_header_and_no_include_gets_two_hip_folders() {
    let sandbox = Sandbox::new(&[
        ("ATen/cuda/CUDAConfig.h", "#define AT_ROCM_ENABLED() 0\n"),
        ("torch/headeronly/version.h", ""),
        (
            "torch/headeronly/Kernels.h",
            "#include <device_functions.h>\n#include <hip/library_types.h>\n",
        ),
    ]);
    sandbox.rewrite("--profile pytorch");
    sandbox.rewrite("--profile pytorch --check");
    assert_eq!(sandbox.read("ATen/hip/HIPConfig.h"), "#define AT_ROCM_ENABLED() 0\n");
    let expected = "#include <hip/device_functions.h>\n#include <hip/library_types.h>\n";
    assert_eq!(sandbox.read("torch/headeronly/Kernels.h"), expected);
}

#[test]
fn headers_found_in_torch_or_outside_the_extension_are_not_its_own() {
    let sandbox = Sandbox::new(&[
        (
            "ext/add.cu",
            "#include <ATen/cuda/CUDAContext.h>\n#include <THC/THCAtomics.cuh>\n#include <cub/cub.cuh>\n",
        ),
        ("ext/venv/include/ATen/cuda/CUDAContext.h", "cudaStream_t stream;\n"),
        ("ext/venv/include/THC/THCAtomics.cuh", ""),
        ("ext/venv/include/c10/core.h", ""),
        ("ext/venv/include/torch/extension.h", ""),
        ("cccl/cub/cub.cuh", ""),
    ]);
    sandbox.rewrite(
        "--profile torch-extension --source-paths off --project-directory ext -I ext/venv/include -I cccl ext/add.cu",
    );
    let expected = "#include <ATen/hip/HIPContext.h>\n#include <ATen/hip/Atomic.cuh>\n#include <hipcub/hipcub.hpp>\n";
    assert_eq!(sandbox.read("ext/add.hip"), expected);
    assert!(!sandbox.path("ext/venv/include/ATen/hip").exists());
}

#[test]
fn torchs_own_tree_gets_findings_and_none_of_our_edits() {
    let sandbox = tree("__version__ = '2.0.0'");
    let source = "#include <cuda_runtime.h>\n#ifdef __CUDACC__\n__device__ int on() { return 1; }\n#endif\n\
        __device__ int first(int v) { register int lane = 0; return __shfl_sync(0xffffffff, v, lane); }\n\
        void clear(CUgraph graph) { cuGraphDestroy(graph); }\n";
    sandbox.write("aten/src/ATen/native/cuda/Lanes.cu", source);
    sandbox
        .rewrite("--profile pytorch aten/src/ATen/native/cuda/Lanes.cu")
        .says("Lanes.cu:5:61: error[warp-mask]")
        .says("Lanes.cu:6:12: error[untranslated] PyTorch's tables lack `CUgraph`")
        .says("3 errors and 0 warnings");
    let expected = source
        .replace("cuda_runtime", "hip/hip_runtime")
        .replace("CUDACC", "HIPCC");
    assert_eq!(sandbox.read("aten/src/ATen/native/hip/Lanes.hip"), expected);
}

#[test]
fn code_for_a_library_that_rocms_torch_leaves_off_has_no_findings() {
    let sandbox = tree("__version__ = '2.0.0'");
    let call = "void clear(CUgraph graph);\n";
    let source = format!("#if !AT_CUDNN_ENABLED()\n{call}#else\n{call}#endif\n#ifdef USE_CUDSS\n{call}#endif\n");
    sandbox.write("aten/src/ATen/native/cuda/Conv.cu", source);
    sandbox
        .rewrite("--profile pytorch aten/src/ATen/native/cuda/Conv.cu")
        .says("Conv.cu:2:12: error[untranslated]")
        .says("1 error and 0 warnings");
}

#[test]
fn an_extension_keeps_its_own_names_that_only_torchs_table_has() {
    let source = "#include <c10/cuda/CUDAGuard.h>\nint MAJOR_VERSION, GpuDefs;\n\
        #ifdef USE_CUDA\nvoid f() { c10::cuda::CUDAGuard guard(0); cudaFree(0); }\n#endif\n";
    let sandbox = Sandbox::new(&[("op.cpp", source)]);
    sandbox.rewrite("--profile torch-extension --hipify-version 1 --source-paths off");
    let expected = "#include <ATen/hip/impl/HIPGuardImplMasqueradingAsCUDA.h>\nint MAJOR_VERSION, GpuDefs;\n\
        #ifdef USE_ROCM\nvoid f() { c10::hip::HIPGuardMasqueradingAsCUDA guard(0); hipFree(0); }\n#endif\n";
    assert_eq!(sandbox.read("op_hip.cpp"), expected);
}

#[test]
fn two_sources_never_share_a_name_or_an_object() {
    let sandbox = Sandbox::new(&[
        ("op.cpp", FREE),
        ("op_cuda.cu", FREE),
        ("op.h", FREE),
        ("op_cuda.h", FREE),
    ]);
    sandbox.rewrite("--profile torch-extension op.cpp");
    sandbox.rewrite("--profile torch-extension");
    let copies: Vec<_> = sandbox
        .names()
        .into_iter()
        .filter(|name| name.contains("_hip"))
        .collect();
    assert_eq!(copies, ["op_hip.h", "op_hip.hip", "op_host_hip.cpp", "op_host_hip.h"]);
}

#[test]
fn headers_beside_outside_sources_and_in_named_folders_are_translated() {
    let includes = "#include \"../common/near.h\"\n#include <named.h>\n#include <other.h>\n";
    let files = [
        ("src/k.cu", includes),
        ("common/near.h", FREE),
        ("include/named.h", FREE),
        ("system/other.h", FREE),
    ];
    let sandbox = Sandbox::new(&files);
    sandbox.write("binding/setup.py", "");
    let folders = "--project-directory binding -I include -I system --extra-include-dir ../include";
    sandbox.rewrite(&format!("--profile torch-extension {folders} -- src/k.cu"));
    let copies: Vec<_> = sandbox
        .names()
        .into_iter()
        .filter(|name| name.contains("_hip"))
        .collect();
    assert_eq!(copies, ["common/near_hip.h", "include/named_hip.h"]);
}

#[test]
fn a_copy_is_made_again_without_its_manifest_and_a_file_of_the_users_is_not() {
    let sandbox = Sandbox::new(&[("k.cu", FREE)]);
    sandbox.rewrite("--profile torch-extension");
    std::fs::remove_file(sandbox.path("hipify-manifest.json")).unwrap();
    sandbox.write("k.cu", "cudaStream_t stream;\n");
    sandbox.rewrite("--profile torch-extension");
    assert!(sandbox.read("k.hip").ends_with("hipStream_t stream;\n"));

    std::fs::remove_file(sandbox.path("hipify-manifest.json")).unwrap();
    sandbox.write("k.hip", sandbox.read("k.hip") + "// by hand\n");
    sandbox
        .run("rewrite --profile torch-extension")
        .exits(2)
        .says("did not generate");
}

#[test]
fn flags_come_as_a_list() {
    let flags =
        "flags -- -gencode arch=compute_80,code=sm_80 -U__CUDA_NO_HALF_OPERATORS__ -Xcompiler -fPIC,-Wall -DÉ -ptx";
    let ran = Sandbox::new(&[])
        .run(flags)
        .exits(0)
        .says("error[build-file] hipcc has nothing like nvcc's `-ptx`");
    assert_eq!(
        ran.text(),
        "[\"-U__HIP_NO_HALF_OPERATORS__\",\"-fPIC\",\"-Wall\",\"-DÉ\",\"-ptx\"]\n"
    );
}

#[test]
#[cfg(unix)]
fn run_gives_the_commands_exit_code() {
    let sandbox = Sandbox::new(&[("fail.sh", "exit 7")]);
    sandbox
        .run("run -- sh fail.sh")
        .exits(7)
        .says("no extension was translated");
    sandbox
        .run("run -- no-such-program")
        .exits(2)
        .says("cannot run no-such-program");
}

#[test]
fn a_branch_that_torchs_names_switch_on_is_translated() {
    let source = "#if defined(USE_CUDA)\ncudaStream_t stream;\n#elif defined(USE_ROCM)\nhipStream_t stream;\n#endif\n";
    let sandbox = Sandbox::new(&[("op.cpp", source)]);
    sandbox.rewrite("--profile torch-extension");
    assert!(
        sandbox
            .read("op_hip.cpp")
            .contains("#if defined(USE_ROCM)\nhipStream_t stream;")
    );
}

#[test]
fn two_projects_take_turns_with_a_header_that_they_share() {
    let (source, header) = (
        "#include \"../h.cuh\"\n",
        "__device__ int lanes() { return warpSize; }\n",
    );
    let sandbox = Sandbox::new(&[("a/k.cu", source), ("b/k.cu", source), ("h.cuh", header)]);
    for project in ["a", "b", "a"] {
        sandbox.rewrite(&format!(
            "--profile torch-extension --project-directory {project} {project}"
        ));
        assert!(
            sandbox
                .read("h_hip.cuh")
                .contains(&format!("\"{project}/hipify_compat.h\""))
        );
    }
}

#[test]
#[cfg(unix)]
fn run_passes_on_a_request_to_end() {
    let script = "trap 'exit 9' TERM; kill -TERM $PPID; for i in 1 2 3 4 5 6 7 8 9; do sleep 1; done";
    Sandbox::new(&[("wait.sh", script)]).run("run -- sh wait.sh").exits(9);
}

#[test]
fn an_amd_branch_that_sizes_an_array_by_the_wave_gets_a_constant() {
    let kernel = "#ifdef USE_ROCM\n#define LANES warpSize\n__device__ int lane() { return __lane_id(); }\n#else\n#define LANES 32\n#endif\n\
                  __global__ void k(float* p) { __shared__ float part[LANES]; part[0] = p[0]; p[1] = part[1]; }\n";
    let sandbox = Sandbox::new(&[("k.cu", kernel)]);
    sandbox.rewrite("--profile torch-extension");
    assert!(sandbox.read("k.hip").contains("#define LANES HIPIFY_WAVE_SIZE\n"));
    assert!(sandbox.read("hipify_compat.h").contains("#define HIPIFY_WAVE_SIZE 64"));
}
