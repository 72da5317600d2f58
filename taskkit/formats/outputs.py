"""Where a command may write: never over what it reads."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from taskkit.errors import TaskkitError
from taskkit.formats.naming import PACKED, SPREADSHEETS
from taskkit.storage.atomic import writing
from taskkit.storage.sealed import check_outside_sealed


@contextmanager
def output_stream(target: str | Path, inputs: Iterable[Path]) -> Iterator[TextIO]:
    """Stdout for "-", or a stream that becomes the file `target` if the block succeeds."""
    if str(target) == "-":
        yield sys.stdout
        return
    check_output(Path(target), inputs)
    with writing(Path(target)) as stream:
        yield stream


def check_output(output: Path, inputs: Iterable[Path], is_text: bool = True) -> None:
    """Refuse a file that is an input or is in a sealed folder, or whose suffix would mislead."""
    check_not_among(output, inputs)
    check_outside_sealed(output)
    if is_text and output.suffix.lower() in PACKED + SPREADSHEETS:
        raise TaskkitError(
            f"{output} would hold plain text. Give it a name without {output.suffix}."
        )


def check_not_among(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse to write over one of `inputs` by any name. "-" stands for what stdin reads."""
    for path in inputs if output.is_file() or output.is_dir() else ():
        with suppress(OSError):  # an input that is not there cannot be lost
            found = os.fstat(sys.stdin.fileno()) if str(path) == "-" else path.stat()
            if os.path.samestat(found, output.stat()):
                raise TaskkitError(f"{output} is one of the input files. Write somewhere else.")
