"""What `hipify-ts run` gives each Python process: the switch, made once PyTorch's extension builder is imported."""

import os
import sys

# Even `typing` and `__future__` are not imported into a process that has no need of them.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

_FOLDER = os.path.dirname(os.path.abspath(__file__))


class _Watcher:
    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "ModuleSpec | None":
        if name not in ("torch", "torch.utils.cpp_extension"):
            return None
        others = (it for it in sys.meta_path if hasattr(it, "find_spec") and not isinstance(it, _Watcher))
        spec: Any = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec is not None:
            execute = spec.loader.exec_module

            def execute_and_switch(module: "ModuleType") -> None:
                if name != "torch":
                    _show_rocm()
                execute(module)
                if not _is_for_rocm():
                    return
                if name != "torch":
                    _package().use_in_torch()
                elif _package()._script.Script.running():
                    # A script may ask for `torch.version.cuda` before it imports the builder.
                    __import__("torch.utils.cpp_extension")

            spec.loader.exec_module = execute_and_switch
        return spec  # type: ignore[no-any-return]


def _is_for_rocm() -> bool:
    return bool(getattr(sys.modules.get("torch.version"), "hip", None))


def _show_rocm() -> None:
    """Gives PyTorch the ROCm that a port's build would find, where its own search fails for a launcher or a missing hipcc."""
    import subprocess

    if not _is_for_rocm() or os.name != "posix":
        return
    compiler = os.path.join(_FOLDER, "hipcc-compat")
    # pip's ROCm lies with this Python, which need not be on the path.
    own = [os.path.dirname(sys.executable)] if sys.prefix != sys.base_prefix else []
    path = os.pathsep.join([*own, os.environ.get("PATH", os.defpath)])
    named = os.environ.get("ROCM_HOME") or os.environ.get("ROCM_PATH", "")
    environment = {**os.environ, "PATH": path, "ROCM_PATH": named}
    search = subprocess.run(["/bin/sh", compiler, "--print-rocm"], env=environment, stdout=subprocess.PIPE, check=False)
    folder = os.fsdecode(search.stdout).partition("\n")[0]
    if not folder:
        return
    # A hipcc that finds no clang would call nvcc, and Debian's is misled by ROCM_PATH.
    os.environ.update(ROCM_HOME=folder, ROCM_PATH=folder, HIP_PLATFORM="amd")
    if folder == "/usr":
        del os.environ["ROCM_PATH"]
    if not os.path.exists(os.path.join(folder, "bin", "hipcc")):
        os.environ.setdefault("PYTORCH_NVCC", compiler)


def _package() -> "Any":
    import importlib.util

    name = "_hipify_ts_run"
    if name in sys.modules:
        return sys.modules[name]
    spec: Any = importlib.util.spec_from_file_location(name, os.path.join(_FOLDER, name, "__init__.py"))
    sys.modules[name] = package = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)
    return package


def _give_way() -> None:
    """Leaves the search path as it was, and runs the `sitecustomize` that this one hid."""
    sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != _FOLDER]
    ours = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        sys.modules[__name__] = ours
        if error.name != __name__:
            raise


sys.meta_path.insert(0, _Watcher())
_give_way()
