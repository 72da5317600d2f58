import ast
import subprocess
import sys

import pytest

from taskkit.paths import PACKAGE

LAYERS = [
    ("arrays", "choices", "collector", "doc", "errors", "paths", "progress", "storage"),
    ("text", "formats", "scoring"),
    ("features", "gazetteer", "web"),
    ("members",),
    ("pipeline",),
    ("experiments",),
    ("__init__",),  # the facade
    ("cli", "report"),
    ("__main__",),
]
LEVELS = {name: level for level, names in enumerate(LAYERS) for name in names}


def imported_parts(source, package):
    """The parts of taskkit that a module of `package` imports, even inside a function."""
    for node in ast.walk(ast.parse(source)):
        paths = []
        if isinstance(node, ast.Import):
            paths = [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else []
            module = node.module.split(".") if node.module else []
            paths = [[*base, *module, alias.name] for alias in node.names]
        for top, part, *_ in ([*path, "__init__"] for path in paths):
            if top == "taskkit" and part != "__version__":
                yield part if part in LEVELS else "__init__"


def test_imports_point_only_downward():
    upward = []
    for path in sorted(PACKAGE.rglob("*.py")):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        imported = imported_parts(path.read_bytes(), ["taskkit", *parts[:-1]])
        upward += [("/".join(parts), part) for part in imported if LEVELS[part] > LEVELS[parts[0]]]
    assert upward == []


@pytest.mark.parametrize(
    ("source", "part"),
    [
        ("import taskkit.cli.files", "cli"),
        ("from taskkit import cli", "cli"),
        ("from ..cli import app", "cli"),
        ("def f():\n    from taskkit.cli import app", "cli"),
        ("from taskkit import load", "__init__"),
    ],
)
def test_the_check_sees_every_form_of_import(source, part):
    assert list(imported_parts(source, ["taskkit", "text"])) == [part]


@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("taskkit.cli", {"numpy", "pandas", "numba", "torch"}),
        ("taskkit.experiments.submit", {"torch", "stanza", "transformers"}),
    ],
)
def test_heavy_libraries_are_not_imported_until_needed(module, heavy):
    command = [sys.executable, "-c", f"import sys, {module}; print(*sys.modules)"]
    assert heavy.isdisjoint(subprocess.check_output(command, text=True).split())
