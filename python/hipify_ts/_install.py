"""Stops an install that would end with no kernels for AMD, or with a prebuilt wheel for CUDA."""

from __future__ import annotations

import functools
import importlib
import re
import urllib.error
import urllib.request
import zipfile
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from typing import Any, NoReturn

from . import _findings
from ._script import Script

NO_COMPILER = "PyTorch is built for ROCm, but no ROCm compiler was found; set ROCM_PATH, or put hipcc on the PATH"
_BUILDS = {"bdist_wheel", "build", "build_ext", "develop", "editable_wheel", "install"}


def has_kernels(extension: Any) -> bool:
    return any(str(name).endswith((".hip", ".cu")) for name in extension.sources)


def _is_for_gpu(extension: Any) -> bool:
    """A `CUDAExtension` may have no kernel, and only call the runtime."""
    return has_kernels(extension) or "c10_hip" in extension.libraries


def _has_own_build(project: Any) -> bool:
    classes = getattr(project.cmdclass.get("build_ext"), "__mro__", ())
    libraries = ("builtins", "distutils", "setuptools", "torch")
    return any(it.__module__.partition(".")[0] not in (*libraries, "abc") for it in classes)


def refuse(place: object, reason: str) -> NoReturn:
    _findings.show([f"{place}: error[build-file] {reason}"], strict=False)
    raise SystemExit(f"error: {reason}")


@dataclass
class Install:
    script: Script
    sees_cuda: bool

    def watch(self) -> None:
        self._refuse_cuda_wheels()
        try:
            distribution: Any = importlib.import_module("setuptools").Distribution
        except ImportError:
            return
        run_commands = getattr(distribution.run_commands, "__wrapped__", distribution.run_commands)

        @functools.wraps(run_commands)
        def checked(project: Any) -> None:
            is_checked = self.script.has_kernels and _BUILDS & set(project.commands)
            # A command of the script's own may add the extensions later.
            is_late = not project.ext_modules and _has_own_build(project)
            if is_checked and not is_late and not any(map(_is_for_gpu, project.ext_modules or [])):
                refuse(self.script.path, self._why_no_kernels())
            run_commands(project)
            extensions = project.ext_modules or []
            only_calls_libraries = any(map(_is_for_gpu, extensions)) and not any(map(has_kernels, extensions))
            if is_checked and "bdist_wheel" in project.commands and not only_calls_libraries:
                self._check_wheels(Path(project.get_command_obj("bdist_wheel").dist_dir))

        distribution.run_commands = checked

    def _why_no_kernels(self) -> str:
        if self.sees_cuda:
            return "the script builds no kernel, though it was shown CUDA; look for a variable that switches its kernels on"
        return "the script builds no kernel on its path for ROCm; `run --as-cuda` takes its path for CUDA"

    def _refuse_cuda_wheels(self) -> None:
        """Scripts that look for a prebuilt wheel build from source where the server has none."""
        opener: Any = urllib.request.OpenerDirector
        open_url = getattr(opener.open, "__wrapped__", opener.open)

        @functools.wraps(open_url)
        def checked(director: Any, request: Any, *arguments: Any, **keywords: Any) -> Any:
            url = str(getattr(request, "full_url", request))
            name = url.partition("?")[0].rpartition("/")[2]
            is_for_cuda = re.search(r"cu(da)?\d\d", url) and re.search(r"\.(whl|zip|so|tar(\.\w+)?|tgz)$", name)
            if is_for_cuda or name.endswith(".whl") and self.sees_cuda:
                raise urllib.error.HTTPError(url, 404, "hipify-ts takes no prebuilt wheel for CUDA", Message(), None)
            return open_url(director, request, *arguments, **keywords)

        opener.open = checked

    def _check_wheels(self, folder: Path) -> None:
        """The script may have got its wheel without the builder, or passed over a failed build."""
        wheel = max(folder.glob("*.whl"), key=lambda it: it.stat().st_ctime, default=None)
        if wheel is None:
            return
        with zipfile.ZipFile(wheel) as archive:
            is_for_amd = any(b".hip_fatbin" in archive.read(name) for name in archive.namelist() if ".so" in name)
        if not is_for_amd:
            wheel.unlink()
            refuse(
                self.script.path,
                f"{wheel.name} has no kernel for AMD; mend any error above, or look for the variable that forces a build from source",
            )
