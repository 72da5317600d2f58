"""Subcommands that score and convert files."""

import json
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from taskkit.choices import Format
from taskkit.cli.options import Json, TextsFile
from taskkit.cli.printing import print_scores

app = Typer()


@app.command()
def score(gold: Path, submission: Path, as_json: Json = False) -> None:
    """Score a submission: mean F, macro P, R and F, span scores and word error rate."""
    from taskkit.scoring import score_files

    scores = score_files(gold, submission)
    if as_json:
        print(json.dumps(scores.as_dict()))
    else:
        print_scores(scores)


@app.command()
def convert(
    source: str,
    target: str,
    to: Annotated[Format, Option(case_sensitive=False, help="The format to write.")],
    tweets: TextsFile = None,
    location_type: Annotated[
        list[str] | None, Option(help="A CoNLL entity type that counts as a location.")
    ] = None,
) -> None:
    """Convert between corpus formats. Use - for stdin or stdout."""
    from taskkit.formats import LOCATION_TYPES, convert, texts_for

    texts = texts_for(source, tweets)
    convert(source, target, to, texts=texts, location_types=location_type or LOCATION_TYPES)
