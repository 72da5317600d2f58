import json
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from typer.testing import CliRunner

from taskkit.cli import app


@pytest.fixture(autouse=True)
def _task(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TASKKIT_CACHE", "cache")
    Path("task").mkdir()
    Path("story.html").write_text("<p>The river rose.</p>")
    with HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}"
        Path("task/test.csv").write_text(f"id,text\n1,{site}/story.html {site}/gone\n")
        yield
        server.shutdown()


def fetch(*options):
    return CliRunner().invoke(app, ["fetch", "task", *options], catch_exceptions=False).stdout


def test_private_addresses_are_refused_by_default():
    assert fetch().split() == ["urls", "words", "refused", "2", "0"]


def test_outcomes_are_summed_up_and_saved():
    summary = fetch("--allow-private-addresses")
    assert summary.split() == ["urls", "words", "article", "1", "3", "dead", "1", "0"]
    assert "/gone,dead,0,HTTP 404" in Path("submissions/task/fetch.csv").read_text()


def test_task_toml_can_permit_private_addresses():
    Path("task/task.toml").write_text("[fetch]\nallow_private_addresses = true\n")
    assert [row["outcome"] for row in json.loads(fetch("--json"))] == ["article", "dead"]


def test_a_task_without_urls_is_no_error():
    Path("task/test.csv").write_text("id,text\n1,Smoke in Perth\n")
    assert (fetch(), fetch("--json")) == ("", "[]\n")
