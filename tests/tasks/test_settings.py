from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from taskkit import TaskkitError
from taskkit.tasks.settings import Settings


@pytest.fixture
def read(save):
    return lambda toml: Settings.read(save("task.toml", toml))


def test_settings_left_out_keep_their_own_tables_defaults(read):
    settings = read('metric = "WER"\n[crf]\nc1 = 1\nname-dropout = false\n[stacker]\nc1 = 0.5')
    assert (settings.metric, settings.crf.c1, settings.crf.name_dropout) == ("wer", 1.0, False)
    assert (settings.stacker.c1, settings.stacker.templates) == (0.5, ("stack",))


def test_one_value_stands_for_a_list_of_one(read):
    assert read('[files]\ntrain = "a.csv"').files.train == ("a.csv",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_windows_is_read(read, encoding):
    assert read('system = "São"\r\nseed = 3\r\n'.encode(encoding)) == Settings("São", seed=3)


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("sede = 1", "Did you mean 'seed'"),
        ("[crf]\niteration = 5", "crf: unknown setting 'iteration'. Did you mean 'iterations'"),
        ("[encodr]\nseeds = 2", "Did you mean 'encoder'"),
        ("[systems.mine]\nmember = ['crf']", "Did you mean 'members'"),
        ("metric = 'meanf'", "Did you mean 'mean-f'"),
        ("[post]\ngeonames = 'maybe'", "auto, false, true"),
        ("seed = '1'", "seed must be a whole number"),
        ("seed = true", "seed must be a whole number"),
        ("[crf]\niterations = 80.0", "crf: iterations must be a whole number, not 80.0"),
        ("[files]\ntrain = 3", "files: train must be text in quotes, not 3"),
        ("system = 2027-01-04", "system must be text in quotes, not datetime"),
        ("[systems]\na = ['crf']", r"systems\.a must be a table, not \['crf'\]"),
        ("[self_training]\ndistil = true", "self_training: distil needs"),
        ("format = 'json'", "Did you mean 'jsonl'"),
        ("crf = 1", "crf must be a table"),
        ("[folds]\ncount = 1", "count must be at least 2"),
        ("[crf]\nc2 = nan", "c2 must be at least 0"),
        ("[encoder]\nmodels = []", "encoder: models must be a list of at least one"),
        ("[encoder]\nfrozen = 34", "frozen must be at most 1"),
        ("[crf]\ntemplates = []", "templates must"),
        ("seed = 1\nsystem = crf", "not valid TOML.*line 2"),
    ],
)
def test_a_mistake_is_refused_with_its_file_and_its_fix(read, toml, message):
    with pytest.raises(TaskkitError, match=rf"task\.toml: .*{message}"):
        read(toml)


def test_the_manual_lists_every_setting():
    pages = (Path(__file__).parents[2] / "docs").glob("*.md")
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    tables = [
        Settings,
        *(field.default for field in fields(Settings) if is_dataclass(field.default)),
    ]
    names = {field.name for table in tables for field in fields(table)}
    assert {
        name for name in names if f"`{name}`" not in manual and f"`[{name}" not in manual
    } == set()
