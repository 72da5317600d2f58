import os
import re
import subprocess
import sys

from taskkit.paths import PACKAGE, shipped


def test_the_walkthroughs_commands_lead_to_a_ranked_submission(tmp_path, save):
    page = (PACKAGE.parent / "docs/walkthrough.md").read_text(encoding="utf-8")
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    (tmp_path / "sample").symlink_to(shipped("sample"))
    save("bin/taskkit", f'#!/bin/sh\nexec "{sys.executable}" -m taskkit "$@"\n').chmod(0o755)
    outside_make = {name: value for name, value in os.environ.items() if "MAKE" not in name}
    environment = outside_make | {"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-euc", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert len(re.findall(r"^ +[12] +\S+ +crf-\w{8} ", done.stdout, re.MULTILINE)) == 2
    assert re.search(r"^\| +1 \| .* \| floods-crf-dev ", done.stdout, re.MULTILINE)
    assert (tmp_path / "floods/submissions/floods-crf.csv").read_text().count("\n") == 71
    assert (tmp_path / "floods/submissions/floods/report.html").is_file()
