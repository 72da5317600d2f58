"""The subcommand that visits the URLs in a task's tweets."""

from typing import Annotated

from typer import Option, Typer

from taskkit.cli.options import Data, Json, TaskName, Types
from taskkit.cli.printing import print_rows, print_table
from taskkit.progress import log

app = Typer()


@app.command()
def fetch(
    task: TaskName,
    allow_private_addresses: Annotated[
        bool, Option("--allow-private-addresses", help="Visit this machine and its network too.")
    ] = False,
    resolve_short_links: Annotated[
        bool, Option("--resolve-short-links", help="Ask t.co and the like where each link leads.")
    ] = False,
    refresh: Annotated[bool, Option("--refresh", help="Visit recorded URLs again.")] = False,
    as_json: Json = False,
    location_types: Types = None,
    data: Data = None,
) -> None:
    """Get the articles behind the tweets' URLs, for self-training, and sum up the outcomes."""
    from taskkit.experiments.articles import fetch_articles, summarise
    from taskkit.runs.results import save_table
    from taskkit.tasks.task import Task

    opened = Task.open(task, data, location_types=location_types)
    table = fetch_articles(
        opened,
        allow_private_addresses=allow_private_addresses,
        resolve_short_links=resolve_short_links,
        refresh=refresh,
    )
    if as_json:
        print_rows(table)
    elif not table.empty:
        print_table(summarise(table).rename_axis(None))
    log.info("Wrote %s", save_table(opened, "fetch", table))
