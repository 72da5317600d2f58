"""The tweets file, which holds the texts for files of ids and answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats.naming import files_named
from taskkit.formats.options import Reading
from taskkit.formats.reading import read


@dataclass(frozen=True, eq=False)
class Texts(Mapping[str, Doc]):
    """The tweets in `files` by id, read only if one is asked for."""

    files: Sequence[Path]
    reading: Reading = Reading()

    @cached_property
    def _by_id(self) -> dict[str, Doc]:
        texts: dict[str, Doc] = {}
        for path in self.files:
            for doc in read(
                path, replace(self.reading, texts=None, wanted="texts", keeps_cells=False)
            ):
                if texts.setdefault(doc.id, doc).text != doc.text:
                    raise TaskkitError(f"{path}: id {doc.id} has two different texts. Keep one.")
        return texts

    def __getitem__(self, id: str) -> Doc:
        return self._by_id[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_id)

    def __len__(self) -> int:
        return len(self._by_id)


def texts_for(
    path: str | Path, tweets: Path | None = None, reading: Reading | None = None
) -> Texts | None:
    """The texts in `tweets`; by default, those in any other `tweets.*` beside `path`."""
    beside = [] if str(path) == "-" else files_named(Path(path).parent, "tweets")
    files = [tweets] if tweets else [file for file in beside if file != Path(path)][:1]
    return Texts(files, reading or Reading()) if files else None


def read_with_texts(
    path: str | Path, tweets: Path | None = None, reading: Reading | None = None
) -> Iterator[Doc]:
    """Documents to tag. A row with no text of its own must have one in the tweets file."""
    texts, reading = texts_for(path, tweets, reading), reading or Reading(wanted="texts")
    return read(path, replace(reading, texts={} if texts is None else texts))


def files_read(path: str | Path, texts: Mapping[str, Doc] | None) -> list[Path]:
    """`path`, and the files behind `texts`."""
    return [Path(path), *(texts.files if isinstance(texts, Texts) else ())]
