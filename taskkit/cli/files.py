"""Subcommands that score and convert files."""

import json
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from taskkit.choices import AnyFormat
from taskkit.cli.options import IdColumn, Json, LabelColumn, TextColumn, TextsFile, Types
from taskkit.cli.printing import print_scores

app = Typer()


@app.command()
def score(
    gold: Path, submission: Path, location_types: Types = None, as_json: Json = False
) -> None:
    """Score a submission: mean F, macro P, R and F, span scores and word error rate."""
    from taskkit.formats import LOCATION_TYPES
    from taskkit.scoring import score_files

    scores = score_files(gold, submission, location_types or LOCATION_TYPES)
    if as_json:
        print(json.dumps(scores.as_dict()))
    else:
        print_scores(scores)


@app.command()
def convert(
    source: str,
    target: str,
    to: Annotated[AnyFormat, Option(case_sensitive=False, help="The format to write.")],
    tweets: TextsFile = None,
    location_types: Types = None,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
) -> None:
    """Convert between corpus formats. Use - for stdin or stdout."""
    from taskkit.formats import LOCATION_TYPES, convert, texts_for
    from taskkit.formats.options import Reading

    convert(
        source,
        target,
        to,
        texts=texts_for(source, tweets, Reading(id_column=id_column, text_column=text_column)),
        location_types=location_types or LOCATION_TYPES,
        id_column=id_column,
        text_column=text_column,
        label_column=label_column,
    )
