"""Tags any number of documents in batches, so that memory stays flat and order is kept."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from io import StringIO
from itertools import starmap
from operator import attrgetter
from pathlib import Path
from typing import Any, TextIO, cast
from uuid import uuid4

from taskkit.collector import collector_paused
from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats import read_with_texts, texts_for, write_docs
from taskkit.formats.options import Reading
from taskkit.formats.outputs import output_stream
from taskkit.formats.texts import files_read
from taskkit.pipeline.parallel import is_parallel, run_all

BatchTagger = Callable[[Sequence[Doc]], list[Doc]]

BATCH_CHARACTERS = 1_500_000
_PER_DOC = 20  # so that a run of empty texts also fills a batch
_FIELDS = attrgetter("id", "text", "spans", "tokens", "author_location", "group")


def as_docs(texts: Iterable[str | Doc]) -> Iterator[Doc]:
    """Each text as a `Doc`, with ids from 1."""
    if isinstance(texts, str):
        raise TaskkitError("give a list of texts, such as [text], and not one string.")
    if hasattr(texts, "columns"):  # iterating over a frame gives the names of its columns
        raise TaskkitError('give a column of texts, such as frame["text"], and not a whole frame.')
    return starmap(_as_doc, enumerate(texts, 1))


def _as_doc(number: int, text: str | Doc) -> Doc:
    if not isinstance(text, str | Doc):
        raise TaskkitError(f"text {number} is {text!r}, which is neither a string nor a Doc.")
    return Doc(str(number), text) if isinstance(text, str) else text


def batches(docs: Iterable[Doc], most: int | None = None) -> Iterator[list[Doc]]:
    """`docs` in runs of about `BATCH_CHARACTERS`, and of at `most` that many documents."""
    batch, size = [], 0
    for doc in docs:
        batch.append(doc)
        size += len(doc.text) + _PER_DOC
        if size >= BATCH_CHARACTERS or len(batch) == most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def stream(tagger: BatchTagger, docs: Iterable[Doc], most: int | None = None) -> Iterator[Doc]:
    """The tagged documents. Each of the `batches` is read only when its first is asked for."""
    pending = batches(docs, most)
    while True:
        with collector_paused():
            tagged = next(map(tagger, pending), None)
        if tagged is None:
            return
        yield from tagged


def tag_file(
    tagger: BatchTagger,
    source: str | Path,
    target: str | Path,
    format: str,
    reading: Reading,
    tweets: Path | None = None,
    other_inputs: Iterable[Path] = (),
    jobs: int = 1,
    with_types: bool = False,
) -> None:
    """Tag `source` into `target`, which appears whole or not at all. Either may be "-"."""
    docs = read_with_texts(source, tweets, replace(reading, wanted="texts"))
    inputs = [*files_read(source, texts_for(source, tweets)), *other_inputs]
    with output_stream(target, inputs) as out:
        write_tagged(tagger, docs, out, format, jobs, with_types)


def write_tagged(
    tagger: BatchTagger,
    docs: Iterable[Doc],
    out: TextIO,
    format: str,
    jobs: int = 1,
    with_types: bool = False,
) -> None:
    """Tag and write `docs`. Workers get plain rows and give back text: both are cheap to send."""
    written = partial(_written, format=format, with_types=with_types)
    header = written([])
    rows = (list(map(_FIELDS, batch)) for batch in batches(docs))
    work = partial(_tag_rows, tagger, written)
    if is_parallel(jobs):
        # A worker can outlive a run: the id keeps it from reusing an earlier run's tagger.
        work = partial(_tag_rows, partial(_tag_with, pickle.dumps((uuid4(), tagger))), written)
    for text in run_all(work, rows, jobs):
        out.write(header + text)
        out.flush()
        header = ""
    out.write(header)


@collector_paused()
def _tag_rows(tagger: BatchTagger, written: Callable[[list[Doc]], str], rows: list[Any]) -> str:
    tagged = tagger(list(starmap(Doc, rows)))
    return written(tagged).removeprefix(written([]))


def _tag_with(tagger: bytes, docs: Sequence[Doc]) -> list[Doc]:
    return _opened(tagger)(docs)


@lru_cache(maxsize=1)
def _opened(tagger: bytes) -> BatchTagger:
    """The tagger that this run's own process sent, with its models loaded once for all batches."""
    return cast(BatchTagger, pickle.loads(tagger)[1])


def _written(docs: Iterable[Doc], format: str, with_types: bool) -> str:
    write_docs(docs, text := StringIO(), format, with_types=with_types)
    return text.getvalue()
