"""The rules that turn a CUDA name into the HIP names that it might have."""

import re
from collections.abc import Iterator

PREFIXES = [
    ("__nv_", "__hip_"),
    ("__NV_", "__HIP_"),
    ("nv_bfloat", "__hip_bfloat"),
    ("make_cuda", "make_hip"),
    ("make_cu", "make_hip"),
    ("nvrtc", "hiprtc"),
    ("NVRTC", "HIPRTC"),
    ("__nv_half", "__half"),
    ("nv_half", "half"),
    ("cudaDevAttr", "hipDeviceAttribute"),
    ("cusparseComputeType", "hipsparseLtComputetype_t"),
    ("CUSPARSE_COMPUTE_", "HIPSPARSELT_COMPUTE_"),
    ("cuda", "hip"),
    ("CUDART_", "HIP_"),
    ("CUDART_", "HIPRT_"),
    ("CUDA_", "HIP_"),
    ("cu", "hip"),
    ("CU", "HIP"),
    ("CU", "hip"),
]
# cuBLAS's versioned names, and the per-thread default stream's.
SUFFIXES = [("_v2_64", "_64"), ("_v2", ""), ("_v3", ""), ("_v1", "")]
SYNONYMS = [
    ("deviceattribute", "devattr"),
    ("maximum", "max"),
    ("jitoption", "jit"),
    ("semaphore", "sem"),
    ("external", "ext"),
]


def spellings(name: str) -> Iterator[str]:
    """Exact candidates, the best first."""
    stems = [name.removesuffix(old) + new for old, new in SUFFIXES if name.endswith(old)]
    for stem in [name, *stems]:
        if re.match("cu[A-Z]", stem):
            # Where the driver's call differs from the runtime's, HIP gives it a longer name.
            yield from ("hipDrv" + stem[2:], "hipModule" + stem[2:])
        yield from (new + stem.removeprefix(old) for old, new in PREFIXES if stem.startswith(old))


def skeleton(name: str) -> str:
    """A name without its vendor, case and underscores: `CU_STREAM_DEFAULT` meets `hipStreamDefault`."""
    bare = re.sub(r"^(cuda|CUDA|hip|HIP|cu|CU)", "", name)
    bare = re.sub(r"(_v\d)?(_t|_st|_enum)?$", "", bare)
    bare = bare.replace("_", "").lower()
    for long, short in SYNONYMS:
        bare = bare.replace(long, short)
    return bare
