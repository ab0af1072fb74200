#!/usr/bin/env python3
"""Checks hipify-ts's promises on a copy of any folder.

    promises.py HIPIFY_TS FOLDER [FLAG...]

No string or comment changes, a second run changes nothing, and `git apply` of the `--dry-run` diff
gives the same tree. It counts the table's names that are left by their reason, and lists those for which
it sees none, for a person to read.
"""

import filecmp
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from left_names import declared, left_names
from raw_tokens import SUFFIXES, lex, prose

TABLE = Path(__file__).parents[2] / "data/names.tsv"


def files(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def differing(one: Path, other: Path) -> list[Path]:
    names = files(one) | files(other)
    return sorted(
        n
        for n in names
        if not ((one / n).is_file() and (other / n).is_file() and filecmp.cmp(one / n, other / n, False))
    )


def report_left(root: Path, paths: list[Path], names: set[bytes]) -> None:
    code = [[token for token in tokens if token.kind != "comment"] for tokens in lex(paths)]
    own: defaultdict[Path, set[bytes]] = defaultdict(set)
    for path, tokens in zip(paths, code):
        own[path.parent] |= declared(tokens)
    counts: Counter[str] = Counter()
    for path, tokens in zip(paths, code):
        for token, reason in left_names(tokens, names, own[path.parent]):
            counts[reason or "to be read"] += 1
            if reason is None:
                print(f"left: {path.relative_to(root)}:{token.line}: {token.text.decode()}")
    print("names left:", ", ".join(f"{count} {reason}" for reason, count in counts.most_common()) or "none")


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    original, rewrite = Path(sys.argv[2]).resolve(), [str(Path(sys.argv[1]).resolve()), "rewrite", *sys.argv[3:]]
    rows = (line.split("\t") for line in TABLE.read_text().splitlines()[1:])
    renamed = {row[0].encode() for row in rows if row[1] not in ("-", row[0])}
    faults = []
    with tempfile.TemporaryDirectory() as scratch:
        written, patched = (
            shutil.copytree(original, Path(scratch, name), symlinks=True) for name in ("written", "patched")
        )
        patch = subprocess.run([*rewrite, "--dry-run"], cwd=patched, capture_output=True, check=True).stdout
        subprocess.run(["git", "apply", "--whitespace=nowarn", "--allow-empty"], cwd=patched, input=patch, check=True)
        subprocess.run(rewrite, cwd=written, capture_output=True, check=True)
        faults += [f"{name}: the diff gives another file" for name in differing(written, patched)]
        again = subprocess.run([*rewrite, "--check"], cwd=written, capture_output=True, text=True, errors="replace")
        faults += [f"second run: {line}" for line in again.stderr.splitlines() if line.startswith("would ")]

        changed = [
            name for name in differing(original, written) if name.suffix in SUFFIXES and (original / name).exists()
        ]
        for name, before, after in zip(
            changed, lex([original / n for n in changed]), lex([written / n for n in changed])
        ):
            faults += [f"{name}: a string or comment changed"] * (prose(before) != prose(after))
        sources = [
            written / name
            for name in sorted(files(written))
            if name.suffix in SUFFIXES and name.name != "hipify_compat.h"
        ]
        suspects = [path for path in sources if renamed & set(path.read_bytes().translate(WORDS).split())]
        report_left(written, suspects, renamed)
    print(*faults, f"{len(changed)} sources changed, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


# Turns all but the characters of identifiers into blanks.
WORDS = bytes(byte if chr(byte).isalnum() or byte == ord("_") else ord(" ") for byte in range(256))

if __name__ == "__main__":
    sys.exit(main())
