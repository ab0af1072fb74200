#!/usr/bin/env python3
"""Times hipify-ts beside its peers on fresh copies of a folder's C, C++ and CUDA files.

    speed.py HIPIFY_TS FOLDER [--perl HIPIFY_PERL] [--torch TORCH/utils] [--runs N]

Prints the median CPU time (user and system) and wall time of each, and its ratio to hipify-ts. The copies
are made under $TMPDIR.
"""

import argparse
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from raw_tokens import SUFFIXES

# PyTorch's hipify in plain mode takes a file by name whatever its folder, and stops at one that is not UTF-8.
TORCH = """
import os, sys
sys.path.insert(0, sys.argv[1])
from hipify import hipify_python
def is_utf8(path):
    data = open(path, "rb").read()
    return data.decode(errors="ignore").encode() == data
files = [os.path.abspath(path) for path in sys.argv[3:] if is_utf8(path)]
hipify_python.hipify(os.getcwd(), output_directory=os.getcwd(), includes=(), extra_files=files, show_progress=False,
                     hip_clang_launch=sys.argv[2] == "keep", is_pytorch_extension=False, hipify_extra_files_only=True)
"""


def measure(command: list[str], copy: Path, threads: int) -> tuple[float, float]:
    os.sync()
    environment = os.environ | {"RAYON_NUM_THREADS": str(threads)}
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(command, cwd=copy, env=environment, capture_output=True, check=True)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall


def fresh_copy(folder: Path, names: list[str], scratch: str) -> Path:
    copy = Path(tempfile.mkdtemp(dir=scratch))
    for name in names:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(folder / name, copy / name)
    return copy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("hipify_ts", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--perl", type=Path)
    parser.add_argument("--torch", type=Path)
    parser.add_argument("--runs", type=int, default=5, help="hipify-perl is slow, and runs once")
    args = parser.parse_args()
    sources = [path for path in sorted(args.folder.rglob("*")) if path.suffix in SUFFIXES and path.is_file()]
    names = [str(path.relative_to(args.folder)) for path in sources]
    print(f"{len(names)} files, {sum(path.stat().st_size for path in sources) / 1e6:.1f} MB")

    ours = [str(args.hipify_ts.resolve()), "rewrite", "."]
    tools = {f"hipify-ts, {count} thread(s)": (ours, count, args.runs) for count in (2, 1)}
    if args.torch:
        # By default it rewrites launches, which is most of its time. hipify-ts keeps them.
        for name, launches in [("PyTorch's, plain", "rewrite"), ("PyTorch's, keeping <<<>>>", "keep")]:
            command = [sys.executable, "-B", "-c", TORCH, str(args.torch.resolve()), launches, *names]
            tools[name] = (command, 1, args.runs)
    if args.perl:
        tools["hipify-perl"] = (["perl", str(args.perl.resolve()), "-quiet-warnings", "-inplace", *names], 1, 1)

    # The tools take turns, so that they meet the same load. No copy is deleted until the end, since ext4
    # is slow to create files just after many were deleted.
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in tools}
    with tempfile.TemporaryDirectory() as scratch:
        for turn in range(args.runs):
            for name, (command, threads, runs) in tools.items():
                if turn < runs:
                    times[name].append(measure(command, fresh_copy(args.folder, names, scratch), threads))
    rows = {name: [statistics.median(column) for column in zip(*runs)] for name, runs in times.items()}
    base_cpu, base_wall = next(iter(rows.values()))
    for name, (cpu, wall) in rows.items():
        print(f"{name:26} CPU {cpu:7.3f} s ({cpu / base_cpu:6.2f}x)   wall {wall:7.3f} s ({wall / base_wall:6.2f}x)")


if __name__ == "__main__":
    main()
