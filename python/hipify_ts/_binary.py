"""Finds and runs the program that came in the same wheel."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from collections.abc import Mapping
from importlib import metadata
from typing import Any

_NAMES = ("hipify-ts", "hipify-ts.exe")


class HipifyError(RuntimeError):
    """hipify-ts failed, or found an error in a strict build. The message is what it printed."""


def find_binary() -> str:
    """The path of `hipify-ts`: the one that runs this process, or this package's, or else the one on the PATH."""
    try:
        installed = [str(file.locate()) for file in metadata.files("hipify-ts") or [] if file.name in _NAMES]
    except metadata.PackageNotFoundError:
        installed = []
    candidates = [os.environ.get("HIPIFY_TS_BINARY"), *installed, _NAMES[0]]
    found = next(filter(None, map(shutil.which, filter(None, candidates))), None)
    if found is None:
        raise FileNotFoundError("hipify-ts is not installed with this package, and is not on the PATH")
    return found


def settings_flag(settings: Mapping[str, Any]) -> str:
    """Keywords such as `include_dirs=[...]`, as the keys of `hipify.toml`."""
    return "--settings=" + json.dumps(
        {key.replace("_", "-"): value for key, value in settings.items()}, default=os.fspath
    )


def run(*arguments: str) -> subprocess.CompletedProcess[str]:
    """Exit code 1 only says that there are findings."""
    done = subprocess.run([find_binary(), *arguments], capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode not in (0, 1):
        raise HipifyError(done.stderr.strip())
    return done
