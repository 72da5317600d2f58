import io
import os
import signal
import socket
import subprocess
import sys
import time
from itertools import count, islice
from pathlib import Path

import pytest
from distributed import Client

import taskkit
from taskkit import Doc, TaskkitError
from taskkit.experiments.sweep import sweep
from taskkit.pipeline import streams
from taskkit.pipeline.parallel import cluster, run_all
from taskkit.tasks.task import Task

DOCS = [Doc(str(i), f"Smoke in {('Perth', 'Darwin', 'my eyes')[i % 3]} {i}") for i in range(300)]


@pytest.fixture(scope="module")
def dask_cluster():
    """A real scheduler and two worker processes on loopback: its address, and the workers."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address, dask = f"tcp://127.0.0.1:{port}", [Path(sys.executable).with_name("dask")]
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = [*dask, "worker", address, "--nthreads", "1", "--no-nanny", *local]
    commands = [[*dask, "scheduler", "--port", str(port), *local], worker, worker]
    processes = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for command in commands]
    try:
        with Client(address, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture
def tagged(crf_model, monkeypatch):
    """The text that tagging writes, in many small batches."""
    monkeypatch.setattr(streams, "BATCH_CHARACTERS", 400)

    def tagged(docs, format="jsonl", jobs=1):
        streams.write_tagged(
            taskkit.load(crf_model).tag_batch, docs, out := io.StringIO(), format, jobs
        )
        return out.getvalue()

    return tagged


def test_an_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    results = run_all(abs, numbers, jobs=2)
    assert list(islice(results, 3)) == [0, 1, 2]
    time.sleep(0.2)
    assert next(numbers) == 7
    results.close()


def test_a_worker_that_dies_gives_a_message():
    with pytest.raises(TaskkitError, match="worker process was killed"):
        list(run_all(os._exit, [1], jobs=2))


def test_batches_tagged_in_two_processes_keep_their_order_under_one_header(tagged):
    lines = tagged(DOCS, "alta", jobs=2).splitlines()
    assert lines[:3] == ["id,locations", "0,perth", "1,darwin"]
    assert [line.split(",")[0] for line in lines[1:]] == [doc.id for doc in DOCS]


def test_no_rows_still_get_their_header(tagged):
    assert tagged([], "alta") == "id,locations\n"


def test_folds_and_sweeps_on_a_cluster_equal_local_ones(
    dask_cluster, make_task, tmp_path, monkeypatch
):
    task = Task.open(make_task('[systems.pair]\nmembers = ["crf", "rules"]\n'))
    local = sweep(task, "pair", "crf.c2", ["0.1", "50"], jobs=1).table
    monkeypatch.setenv("TASKKIT_CACHE", str(tmp_path / "cold"))
    with cluster(dask_cluster[0]):
        assert sweep(task, "pair", "crf.c2", ["0.1", "50"], jobs=1).table.equals(local)


def test_tagging_on_a_cluster_survives_a_worker_killed_midway(dask_cluster, tagged):
    address, workers = dask_cluster

    def docs():
        yield from DOCS[:150]
        workers[0].send_signal(signal.SIGKILL)
        yield from DOCS[150:]

    local = tagged(DOCS)
    with cluster(address):
        assert tagged(docs()) == local
    assert workers[0].wait() == -signal.SIGKILL


def test_a_model_replaced_in_its_folder_is_loaded_anew(tiny, make_task, tmp_path):
    def answer(task):
        taskkit.train(task, "crf", jobs=1).save(tmp_path / "model")
        streams.write_tagged(
            taskkit.load(tmp_path / "model").tag_batch, DOCS[:1], out := io.StringIO(), "alta"
        )
        return out.getvalue().splitlines()[1]

    assert answer(tiny) == "0,perth"
    assert answer(make_task("[crf]\nc2 = 100000\n")) == "0,NONE"
