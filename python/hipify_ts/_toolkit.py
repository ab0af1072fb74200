"""Answers a `setup.py` that looks for CUDA: a toolkit, its version, and the GPU that the port emulates.

Only the script's own code gets these answers. PyTorch would give hipcc nvcc's flags if it saw them.
"""

from __future__ import annotations

import atexit
import importlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from ._script import Script, frames

_NVCC = """#!/bin/sh
case $1 in
  -V | --version) printf 'nvcc: a stand-in of hipify-ts\\nCuda compilation tools, release {version}, V{version}.0\\n' ;;
  --list-gpu-arch | -arch-ls) echo compute_{capability} ;;
  --list-gpu-code | -code-ls) echo sm_{capability} ;;
  *)
    echo "error: this nvcc is hipify-ts's, and only gives its version; have PyTorch's builder compile the sources" >&2
    exit 1
    ;;
esac
"""


class Toolkit:
    def __init__(self, script: Script) -> None:
        self._script = script
        self._before: dict[str, str | None] = {}
        self._folder: str | None = None

    def show_cuda(self, version: str, capability: tuple[int, int]) -> None:
        self._folder = home = tempfile.mkdtemp(prefix="hipify-ts-cuda")
        atexit.register(shutil.rmtree, home, ignore_errors=True)
        for name in ("bin", "include", "lib64"):
            os.mkdir(os.path.join(home, name))
        major, minor = capability
        Path(home, "bin/nvcc").write_text(_NVCC.format(version=version, capability=f"{major}{minor}"))
        Path(home, "bin/nvcc").chmod(0o700)
        path = os.pathsep.join([os.path.join(home, "bin"), os.environ.get("PATH", os.defpath)])
        variables = {"CUDA_HOME": home, "CUDA_PATH": home, "PATH": path, "TORCH_CUDA_ARCH_LIST": f"{major}.{minor}"}
        self._before = {name: os.environ.get(name) for name in variables}
        os.environ.update(variables)

        self._answer("torch.version", cuda=version, hip=None)
        builder = {"CUDA_HOME": home, "ROCM_HOME": None, "IS_HIP_EXTENSION": False}
        self._answer("torch.utils.cpp_extension", **builder, _find_cuda_home=lambda: home)
        # The script may have imported these before it made the switch.
        real = vars(importlib.import_module("torch.utils.cpp_extension"))
        for names in (frame.f_globals for frame, path in frames() if self._script.owns(str(path))):
            names.update({it: builder[it] for it in builder if it in names and names[it] is real.get(it)})
        self._show_gpu(
            {"major": major, "minor": minor, "warp_size": 32},
            get_device_capability=lambda *_, **__: capability,
            get_arch_list=lambda: [f"sm_{major}{minor}"],
        )

    def show_target(self) -> None:
        """A script that knows ROCm may still want a GPU. With none, it sees the one that the build is for."""
        if os.environ.get("PYTORCH_ROCM_ARCH"):
            self._show_gpu({})

    def hide(self) -> None:
        """Before any compiler runs."""
        for name, value in self._before.items():
            os.environ.pop(name, None)
            os.environ.update({} if value is None else {name: value})
        self._before = {}

    def without_own(self, words: list[Any]) -> list[Any]:
        """The toolkit's folders are empty, and have another name in each run, which would rebuild everything."""
        is_own = [self._folder is not None and self._folder in str(word) for word in words]
        leads = [word in ("-I", "-L", "-isystem") and own for word, own in zip(words, [*is_own[1:], False])]
        return [word for word, own, lead in zip(words, is_own, leads) if not own and not lead]

    def _show_gpu(self, members: dict[str, int], **answers: Callable[..., Any]) -> None:
        cuda: Any = sys.modules.get("torch.cuda")
        if cuda is None:
            return
        target = next(iter(os.environ.get("PYTORCH_ROCM_ARCH", "").replace(";", " ").split()), "AMD GPU")
        absent = SimpleNamespace(name=target, gcnArchName=target, major=9, minor=0)

        def properties(*device: Any, **named: Any) -> SimpleNamespace:
            real = cuda.get_device_properties(*device, **named) if cuda.is_available() else absent
            return SimpleNamespace(**{it: getattr(real, it) for it in dir(real) if it[0] != "_"} | members)

        self._answer(
            "torch.cuda",
            is_available=lambda: True,
            device_count=lambda: max(1, cuda.device_count()),
            current_device=lambda: cuda.current_device() if cuda.is_available() else 0,
            get_device_properties=properties,
            get_device_name=lambda *device, **named: properties(*device, **named).name,
            **{"get_device_capability": lambda *it, **__: (properties(*it).major, properties(*it).minor), **answers},
        )

    def _answer(self, name: str, **answers: Any) -> None:
        """Gives a module's attributes other values where the script reads them."""
        script = self._script

        class Answering(ModuleType):
            def __getattribute__(self, attribute: str) -> Any:
                if attribute in answers and script.owns(sys._getframe(1).f_globals.get("__file__")):
                    return answers[attribute]
                return super().__getattribute__(attribute)

        importlib.import_module(name).__class__ = Answering
