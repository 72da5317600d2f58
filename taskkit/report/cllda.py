"""C-LLDA's evaluation, laid out for a person or a program."""

from typing import Any

import pandas as pd

from taskkit.experiments.cllda_evaluation import ALL
from taskkit.members.cllda.entity_types import CLASSES


def as_in_paper(scores: pd.DataFrame) -> pd.DataFrame:
    """P, R and F for LOC and F for the other classes, with the systems side by side."""
    f = scores["f"].unstack("class").reindex(columns=[*CLASSES, ALL]).add_suffix(" F")
    table = scores.xs("LOC", level="class")[["p", "r"]].set_axis(["LOC P", "LOC R"], axis=1).join(f)
    table = table.reorder_levels(["segments", "city", "system"])
    return table.sort_values(["segments", "city"], kind="stable")


def as_json(scores: pd.DataFrame) -> dict[str, Any]:
    """`[system][class]`, with `["predicted"]` and `["cities"][city]` between for those rows.

    The rows that use no label are in a tree of the same shape, under `label-free`.
    """
    tree: dict[str, Any] = {}
    for system, segments, city, name, p, r, f in scores.reset_index().to_numpy():
        branch, keys = tree, system.split() + ([] if segments == "gold" else [segments])
        for key in keys if city == ALL else [*keys, "cities", city]:
            branch = branch.setdefault(key, {})
        branch[name] = {"p": p, "r": r, "f": f}
    return tree
