#!/usr/bin/env python3
"""Prints data/hip_macros.tsv: the macros that ROCm's headers leave defined under names that a project may use.

    macros.py --cuda CUDA --rocm ROCM [--rocm ROCM]

CUDA is a folder with bin/nvcc, and ROCM one with bin/hipcc.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

# Each library of data/libraries.tsv, with its header on either side. The runtime's comes before every other.
HEADERS = {
    "runtime": ("hip/hip_runtime.h", "cuda.h"),
    "half": ("hip/hip_fp16.h", "cuda_fp16.h"),
    "bf16": ("hip/hip_bf16.h", "cuda_bf16.h"),
    "complex": ("hip/hip_complex.h", "cuComplex.h"),
    "groups": ("hip/hip_cooperative_groups.h", "cooperative_groups.h"),
    "blas": ("hipblas/hipblas.h", "cublas_v2.h"),
    "fft": ("hipfft/hipfft.h", "cufft.h"),
    "rand": ("hiprand/hiprand_kernel.h", "curand_kernel.h"),
    "sparse": ("hipsparse/hipsparse.h", "cusparse.h"),
    "solver": ("hipsolver/hipsolver.h", "cusolverDn.h"),
    "cub": ("hipcub/hipcub.hpp", "cub/cub.cuh"),
    "thrust": ("thrust/device_vector.h", "thrust/device_vector.h"),
}
# Names that are reserved, that say whose they are, or that guard a header.
NO_CLASH = re.compile(r"(?i)^(_|amd|cub_|thrust)|(^|_)(hip|roc)|_(H|HPP)_*$")
HEADING = """# The macros that ROCm's headers leave defined and NVIDIA's don't, sorted. tools/names/macros.py writes this file.
macro\tlibrary"""


def defined_by(command: list[str], headers: list[str], root: Path) -> set[str]:
    """The macros that files under a folder define, and that are still in force after some includes."""
    source = "".join(f"#include <{header}>\n" for header in headers)
    text = subprocess.run([*command, "-"], input=source, capture_output=True, text=True, check=True).stdout
    names: set[str] = set()
    is_inside = False
    for path, directive, name in re.findall(r'(?m)^# \d+ "(.*?)"|^#(define|undef) (\w+)', text):
        if path:
            is_inside = path.startswith(str(root))
        elif directive == "undef":
            names.discard(name)
        elif is_inside:
            names.add(name)
    return names


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cuda", type=Path, required=True)
    parser.add_argument("--rocm", type=Path, required=True, action="append")
    args = parser.parse_args()

    include = args.cuda / "targets/x86_64-linux/include"
    nvidia = ["g++", "-xc++", "-std=c++17", "-E", "-dD", "-D__CUDACC__", "-D__NVCC__", "-w", f"-I{include}"]
    libraries: dict[str, str] = {}
    for library, (hip, cuda) in HEADERS.items():
        taken = defined_by(nvidia, ["cuda_runtime.h", cuda], include)
        for rocm in args.rocm:
            amd = [f"{rocm}/bin/hipcc", "-xhip", "-std=c++17", "-E", "-dD", "--cuda-device-only"]
            names = defined_by(amd, [HEADERS["runtime"][0], hip], rocm / "include")
            known = libraries.keys() | taken
            libraries |= {name: library for name in names - known if not NO_CLASH.search(name)}
        libraries |= dict.fromkeys(taken if library == "runtime" else (), "")
    print(HEADING, *(f"{name}\t{library}" for name, library in sorted(libraries.items()) if library), sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
