import sys
from dataclasses import replace
from pathlib import Path

import pytest

from taskkit.members.crf import CrfSettings
from taskkit.members.kinds import KINDS, member_class
from taskkit.paths import PACKAGE
from taskkit.storage.imports import files_behind, imported_by


@pytest.mark.parametrize(
    ("source", "module"),
    [
        ("import taskkit.cli.files", "taskkit.cli.files"),
        ("from taskkit import cli", "taskkit.cli"),
        ("from ..cli import app", "taskkit.cli"),
        ("from . import bio", "taskkit.text.bio"),
        ("def f():\n    from taskkit.cli import app", "taskkit.cli"),
        ("from taskkit import load, __version__; import os", "taskkit"),
        ("from taskkit import Doc", "taskkit"),
    ],
)
def test_every_form_of_import_is_seen(source, module):
    assert list(imported_by(source, "taskkit.text")) == [module]


@pytest.mark.parametrize(("kind", "settings"), [("crf", CrfSettings()), ("rules", None)])
def test_a_member_depends_on_every_file_that_runs_while_it_learns(training, kind, settings):
    member, ran, training = member_class(kind), set(), replace(training)
    sys.setprofile(lambda frame, *_: ran.add(frame.f_code.co_filename))
    try:
        member.fit(training, settings).predict(training.table)
    finally:
        sys.setprofile(None)
    ours = {path for path in map(Path, ran) if path.is_relative_to(PACKAGE)}
    assert PACKAGE / "features/columns/lexical.py" in ours
    assert ours <= set(files_behind([KINDS[kind].module]))


def test_a_member_depends_on_the_data_that_it_reads_and_not_on_what_is_above_it():
    files = {p.relative_to(PACKAGE).as_posix() for p in files_behind([KINDS["cllda"].module])}
    assert {"text/pos_model.json.gz", "members/cllda/segmenter_weights"} <= files
    assert not [name for name in files if name.startswith(("pipeline", "cli", "members/ready"))]
