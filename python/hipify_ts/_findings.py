"""Gets findings to the person who installs, though pip hides the output of a build that succeeds."""

from __future__ import annotations

import os
import re
import sys

from ._binary import HipifyError

_FINDING = re.compile(r"^(.*?)((?::\d+:\d+)?: (?:error|warning|note)\[[a-z0-9-]+\] .*)\n", re.MULTILINE)
_shown: set[str] = set()
_mirrors: set[str] = set()


def stands_for_root(mirror: os.PathLike[str]) -> None:
    """Has the findings in a folder of copies name the originals."""
    _mirrors.add(os.path.realpath(mirror))


def _original(path: str) -> str:
    return next((path[len(it) :] for it in _mirrors if path.startswith(it + os.sep)), path)


def read(report: str) -> list[str]:
    """The findings in what the program printed, with absolute paths."""
    return [_original(os.path.abspath(path)) + rest for path, rest in _FINDING.findall(report)]


def without(report: str) -> str:
    """The rest of what it printed."""
    return _FINDING.sub("", report)


def show(findings: list[str], strict: bool) -> None:
    """Hands them to `hipify-ts run`, or else prints those that are new."""
    log = os.environ.get("HIPIFY_TS_FINDINGS")
    lines = "".join(f"{line}\n" for line in findings if line not in _shown)
    _shown.update(findings)
    if log and os.path.isdir(os.path.dirname(log)):
        with open(log, "ab", buffering=0) as file:
            file.write(lines.encode(errors="replace"))
    else:
        print(lines, end="", file=sys.stderr)
    errors = [line for line in findings if ": error[" in line]
    if errors and (strict or os.environ.get("HIPIFY_TS_STRICT")):
        raise HipifyError("\n".join(["the port has errors, and the build is strict:", *errors]))
