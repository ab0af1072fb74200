#!/usr/bin/env python3
"""Times `hipify-ts check` on generated inputs of one and of ten times a size, to show where time grows faster than the input.

    scaling.py HIPIFY_TS [--size N] [KIND...]

Prints the CPU time at both sizes, less that of a run on one line, and their ratio. Linear time gives about 10.
"""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

KERNEL = "__global__ void step(int* p, int v) {\n"

# What stands before the repeated line, the line with # for its number, and what follows. Parts with | are repeated apart.
FILES: dict[str, tuple[str, str, str]] = {
    "calls": ("void run(int* p) {\n", "cudaMemset(p, #, sizeof *p);", "}"),
    "divergent-branches": (
        KERNEL,
        "if (threadIdx.x < #) v += __shfl_sync(~0u, v, 1); else v -= __any_sync(~0u, v);",
        "}",
    ),
    "early-returns": (KERNEL, "if (threadIdx.x == #) { p[0] = __shfl_sync(~0u, v, 1); return; }", "}"),
    "else-if-chain": (KERNEL, "if (threadIdx.x == #) v = __shfl_sync(~0u, v, 1); else", "v = 0; }"),
    "unset-variables": (KERNEL, "int a#;|if (threadIdx.x == 0) a# = 1; p[#] = abs(a#);", "}"),
    "waits": (KERNEL, "do { v = atomicAdd(p + #, 0); } while (v == 0);", "}"),
    "jumps": (KERNEL, "again#: if (atomicCAS(p, 0, 1)) goto again#;", "}"),
    "members": ("struct Big {\n", "void f#(int);|};|__device__ void Big::f#(int) { __syncwarp(); }", ""),
    "using-directives": (
        "namespace mock { void cudaFree(int); }\n",
        "namespace n# {} using namespace n#; void f#() { cudaFree(0); }",
        "",
    ),
    "overloads": ("", "struct S# {}; void cudaFree(S#*); void f#(S#* s) { cudaFree(s); }", ""),
    "locals": (KERNEL, "{ int warpSize = #; p[#] = warpSize; }", "}"),
    "macros": ("", "#define LANES# warpSize|__device__ int f#() { return LANES#; }", ""),
    "guards": ("", "#if __CUDA_ARCH__ >= 700\n__device__ int f#() { return #; }\n#endif", ""),
    "labels": ("int f(cudaError_t e) { switch (e) {\n", "case cudaErrorInvalidValue + #: return #;", "} return 0; }"),
    "vectors": ("", "float4 v# = {#};", ""),
    "handles": ("void f() {\n", "CUdeviceptr d# = 0;|d# += #;", "}"),
    "static-symbols": ("", "static __device__ int s#; __device__ const int t#[] = {#}; int f#() { return t#[0]; }", ""),
    "unknown-names": ("void f() {\n", "cudaMadeUp#();", "}"),
    "textures": ("void f() {\n", "cudaTextureDesc d#; d#.filterMode = cudaFilterModeLinear;", "}"),
    "ptx-statements": (KERNEL, 'asm("add.s32 %0, %0, #;" : "+r"(v));', "}"),
}


def repeated(line: str, count: int) -> str:
    def numbered(part: str, number: int) -> str:
        return "\n".join(it[0] + it[1:].replace("#", str(number)) for it in part.split("\n"))

    return "".join(
        "".join(numbered(part, n) + "\n" for n in range(count if "#" in part else 1)) for part in line.split("|")
    )


def one_file(kind: str) -> Callable[[Path, Path, int], list[str]]:
    def write(_: Path, folder: Path, count: int) -> list[str]:
        before, line, after = FILES[kind]
        (folder / "big.cu").write_text(before + repeated(line, count) + after + "\n")
        return []

    return write


def ptx_labels(_: Path, folder: Path, count: int) -> list[str]:
    jumps = repeated('"@p bra L#; L#:"', min(count // 8, 900))
    text = f'asm("{{ .reg .pred p; setp.eq.u32 p, %0, 0;"\n{jumps}"}}" : "+r"(v));\n'
    (folder / "big.cu").write_text(KERNEL + text + "}\n")
    return []


def moved_baseline(program: Path, folder: Path, count: int) -> list[str]:
    for number in range(count):
        (folder / f"old/case{number}").mkdir(parents=True)
        (folder / f"old/case{number}/main.cu").write_text('__global__ void step() { asm("pmevent 1;"); }\n')
    subprocess.run([program, "check", "--write-baseline", "known.txt"], cwd=folder, capture_output=True, check=True)
    (folder / "old").rename(folder / "new")
    return ["--baseline", "known.txt"]


KINDS = {kind: one_file(kind) for kind in FILES} | {"ptx-labels": ptx_labels, "moved-baseline": moved_baseline}


def seconds(program: Path, kind: str, count: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(program), "check", "--output-format", "concise", *KINDS[kind](program, Path(folder), count)]
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise SystemExit(f"the check of {kind} failed")
    return usage.ru_utime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("hipify_ts", type=Path)
    parser.add_argument("kinds", nargs="*", default=list(KINDS), help=", ".join(KINDS))
    parser.add_argument("--size", type=int, default=2000, help="how often the smaller input repeats its line")
    args = parser.parse_intermixed_args()
    for kind in args.kinds:
        start, small, large = (seconds(args.hipify_ts.resolve(), kind, it) for it in (1, args.size, 10 * args.size))
        small, large = max(small - start, 0.005), max(large - start, 0.005)
        print(f"{kind:20} {small:7.3f} s {large:7.3f} s {large / small:6.1f} times", flush=True)


if __name__ == "__main__":
    main()
