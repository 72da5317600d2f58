"""The articles that a task's tweets link to."""

from dataclasses import replace
from typing import TYPE_CHECKING

from taskkit.doc import Doc
from taskkit.storage.digests import digest
from taskkit.tasks.task import Task
from taskkit.web.links import urls_of
from taskkit.web.outcomes import recorded
from taskkit.web.sentences import sentences

if TYPE_CHECKING:
    import pandas as pd


def task_urls(task: Task) -> list[str]:
    """The distinct URLs that the task's tweets link to, in the order that they appear."""
    splits = (split for split in ("train", "dev", "test", "unlabelled") if task.files.get(split))
    docs = (doc for split in splits for doc in getattr(task, split))
    return list(dict.fromkeys(url for doc in docs for url in urls_of(doc)))


def fetch_articles(
    task: Task,
    *,
    allow_private_addresses: bool = False,
    resolve_short_links: bool = False,
    refresh: bool = False,
) -> pd.DataFrame:
    """Visit the task's URLs. Returns a row for each: `url`, `outcome`, `words` and `detail`."""
    import pandas as pd

    from taskkit.web.fetching import fetch_all  # here, so that reading the cache loads no client

    settings = task.settings.fetch
    if allow_private_addresses:
        settings = replace(settings, allow_private_addresses=True)
    if resolve_short_links:
        settings = replace(settings, resolve_short_links=True)
    rows = [
        (outcome.url, outcome.status.value, len(outcome.text.split()), outcome.detail)
        for outcome in fetch_all(task_urls(task), settings, refresh)
    ]
    return pd.DataFrame(rows, columns=["url", "outcome", "words", "detail"])


def summarise(fetched: pd.DataFrame) -> pd.DataFrame:
    """The URLs and the words for each outcome in `fetched`, the commonest first."""
    totals = fetched.groupby("outcome").agg(urls=("url", "size"), words=("words", "sum"))
    return totals.sort_values("urls", ascending=False, kind="stable")


def article_sentences(task: Task) -> list[Doc]:
    """The distinct sentences of the articles fetched so far, in the order of the task's URLs."""
    outcomes = filter(None, map(recorded, task_urls(task)))
    distinct = dict.fromkeys(text for outcome in outcomes for text in sentences(outcome.text))
    return [Doc(f"article-{digest(text)}", text) for text in distinct]
