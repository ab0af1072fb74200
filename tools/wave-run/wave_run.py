#!/usr/bin/env python3
"""Builds HIP sources into an x86 program whose kernels run on a simulated AMD wave.

usage: wave_run.py --sdk DIR [--lanes 64|32] [--lockstep] [hipcc's arguments]
       make CC="wave_run.py --sdk DIR"

  --sdk DIR    a ROCm folder with include/ and amdgcn/bitcode/ (see .ci/rocm-sdk)
  --lanes N    64 compiles the kernels for gfx90a (the default), 32 for gfx1100
  --lockstep   keep a wave's lanes in step at every memory access. By default they are in step only at
               cross-lane operations, barriers, fences, atomics and volatile accesses. Slower: use it
               to confirm a wrong result, or a right one where branches of a wave talk through memory.

The headers, the device libraries and the optimiser are the real ones. retarget.cpp turns the device
pass's IR into x86, wave.cpp runs it, and api.cpp stands in for libamdhip64. The programs in tests/ check all three.
Needs clang-19, llvm-19-dev and an x86-64-v3 CPU. The first call builds the parts into the user's cache.

The program exits with 86 and "wave-run: unsupported: NAME" when it reaches something that isn't
modelled (texture units, graphs, maths libraries, inline assembly, grid sync, -fgpu-rdc, and the matrix
instructions that matrix.cpp lacks), and with 87 when a kernel traps or faults.

Unlike a GPU: blocks run one after another and every call is synchronous, so races between blocks or
streams don't show. A wave runs far ahead of the others, so a missing __syncthreads does. Host and device
share memory, so a host pointer works in a kernel. Approximate instructions (rcp, rsq, sin, exp2, log) are
exact. The AMD back end isn't run, so its limits aren't checked, and it may order two branches differently.
"""

import hashlib
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
CLANG = "clang++-19"
UNSUPPORTED = 86
ARCHITECTURES = {"64": "gfx90a", "32": "gfx1100"}
HIP_SUFFIXES = (".cu", ".hip", ".cpp", ".cc", ".cxx")
TAKES_VALUE = ("-I", "-D", "-U", "-include", "-isystem", "-Xclang", "-mllvm", "-MF", "-MT")
ROCM_NAME = r"(hip|roc|miopen|nccl|amdhip)"


@dataclass
class Options:
    sdk: Path
    lanes: str
    is_lockstep: bool


def run(*command: object) -> None:
    status = subprocess.run([str(word) for word in command]).returncode
    if status:
        sys.exit(status)


def output_of(*command: str) -> list[str]:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.split()


def built(source: str, sdk: Path, *flags: object) -> Path:
    """Compiles one of the tool's own parts, once for each version of it."""
    text = (HERE / source).read_bytes() + (HERE / "wave.h").read_bytes() + bytes(sdk)
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "wave-run"
    target = cache / f"{Path(source).stem}-{hashlib.sha256(text).hexdigest()[:16]}"
    if not target.exists():
        cache.mkdir(parents=True, exist_ok=True)
        partial = f"{target}.{os.getpid()}"
        # A build's search paths may name a ROCm with another LLVM.
        run("env", "-u", "LD_RUN_PATH", "-u", "LIBRARY_PATH", CLANG, "-std=c++17", HERE / source, *flags, "-o", partial)
        os.rename(partial, target)
    return target


def compile_hip(source: str, target: str, flags: list[str], options: Options, scratch: Path) -> None:
    sdk = options.sdk
    architecture = ARCHITECTURES[options.lanes]
    llvm = output_of("llvm-config-19", "--cppflags", "--ldflags", "--libs")
    retarget = built("retarget.cpp", Path(), "-fno-rtti", *llvm)
    # The host pass embeds this name in place of a code object, and the runtime finds the kernels by it.
    module = hashlib.sha256(f"{Path(source).resolve()} {flags}".encode()).hexdigest()[:16]
    (scratch / "module").write_text(module + "\0")
    clang = [
        CLANG,
        f"--rocm-path={sdk}",
        "-isystem",
        sdk / "include",
        "-D__HIP_PLATFORM_AMD__",
        # No texture unit is modelled, so a port reads its textures in software at both widths.
        "-DHIPIFY_SOFTWARE_TEXTURES=1",
        f"--offload-arch={architecture}",
        "-Xclang",
        f"-cuid={module}",
        *flags,
        "-c",
        "-x",
        "hip",
        source,
    ]
    run(
        *clang,
        "--cuda-device-only",
        "-O3",
        "-g0",
        "-emit-llvm",
        "-Xclang",
        "-disable-llvm-passes",
        "-o",
        scratch / "device.bc",
    )
    run(
        retarget,
        scratch / "device.bc",
        scratch / "device.o",
        architecture,
        options.lanes,
        module,
        int(options.is_lockstep),
    )
    run(
        *clang,
        "--cuda-host-only",
        "-O1",
        "-w",
        "-Xclang",
        "-fcuda-include-gpubinary",
        "-Xclang",
        scratch / "module",
        "-o",
        scratch / "host.o",
    )
    run("ld", "-r", scratch / "host.o", scratch / "device.o", "-o", target)


def link(objects: list[str], target: str, flags: list[str], sdk: Path, scratch: Path) -> None:
    runtime = [
        built(source, sdk, "-c", "-O2", "-march=x86-64-v3", "-isystem", sdk / "include", "-D__HIP_PLATFORM_AMD__")
        for source in ("wave.cpp", "matrix.cpp", "api.cpp")
    ]
    # Every other function of ROCm gets a body that says it is unsupported.
    missing = {name for name in output_of("nm", "-uj", *objects) if re.fullmatch(ROCM_NAME + r"\w+", name)}
    stubs = scratch / "stubs.c"
    stubs.write_text(
        "void wave_unsupported(const char*);\n"
        + "".join(f'__attribute__((weak)) void {name}(void) {{ wave_unsupported("{name}"); }}\n' for name in missing)
    )
    # Without PIE, shared memory's addresses fit in 32 bits, as they do on the GPU.
    run(CLANG, "-no-pie", *objects, *runtime, "-x", "c", stubs, *flags, "-pthread", "-o", target)


def main() -> None:
    given = {"--lanes": "64"}
    inputs: list[str] = []
    compile_flags: list[str] = []
    link_flags: list[str] = []
    arguments = iter(sys.argv[1:])
    for argument in arguments:
        if argument in ("--sdk", "--lanes", "-o"):
            given[argument] = next(arguments)
        elif argument in ("--lockstep", "-c"):
            given[argument] = "1"
        elif argument == "-fgpu-rdc":
            print("wave-run: unsupported: -fgpu-rdc", file=sys.stderr)
            sys.exit(UNSUPPORTED)
        elif argument == "-x":
            next(arguments)
        elif argument.startswith("--offload-arch") or re.match("-l" + ROCM_NAME, argument):
            pass
        elif argument in TAKES_VALUE:
            compile_flags += [argument, next(arguments)]
        elif argument.startswith(("-l", "-L", "-Wl,")):
            link_flags.append(argument)
        elif argument.startswith("-"):
            compile_flags.append(argument)
            link_flags += [argument] if argument.startswith("-fopenmp") else []
        else:
            inputs.append(argument)
    if "--sdk" not in given or not inputs or given["--lanes"] not in ARCHITECTURES:
        sys.exit(__doc__)
    options = Options(Path(given["--sdk"]).resolve(), given["--lanes"], "--lockstep" in given)

    with tempfile.TemporaryDirectory(prefix="wave-run-") as folder:
        scratch, objects = Path(folder), []
        for number, source in enumerate(inputs):
            target = given.get("-o", Path(source).stem + ".o") if "-c" in given else str(scratch / f"{number}.o")
            if source.endswith(HIP_SUFFIXES):
                compile_hip(source, target, compile_flags, options, scratch)
            elif source.endswith(".c"):
                run(
                    CLANG,
                    "-x",
                    "c",
                    "-c",
                    "-isystem",
                    options.sdk / "include",
                    "-D__HIP_PLATFORM_AMD__",
                    *[flag for flag in compile_flags if not flag.startswith("-std=c++")],
                    source,
                    "-o",
                    target,
                )
            else:
                target = source
            objects.append(target)
        if "-c" not in given:
            link(objects, given.get("-o", "a.out"), link_flags, options.sdk, scratch)


if __name__ == "__main__":
    main()
