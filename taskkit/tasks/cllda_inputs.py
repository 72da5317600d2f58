"""What C-LLDA reads besides a task's splits: dictionaries, a segmenter and unlabelled tweets."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from taskkit.doc import Doc
from taskkit.formats import read_with_texts
from taskkit.formats.naming import files_in
from taskkit.members.cllda import ClldaSettings
from taskkit.tasks.corpora import data_folder
from taskkit.tasks.task import Task
from taskkit.text.contacts import without_contacts


def in_data(name: str, data: Path | None = None) -> list[Path]:
    """The data folder's `name`, if there is one."""
    folder = data_folder(data)
    return [folder / name] if folder and (folder / name).exists() else []


def settings_for(task: Task, data: Path | None = None) -> ClldaSettings:
    """The task's `[cllda]` with its files found, and the data folder's `freebase` added."""
    settings = task.settings.cllda
    own = [task.path(str(name)) for name in settings.dictionaries]
    return replace(
        settings,
        dictionaries=(*own, *in_data("freebase", data)),
        segmenter=settings.segmenter and task.path(str(settings.segmenter)),
    )


def read_tweets(paths: Iterable[Path]) -> Iterator[Doc]:
    """Stream the tweets to learn from in each file, or in each file of a folder."""
    for file in files_in(paths):
        yield from map(without_contacts, read_with_texts(file))
