"""Tags any number of documents in batches, so that memory stays flat and order is kept."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from io import StringIO
from itertools import chain, starmap, tee
from operator import attrgetter
from pathlib import Path
from typing import Any, TextIO, cast
from uuid import uuid4

from taskkit.choices import EXPORTS, SHEETS
from taskkit.collector import collector_paused
from taskkit.doc import Doc, Span, new_doc
from taskkit.errors import TaskkitError
from taskkit.formats import read_with_texts, texts_for, write_docs
from taskkit.formats.options import Reading
from taskkit.formats.outputs import output_stream
from taskkit.formats.texts import files_read
from taskkit.formats.writing import format_of, save_docs
from taskkit.pipeline.parallel import is_parallel, run_all

BatchTagger = Callable[[Sequence[Doc]], list[Doc]]
Watch = Callable[[Sequence[Doc]], Sequence[Doc]]

BATCH_CHARACTERS = 1_500_000
_PER_DOC = 20  # so that a run of empty texts also fills a batch
_FIELDS = attrgetter("id", "text", "spans", "tokens", "author_location", "group")


def batches(texts: Iterable[str | Doc], most: int | None = None) -> Iterator[list[Doc]]:
    """`Doc`s in runs of about `BATCH_CHARACTERS`, and of at `most` that many. Ids count from 1."""
    batch, size = [], 0
    for number, text in enumerate(texts, 1):
        if isinstance(text, str):
            text = new_doc(f"{number}", text, (), (), "", "", True)  # the commonest answer
        elif not isinstance(text, Doc):
            raise TaskkitError(f"text {number} is {text!r}, which is neither a string nor a Doc.")
        batch.append(text)
        size += len(text.text) + _PER_DOC
        if size >= BATCH_CHARACTERS or len(batch) == most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def stream(
    tagger: BatchTagger, texts: Iterable[str | Doc], most: int | None = None
) -> Iterator[Doc]:
    """The tagged documents. Each of the `batches` is read only when its first is asked for."""
    if isinstance(texts, str):
        raise TaskkitError("give a list of texts, such as [text], and not one string.")
    if hasattr(texts, "columns"):  # iterating over a frame gives the names of its columns
        raise TaskkitError('give a column of texts, such as frame["text"], and not a whole frame.')
    return chain.from_iterable(_paused(map(tagger, batches(texts, most))))


def tag_file(
    tagger: BatchTagger,
    source: str | Path,
    target: str | Path,
    format: str | None,
    reading: Reading,
    tweets: Path | None = None,
    other_inputs: Iterable[Path] = (),
    jobs: int = 1,
    with_types: bool = False,
    watch: Watch | None = None,
) -> None:
    """Tag `source` into `target`, which appears whole or not at all. Either may be "-"."""
    format = format or format_of(target)
    reading = replace(reading, wanted="texts", keeps_cells=format in SHEETS)
    docs = read_with_texts(source, tweets, reading)
    inputs = [*files_read(source, texts_for(source, tweets)), *other_inputs]
    if format in EXPORTS:
        docs, ahead = tee(docs)
        spans = chain.from_iterable(_by_batch(tagger, ahead, _spans, jobs, watch))
        tagged = (replace(d, spans=s, labelled=True) for d, s in zip(docs, spans, strict=True))
        save_docs(tagged, target, format, inputs, "answers")
        return
    with output_stream(target, inputs) as out:
        write_tagged(tagger, docs, out, format, jobs, with_types, watch)


def write_tagged(
    tagger: BatchTagger,
    docs: Iterable[Doc],
    out: TextIO,
    format: str,
    jobs: int = 1,
    with_types: bool = False,
    watch: Watch | None = None,
) -> None:
    """Tag `docs`, and write each batch as soon as it is done."""
    header = _written([], format, with_types)
    rows = partial(_written, format=format, with_types=with_types, header=header)
    for text in _by_batch(tagger, docs, rows, jobs, watch):
        out.write(header + text)
        out.flush()
        header = ""
    out.write(header)


def _by_batch[Result](
    tagger: BatchTagger,
    docs: Iterable[Doc],
    finish: Callable[[list[Doc]], Result],
    jobs: int,
    watch: Watch | None,
) -> Iterator[Result]:
    """What `finish` makes of each tagged batch, which first passes through `watch` in this process.

    Workers get plain rows and give back only that result: both are cheap to send.
    """
    work, parts = partial(_tag_docs, tagger, finish), cast(Iterator[Any], batches(docs))
    if watch:
        parts = map(watch, parts)
    if is_parallel(jobs):
        # A worker can outlive a run: the id keeps it from reusing an earlier run's tagger.
        work = partial(_tag_rows, pickle.dumps((uuid4(), tagger)), finish)
        parts = (list(map(_FIELDS, batch)) for batch in parts)
    return _paused(run_all(work, parts, jobs))


def _paused[Item](items: Iterator[Item]) -> Iterator[Item]:
    """The items, each made with the cycle collector paused."""
    return iter(collector_paused()(partial(next, items, None)), None)


def _tag_docs(tagger: BatchTagger, finish: Callable[[list[Doc]], Any], docs: list[Doc]) -> Any:
    return finish(tagger(docs))


@collector_paused()
def _tag_rows(tagger: bytes, finish: Callable[[list[Doc]], Any], rows: list[Any]) -> Any:
    return _tag_docs(_opened(tagger), finish, list(starmap(new_doc, rows)))


@lru_cache(maxsize=1)
def _opened(tagger: bytes) -> BatchTagger:
    """The tagger that this run's own process sent, with its models loaded once for all batches."""
    return cast(BatchTagger, pickle.loads(tagger)[1])


def _written(docs: Iterable[Doc], format: str, with_types: bool, header: str = "") -> str:
    """Their text in that format, less the `header`."""
    write_docs(docs, text := StringIO(), format, with_types=with_types)
    return text.getvalue().removeprefix(header)


def _spans(docs: list[Doc]) -> list[tuple[Span, ...]]:
    return [doc.spans for doc in docs]
