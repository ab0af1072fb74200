"""hipify-ts behind the interface of PyTorch's `torch.utils.hipify.hipify_python.hipify`."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from . import _binary, _findings

_MANIFEST = "hipify-manifest.json"


class CurrentState(Enum):
    INITIALIZED = 1
    DONE = 2


@dataclass
class HipifyResult:
    current_state: CurrentState
    hipified_path: str | None
    status: str = ""

    def __getitem__(self, field: str) -> Any:
        """PyTorch 1 reads the result as a dict."""
        return getattr(self, field)


def hipify(
    project_directory: str,
    show_detailed: bool = False,
    extensions: Iterable[str] = (".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".in", ".hpp"),
    header_extensions: Iterable[str] = (".cuh", ".h", ".hpp"),
    output_directory: str = "",
    header_include_dirs: Iterable[str] = (),
    includes: Iterable[str] = ("*",),
    extra_files: Iterable[str] = (),
    out_of_place_only: bool = False,
    ignores: Iterable[str] = (),
    show_progress: bool = True,
    hip_clang_launch: bool = False,
    is_pytorch_extension: bool = False,
    hipify_extra_files_only: bool = False,
    clean_ctx: Any = None,
    *,
    custom_map_list: str | None = None,
    hipify_version: int | None = None,
    torch_include_dirs: Iterable[str | Path] = (),
    settings: Mapping[str, Any] | None = None,
    config: str | Path | None = None,
    strict: bool = False,
) -> dict[str, HipifyResult]:
    """Translates a project, and maps each source's absolute path to its result.

    `custom_map_list` names a JSON file in hipify_torch's form, `{"custom_map": {...}}`. Launches keep
    their brackets whatever `hip_clang_launch` says, since every current HIP compiler takes them.
    `settings` has the keys of `hipify.toml`, and `config` names such a file or the folder to look from.
    With `strict`, an error finding raises `HipifyError`.
    """
    root = Path(os.path.realpath(project_directory or os.getcwd()))
    output = Path(os.path.realpath(output_directory or f"{root}_amd"))
    folders = [root / folder for folder in header_include_dirs]
    ignores = [str(root / pattern) for pattern in ignores]
    wanted = [str(root / pattern) if pattern != "*" else pattern for pattern in includes]

    def taken(folder: Path, suffixes: Iterable[str]) -> list[Path]:
        files = (path for path in sorted(folder.rglob("*")) if path.name.endswith(tuple(suffixes)) and path.is_file())
        return [
            p for p in files if any(fnmatch(str(p), w) for w in wanted) and not any(fnmatch(str(p), i) for i in ignores)
        ]

    sources = [Path(os.path.abspath(root / name)) for name in extra_files]
    if not hipify_extra_files_only:
        skipped = [root / name for name in (".git", "build", "third_party")]
        sources += [path for path in taken(root, extensions) if not any(folder in path.parents for folder in skipped)]
        sources += [path for folder in folders for path in taken(folder, header_extensions)]

    flags = ["--profile", "torch-extension" if is_pytorch_extension else "pytorch", "--project-directory", str(root)]
    flags += ["--output-directory", str(output), *(f"-I{folder}" for folder in [*folders, *torch_include_dirs])]
    flags += [f"--exclude={pattern}" for pattern in ignores if pattern.strip("/ ")]
    flags += ["--hipify-version", str(hipify_version)] if hipify_version else []
    flags += ["--out-of-place-only"] * out_of_place_only + ["--verbose"] * show_progress
    flags += [f"--config={config}"] if config else []
    settings = dict(settings or {})
    if custom_map_list:
        pairs = json.loads(Path(custom_map_list).read_bytes()).get("custom_map", {})
        settings["names"] = {**pairs, **settings.get("names", {})}
    before = _entries(root, output)
    if sources:
        paths = map(str, dict.fromkeys(sources))
        report = _binary.run("rewrite", *flags, _binary.settings_flag(settings), "--", *paths).stderr
        if show_progress or show_detailed:
            print(_findings.without(report), end="", file=sys.stderr)
        _findings.show(_findings.read(report), strict)
    after = _entries(root, output)

    if clean_ctx is not None:
        created = [path for source, (path, _) in after.items() if source not in before]
        clean_ctx.files_to_clean.update(created + [str(output / _MANIFEST)] * (bool(after) and not before))
    generated = {path for path, _ in after.values()}
    return {
        name: _result(name, before.get(real), after.get(real), real in generated)
        for name in dict.fromkeys([*map(str, sources), *after])
        for real in [os.path.realpath(name) if os.path.realpath(name) in after else name]
    }


def _result(source: str, old: tuple[str, str] | None, new: tuple[str, str] | None, is_output: bool) -> HipifyResult:
    if is_output:
        return HipifyResult(CurrentState.DONE, None, "[ignored, input is hipified output]")
    if new is None:
        return HipifyResult(CurrentState.DONE, source, "[skipped, no changes]")
    return HipifyResult(CurrentState.DONE, new[0], "[skipped, already hipified]" if old == new else "[ok]")


def _entries(root: Path, output: Path) -> dict[str, tuple[str, str]]:
    """Each source in the manifest, with its output and that file's hash."""

    def under(folder: Path, stored: str | list[int]) -> str:
        return os.path.normpath(folder / (stored if isinstance(stored, str) else os.fsdecode(bytes(stored))))

    manifest = output / _MANIFEST
    files = json.loads(manifest.read_bytes())["files"] if manifest.exists() else []
    # Other projects may share the output directory.
    own = str(root.resolve())
    projects = [under(output.resolve(), entry.get("project", own)) for entry in files]
    files = [entry for entry, project in zip(files, projects) if project == own or not os.path.isdir(project)]
    # An output directory also holds a plain copy of each source, which gives way to its translation.
    files.sort(key=lambda entry: entry["source"] != entry["output"])
    return {under(root, e["source"]): (under(output, e["output"]), e["hash"]) for e in files if e["source"]}
