"""Ports probes with hipify-ts, builds programs from them, and runs those."""

import re
import shutil
import struct
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from probes import Place, Probe

HERE = Path(__file__).resolve().parent
SIMULATOR = HERE.parent / "wave-run" / "wave_run.py"
# Both compilers are free to fuse a product and a sum, which would blur the comparison.
UNFUSED = "-ffp-contract=off"
# ROCm's fp4 and fp6 headers define the same private functions, so no program can have both.
LONE_HEADERS = ("cuda_fp4.h", "cuda_fp6.h")


@dataclass(frozen=True)
class Job:
    probe: Probe
    rows: int
    arguments: bytes
    output_size: int


@dataclass
class Group:
    """Probes that each asked for the same parts, so that none gets a part from its neighbours."""

    requests: tuple[str, ...]
    includes: set[str] = field(default_factory=set)
    lines: dict[Probe, str] = field(default_factory=dict)


def checked(folder: Path, *command: str | Path, allowed: tuple[int, ...] = (0,)) -> str:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if result.returncode not in allowed:
        raise SystemExit(f"error: {command[0]} failed in {folder}:\n{result.stdout[-2000:]}{result.stderr[-4000:]}")
    return result.stdout


def include(header: str | None) -> str:
    return f"#include <{header or 'cuda_runtime.h'}>"


def program(opening: Iterable[str], lines: dict[Probe, str]) -> str:
    def cases(is_host: bool, ending: str) -> list[str]:
        chosen = (probe for probe in lines if (probe.place == Place.HOST) == is_host)
        return [f"case {probe.number}: {probe.name}(stream); {ending};" for probe in chosen]

    host = ["bool run_on_host(unsigned probe, Stream& stream) { switch (probe) {", *cases(True, "return true")]
    device = [
        "__device__ void run_on_device(unsigned probe, Stream& stream) { switch (probe) {",
        *cases(False, "break"),
    ]
    return "\n".join([*opening, '#include "harness.h"', *lines.values(), *host, "} return false; }", *device, "} }\n"])


def build_reference(folder: Path, cuda: Path, probes: list[Probe]) -> Path:
    """A program of NVIDIA's host forms."""
    folder.mkdir()
    includes = sorted({include(probe.function.header) for probe in probes})
    (folder / "main.cu").write_text(program(includes, {probe: probe.source() for probe in probes}))
    checked(folder, cuda / "bin/nvcc", "-w", "-DHOST_ONLY", f"-I{HERE}", "-Xcompiler", UNFUSED, "main.cu", "-o", "main")
    return folder / "main"


def port(
    folder: Path, hipify: Path, probes: list[Probe], flags: list[str]
) -> tuple[list[Group], dict[Probe, set[str]]]:
    """Rewrites each probe as a program of its own. Gives the groups, and the kinds of finding for each probe."""
    folder.mkdir()
    shutil.copy(HERE / "harness.h", folder)
    (folder / "harness.cu").write_text('#include "harness.h"\n')
    for probe in probes:
        (folder / f"{probe.name}.cu").write_text(f"{include(probe.function.header)}\n{probe.source()}\n")
    findings = defaultdict(set)
    report = checked(folder, hipify, "check", "--output-format", "concise", *flags, allowed=(0, 1))
    for name, kind in re.findall(r"^(probe_\d+)\.cu:.*?\[([\w-]+)\]", report, re.MULTILINE):
        findings[name].add(kind)
    checked(folder, hipify, "rewrite", *flags, allowed=(0, 1))
    groups: dict[object, Group] = {}
    for probe in probes:
        *opening, line = (folder / f"{probe.name}.cu").read_text().splitlines()
        requests = tuple(it for it in opening if it.startswith("#define"))
        key = (requests, probe.function.header in LONE_HEADERS and probe.function.header)
        group = groups.setdefault(key, Group(requests))
        group.includes.update(it for it in opening if it.startswith("#include <"))
        group.lines[probe] = line
    return list(groups.values()), {probe: findings[probe.name] for probe in probes}


def opening_of(group: Group, removed: list[str]) -> list[str]:
    includes, compat = sorted(group.includes, key=lambda it: "hip_runtime" not in it), '#include "hipify_compat.h"'
    if not removed:
        return [*group.requests, *[compat] * bool(group.requests), *includes]
    # HIP's functions are declared first, so only the header's get the other name.
    renames = [f"#define {name} removed_{name}" for name in removed]
    return [*includes, *renames, *opening_of(group, []), *(f"#undef {name}" for name in removed)]


def build(target: Path, sdk: Path, flags: list[str], opening: list[str], lines: dict[Probe, str]) -> dict[Probe, str]:
    """Builds a program for the simulator from the probes that compile. Gives the error of each other one."""
    source, lines = target.with_suffix(".cu"), dict(lines)
    errors: dict[Probe, str] = {}
    command = [sys.executable, str(SIMULATOR), "--sdk", str(sdk), *flags]
    command += ["-std=c++17", "-w", "-ferror-limit=0", UNFUSED]
    while lines:
        text = program(opening, lines)
        source.write_text(text)
        result = subprocess.run([*command, source, "-o", target], capture_output=True, text=True, errors="replace")
        if result.returncode == 0:
            break
        at_line = {text.count("\n", 0, text.index(line)) + 1: probe for probe, line in lines.items()}
        blamed: dict[Probe, str] = {}
        for error in re.split(r"\n(?=.*\berror: )", result.stderr):
            message = error.partition("error: ")[2].partition("\n")[0]
            numbers = [int(number) for number in re.findall(rf"{source.name}:(\d+):", error)]
            if message.endswith(".h' file not found"):
                return dict.fromkeys(lines, message)
            blamed |= {at_line[number]: message for number in numbers if number in at_line}
        if not blamed:
            raise SystemExit(f"error: {source} does not build:\n{result.stderr[:4000]}")
        errors |= blamed
        lines = {probe: line for probe, line in lines.items() if probe not in blamed}
    return errors


def run(executable: Path, jobs: list[Job]) -> dict[Probe, bytes | str]:
    """Gives each probe's results, or what the program said as it stopped."""
    results: dict[Probe, bytes | str] = {}
    while pending := jobs[len(results) :]:
        heads = (struct.pack("4I", it.probe.number, it.rows, len(it.arguments), it.output_size) for it in pending)
        stream = b"".join(head + job.arguments for head, job in zip(heads, pending))
        ran, start = subprocess.run([executable], input=stream, capture_output=True), 0
        for job in pending:
            if start + job.output_size > len(ran.stdout):
                results[job.probe] = f"exit {ran.returncode}: {ran.stderr.decode(errors='replace').strip()[-200:]}"
                break
            results[job.probe] = ran.stdout[start : start + job.output_size]
            start += job.output_size
    return results
