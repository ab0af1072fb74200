"""An extension's `setup.py`: which code is its own, and whether it knows ROCm."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import FrameType

# The names by which PyTorch tells that it is built for ROCm. `hip` is `torch.version`'s.
_ROCM_NAMES = {"hip", "ROCM_HOME", "IS_HIP_EXTENSION", "_find_rocm_home"}


def frames() -> Iterator[tuple[FrameType, Path]]:
    """The code that led here, the nearest first."""
    frame: FrameType | None = sys._getframe()
    while frame:
        name = frame.f_globals.get("__file__")
        if isinstance(name, str):
            yield frame, Path(os.path.abspath(name))
        frame = frame.f_back


def is_installed(path: Path) -> bool:
    return bool({"site-packages", "dist-packages"} & set(path.parts))


@dataclass(frozen=True)
class Script:
    path: Path

    @classmethod
    def running(cls) -> Script | None:
        paths = (path for _, path in frames() if path.name == "setup.py" and path.is_file() and not is_installed(path))
        return next(map(cls, paths), None)

    def owns(self, file: object) -> bool:
        """Whether a module's file is the script, or another of the project's."""
        path = Path(os.path.abspath(file)) if isinstance(file, str) else None
        return path is not None and self.path.parent in path.parents and not is_installed(path)

    @property
    def knows_rocm(self) -> bool:
        kinds = {ast.alias: "name", ast.Attribute: "attr", ast.Constant: "value"}
        return any(str(getattr(it, kinds[type(it)])) in _ROCM_NAMES for it in self._nodes if type(it) in kinds)

    @property
    def has_kernels(self) -> bool:
        """Whether it uses `CUDAExtension`, and doesn't merely import it."""
        aliases = {it.asname for it in self._nodes if isinstance(it, ast.alias) and it.name == "CUDAExtension"}
        used = {it.id for it in self._nodes if isinstance(it, ast.Name)}
        used |= {it.attr for it in self._nodes if isinstance(it, ast.Attribute)}
        return bool(used & {"CUDAExtension", *aliases})

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        """Of the script, and of the project's modules that it imports, directly or not."""
        nodes: list[ast.AST] = []
        waiting, seen = [self.path], set()
        while waiting:
            path = waiting.pop()
            if path not in seen and os.path.isfile(path):
                seen.add(path)
                own = list(ast.walk(_parse(path)))
                nodes += own
                waiting += [file for node in own for file in self._imported(node, path)]
        return nodes

    def _imported(self, node: ast.AST, importer: Path) -> Iterator[Path]:
        """The files that a statement may import."""
        if not isinstance(node, (ast.Import, ast.ImportFrom)):
            return
        module, level = getattr(node, "module", None) or "", getattr(node, "level", 0)
        start = importer.parents[min(level, len(importer.parents)) - 1] if level else self.path.parent
        for alias in node.names:
            place = start
            for part in filter(None, f"{module}.{alias.name}".split(".")):
                place = place / part
                yield from (place.with_suffix(".py"), place / "__init__.py")


def _parse(path: Path) -> ast.AST:
    try:
        return ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return ast.Module([], [])
