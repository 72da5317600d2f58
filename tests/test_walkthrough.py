import os
import re
import subprocess
import sys

import taskkit
from taskkit.formats import read_docs
from taskkit.paths import PACKAGE, shipped


def follow(name, tmp_path, save):
    page = (PACKAGE.parent / "docs" / name).read_text(encoding="utf-8")
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    (tmp_path / "sample").symlink_to(shipped("sample"))
    save("bin/taskkit", f'#!/bin/sh\nexec "{sys.executable}" -m taskkit "$@"\n').chmod(0o755)
    outside_make = {name: value for name, value in os.environ.items() if "MAKE" not in name}
    environment = outside_make | {"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-euc", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


def test_the_commands_for_correcting_lead_to_a_sheet_from_a_further_trained_model(tmp_path, save):
    follow("correcting.md", tmp_path, save)
    assert len(list(read_docs(tmp_path / "floods/train.csv"))) == 50
    assert list(taskkit.load(tmp_path / "floods-model").members) == ["ready"]
    assert sum(bool(doc.spans) for doc in read_docs(tmp_path / "places.xlsx")) > 30


def test_the_walkthroughs_commands_lead_to_a_ranked_submission(tmp_path, save):
    done = follow("walkthrough.md", tmp_path, save)
    assert len(re.findall(r"^ +[12] +\S+ +crf-\w{8} ", done.stdout, re.MULTILINE)) == 2
    assert re.search(r"^\| +1 \| .* \| floods-crf-dev ", done.stdout, re.MULTILINE)
    assert (tmp_path / "floods/submissions/floods-crf.csv").read_text().count("\n") == 71
    assert (tmp_path / "floods/submissions/floods/report.html").is_file()
