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
        return bool(self._words & _ROCM_NAMES)

    @property
    def has_kernels(self) -> bool:
        return "CUDAExtension" in self._words

    @cached_property
    def _words(self) -> set[str]:
        """The imports, attributes and strings of the script, and of the project's modules that it imports."""
        trees = [_parse(self.path)]
        for node in ast.walk(trees[0]):
            names = [it.name for it in node.names] if isinstance(node, (ast.Import, ast.ImportFrom)) else []
            if isinstance(node, ast.ImportFrom) and node.module:
                names = [node.module, *(f"{node.module}.{name}" for name in names)]
            trees += [_parse(self.path.parent / f"{name.replace('.', '/')}.py") for name in names]
        kinds = {ast.alias: "name", ast.Attribute: "attr", ast.Constant: "value"}
        return {str(getattr(it, kinds[type(it)])) for tree in trees for it in ast.walk(tree) if type(it) in kinds}


def _parse(path: Path) -> ast.AST:
    try:
        return ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return ast.Module([], [])
