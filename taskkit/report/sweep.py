"""Saves a sweep as a table and a plot."""

from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

from taskkit.experiments.sweep import Sweep
from taskkit.runs.results import new_result, save_table
from taskkit.storage.atomic import writing
from taskkit.tasks.task import Task


def save_sweep(task: Task, sweep: Sweep) -> list[Path]:
    """Save the sweep's table and its plot among the task's results, and return their paths."""
    table = sweep.labelled()
    percent = 100 * table[[sweep.metric, "low", "high"]]
    labels = [label.replace("$", r"\$") for label in table.index]  # not mathematics
    figure = Figure(figsize=(5.5, 3.2), layout="constrained")
    axes = figure.subplots()
    axes.vlines(labels, percent["low"], percent["high"], alpha=0.4, linewidth=3)
    axes.plot(labels, percent[sweep.metric], "o")
    axes.set(xlabel=table.index.name, ylabel=f"{sweep.metric} on dev, with 95% interval")
    axes.margins(x=0.15)
    axes.spines[["top", "right"]].set_visible(False)
    plot = new_result(task, "sweep.svg")
    with writing(plot) as stream, mpl.rc_context({"svg.hashsalt": "taskkit"}):  # the same bytes
        figure.savefig(stream, format="svg", metadata={"Date": None})
    return [save_table(task, "sweep", sweep.table), plot]
