#!/usr/bin/env python3
"""Checks that ported code gets CUDA's result from every numeric device function and operator.

    differential.py --hipify PROGRAM --cuda CUDA --sdk ROCM [--sdk ROCM]

The functions come from NVIDIA's headers. Each is called in a CUDA file of its own, which hipify-ts ports. The
result runs on the simulator, and on the host where CUDA has a host form. It is compared bit for bit with NVIDIA's
host form, or else with documented.py; any NaN stands for any other.

It fails on a difference that known.tsv doesn't explain, on a function with no reference that unchecked.tsv doesn't
excuse, and on a row of either table that no longer applies. Needs clang-19 and the Python package `clang`.
"""

import argparse
import os
import re
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import documented
import expectations
import inventory
import programs
from expectations import Expectation
from inventory import Function
from probes import Probe, places_of

HERE = Path(__file__).resolve().parent
NONE = "-"


@dataclass(frozen=True)
class Difference:
    probe: Probe
    rocm: str
    is_loud: bool
    detail: str

    def __str__(self) -> str:
        return f"{self.probe.function} [{self.probe.place.value}, ROCm {self.rocm}]: {self.detail}"


@dataclass(frozen=True)
class Known:
    """A row of known.tsv."""

    pattern: str
    rocm: str
    effect: str
    finding: str
    reason: str

    def explains(self, difference: Difference, findings: set[str]) -> bool:
        return (
            bool(re.fullmatch(self.pattern, str(difference.probe.function)))
            and self.rocm in (NONE, difference.rocm)
            and self.effect == ("error" if difference.is_loud else "silent")
            and self.finding in (NONE, *findings)
        )


def table(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (HERE / name).read_text().splitlines() if not line.startswith("#")][1:]


def rocm_version(sdk: Path) -> str:
    text = (sdk / "include/hip/hip_version.h").read_text()
    return str(re.findall(r"#define HIP_VERSION_MAJOR (\d+)", text)[0])


def expect(probes: list[Probe], scratch: Path, options: argparse.Namespace) -> dict[Probe, Expectation]:
    found = {it: expectations.from_documents(it, options.seed) for it in probes if not it.function.has_host_form}
    jobs = {probe: expectations.reference_job(probe, options.seed) for probe in probes if probe not in found}
    if jobs:
        reference = programs.build_reference(scratch / "cuda", options.cuda, [job.probe for job in jobs.values()])
        results = programs.run(reference, list(jobs.values()))
        for probe, job in jobs.items():
            if isinstance(result := results[job.probe], str):
                raise SystemExit(f"error: NVIDIA's {probe.function} stopped with {result}")
            found[probe] = Expectation(probe, expectations.rows_of(probe, options.seed), result)
    return found


def compare(probes: list[Probe], scratch: Path, options: argparse.Namespace) -> dict[Difference, set[str]]:
    """Gives the differences, each with the kinds of finding that hipify-ts has for its probe."""
    folder = scratch / "hip"
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        expected = pool.submit(expect, probes, scratch, options)
        groups, findings = programs.port(folder, options.hipify, probes, options.flag)

        def test(number: int, sdk: Path, group: programs.Group) -> list[Difference]:
            executable, rocm = folder / f"program_{number}", rocm_version(sdk)
            opening = programs.opening_of(group, options.remove)
            errors = programs.build(executable, sdk, ["--lanes", options.lanes], opening, group.lines)
            found = [Difference(probe, rocm, True, error) for probe, error in errors.items()]
            jobs = [expectations.job_of(probe, options.seed) for probe in group.lines if probe not in errors]
            for probe, result in programs.run(executable, jobs).items():
                if detail := result if isinstance(result, str) else expected.result()[probe].difference(result):
                    found.append(Difference(probe, rocm, False, detail))
            return found

        builds = [(sdk, group) for group in sorted(groups, key=lambda it: -len(it.lines)) for sdk in options.sdk]
        tests = [pool.submit(test, number, sdk, group) for number, (sdk, group) in enumerate(builds)]
        return {difference: findings[difference.probe] for test in tests for difference in test.result()}


def choose(functions: list[Function], is_whole: bool) -> tuple[list[Function], list[str]]:
    """Lists the functions that can't be checked. Gives the others, and the failures."""
    rest, failures = functions, []
    for pattern, reason in table("unchecked.tsv"):
        matched = [function for function in rest if re.fullmatch(pattern, str(function))]
        rest = [function for function in rest if function not in matched]
        if matched:
            print(f"unchecked ({len(matched)}): {reason}\n  {' '.join(sorted({it.name for it in matched}))}")
        elif is_whole:
            failures.append(f"no function matches this row of unchecked.tsv: {pattern}")
    chosen = [function for function in rest if function.has_host_form or documented.model_of(function.name)]
    return chosen, failures + [f"{function} has no reference" for function in rest if function not in chosen]


def judge(differences: dict[Difference, set[str]], options: argparse.Namespace) -> list[str]:
    """Lists the known differences, and gives the failures."""
    rows, failures = [Known(*row) for row in table("known.tsv")], []
    explained: dict[Known | None, list[Difference]] = defaultdict(list)
    for difference, findings in differences.items():
        explained[next((row for row in rows if row.explains(difference, findings)), None)].append(difference)
    for row in rows:
        if matched := explained[row]:
            print(f"known, {row.effect} ({len({it.probe.function for it in matched})}): {row.reason}")
            print(*(f"  {it}" for it in (matched if options.verbose else matched[:1])), sep="\n")
        elif not options.only and row.rocm in (NONE, *map(rocm_version, options.sdk)):
            failures.append(f"no difference matches this row of known.tsv: {row.pattern}")
    return failures + sorted(map(str, explained[None]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    path = lambda text: Path(text).resolve()  # noqa: E731
    parser.add_argument("--hipify", type=path, required=True, help="the hipify-ts program")
    parser.add_argument("--cuda", type=path, required=True, help="a folder from .ci/cuda-sdk")
    parser.add_argument("--sdk", type=path, required=True, action="append", help="a folder from .ci/rocm-sdk")
    parser.add_argument("--lanes", choices=("64", "32"), default="64")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", metavar="REGEX", help="check only the signatures that have a match")
    parser.add_argument("--remove", metavar="NAME", action="append", default=[], help="take an override away")
    parser.add_argument("--flag", action="append", default=[], help="pass a flag to hipify-ts")
    parser.add_argument("--keep", metavar="DIR", type=path, help="leave the generated files in this new folder")
    parser.add_argument("--verbose", action="store_true", help="list every known difference")
    options = parser.parse_args()

    functions = inventory.read(options.cuda / "targets/x86_64-linux/include")
    functions = [function for function in functions if re.search(options.only or "", str(function))]
    chosen, failures = choose(functions, not options.only)
    if not chosen:
        raise SystemExit("error: there is no function to check")
    placed = [(function, place) for function in chosen for place in places_of(function)]
    probes = [Probe(number, function, place) for number, (function, place) in enumerate(placed)]
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=not options.keep)
        differences = compare(probes, folder, options)
    failures += judge(differences, options)
    print(*(f"FAILED {failure}\n" for failure in failures), sep="", end="")
    hosted = sum(function.has_host_form for function in chosen)
    loud, silent = ({it.probe.function for it in differences if it.is_loud == is_loud} for is_loud in (True, False))
    print(
        f"{len(functions)} found: {hosted} checked against a host form, {len(chosen) - hosted} against a documented "
        f"result, {len(functions) - len(chosen)} unchecked. {len(silent)} give another result, and "
        f"{len(loud - silent)} more don't compile. {len(failures)} failures."
    )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
