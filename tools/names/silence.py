#!/usr/bin/env python3
"""Checks that no use of NVIDIA's public headers fails in silence: after `rewrite`, it compiles or has an error finding.

    silence.py HIPIFY-TS --cuda CUDA --rocm ROCM

CUDA is a folder with bin/nvcc, and ROCM one with bin/hipcc. A use counts if nvcc takes it, and a call
must also keep its result's type. Prints those that
fail in silence, and exits 1 if there are any. Needs the Python package `clang`, and clang itself.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import uses
from declarations import use_library_of

HEADERS = {
    "driver": "cuda.h cudaProfiler.h",
    "runtime": "cuda_runtime.h cuda_profiler_api.h",
    "device": "cuda_runtime.h",
    "nvrtc": "nvrtc.h",
    "half": "cuda_fp16.h",
    "bf16": "cuda_bf16.h",
    "fp8": "cuda_fp8.h",
    "complex": "cuComplex.h",
    "constants": "math_constants.h",
    "blas": "cublas_v2.h",
    "blaslt": "cublasLt.h",
    "sparse": "cusparse.h",
    "solver": "cusolverDn.h cusolverSp.h cusolverRf.h",
    "fft": "cufft.h cufftXt.h",
    "rand": "curand.h curand_kernel.h",
    "nvtx": "nvtx3/nvToolsExt.h nvtx3/nvToolsExtCuda.h nvtx3/nvToolsExtCudaRt.h",
    "cub": "cub/cub.cuh",
}


def source(library: str, lines: list[str]) -> str:
    """Each use is in a namespace with its number, which survives the port."""
    includes = "".join(f"#include <{header}>\n" for header in HEADERS[library].split())
    body = "".join(f"namespace n{index} {{ {line} }}\n" for index, line in enumerate(lines))
    return f"{includes}#include <type_traits>\n__global__ void kernel();\n{body}"


def numbers_at(path: Path, lines: list[int]) -> set[int]:
    text = path.read_text().splitlines()
    found = (re.match(r"namespace n(\d+)", text[line - 1]) for line in lines)
    return {int(match[1]) for match in found if match}


def failing(command: list[str], path: Path) -> dict[int, str]:
    """The uses that a compiler refuses, each with its first error."""
    log = subprocess.run([*command, path.name], cwd=path.parent, capture_output=True, text=True, check=False).stderr
    errors: dict[int, str] = {}
    for report in re.split(r"(?m)^(?=.*\berror\b ?(?:#\S+)?:)", log)[1:]:
        places = re.findall(rf"{re.escape(path.name)}[:(](\d+)|line (\d+) of {re.escape(path.name)}", report)
        numbers = numbers_at(path, [int(first or second) for first, second in places[:1]])
        if not numbers and "fatal error" in report:
            sys.exit(report)
        errors = dict.fromkeys(numbers, report.splitlines()[0].partition("error")[2]) | errors
    return errors


def judge(args: argparse.Namespace, library: str, lines: list[str]) -> tuple[int, int, list[str]]:
    """How many uses nvcc takes, how many of those are reported, and those that fail in silence."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "uses.cu")
        path.write_text(source(library, lines))
        nvcc = [f"{args.cuda}/bin/nvcc", "-arch=sm_90", "-w", "-ptx", "-Xcudafe", "--error_limit=100000"]
        refused = failing(nvcc, path)
        lines = [line for index, line in enumerate(lines) if index not in refused]
        path.write_text(source(library, lines))
        subprocess.run([args.program, "rewrite", folder], capture_output=True, check=True)
        check = [args.program, "check", "--output-format", "json", folder]
        findings = json.loads(subprocess.run(check, capture_output=True, check=False).stdout)["findings"]
        reported = numbers_at(path, [it["line"] for it in findings if it["severity"] == "error"])
        hipcc = [f"{args.rocm}/bin/hipcc", "-std=c++17", "-w", "-fsyntax-only", "-ferror-limit=0", "--cuda-device-only"]
        errors = failing(hipcc, path)
        return len(lines), len(reported), [f"{lines[at]}\t{errors[at]}" for at in sorted(errors.keys() - reported)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=lambda path: Path(path).resolve())
    parser.add_argument("--cuda", type=Path, required=True)
    parser.add_argument("--rocm", type=Path, required=True)
    parser.add_argument("--clang", default="clang-19")
    parser.add_argument("--library", action="append", choices=HEADERS, help="only this one")
    args = parser.parse_args()

    flags, root = use_library_of(args.clang), (args.cuda / "targets/x86_64-linux/include").resolve()
    by_library = defaultdict(list)
    for library, line in dict.fromkeys([*uses.of_toolkit(root, flags), *uses.of_cub(root, flags)]):
        if library in (args.library or HEADERS):
            by_library[library].append(line)
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda it: judge(args, *it), by_library.items()))
    silent = [line for result in results for line in result[2]]
    print(*silent, sep="\n")
    taken, reported = sum(it[0] for it in results), sum(it[1] for it in results)
    print(f"{taken} uses: {reported} are reported, and {len(silent)} fail in silence")
    return int(bool(silent) or not taken)


if __name__ == "__main__":
    sys.exit(main())
