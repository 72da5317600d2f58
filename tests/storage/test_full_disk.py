"""Writes that the system really refuses. A limit on file size stands for the disk's."""

import resource
import shutil
from contextlib import contextmanager

import pytest

import taskkit
from taskkit import TaskkitError
from taskkit.experiments.submit import submit
from taskkit.members.crf import Crf, CrfSettings
from taskkit.storage.sealed import sealing, verify
from taskkit.tasks.task import Task


@contextmanager
def room_for(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.usefixtures("in_scratch")
@pytest.mark.parametrize("size", [0, 100, 5_000, 20_000])
def test_a_run_stops_with_a_message_and_the_next_is_undisturbed(
    tiny, crf_model, cold_cache, save, tmp_path, contents, size
):
    task, output = Task.open(tiny), save("out.csv", "earlier")
    with pytest.raises(TaskkitError, match="Make room there"), room_for(size):
        submit(task, "crf", output=output, jobs=1)
    assert output.read_text() == "earlier"
    assert list(tmp_path.rglob("*.part")) == []
    for entry in cold_cache.glob("*/[!.]*"):
        verify(entry, entry.parent.name)
    taskkit.train(tiny, "crf", jobs=1).save(tmp_path / "model")
    assert contents(tmp_path / "model") == contents(crf_model)


@pytest.mark.parametrize("size", [20_000, 60_000])
def test_crfsuite_is_not_left_to_crash_on_a_model_that_was_cut_short(training, size):
    with pytest.raises(TaskkitError, match="Make room there"), room_for(size):
        Crf.fit(training, CrfSettings(c1=1e-6))


@pytest.mark.parametrize("member", ["crf", "ner", "cllda", "encoder"])
def test_no_member_loses_even_its_last_byte_unnoticed(neural_task, tmp_path, member):
    (model,) = taskkit.train(neural_task, member, jobs=1).members[member]
    (whole := tmp_path / "whole").mkdir()
    model.save(whole)
    largest = max(path.stat().st_size for path in whole.iterdir())
    with (
        pytest.raises(TaskkitError, match="Make room there"),
        room_for(largest - 1),
        sealing(tmp_path / "member", "member") as draft,
    ):
        model.save(draft)


@pytest.mark.parametrize("size", [100, 5_000, 12_000])
def test_the_earlier_model_outlives_a_failed_save(crf_model, tmp_path, contents, size):
    model = shutil.copytree(crf_model, tmp_path / "model")
    with pytest.raises(TaskkitError, match="Make room there"), room_for(size):
        taskkit.load(crf_model).save(model)
    assert contents(model) == contents(crf_model)
