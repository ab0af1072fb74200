"""Which headers make up each vendor's API, and which library each CUDA name belongs to."""

import re
from pathlib import Path

from declarations import Declarations, macros_in, read

CUDA_HEADERS = [
    "cuda_runtime.h",
    "cuda.h",
    "cuda_profiler_api.h",
    "cudaProfiler.h",
    "cuda_gl_interop.h",
    "cudaGL.h",
    "nvrtc.h",
    "cuda_fp16.h",
    "cuda_bf16.h",
    "cuda_fp8.h",
    "cuda_fp6.h",
    "cuda_fp4.h",
    "cuComplex.h",
    "math_constants.h",
    "cublas_v2.h",
    "cublasLt.h",
    "cublasXt.h",
    "cusparse.h",
    "cusparseLt.h",
    "cusolverDn.h",
    "cusolverSp.h",
    "cusolverRf.h",
    "cusolverMg.h",
    "cusolverSp_LOWLEVEL_PREVIEW.h",
    "cufft.h",
    "cufftXt.h",
    "curand.h",
    "curand_kernel.h",
    "curand_mtgp32_host.h",
    "nvtx3/nvToolsExt.h",
    "nvtx3/nvToolsExtCuda.h",
    "nvtx3/nvToolsExtCudaRt.h",
    "cuda_pipeline_primitives.h",
]

AS_NVCC = ["-xc++", "-D__CUDACC__", "-D__NVCC__", "-D__CUDA_ARCH__=900", "-D__CUDACC_VER_MAJOR__=12"]

HIP_HEADERS = [
    "hip/hip_runtime.h",
    "hip/hip_gl_interop.h",
    "hip/hiprtc.h",
    "hip/hip_fp16.h",
    "hip/hip_bf16.h",
    "hip/hip_fp8.h",
    "hip/hip_fp6.h",
    "hip/hip_fp4.h",
    "hip/hip_complex.h",
    "hip/hip_math_constants.h",
    "hipblas/hipblas.h",
    "hipblaslt/hipblaslt.h",
    "hipsparse/hipsparse.h",
    "hipsparselt/hipsparselt.h",
    "hipsolver/hipsolver.h",
    "hipfft/hipfft.h",
    "hipfft/hipfftXt.h",
    "hiprand/hiprand.h",
    "hiprand/hiprand_kernel.h",
    "hiprand/hiprand_mtgp32_host.h",
    "roctracer/roctx.h",
]

# A header's library, and the shape of its public names. The first row that matches counts.
LIBRARIES = [
    (r"cuda\.h|cudaGL\.h|cudaProfiler\.h", "driver", r"cu[A-Zu]|CU|cuda[A-Z]"),
    (r"nvrtc", "nvrtc", r"nvrtc|NVRTC_"),
    (r"cuda_fp16", "half", r"__(?!internal|CU|cuda|CPP|nv_(?!half))[a-z]|h2?[a-z]|nv_|make_|CUDART_"),
    (r"cuda_bf16", "bf16", r"__(?!internal|CU|cuda|CPP)[a-z]|h2?[a-z]|nv_|make_|CUDART_"),
    (r"cuda_fp[468]", "fp8", r"__nv_|__NV_(E\d|SAT|NOSAT)"),
    (r"cuComplex", "complex", r"cu[A-Z]|make_"),
    (r"math_constants", "constants", r"CUDART_"),
    (r"cublasLt", "blaslt", r"cublas|CUBLASLT_"),
    (r"cublas", "blas", r"cublas|CUBLAS_(?!API_H|V2_H|XT_H)"),
    (r"cusparseLt", "sparselt", r"cusparse|CUSPARSE(?!LT_HEADER)"),
    (r"cub/", "cub", r"CUB_|Cub"),
    (r"cusparse", "sparse", r"cusparse|CUSPARSE_(?!DEPR|H_)|\w+Info(_t)?$"),
    (r"cusolver", "solver", r"cusolver|CUSOLVER(?!API|_DEPR|.*_H_$)|\w+Info(_t)?$"),
    (r"cufft|cudalibxt", "fft", r"cufft|CUFFT_|cuda[A-Z]"),
    (r"curand", "rand", r"curand|CURAND_(?!.*_H_*$)|mtgp32_(kernel_)?params"),
    (r"nvtx3", "nvtx", r"nvtx(?!.*(impl|fntype|Globals|Init|Eti|Export))[A-Z]|NVTX_(?!.*(CBID|IMPL|API|DECL))"),
    (r"crt/|sm_\d|device_(atomic|func)|_indirect_|cuda_pipeline", "device", r"__(?!nv|cuda|\w+Atomic|.*__$|cdecl|special|local_)[a-z]|__cluster_dims__|atomic|(u|ll|ull)(min|max)$|tex|surf"),
    (r"", "runtime", r"cuda[A-Z]|CUDA_(?!.*_H$)|CU[a-z]|make_(cuda|\w+_\d\da)|\w+4_\d\da$|libraryProp"),
]  # fmt: skip


def library_of(name: str, header: str) -> str | None:
    """The library whose public name this is, or None for a header's private helper."""
    library, public = next((lib, public) for path, lib, public in LIBRARIES if re.match(path, header))
    if re.search(r"_impl$|_internal|_ptsz$|_simpl_|_QUALIFIERS$|_H_$", name):
        return None
    if name.startswith("__nv_bfloat"):
        return "bf16"
    if library == "device" and re.match(r"cuda[A-Z]", name):
        return "runtime"
    return library if re.match(public, name) else None


def cuda_declarations(root: Path, flags: list[str]) -> Declarations:
    templates = root / "cccl" if (root / "cccl").exists() else root
    of_cub = macros_in(templates, "cub/util_*.cuh", "C(?:UB_|ub)")
    return read(CUDA_HEADERS, root, [*flags, *AS_NVCC]) | read(CUDA_HEADERS, root, [*flags, "-xc++"]) | of_cub


def as_hipcc(sdk: Path) -> list[str]:
    switches = ["-D__HIP_PLATFORM_AMD__", "-DHIPBLAS_V2", "-DHIP_ENABLE_WARP_SYNC_BUILTINS"]
    return ["-xhip", "--cuda-host-only", f"--rocm-path={sdk}", *switches]


def hip_declarations(sdk: Path, flags: list[str]) -> Declarations:
    root = sdk / "include"
    of_hipcub = macros_in(root, "hipcub/**/*.*", "(?:HIPCUB|Hipcub|_Hipcub)")
    return read(HIP_HEADERS, root, [*flags, *as_hipcc(sdk)]) | of_hipcub
