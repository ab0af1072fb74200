"""Copies of the sources of a `load()`, for when their own folder is not ours to write in."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ._script import is_installed

_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n\0]+)', re.MULTILINE)


def is_closed(folder: Path) -> bool:
    return folder.is_dir() and (is_installed(folder) or not os.access(folder, os.W_OK))


@dataclass
class Mirror:
    """Each copy has its original's whole path, below `top`."""

    top: Path

    def place(self, original: str | Path) -> str:
        path = Path(os.path.abspath(original))
        return str(self.top / path.relative_to(path.anchor))

    def copy(self, sources: Iterable[str], folders: list[str]) -> None:
        """With what they include from beside them, or from these folders."""
        waiting, seen = [Path(it) for it in sources], set()
        for folder in folders:
            os.makedirs(self.place(folder), exist_ok=True)
        while waiting:
            path = waiting.pop()
            if path in seen or not os.path.isfile(path):
                continue
            seen.add(path)
            text, copy = path.read_bytes(), Path(self.place(path))
            if not copy.is_file() or copy.read_bytes() != text:
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
            names = map(os.fsdecode, _INCLUDE.findall(text))
            waiting += [Path(os.path.abspath(Path(it, name))) for name in names for it in [str(path.parent), *folders]]
