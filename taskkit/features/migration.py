"""Brings a model of format 1, which did not describe itself, to the present format.

Only its lexicons change: its own, and that of any `ready` member.
"""

import shutil
from dataclasses import asdict
from pathlib import Path

from taskkit.description import Description, versions_of
from taskkit.doc import UNTYPED
from taskkit.features.lexicon import DESCRIPTION, FREQUENCIES, NOT_CARRIED
from taskkit.gazetteer.index import Gazetteer
from taskkit.gazetteer.migration import migrate_gazetteer
from taskkit.gazetteer.sources import Recipe, open_gazetteer
from taskkit.storage.sealed import copy_contents
from taskkit.storage.values import write_json
from taskkit.text.frequency import frequencies_of


def migrate_model(old: Path, new: Path) -> None:
    """Fill the folder `new`. What the model took from installed packages, it now carries."""
    copy_contents(old, new)
    shutil.rmtree(new / "gazetteer")
    migrate_gazetteer(old / "gazetteer", new / "gazetteer")
    _describe(new)
    for lists in new.glob("members/*/lexicon.json"):
        if (lists.parent / "crf.json").exists():  # and so not a user's own member
            open_gazetteer(Recipe()).write(lists.parent / "gazetteer")
            _describe(lists.parent)


def _describe(folder: Path) -> None:
    """Every such model was English and untyped, and read whatever packages were installed."""
    gazetteer, packages = Gazetteer(folder / "gazetteer").digest, versions_of(*NOT_CARRIED)
    description = Description((UNTYPED,), "en", 1, gazetteer, packages)
    write_json(folder / DESCRIPTION, asdict(description))
    (folder / FREQUENCIES).write_bytes(frequencies_of(description.language).tobytes())
