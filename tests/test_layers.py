import subprocess
import sys
from graphlib import CycleError, TopologicalSorter

import pytest

from taskkit.paths import PACKAGE
from taskkit.storage.imports import imports_of

LAYERS = [
    (
        "arrays",
        "choices",
        "collector",
        "errors",
        "paths",
        "progress",
        "storage",
        "doc",
        "place",
        "description",
    ),
    ("text",),
    ("formats", "scoring"),
    ("features", "gazetteer", "web"),
    ("members",),
    ("pipeline",),
    ("tasks", "runs"),
    ("experiments",),
    ("taskkit",),  # the facade
    ("cli", "report", "spacy_component"),
    ("__main__",),
]
LEVELS = {name: level for level, names in enumerate(LAYERS) for name in names}
MODULES = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(PACKAGE.rglob("*.py"))
]


def part_of(module):
    return module.split(".")[:2][-1]


def cycle_in(imports, unit):
    """A ring of modules, or of the `unit`s that they are in, which import one another."""
    graph = TopologicalSorter()
    for module, others in imports.items():
        graph.add(unit(module), *set(map(unit, others)) - {unit(module)})
    try:
        graph.prepare()
    except CycleError as error:
        return set(error.args[1])
    return None


def test_imports_point_only_downward():
    pairs = ((module, other) for module in MODULES for other in imports_of(module))
    assert [(a, b) for a, b in pairs if LEVELS[part_of(b)] > LEVELS[part_of(a)]] == []


@pytest.mark.parametrize("unit", [part_of, str], ids=["packages", "modules"])
def test_nothing_imports_what_imports_it(unit):
    assert cycle_in({module: imports_of(module) for module in MODULES}, unit) is None


def test_the_check_sees_two_packages_of_one_layer_that_import_each_other():
    imports = {"taskkit.tasks.a": ["taskkit.runs.a"], "taskkit.runs.b": ["taskkit.tasks.b"]}
    assert cycle_in(imports, part_of) == {"tasks", "runs"}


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
