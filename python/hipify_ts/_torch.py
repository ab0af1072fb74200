"""Switches PyTorch's extension builder over: its hipify, and the flags that it gives to hipcc."""

from __future__ import annotations

import functools
import importlib
import inspect
import json
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import _binary, _findings
from ._hipify import HipifyResult, hipify
from ._install import NO_COMPILER, Install, has_kernels, refuse
from ._mirror import Mirror, is_closed
from ._script import Script, frames, is_installed
from ._toolkit import Toolkit

# A C++ name that is in no comment.
_NAME = re.compile(rb"//[^\n]*|/\*.*?\*/|(\w+)", re.DOTALL)


def use_in_torch(*, strict: bool = False, as_cuda: bool = False, **settings: Any) -> None:
    """Makes `torch.utils.cpp_extension` translate with hipify-ts, in the hipify version that torch has.

    The keywords are the keys of `hipify.toml`, and win over that file. With `strict`, an error finding
    stops the build. With `as_cuda`, a `setup.py` that knows ROCm is shown CUDA all the same. Under
    PyTorch's CUDA build, nothing changes.
    """
    theirs: Any = importlib.import_module("torch.utils.hipify.hipify_python")
    version = int(importlib.import_module("torch.utils.hipify.version").__version__.split(".")[0])
    switch = _Switch(Path(theirs.__file__).parents[2], version, strict, settings)
    theirs.hipify = switch.hipify
    try:
        builder: Any = importlib.import_module("torch.utils.cpp_extension")
    except ImportError:
        # A program may use PyTorch's hipify alone, with no setuptools.
        return
    if not builder.IS_HIP_EXTENSION and not getattr(sys.modules.get("torch.version"), "hip", None):
        return
    if builder.IS_HIP_EXTENSION:
        switch.rocm = Path(builder.ROCM_HOME)
        switch.system_folders.append(switch.rocm)
        _wrap(
            getattr(builder, "_BUILD_EXTENSION_CLASS", None) or builder.BuildExtension, "build_extensions", switch.build
        )
        _wrap(builder, "_write_ninja_file_and_build_library", switch.load)
        if hasattr(builder, "_write_ninja_file"):
            _wrap(builder, "_write_ninja_file", switch.write)
        if hasattr(builder, "_run_ninja_build"):
            _repair_after(builder, "_run_ninja_build", switch, _ninja_command)
    script = Script.running()
    if script and (builder.IS_HIP_EXTENSION or script.has_kernels):
        switch.serve(script, as_cuda or bool(os.environ.get("HIPIFY_TS_AS_CUDA")))
    elif not builder.IS_HIP_EXTENSION:
        _findings.show([f"PyTorch: error[build-file] {NO_COMPILER}"], strict=False)


def _wrap(owner: Any, name: str, before: Callable[[dict[str, Any]], None]) -> None:
    """Lets `before` change a function's arguments. It takes the place of an earlier switch's."""
    current = getattr(owner, name)
    original = getattr(current, "_hipify_ts_original", current)

    @functools.wraps(original)
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        bound = inspect.signature(original).bind(*arguments, **keywords)
        before(bound.arguments)
        return original(*bound.args, **bound.kwargs)

    wrapper._hipify_ts_original = original  # type: ignore[attr-defined]
    setattr(owner, name, wrapper)


def _repair_after(owner: Any, name: str, switch: _Switch, command: Callable[..., list[str]]) -> None:
    """Has `fix` build what a function has failed to. `command` gives its words for the function's arguments."""
    current = getattr(owner, name)
    original = getattr(current, "_hipify_ts_original", current)

    @functools.wraps(original)
    def wrapper(*arguments: Any, **keywords: Any) -> None:
        try:
            original(*arguments, **keywords)
        except Exception:
            if not switch.repair(command(*arguments, **keywords)):
                raise

    wrapper._hipify_ts_original = original  # type: ignore[attr-defined]
    setattr(owner, name, wrapper)


def _ninja_command(build_directory: str, *_: Any, **__: Any) -> list[str]:
    jobs = os.environ.get("MAX_JOBS", "")
    return ["ninja", "-C", str(build_directory), *(["-j", jobs] if jobs.isdigit() else [])]


def _folders_in_flags(caller: dict[str, Any]) -> list[str]:
    """torch's call of `hipify` leaves out the folders that `-I` names. They are among its own variables."""
    flags = caller.get("kwargs", {}).get("extra_compile_args") or []
    words = [word for group in flags.values() for word in group] if isinstance(flags, dict) else list(flags)
    for name in ("extra_cflags", "extra_cuda_cflags"):
        words += shlex.split(" ".join(caller.get(name) or []))
    named = (re.fullmatch(r"(?:-I|-isystem|--include-path=)\s*(.+)", it) for it in map(str, words))
    apart = (str(word) for flag, word in zip(words, words[1:]) if flag in ("-I", "-isystem", "--include-path"))
    return [*(match[1] for match in named if match), *apart]


def _for_host_only(flags: list[str]) -> set[str]:
    """Those of a host compiler's flags that nvcc's kernels never got, and that would change them."""
    candidates = [f"-Xcompiler={flag}" for flag in flags if flag.startswith(("-f", "-m"))]
    ported = json.loads(_binary.run("flags", "--", *candidates).stdout) if candidates else []
    prefixed = {flag for prefix, flag in zip(ported, ported[1:]) if prefix == "-Xarch_host"}
    return prefixed | {flag for flag in flags if flag.startswith("-O")}


def _is_under(path: Path, folders: Iterable[Path]) -> bool:
    return any(path.is_relative_to(os.path.realpath(folder)) for folder in folders)


@dataclass
class _Switch:
    torch: Path
    version: int
    strict: bool
    settings: dict[str, Any]
    system_folders: list[Path] = field(default_factory=lambda: [Path("/usr"), Path(sys.prefix), Path(sys.base_prefix)])
    # The sources and include folders of each project so far. A header is translated for all that include it.
    projects: dict[str, tuple[list[str], list[str]]] = field(default_factory=dict)
    # Every file that has been translated.
    files: set[str] = field(default_factory=set)
    # Those of the current `load()` that only the host's compiler is to get.
    host_flags: list[str] = field(default_factory=list)
    # The copies of its include folders, if it has its sources copied.
    mirrored_folders: list[str] = field(default_factory=list)
    rocm: Path | None = None
    # Only under a `setup.py`.
    install: Install | None = None
    toolkit: Toolkit | None = None

    def hipify(self, *arguments: Any, **keywords: Any) -> dict[str, HipifyResult]:
        given = inspect.signature(hipify).bind(*arguments, **keywords).arguments
        given = {"hipify_version": self.version, "torch_include_dirs": [self.torch / "include"], **given}
        settings, originals = dict(self.settings), {}
        if given.get("is_pytorch_extension") and given.get("extra_files"):
            settings = {"source_paths": "absolute"} if self._marks_copies() else {}
            flagged = _folders_in_flags(sys._getframe(1).f_locals)
            given["header_include_dirs"] = [*given.get("header_include_dirs", ()), *flagged]
            originals = self._mirror(given) if "clean_ctx" in given else {}
            settings.update(self.settings, extra_include_dirs=self._settle(given))
        results = hipify(**{"settings": settings, "strict": self.strict, **given})
        self.files.update(results)
        return results | {original: results[copy] for copy, original in originals.items()}

    def _mirror(self, given: dict[str, Any]) -> dict[str, str]:
        """Gives a `load()` copies of its sources in its build folder, if it needs them. Returns their originals."""
        start = Path(given["project_directory"])
        sources = [os.path.abspath(start / name) for name in given["extra_files"]]
        root = Path(os.path.commonpath([os.path.dirname(it) for it in sources]))
        folders = list(map(os.path.abspath, given["header_include_dirs"]))
        own = [folder for folder in folders if self._is_own(Path(folder), root)]
        self.mirrored_folders = []
        if not any(map(is_closed, [root, *(Path(it).parent for it in sources), *map(Path, own)])):
            return {}
        mirror = Mirror(start / "hipify_sources")
        mirror.copy(sources, own)
        _findings.stands_for_root(mirror.top)
        self.mirrored_folders = list(map(mirror.place, own))
        others = [folder for folder in folders if folder not in own]
        given.update(config=root, header_include_dirs=[*self.mirrored_folders, *others])
        given["extra_files"] = list(map(mirror.place, sources))
        return dict(zip(given["extra_files"], sources))

    def _marks_copies(self) -> bool:
        return any(self.settings.get(key, True) for key in ("compat", "guards"))

    def _settle(self, given: dict[str, Any]) -> list[str]:
        """Gives a call of `hipify` the extension's own folder and all of its files. Returns its own include folders."""
        start = Path(os.path.realpath(given["project_directory"]))
        sources = [os.path.abspath(start / name) for name in given["extra_files"]]
        root = start
        # load() names its build folder, which may be cleared, and is one of several.
        if "clean_ctx" in given:
            outside = [Path(name).parent for name in sources if not _is_under(Path(name).resolve(), [start])]
            root = Path(os.path.commonpath(outside)).resolve() if outside else start
            ours = [self.torch, Path(__file__).parent]
            caller = next((it for _, it in frames() if not _is_under(it.resolve(), ours)), None)
            if not outside and caller and caller.parent.is_dir():
                given.setdefault("config", caller.parent)
            given.update(project_directory=str(root), output_directory=str(root), hipify_extra_files_only=True)
        known_sources, folders = self.projects.setdefault(str(root), ([], []))
        known_sources[:] = dict.fromkeys([*filter(os.path.exists, known_sources), *sources])
        folders[:] = dict.fromkeys([*folders, *map(os.path.realpath, given.get("header_include_dirs", ()))])
        given.update(extra_files=known_sources, header_include_dirs=folders)
        own = [folder for folder in folders if self._is_own(Path(folder), root)]
        return [*own, *self.settings.get("extra_include_dirs", ())]

    def _is_own(self, folder: Path, root: Path) -> bool:
        """A folder of the system's or of an installed package is the extension's only if they share a package."""
        shared = Path(os.path.commonpath([folder, root]))
        is_shared = _is_under(folder, self.system_folders) or is_installed(folder)
        is_in_one_package = any(
            (it / "__init__.py").exists() or (it / ".git").exists() for it in (shared, *shared.parents)
        )
        return not _is_under(folder, [self.torch]) and (
            not is_shared or is_in_one_package and shared in (root, *root.parents)
        )

    def build(self, arguments: dict[str, Any]) -> None:
        """Before `BuildExtension.build_extensions`."""
        # With no ninja, each file has a command of its own. An older setuptools runs it by the second name.
        compiler = arguments["self"].compiler
        runner = "call" if hasattr(compiler, "call") else "spawn"
        _repair_after(compiler, runner, self, lambda words, **_: list(map(str, words)))
        if self.toolkit:
            self.toolkit.hide()
        for extension in arguments["self"].extensions:
            kept = self.toolkit.without_own if self.toolkit else list
            for name in ("include_dirs", "library_dirs", "runtime_library_dirs", "extra_link_args"):
                setattr(extension, name, kept(getattr(extension, name)))
            extension.libraries = [it[2:] for it in self._link([f"-l{name}" for name in extension.libraries])]
            extension.extra_link_args = self._link(extension.extra_link_args)
            if not has_kernels(extension):
                continue
            self._need_compiler()
            flags = extension.extra_compile_args
            flags = dict(flags) if isinstance(flags, dict) else {"cxx": list(flags), "nvcc": list(flags)}
            ported = self._port(kept(flags.get("nvcc", [])))
            flags["cxx"] = self._recent(kept(flags.get("cxx", [])))
            extension.extra_compile_args = {
                **flags,
                "nvcc": [word for flag in ported for word in self._protected(flag)],
            }

    def load(self, arguments: dict[str, Any]) -> None:
        """Before `load()` writes its build file, in which a shell reads the flags."""
        if arguments["with_cuda"]:
            self._need_compiler()
        # The copies come first, so that the originals serve only what a macro includes.
        arguments["extra_include_paths"] = [*self.mirrored_folders, *arguments["extra_include_paths"]]
        self.mirrored_folders = []
        libraries = shlex.split(" ".join(arguments["extra_ldflags"]))
        if (linked := self._link(libraries)) != libraries:
            arguments["extra_ldflags"] = list(map(shlex.quote, linked))
        # On ROCm torch gives these to the kernels too. The ones that change the code are held back for `write`.
        flags = self._recent(shlex.split(" ".join(arguments["extra_cflags"])))
        held = _for_host_only(flags)
        self.host_flags = [shlex.quote(flag) for flag in flags if flag in held]
        shared = [shlex.quote(flag) for flag in flags if flag not in held]
        arguments["extra_cflags"] = shared if held else self._recent(arguments["extra_cflags"])
        words = shlex.split(" ".join(arguments["extra_cuda_cflags"]))
        ported = self._port(words)
        if ported != words:
            arguments["extra_cuda_cflags"] = [shlex.quote(word) for word in ported]

    def write(self, arguments: dict[str, Any]) -> None:
        """Before a build file is written, with the host's flags apart from the kernels'."""
        arguments["cflags"] = [*arguments["cflags"], *self.host_flags]
        self.host_flags = []

    def repair(self, command: list[str]) -> bool:
        """Says whether a build passes once the compiler reads its copies with repairs. No file changes."""
        folders = sorted({os.path.dirname(file) for file in self.files if os.path.isfile(file)} | set(self.projects))
        if not folders:
            return False
        flags = ["--for-compiler", "--output-format=concise", _binary.settings_flag(self.settings)]
        done = _binary.run("fix", *flags, *folders, "--", *command)
        _findings.show(_findings.read(done.stdout), strict=False)
        return done.returncode == 0

    def _port(self, flags: list[str]) -> list[str]:
        done = _binary.run("flags", "--whole", "--", *flags)
        _findings.show([f"{self._place}: {line}" for line in done.stderr.splitlines()], self.strict)
        return self._recent(json.loads(done.stdout))

    def _link(self, flags: list[str]) -> list[str]:
        """A linker's flags, with ROCm's libraries for NVIDIA's."""
        ported: list[str] = []
        for flag in flags:
            done = _binary.run("flags", "--", flag) if re.match(r"-l(cu|nv|nccl|npp)", flag) else None
            ported += json.loads(done.stdout) if done else [flag]
            _findings.show([f"{self._place}: {it}" for it in (done.stderr if done else "").splitlines()], self.strict)
        return ported

    @property
    def _place(self) -> object:
        return self.install.script.path if self.install else "nvcc's flags"

    def _need_compiler(self) -> None:
        if not (os.environ.get("PYTORCH_NVCC") or self.rocm and (self.rocm / "bin/hipcc").exists()):
            refuse(self.rocm, NO_COMPILER)

    def _recent(self, flags: list[str]) -> list[str]:
        """Without a C++ standard that torch's headers refuse. torch then passes its own."""
        header = self.torch / "include/ATen/ATen.h"
        minimum = re.search(rb"__cplusplus < 20(\d\d)", header.read_bytes() if header.is_file() else b"")
        standards = [re.fullmatch(r"--?std=(?:c|gnu)\+\+([12]\d)", flag) for flag in flags]
        return [
            flag for flag, year in zip(flags, standards) if not (minimum and year and int(year[1]) < int(minimum[1]))
        ]

    def _protected(self, flag: str) -> list[str]:
        """torch turns `-DCUDA_BLOCK` into `-DHIP_BLOCK`, which is right only if the sources know that name."""
        name = re.match(r"-[DU](\w*CUDA\w*)", flag)
        if not name or name[1] == "USE_CUDA" or name[1].startswith("__"):
            return [flag]
        renamed = name[1].replace("CUDA", "HIP", 1).encode()
        texts = (Path(file).read_bytes() for file in self.files if os.path.isfile(file))
        is_known = any(renamed in _NAME.findall(text) for text in texts if renamed in text)
        return [flag] if is_known else [flag[:2], flag[2:]]

    def serve(self, script: Script, as_cuda: bool) -> None:
        """Shows a `setup.py` the vendor that it is to build for."""
        if self.rocm is None:
            refuse(script.path, NO_COMPILER)
        self.install = Install(script, sees_cuda=as_cuda or not script.knows_rocm)
        self.install.watch()
        self.toolkit = Toolkit(script)
        flags = ["--profile=torch-extension", _binary.settings_flag(self.settings)]
        if self.install.sees_cuda:
            shown = json.loads(_binary.run("toolkit", *flags, "--", str(script.path)).stdout)
            self.toolkit.show_cuda(shown["version"], tuple(shown["capability"]))
        else:
            self.toolkit.show_target()
            report = _binary.run("check", *flags, "--output-format=concise", "--", str(script.path)).stdout
            _findings.show(_findings.read(report), self.strict)
