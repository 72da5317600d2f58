"""`taskkit cllda`: trains, runs, inspects and evaluates C-LLDA by itself."""

import json
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from taskkit.cli.options import Data, IdColumn, Json, TaskName, TextColumn, Tweets
from taskkit.cli.printing import print_table
from taskkit.progress import log

app = Typer(
    help="Type entities with C-LLDA, which knows the author's community.", no_args_is_help=True
)

Model = Annotated[Path, Option("--model", help="A folder that `taskkit cllda train` saved.")]
Community = Annotated[str | None, Option("--community", help="Only this one, such as Chicago.")]
Top = Annotated[int, Option("--top", min=1, help="How many to show.")]


@app.command()
def train(
    files: Annotated[list[Path], Argument(help="Unlabelled tweets: files or folders.")],
    output: Annotated[Path, Option("--output", "-o", help="The folder to save the model in.")],
    communities: Annotated[
        Literal["profile", "column", "none"],
        Option(help="column falls back on the profile; none gives T-NER."),
    ] = "column",
    method: Annotated[
        Literal["anchored", "paper"], Option(help="paper samples from flat priors, as published.")
    ] = "anchored",
    dictionary: Annotated[list[Path] | None, Option(help="More names: a file or folder.")] = None,
    segmenter: Annotated[Path | None, Option(help="A segmenter of your own.")] = None,
    gazetteer: Annotated[list[str] | None, Option(help="As for `taskkit match`.")] = None,
    seed: Annotated[int, Option(min=0)] = 0,
    data: Data = None,
) -> None:
    """Learn from unlabelled tweets, and save the model."""
    from taskkit.experiments.cllda_alone import train_on
    from taskkit.members.cllda import ClldaSettings

    settings = ClldaSettings(communities, tuple(dictionary or ()), segmenter, method=method)
    topics = train_on(files, output, settings, seed, data, gazetteer or ()).topics
    sizes = len(topics.names.items), len(topics.words.items), len(topics.communities) - 1
    log.info("Wrote %s: %d names, %d words, %d communities", output, *sizes)


@app.command()
def classify(
    model: Model,
    file: Tweets = "-",
    given: Annotated[bool, Option("--given", help="Type the spans that FILE marks.")] = False,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
) -> None:
    """Print each tweet's entities, with a posterior over classes and types."""
    from taskkit.experiments.cllda_alone import SavedCllda
    from taskkit.formats import read_with_texts
    from taskkit.formats.options import Reading

    docs = read_with_texts(file, None, Reading(id_column=id_column, text_column=text_column))
    for record in SavedCllda.load(model).classify(docs, given=given):
        print(json.dumps(record, ensure_ascii=False))


@app.command()
def words(model: Model, community: Community = None, top: Top = 10) -> None:
    """Show each type's top words: `in_` precedes a name, `_is` follows one, `[park]` is in one."""
    from taskkit.experiments.cllda_alone import SavedCllda
    from taskkit.members.cllda.inspection import top_words

    for type, name, listed in top_words(
        SavedCllda.load(model).model.topics, top, community
    ).to_numpy():
        print(f"{name:5}{type:30}{listed}")


@app.command()
def names(model: Model, community: Community = None, top: Top = 30) -> None:
    """Show the names that a community reads differently from the rest."""
    from taskkit.experiments.cllda_alone import SavedCllda
    from taskkit.members.cllda.inspection import local_readings

    saved = SavedCllda.load(model)
    readings = local_readings(saved.model, saved.lexicon.gazetteer, top, community)
    if readings.empty:
        log.info("No name is read differently.")
    else:
        print_table(readings.set_index(["community", "name"]))


@app.command()
def evaluate(
    task: TaskName,
    unlabelled: Annotated[
        list[Path] | None, Option(help="Tweets to learn from; by default DATA/unlabelled.")
    ] = None,
    as_json: Json = False,
    data: Data = None,
) -> None:
    """Score C-LLDA, T-NER and the baselines by the paper's protocol."""
    from taskkit.experiments.cllda_evaluation import evaluate
    from taskkit.report import cllda
    from taskkit.tasks.task import Task

    scores = evaluate(Task.open(task, data), data, unlabelled or ())
    if as_json:
        print(json.dumps(cllda.as_json(scores)))
    else:
        print_table(cllda.as_in_paper(scores))
