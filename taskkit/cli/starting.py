"""The subcommand that makes a new task."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from taskkit.cli.options import IdColumn, LabelColumn, TextColumn, Types
from taskkit.progress import log

app = Typer()


@app.command()
def init(
    folder: Annotated[Path, Argument(metavar="DIR", help="A new folder, or one with your files.")],
    train: Annotated[Path | None, Option(help="Labelled tweets to learn from.")] = None,
    dev: Annotated[Path | None, Option(help="Labelled tweets to score on.")] = None,
    test: Annotated[Path | None, Option(help="The tweets to tag.")] = None,
    tweets: Annotated[Path | None, Option(help="The texts, if the others hold only ids.")] = None,
    unlabelled: Annotated[Path | None, Option(help="More tweets, without labels.")] = None,
    sample_submission: Annotated[
        Path | None, Option(help="What a submission must be like.")
    ] = None,
    hold_out: Annotated[
        bool, Option("--hold-out", help="Take dev from the training file.")
    ] = False,
    location_types: Types = None,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
) -> None:
    """Make a task folder with a Makefile, templates and gazetteer lists. No file is replaced."""
    from taskkit.tasks.scaffold import init

    files = {"train": train, "dev": dev, "test": test, "tweets": tweets, "unlabelled": unlabelled}
    files["sample_submission"] = sample_submission
    added = init(
        folder,
        {split: path for split, path in files.items() if path},
        hold_out,
        location_types=location_types,
        id_column=id_column,
        text_column=text_column,
        label_column=label_column,
    )
    log.info("Added %d files to %s. Run `make submission` there.", len(added), folder)
