"""Which of this package's modules import which, read from their source."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from taskkit.paths import PACKAGE

ROOT = PACKAGE.name


def source_of(module: str) -> Path:
    """The file of a module of this package, such as `taskkit.text.bio` or `taskkit.text`."""
    path = PACKAGE.parent.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def imported_by(source: str | bytes, package: str) -> Iterator[str]:
    """The modules of this package that `source` imports, even inside a function.

    `package` is where its relative imports start from.
    """
    for node in _statements(ast.parse(source)):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = [package.rsplit(".", node.level - 1)[0]] if node.level else []
            start = ".".join(filter(None, [*base, node.module]))
            names = [f"{start}.{alias.name}" for alias in node.names]
        for name in names:
            if name.partition(".")[0] == ROOT and name != f"{ROOT}.__version__":
                is_module = name.islower() and source_of(name).is_file()  # on a Mac, Doc.py exists
                yield name if is_module else name.rpartition(".")[0]


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """As `ast.walk`, but not into expressions, which are most of a tree and hold no import."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)


@cache
def imports_of(module: str) -> frozenset[str]:
    """The modules of this package that `module` imports directly."""
    path = source_of(module)
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    return frozenset(imported_by(path.read_bytes(), package))


def files_behind(modules: Iterable[str]) -> list[Path]:
    """The source of `modules` and of all that they import, and the data that is kept beside it."""
    found, pending = set[str](), set(modules)
    while pending:
        found |= pending
        pending = {name for module in pending for name in imports_of(module)} - found
    sources = set(map(source_of, found))
    beside = (path for folder in {s.parent for s in sources} for path in folder.glob("[!._]*"))
    return sorted(sources | set(filter(_is_data, beside)))


def _is_data(path: Path) -> bool:
    return path.suffix != ".py" and path.name != "shipped" and not (path / "__init__.py").exists()
