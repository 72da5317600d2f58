"""Tags any number of documents in batches, so that memory stays flat and order is kept."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.pipeline.parallel import run_all

BatchTagger = Callable[[Sequence[Doc]], list[Doc]]

BATCH_CHARACTERS = 1_000_000
_PER_DOC = 20  # so that a run of empty texts also fills a batch


def as_docs(texts: Iterable[str | Doc]) -> Iterator[Doc]:
    """Each text as a `Doc`, with ids from 1."""
    if isinstance(texts, str):
        raise TaskkitError("give a list of texts, such as [text], and not one string.")
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str | Doc):
            raise TaskkitError(f"text {number} is {text!r}, which is neither a string nor a Doc.")
        yield Doc(str(number), text) if isinstance(text, str) else text


def batches(docs: Iterable[Doc]) -> Iterator[list[Doc]]:
    batch, size = [], 0
    for doc in docs:
        batch.append(doc)
        size += len(doc.text) + _PER_DOC
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def stream(tagger: BatchTagger, docs: Iterable[Doc], jobs: int = 1) -> Iterator[Doc]:
    return chain.from_iterable(run_all(tagger, batches(docs), jobs))
