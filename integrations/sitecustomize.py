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
        if name != "torch.utils.cpp_extension":
            return None
        others = (it for it in sys.meta_path if hasattr(it, "find_spec") and not isinstance(it, _Watcher))
        spec: Any = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec is not None:
            execute = spec.loader.exec_module

            def execute_and_switch(module: "ModuleType") -> None:
                execute(module)
                if module.IS_HIP_EXTENSION:
                    _package().use_in_torch()

            spec.loader.exec_module = execute_and_switch
        return spec  # type: ignore[no-any-return]


def _package() -> "Any":
    import importlib.util

    name = "_hipify_ts_run"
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
