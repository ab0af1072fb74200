#!/usr/bin/env python3
"""Times hipify-ts beside its peers on fresh copies of a folder's C, C++ and CUDA files.

    speed.py HIPIFY_TS FOLDER [--perl HIPIFY_PERL] [--torch TORCH/utils] [--copies N | --hook FILE] [--runs N]

Prints the median CPU time (user and system), wall time and peak memory of each, and its ratio to hipify-ts. The floor
is floor.c, which only reads, scans and rewrites. The copies are made under $TMPDIR.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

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


class Tool(NamedTuple):
    name: str
    command: list[str]
    runs: int
    threads: int = 1


def measure(tool: Tool, copy: Path) -> tuple[float, float, float]:
    """CPU seconds, wall seconds and megabytes."""
    os.sync()
    environment = os.environ | {"RAYON_NUM_THREADS": str(tool.threads)}
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(tool.command, cwd=copy, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        if status:
            log.seek(0)
            sys.exit(f"{tool.name} failed:\n{log.read().decode(errors='replace')[-2000:]}")
    return usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024


def fresh_copy(files: dict[str, Path], scratch: str) -> Path:
    copy = Path(tempfile.mkdtemp(dir=scratch))
    # This marks the top of the project, whose headers a run on one file reads too.
    (copy / "hipify.toml").touch()
    for name, source in files.items():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy / name)
    return copy


def tools(args: argparse.Namespace, names: list[str], scratch: str) -> list[Tool]:
    floor = f"{scratch}/floor"
    subprocess.run(["cc", "-O2", Path(__file__).with_name("floor.c"), "-o", floor], check=True)
    ours = [str(args.hipify_ts.resolve()), "rewrite", args.hook or "."]
    found = [
        Tool("hipify-ts, two threads", ours, args.runs, threads=2),
        Tool("hipify-ts, one thread", ours, args.runs),
        Tool("The floor", [floor, *names], args.runs),
    ]
    if args.torch:
        # By default it rewrites launches, which is most of its time. hipify-ts keeps them.
        for name, launches in [("PyTorch's, plain", "rewrite"), ("PyTorch's, keeping <<<>>>", "keep")]:
            command = [sys.executable, "-B", "-c", TORCH, str(args.torch.resolve()), launches, *names]
            found.append(Tool(name, command, args.runs))
    if args.perl:
        command = ["perl", str(args.perl.resolve()), "-quiet-warnings", "-inplace", *names]
        found.append(Tool("hipify-perl", command, args.runs if args.hook else 1))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("hipify_ts", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--perl", type=Path, help="it is slow, so it runs once on a whole folder")
    parser.add_argument("--torch", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--copies", type=int, default=1, help="put this many copies of the folder side by side")
    size.add_argument("--hook", help="give each tool only this file, by its path in the folder")
    args = parser.parse_args()
    sources = [path for path in sorted(args.folder.rglob("*")) if path.suffix in SUFFIXES and path.is_file()]
    prefixes = [f"{number}/" for number in range(args.copies)] if args.copies > 1 else [""]
    files = {f"{prefix}{path.relative_to(args.folder)}": path for prefix in prefixes for path in sources}
    print(f"{len(files)} files, {sum(path.stat().st_size for path in files.values()) / 1e6:.1f} MB")

    # The tools take turns, so that they meet the same load. No copy is deleted until the end, since ext4
    # is slow to create files just after many were deleted.
    results: dict[str, list[tuple[float, float, float]]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        contestants = tools(args, [args.hook] if args.hook else list(files), scratch)
        for turn in range(args.runs):
            for tool in contestants:
                if turn < tool.runs:
                    results.setdefault(tool.name, []).append(measure(tool, fresh_copy(files, scratch)))
    rows = {name: [statistics.median(column) for column in zip(*runs)] for name, runs in results.items()}
    base_cpu, base_wall, _ = next(iter(rows.values()))
    for name, (cpu, wall, memory) in rows.items():
        times = f"CPU {cpu:7.3f} s ({cpu / base_cpu:6.2f}x)   wall {wall:7.3f} s ({wall / base_wall:6.2f}x)"
        print(f"{name:26} {times}   {memory:5.0f} MB")


if __name__ == "__main__":
    main()
