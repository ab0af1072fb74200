#!/usr/bin/env python3
"""Counts what LLVM 22 emits for each stand-in of hipify_compat.h, beside a native form.

    emitted.py --hipify PROGRAM --cuda CUDA --sdk ROCM [--record]

Each is a small kernel, which is ported and compiled for three GPUs. The native form of one in operations.cu is in native.hip, and that
of a function is ROCm's own, if it has one. The operations are printed. The run fails if any kernel has more instructions, scratch
memory or shared memory than recorded.tsv has for it; --record writes that file. Counts are not timings.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import kernels

HERE = Path(__file__).resolve().parent
RECORD = HERE / "recorded.tsv"
GPUS = ("gfx90a", "gfx942", "gfx1100")
HEAD = 'extern "C" __global__ void __launch_bounds__(256)'
HEADING = "# Written by emitted.py. A cell has instructions, vector registers, bytes of scratch and of shared memory, and the native form's instructions."


class Size(NamedTuple):
    instructions: int
    registers: int
    scratch: int
    shared: int


def compile_to_text(sdk: Path, gpu: str, source: Path, *flags: str) -> subprocess.CompletedProcess[str]:
    command = [str(sdk / "bin/hipcc-22"), "-O3", "-w", "--offload-device-only", "-ferror-limit=0", *flags, str(source)]
    return subprocess.run(command, capture_output=True, text=True, env={**os.environ, "GPU_ARCH": gpu})


def without_refused(sdk: Path, gpu: str, source: Path) -> Path:
    """A copy that lacks the kernels with errors, such as the functions that ROCm has no form of."""
    opening, *all_kernels = re.split(f"(?={re.escape(HEAD)})", source.read_text())
    copy = source.with_stem(f"{source.stem}_{gpu}")
    while True:
        copy.write_text(opening + "".join(f'#line 1 "kernel{at}"\n{it}' for at, it in enumerate(all_kernels)))
        result = compile_to_text(sdk, gpu, copy, "-fsyntax-only")
        refused = {int(at) for at in re.findall(r"(?m)^kernel(\d+):\d+:\d+: (?:error|note: in inst)", result.stderr)}
        if not refused:
            return copy
        all_kernels = [it for at, it in enumerate(all_kernels) if at not in refused]


def measure(sdk: Path, gpu: str, source: Path) -> dict[str, Size]:
    result = compile_to_text(sdk, gpu, source, "-S", "-o", "-")
    if result.returncode:
        raise SystemExit(f"error: {source.name} doesn't compile for {gpu}:\n{result.stderr[:3000]}")
    sizes = {}
    for name, text in zip(*[iter(re.split(r"(?m)^(\w+): +; @\w+$", result.stdout)[1:])] * 2, strict=True):
        code = re.split(r"\t\.section|\.Lfunc_end", text)[0]
        totals = [re.search(rf"; {it}: (\d+)", text) for it in ("NumVgprs", "ScratchSize", "LDSByteSize")]
        if all(totals):
            sizes[name] = Size(len(re.findall(r"(?m)^\t[a-z]", code)), *(int(it[1]) for it in totals if it))
    return sizes


def port(hipify: Path, folder: Path, text: str, *flags: str) -> Path:
    folder.mkdir()
    shutil.copy(HERE / "kernel.h", folder)
    (folder / "main.cu").write_text(text)
    subprocess.run([hipify, "rewrite", *flags, "."], cwd=folder, check=True, capture_output=True)
    return folder / "main.cu"


def source_of(bodies: list[tuple[str, str]], first: int) -> str:
    return kernels.OPENING + "".join(f"{HEAD} k{at}(void* p) {{ {it[1]} }}\n" for at, it in enumerate(bodies, first))


def cell(ours: Size | None, native: Size | None) -> str:
    return (
        " ".join(map(str, [*ours, native.instructions if native and native.instructions > 1 else "-"])) if ours else "-"
    )


def measure_all(hipify: Path, cuda: Path, sdk: Path, folder: Path) -> dict[str, list[str]]:
    helpers, instructions = list(kernels.helpers(cuda)), list(kernels.instructions())
    operations = (HERE / "operations.cu").read_text()
    ours = [
        port(hipify, folder / "operations", operations),
        port(hipify, folder / "helpers", kernels.INCLUDES + source_of(helpers, 0)),
        port(hipify, folder / "instructions", source_of(instructions, len(helpers))),
    ]
    rocms = port(hipify, folder / "rocm", kernels.INCLUDES + source_of(helpers, 0), "--no-compat", "--warp", "native")

    def for_gpu(gpu: str) -> tuple[dict[str, Size], dict[str, Size]]:
        ported = [ours[0], without_refused(sdk, gpu, ours[1]), ours[2]]
        native = [HERE / "native.hip", without_refused(sdk, gpu, rocms)]
        one, other = (
            {k: v for it in sources for k, v in measure(sdk, gpu, it).items()} for sources in (ported, native)
        )
        return one, other

    with ThreadPoolExecutor() as pool:
        results = list(pool.map(for_gpu, GPUS))
    labels = {name: name for name in re.findall(r"KERNEL (\w+)", operations)}
    labels |= {f"k{at}": it[0] for at, it in enumerate(helpers + instructions)}
    return {
        label: [cell(ours.get(name), native.get(name)) for ours, native in results] for name, label in labels.items()
    }


def has_grown(old: str, new: str) -> bool:
    if "-" in (old, new):
        return new != old and new == "-"
    return any(int(new.split()[at]) > int(old.split()[at]) for at in (0, 2, 3))


def show_operations(rows: dict[str, list[str]]) -> None:
    names = re.findall(r"KERNEL (\w+)", (HERE / "operations.cu").read_text())
    print(*(f"{it:22}" for it in ("", *GPUS)))
    for name in names:
        print(*(f"{it:22}" for it in (name, *rows[name])))
    columns = zip(*(rows[name] for name in names if "mma" not in name), strict=True)
    ratios = [statistics.geometric_mean(int(it.split()[0]) / int(it.split()[4]) for it in column) for column in columns]
    print(f"{'mean ratio, no mma':22}", *(f"{it:<22.2f}" for it in ratios))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("--hipify", "--cuda", "--sdk"):
        parser.add_argument(name, type=lambda it: Path(it).resolve(), required=True)
    parser.add_argument("--record", action="store_true")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        rows = measure_all(given.hipify, given.cuda, given.sdk, Path(folder))
    show_operations(rows)
    if given.record:
        lines = ["\t".join([label, *cells]) for label, cells in [("kernel", list(GPUS)), *rows.items()]]
        RECORD.write_text("\n".join([HEADING, *lines, ""]))
    recorded = {label: cells for label, *cells in (it.split("\t") for it in RECORD.read_text().splitlines()[2:])}
    faults = [f"{label} is not recorded" for label in rows if label not in recorded]
    for label in rows.keys() & recorded.keys():
        pairs = zip(GPUS, recorded[label], rows[label], strict=True)
        faults += [f"{label} on {gpu} was {old} and is {new}" for gpu, old, new in pairs if has_grown(old, new)]
    print(*sorted(faults), f"{len(rows)} kernels, {len(faults)} faults", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
