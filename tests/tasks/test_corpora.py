import hashlib
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from taskkit import TaskkitError
from taskkit.tasks import corpora
from taskkit.tasks.task import Task

NAME, BODY = "lens17/Chi_all", b"in\tO\nChicago\tB-LOC\n\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(self.server.body)


@pytest.fixture
def host(monkeypatch, cold_cache, save):
    """A server on this machine, in place of the corpora's host."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.status, server.body = [], 200, BODY
        registry = save("registry", f"{hashlib.sha256(BODY).hexdigest()}  {NAME}\n")
        monkeypatch.setattr(corpora, "_REGISTRY", registry)
        monkeypatch.setattr(corpora, "HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_file_is_downloaded_once_from_its_pinned_commit(host):
    assert [corpora.corpus_file(NAME).read_bytes() for _ in range(2)] == [BODY, BODY]
    assert host.asked == ["/phucng/lens17/ece9974751c7f104e0da3971955dbd0fd3c96207/Chi_all"]


def test_a_damaged_download_is_fetched_again(host):
    corpora.corpus_file(NAME).write_bytes(BODY[:4])
    assert corpora.corpus_file(NAME).read_bytes() == BODY


@pytest.mark.parametrize(("status", "body"), [(200, BODY[:4]), (404, BODY)])
def test_a_failed_download_gets_a_message_and_leaves_nothing(
    host, cold_cache, contents, status, body
):
    host.status, host.body = status, body
    with pytest.raises(TaskkitError, match=f"could not download {NAME}.*set DATA"):
        corpora.corpus_file(NAME)
    assert contents(cold_cache) == {}


def test_a_data_folder_is_used_in_place_of_downloading(host, save, tmp_path, monkeypatch, places):
    monkeypatch.setenv("TASKKIT_DATA", str(tmp_path))
    save(NAME, BODY)
    with pytest.raises(TaskkitError, match="has no lens17/NY_all"):
        Task.open("lens17")
    save("lens17/NY_all", BODY)
    assert places(Task.open("lens17").train) == [["Chicago"]]
    assert host.asked == []


def test_every_file_of_every_known_task_has_a_checksum():
    splits = (split for task in corpora.known_tasks().values() for split in task.values())
    assert {name for split in splits for name in split} <= set(corpora._checksums())


def test_unseen_events_are_kept_out_of_training():
    files = corpora.known_tasks()["idrisi-unseen"]
    train, dev = ({name.split("/")[2] for name in files[split]} for split in ("train", "dev"))
    assert (len(train), len(dev), train & dev) == (14, 5, set())
