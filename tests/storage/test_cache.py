from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from taskkit.storage.cache import stage

pytestmark = pytest.mark.usefixtures("cold_cache")


class Builder:
    calls = 0

    def __call__(self, folder):
        self.calls += 1
        (folder / "result").write_text("whole")


def test_a_stage_is_built_once_for_each_key(cold_cache):
    build = Builder()
    folders = [stage("thing", key, build) for key in "aba"]
    assert folders == [cold_cache / "thing" / key for key in "aba"]
    assert build.calls == 2


@pytest.mark.parametrize("name", ["result", "manifest.json"])
def test_a_damaged_entry_is_built_again(name):
    build = Builder()
    (stage("thing", "a", build) / name).write_text("wh")
    assert (stage("thing", "a", build) / "result").read_text() == "whole"
    assert build.calls == 2


def test_an_interrupted_build_leaves_no_entry(cold_cache):
    def build(folder):
        (folder / "result").write_text("wh")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        stage("thing", "a", build)
    assert list(cold_cache.rglob("result")) == []


def test_runs_that_want_the_same_stage_build_it_once():
    build, start = Builder(), Barrier(4)

    def run(_):
        start.wait()
        return (stage("thing", "a", build) / "result").read_text()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(run, range(4))) == ["whole"] * 4
    assert build.calls == 1
