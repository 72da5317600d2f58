"""Results as a person reads them in a terminal."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

    from taskkit.scoring import Scores


def print_scores(scores: Scores) -> None:
    """Every metric in percent, a row for any types, and the signature of the first."""
    print_table(scores.frame().rename_axis(None).rename(index={"mean_f": "mean F"}), header=False)
    if scores.types:
        print_table(scores.type_frame().rename_axis(None))
    print(scores.signature)


def print_rows(table: pd.DataFrame) -> None:
    """What `--json` prints: a list with an object for each row."""
    print(table.to_json(orient="records"))


def print_table(fractions: pd.DataFrame, header: bool = True) -> None:
    """A table, with its fractions in percent."""
    print(fractions.to_string(header=header, na_rep="-", float_format=lambda x: f"{100 * x:.2f}"))
