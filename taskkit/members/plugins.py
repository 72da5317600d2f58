"""A competitor's own Python: files that define columns and members."""

import importlib
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from types import ModuleType

from taskkit.errors import TaskkitError


def load_plugins(paths: Iterable[Path]) -> list[ModuleType]:
    """Run Python files, once for each version of each. Their decorators register their columns."""
    modules = []
    for path in paths:
        if not path.is_file():
            raise TaskkitError(f"{path}: no such Python file.")
        modules.append(_run(path.resolve(), path.read_bytes()))
    return modules


@cache
def _run(path: Path, source: bytes) -> ModuleType:
    module = ModuleType(f"taskkit_plugin_{path.stem}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    exec(compile(source, path, "exec"), module.__dict__)
    return module


def module_file(name: str, folder: Path) -> Path:
    """The file for `mine.py` or `mine` in `folder`, or else for an installed module."""
    beside = folder / (name if name.endswith(".py") else f"{name.replace('.', '/')}.py")
    if beside.exists() or name.endswith(".py"):
        return beside
    try:
        return Path(str(importlib.import_module(name).__file__))
    except ImportError as error:
        raise TaskkitError(f"there is no {beside}, and importing {name} failed: {error}") from None


def find_class(name: str, plugins: Iterable[ModuleType]) -> type:
    """The class of that name in one of the `plugins`. A saved model can name no other code."""
    for plugin in plugins:
        if isinstance(found := getattr(plugin, name, None), type):
            for method in ("fit", "predict", "save", "load"):
                if not hasattr(found, method):
                    raise TaskkitError(
                        f"{plugin.__file__}: the member {name} has no `{method}` method."
                    )
            return found
    raise TaskkitError(
        f"no plugin defines the member class {name!r}. "
        "Name its file in task.toml or, to tag with a saved model, give it with --plugin."
    )
