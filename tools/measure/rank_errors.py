#!/usr/bin/env python3
"""Ranks the kinds of error that the HIP compiler finds in ported sources, before `fix` and after it.

    rank_errors.py choose NVCC FOLDER
    rank_errors.py rank HIPIFY_TS FOLDER

FOLDER holds one folder for each repository. `choose` draws sources that nvcc's front end accepts, and lists them in
each one's accepted.json. `rank` ports a copy with --keep-cuda, and checks their syntax with this machine's ROCm.
Nothing of a repository's own is run. Each result is kept in ranked.json, so delete those to measure afresh.
"""

import argparse
import json
import os
import random
import re
import shlex
import shutil
import subprocess
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

INCLUDE = re.compile(rb'^\s*#\s*include\s*[<"]([^>"]+)', re.MULTILINE)
ERROR = re.compile(r"^.*?:\d+:\d+: (?:fatal )?error: (.*)", re.MULTILINE)
FLAGS = ["-std=c++17", "-w", "--extended-lambda", "--expt-relaxed-constexpr", "-rdc=true"]
SECONDS = 120

Errors = dict[str, list[str]]


def run(command: list[str], folder: Path, seconds: int = SECONDS) -> tuple[bool, str]:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        return False, "timeout"
    return done.returncode == 0, done.stderr.decode(errors="replace")


def include_folders(source: Path, root: Path, by_name: dict[str, list[Path]]) -> list[str]:
    """The folders that hold the nearest file for each include."""
    folders: dict[str, None] = {}
    waiting, seen = [source], {source}
    while waiting:
        includer = waiting.pop()
        for name in map(os.fsdecode, INCLUDE.findall(includer.read_bytes())):
            found = includer.parent / name
            if not found.is_file():
                namesakes = [it for it in by_name[os.path.basename(name)] if str(it).endswith(f"/{name}")]
                if not namesakes:
                    continue
                found = max(namesakes, key=lambda it: len(os.path.commonpath([it, source])))
            folders[os.path.relpath(str(found).removesuffix(name), root)] = None
            if found.resolve() not in seen:
                seen.add(found.resolve())
                waiting.append(found.resolve())
    return [f"-I{folder}" for folder in folders]


def choose(nvcc: str, root: Path, most: int) -> None:
    files = sorted(it for it in root.rglob("*") if it.is_file())
    by_name = defaultdict(list)
    for file in files:
        by_name[file.name].append(file)
    sources = [it for it in files if it.suffix == ".cu" and re.fullmatch(r"[\w./+-]+", str(it.relative_to(root)))]
    # A copy of one of the toolkit's libraries has tests that are alike in every repository.
    sources = [it for it in sources if not re.search(r"/(cub|thrust)[-\d.]*/", f"/{it.relative_to(root)}")]
    random.Random(root.name).shuffle(sources)
    accepted: dict[str, list[str]] = {}
    for tried, source in enumerate(sources):
        if len(accepted) == most or tried - len(accepted) > 8 + len(accepted):
            break
        name, flags = str(source.relative_to(root)), FLAGS + include_folders(source, root, by_name)
        if run([nvcc, "-arch=sm_80", "-ptx", "-fdevice-syntax-only", *flags, name, "-o", os.devnull], root)[0]:
            accepted[name] = flags
    (root / "accepted.json").write_text(json.dumps(accepted))


def errors(sources: dict[str, list[str]], copy: Path) -> Errors:
    """The lines of each source's errors, if it has any."""
    check = [str(copy / "hip_compat/bin/nvcc"), "-fsyntax-only", "-ferror-limit=0"]
    results = {name: run([*check, *flags, name], copy) for name, flags in sources.items()}
    return {
        name: [it[0] for it in ERROR.finditer(output)] or [output.strip()[-200:]]
        for name, (passes, output) in results.items()
        if not passes
    }


def measure(hipify: str, root: Path) -> None:
    sources = json.loads((root / "accepted.json").read_text())
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(root, Path(scratch) / root.name, symlinks=True))
        run([hipify, "rewrite", "--keep-cuda"], copy)
        before = errors(sources, copy) if sources else {}
        failing = {name: sources[name] for name in before}
        lines = (shlex.join(["hip_compat/bin/nvcc", "-fsyntax-only", *it, name]) for name, it in failing.items())
        script = "".join(f"{line} || status=1\n" for line in lines) + "exit $status"
        report = run([hipify, "fix", "--", "sh", "-c", script], copy, 10 * SECONDS)[1] if failing else ""
        after = errors(failing, copy) if " 0 files changed" not in report else before
    (root / "ranked.json").write_text(json.dumps({"before": before, "after": after, "report": report}, indent=1))


def kind(line: str) -> str:
    message = ERROR.sub(r"\1", line)
    return message if "file not found" in message else re.sub(r"'[^']*'|\d+", "_", message).split(";")[0][:90]


def show(roots: list[Path]) -> None:
    counts = [len(json.loads((it / "accepted.json").read_text())) for it in roots]
    print(f"{sum(counts)} sources from {sum(map(bool, counts))} repositories")
    for stage in ("before", "after"):
        kinds = defaultdict(list)
        for root in roots:
            for lines in json.loads((root / "ranked.json").read_text())[stage].values():
                kinds[kind(lines[0])].append(root.name)
        failing = [name for names in kinds.values() for name in names]
        print(f"\n{stage} fix, {len(failing)} fail in {len(set(failing))} repositories. By their first error:")
        for name, found in sorted(kinds.items(), key=lambda it: (-len(set(it[1])), -len(it[1]))):
            print(len(set(found)), len(found), name, sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=["choose", "rank"])
    parser.add_argument("program", type=os.path.abspath)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--most", type=int, default=22, help="sources from one repository")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    os.environ.setdefault("GPU_ARCH", "gfx90a")
    roots = sorted(it.resolve() for it in args.folder.iterdir() if it.is_dir())
    with ThreadPoolExecutor(args.jobs) as pool:
        if args.step == "choose":
            waiting = [it for it in roots if not (it / "accepted.json").exists()]
            list(pool.map(lambda root: choose(args.program, root, args.most), waiting))
        else:
            roots = [it for it in roots if (it / "accepted.json").exists()]
            waiting = [it for it in roots if not (it / "ranked.json").exists()]
            list(pool.map(lambda root: measure(args.program, root), waiting))
            show(roots)


if __name__ == "__main__":
    main()
