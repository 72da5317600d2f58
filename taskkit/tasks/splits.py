"""Reads the files of a task's splits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats.options import Reading
from taskkit.formats.reading import read, read_labelled
from taskkit.formats.texts import Texts
from taskkit.progress import log
from taskkit.tasks.holdout import check_source, is_held_out
from taskkit.tasks.layout import SETTINGS_FILE
from taskkit.tasks.settings import Settings


@dataclass(frozen=True)
class Splits:
    """Each split's files, the settings that say how to read them, and the task's folder."""

    files: Mapping[str, Sequence[Path]]
    settings: Settings
    folder: Path

    def names(self, split: str) -> str:
        """The split's files, for a message. A split that has none is refused."""
        if not self.files.get(split):
            raise TaskkitError(
                f"{self.folder} has no {split} file. Add one named {split}.csv or the like, "
                f"or give its path under [files] in {SETTINGS_FILE}."
            )
        return ", ".join(map(str, self.files[split]))

    @cached_property
    def _texts(self) -> Texts:
        own = self.settings
        reading = Reading(id_column=own.id_column, text_column=own.text_column)
        return Texts(self.files.get("tweets", ()), reading)

    def _reading(self, split: str) -> Reading:
        own = self.settings
        reading = Reading(self._texts, own.location_types, wanted="gold", allow_gaps=True)
        if not is_held_out(self.folder, self.files[split]):  # it has the usual columns
            reading = replace(
                reading,
                id_column=own.id_column,
                text_column=own.text_column,
                label_column=own.label_column,
            )
        if split in ("train", "dev"):
            return reading
        train = (read(path, self._reading("train")) for path in self.files.get("train", ()))
        has_tokens = any(doc.tokens for doc in islice(chain.from_iterable(train), 1))
        return replace(reading, wanted="texts", expects_tokens=has_tokens)

    def rows(self, split: str, fate: str) -> list[Doc]:
        """The split's rows. `fate` tells the user what becomes of those with no text."""
        names, paths, docs = self.names(split), self.files[split], []
        check_source(self.folder, paths)
        reading = self._reading(split)
        read_file = read_labelled if reading.wanted == "gold" else read
        folders = len({path.parent for path in paths})
        for path in paths:
            group = path.parent.name if folders > 1 else path.stem if len(paths) > 1 else ""
            for doc in read_file(path, reading):
                id = f"{group}-{doc.id}" if group and doc.tokens else doc.id  # CoNLL counts from 1
                docs.append(replace(doc, id=id, group=doc.group or group) if group else doc)
        if docs and (empty := len(docs) - len(with_text(docs))):
            if empty == len(docs):
                raise TaskkitError(
                    f"{names}: no row has a text, id {docs[0].id} among them. Fill in the texts, "
                    "or check that the tweets file has these ids."
                )
            log.info("%s: %s rows have no text, and %s", names, f"{empty:,} of {len(docs):,}", fate)
        return docs


def with_text(docs: Sequence[Doc]) -> list[Doc]:
    """The documents whose text is more than blanks."""
    return [doc for doc in docs if doc.text.strip()]
