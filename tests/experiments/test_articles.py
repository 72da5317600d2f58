import json
import subprocess
import sys

import pytest

from taskkit.errors import TaskkitError
from taskkit.experiments.articles import article_sentences, task_urls
from taskkit.tasks.task import Task
from taskkit.web.outcomes import Outcome, Status


@pytest.fixture
def task(tmp_path, monkeypatch):
    monkeypatch.setenv("TASKKIT_CACHE", str(tmp_path / "cache"))
    (tmp_path / "train.csv").write_text("id,text,locations\n1,Perth http://a.test/1,perth\n")
    (tmp_path / "unlabelled.csv").write_text("id,text\n2,http://a.test/2 http://a.test/3\n")
    return Task.open(tmp_path)


def test_there_are_no_sentences_before_a_fetch(task):
    assert article_sentences(task) == []


def test_sentences_are_distinct_unlabelled_and_from_this_task_alone(task):
    Outcome("http://a.test/2", Status.ARTICLE, text="Stay in. Darwin is dry.").record()
    Outcome("http://a.test/1", Status.ARTICLE, text="Perth burns. Stay in.").record()
    Outcome("http://a.test/3", Status.DEAD).record()
    Outcome("http://a.test/4", Status.ARTICLE, text="Another task's.").record()
    docs = article_sentences(task)
    assert [doc.text for doc in docs] == ["Perth burns.", "Stay in.", "Darwin is dry."]
    assert len({doc.id for doc in docs if not doc.labelled}) == 3


def test_reading_articles_loads_no_web_client(task):
    code = f"""
import sys
from taskkit.experiments.articles import Task, article_sentences
article_sentences(Task.open({str(task.folder)!r}))
print([name for name in ("requests", "trafilatura") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


@pytest.mark.parametrize("line", ["per_host = 0", "max_seconds = inf"])
def test_a_fetch_setting_out_of_range_is_refused(task, line):
    (task.folder / "task.toml").write_text(f"[fetch]\n{line}\n")
    with pytest.raises(TaskkitError, match=f"task.toml: fetch: {line.split()[0]} must be"):
        Task.open(task.folder)


def test_a_collectors_expanded_links_replace_twitters_short_ones(make_task):
    entities = {"urls": [{"url": "https://t.co/a", "expanded_url": "https://news.test/a#top"}]}
    tweets = {"text": "https://t.co/a", "entities": entities}, {"text": "https://t.co/b"}
    folder = make_task(files={"unlabelled.jsonl": "\n".join(map(json.dumps, tweets))})
    assert task_urls(Task.open(folder)) == ["https://news.test/a", "https://t.co/b"]
