#!/usr/bin/env python3
"""Ports the self-checking programs that programs.tsv lists, and runs each on the simulator at both widths.

    simulate.py HIPIFY_TS --sdk SDK --hecbench HeCBench/src --samples cuda-samples [--keep DIR] [PROGRAM...]

Each is copied, and given small sizes by the table's edits, before it is ported. It passes if it exits with 0, prints
what the table asks for, and prints no word of failure. Prints one row per program, with the kinds of finding that
hipify-ts has for it.
"""

import argparse
import os
import random
import re
import shlex
import shutil
import struct
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
SIMULATOR = HERE.parent / "wave-run" / "wave_run.py"
FAILURE = re.compile(r"FAIL|[Ff]ailed|[Mm]ismatch|ERROR|Error:|nan\b")
SOURCES = (".cu", ".cuh", ".cpp", ".h", ".hpp")
WIDTHS = ("64", "32")
NONE = "-"


@dataclass(frozen=True)
class Program:
    """A row of programs.tsv. A name with a slash is one of cuda-samples."""

    name: str
    arguments: str
    success: str
    edits: str


def sources_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in SOURCES or path.name == "Makefile")


def copy(program: Program, root: Path, options: argparse.Namespace) -> Path:
    """Copies a program with the folders beside it that it names."""
    if "/" in program.name:
        shutil.copytree(options.samples / "Common", root / "Common", ignore=shutil.ignore_patterns("GL", "UtilNPP"))
        return Path(shutil.copytree(options.samples / "Samples" / program.name, root / "program"))
    origin: Path = options.hecbench / f"{program.name}-cuda"
    text = "".join(path.read_text("latin-1") for path in sources_in(origin))
    for name in {origin.name, *re.findall(r"\.\./([\w+-]+)", text)}:
        if (options.hecbench / name).is_dir():
            shutil.copytree(options.hecbench / name, root / name)
    return root / origin.name


def shrink(program: Program, folder: Path) -> None:
    for edit in program.edits.split(" ;; ") if program.edits != NONE else []:
        pattern, replacement = edit.split(" => ")
        texts = {path: path.read_text("latin-1") for path in sources_in(folder)}
        if not any(re.search(pattern, text) for text in texts.values()):
            raise SystemExit(f"error: {program.name} has nothing that matches {pattern}")
        for path, text in texts.items():
            path.write_text(re.sub(pattern, replacement, text), "latin-1")


def write_graph(path: Path) -> None:
    """An undirected graph in ECL's format, with a few nodes of high degree."""
    nodes, chooser = 3000, random.Random(1)
    neighbours: list[set[int]] = [set() for _ in range(nodes)]
    for node in range(nodes):
        for other in chooser.sample(range(node % 3, nodes, 3), 400 if node < 6 else 40 if node < 60 else 1):
            if other != node:
                neighbours[node].add(other)
                neighbours[other].add(node)
    starts = [0]
    for each in neighbours:
        starts.append(starts[-1] + len(each))
    numbers = [nodes, starts[-1], *starts, *(other for each in neighbours for other in sorted(each))]
    path.write_bytes(struct.pack(f"{len(numbers)}i", *numbers))


def run(program: Program, folder: Path, lanes: str, options: argparse.Namespace) -> str:
    compiler = [str(SIMULATOR), "--sdk", str(options.sdk), "--lanes", lanes, "-w"]
    if "/" in program.name:
        files = [path.name for path in folder.iterdir() if path.suffix in (".cu", ".cpp")]
        build = [*compiler, "-std=c++17", "-I../Common", *files, "-o", "main"]
    else:
        build = ["make", "-B", "program=main", f"CC={shlex.join(compiler)}"]
    arguments = [] if program.arguments == NONE else shlex.split(program.arguments)
    for step, command in (("build", build), ("run", ["timeout", str(options.seconds), "./main", *arguments])):
        done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        output = done.stdout.decode(errors="replace")
        (folder / f"{step}-{lanes}.log").write_text(output)
        if done.returncode:
            return "timeout" if done.returncode == 124 else f"{step} exits {done.returncode}"
    return "pass" if re.search(program.success, output) and not FAILURE.search(output) else "wrong"


def judge(program: Program, scratch: Path, options: argparse.Namespace) -> tuple[list[str], list[str]]:
    root = scratch / Path(program.name).name
    folder = copy(program, root, options)
    shrink(program, folder)
    write_graph(folder / "graph.egr")
    check = [options.hipify, "check", "--output-format", "concise", folder.name]
    report = subprocess.run(check, cwd=root, capture_output=True, text=True).stdout
    subprocess.run([options.hipify, "rewrite", "."], cwd=root, capture_output=True)
    findings = sorted(set(re.findall(r"(?:error|warning)\[([\w-]+)\]", report)))
    return [run(program, folder, lanes, options) for lanes in WIDTHS], findings


def absolute(text: str) -> Path:
    return Path(text).resolve()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("hipify", type=absolute)
    for name in ("--sdk", "--hecbench", "--samples"):
        parser.add_argument(name, type=absolute, required=True)
    parser.add_argument("--keep", type=absolute, help="leave the copies and their logs in this folder")
    parser.add_argument("--seconds", type=int, default=120, help="after which a run counts as hanging")
    parser.add_argument("programs", nargs="*")
    options = parser.parse_intermixed_args()
    lines = [line for line in (HERE / "programs.tsv").read_text().splitlines() if not line.startswith("#")]
    programs = [Program(*line.split("\t")) for line in lines[1:]]
    programs = [it for it in programs if not options.programs or Path(it.name).name in options.programs]
    passed = 0
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = pool.map(lambda it: judge(it, options.keep or Path(scratch), options), programs)
        for program, (results, findings) in zip(programs, verdicts):
            print(program.name, *results, " ".join(findings), sep="\t", flush=True)
            passed += set(results) == {"pass"}
    print(f"{passed} of {len(programs)} pass at both widths", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
