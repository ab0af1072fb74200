"""Finds the program that came in the same wheel."""

from __future__ import annotations

import shutil
from importlib import metadata

_NAMES = ("hipify-ts", "hipify-ts.exe")


def find_binary() -> str:
    """The path of `hipify-ts`: the one installed with this package, or else the one on the PATH."""
    try:
        installed = [str(file.locate()) for file in metadata.files("hipify-ts") or [] if file.name in _NAMES]
    except metadata.PackageNotFoundError:
        installed = []
    found = next(filter(None, map(shutil.which, [*installed, _NAMES[0]])), None)
    if found is None:
        raise FileNotFoundError("hipify-ts is not installed with this package, and is not on the PATH")
    return found
