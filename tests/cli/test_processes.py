"""The command in processes of its own: several at once, killed, and offline."""

import os
import signal
import subprocess
import sys

import pytest

import taskkit
from taskkit.storage.sealed import verify

# Runs the command, but halts just before it would put a file or folder of the given name in place.
HALTING = """
import os, sys
from pathlib import Path
from taskkit.cli import main

name = sys.argv.pop(1)

def halt(event, arguments):
    if event == "os.rename" and name in Path(arguments[1]).parts[-2:]:
        print("halted", flush=True)
        sys.stdin.read()

sys.addaudithook(halt)
main()
"""


def start(*arguments, program=("-m", "taskkit"), **variables):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    command = [sys.executable, *program, *map(str, arguments)]
    return subprocess.Popen(command, env=environment, text=True, **pipes)


def finish(process):
    out, err = process.communicate()
    assert process.returncode == 0, err
    return out, err


def test_a_model_has_the_same_bytes_whatever_jobs_is(neural_task, tmp_path, contents):
    taskkit.train(neural_task, "every", jobs=1).save(tmp_path / "1")
    command = "train", neural_task, "--system", "every", "-o", tmp_path / "2", "--jobs", 2
    finish(start(*command, TASKKIT_CACHE=tmp_path / "cache"))
    one, two = contents(tmp_path / "1"), contents(tmp_path / "2")
    assert [name for name in one | two if one.get(name) != two.get(name)] == []


def test_tagging_prints_the_same_bytes_whatever_jobs_is(crf_model, save):
    small_batches = "from taskkit.pipeline import streams; streams.BATCH_CHARACTERS = 200\n"
    program = "-c", small_batches + "from taskkit.cli import main; main()"
    tweets = save("t.txt", "Smoke in Perth\n\nHail near Alice Springs\n" * 10)
    one, two = (
        finish(start("tag", tweets, "--model", crf_model, "--jobs", jobs, program=program))[0]
        for jobs in (1, 2)
    )
    assert one == two
    assert (one.count("\n"), one.count("Perth")) == (30, 10)


def test_runs_killed_at_each_stage_leave_nothing_half_written(tiny, cold_cache, save):
    output = save("out/tiny.csv", "earlier")
    command = "submit", tiny, "--system", "crf", "--jobs", 1, "-o", output
    for name in ("gazetteer", "member", "run", "tiny.csv"):
        with start(name, *command, program=("-c", HALTING)) as process:
            assert process.stdout.readline() == "halted\n"
            process.kill()
        assert process.returncode == -signal.SIGKILL
        assert output.read_text() == "earlier"
        for entry in cold_cache.glob("*/[!.]*"):
            verify(entry, entry.parent.name)
    assert "Training" not in finish(start(*command))[1]
    assert output.read_text() == "id,locations\n201,brisbane\n202,NONE\n"
    assert list(cold_cache.rglob("*.part")) == []


@pytest.mark.usefixtures("cold_cache")
def test_two_runs_at_once_train_once_and_write_a_whole_submission(tiny, tmp_path):
    command = "submit", tiny, "--system", "crf", "--jobs", 1, "-o", tmp_path / "out.csv"
    messages = "".join(finish(process)[1] for process in [start(*command), start(*command)])
    assert messages.count("Training crf on 30 texts ...") == 1
    assert (tmp_path / "out.csv").read_text() == "id,locations\n201,brisbane\n202,NONE\n"


def test_without_the_hub_the_message_names_stack_and_a_local_folder(tiny, tmp_path):
    command = "train", tiny, "--system", "encoder", "-o", tmp_path / "model"
    process = start(*command, HF_HUB_OFFLINE=1, HF_HOME=tmp_path, HF_HUB_CACHE=tmp_path)
    out, err = process.communicate()
    assert (process.returncode, out) == (1, "")
    assert "SYSTEM=stack" in err
    assert "local model folder" in err
    assert "Traceback" not in err
    assert not (tmp_path / "model").exists()


def test_a_conversion_does_not_replace_the_file_on_its_stdin(save):
    source = save("a.csv", content := "id,text,locations\n1,in Perth,perth\n")
    command = [sys.executable, "-m", "taskkit", "convert", "-", source, "--to", "alta"]
    with source.open() as stdin:
        done = subprocess.run(command, stdin=stdin, capture_output=True, text=True)
    assert (done.returncode, source.read_text()) == (1, content)
    assert "one of the input files" in done.stderr


@pytest.mark.parametrize(
    ("number", "send"), [(signal.SIGTERM, os.kill), (signal.SIGINT, os.killpg)]
)
def test_a_signal_ends_the_workers_too_without_a_traceback(crf_model, save, number, send):
    tweets = save("t.txt", "Smoke in Perth\n" * 400_000)
    command = [sys.executable, "-m", "taskkit", "tag", tweets, "--model", crf_model, "--jobs", "2"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert b"Perth" in process.stdout.readline()
        send(process.pid, number)
        _, err = process.communicate(timeout=15)  # the pipes close only once every worker is gone
    assert (process.returncode, err) == (128 + number, b"")
