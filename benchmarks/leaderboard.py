"""Times a large leaderboard, and checks its tests and intervals by simulation.

python benchmarks/leaderboard.py
"""

import os
import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from taskkit.scoring.significance import LEVEL, interval, p_value

SUBMISSIONS, ROWS, TRIALS = 100, 10_000, 2000


def write_competition(folder: Path) -> None:
    """A solution, and submissions that each get 5% to 35% of the rows wrong."""
    rng = random.Random(0)
    names = [f"place{chr(97 + n % 26)}{n}" for n in range(5000)]
    gold = {10**17 + n: rng.sample(names, rng.choice([0, 1, 1, 2, 3])) for n in range(ROWS)}
    rows = (
        f"{id},{' '.join(words) or 'NONE'},{rng.choice(['Public', 'Private'])}\n"
        for id, words in gold.items()
    )
    (folder / "solution.csv").write_text("id,locations,Usage\n" + "".join(rows))
    (folder / "teams").mkdir()
    for team in range(SUBMISSIONS):
        lines, slips = ["id,locations\n"], rng.uniform(0.05, 0.35)
        for id, words in gold.items():
            if rng.random() < slips:
                words = words[1:] + rng.sample(names, rng.randrange(2))
            lines.append(f"{id},{' '.join(words) or 'NONE'}\n")
        (folder / "teams" / f"team{team}.csv").write_text("".join(lines))


def cpu_seconds() -> float:
    with TemporaryDirectory() as folder:
        write_competition(Path(folder))
        command = [sys.executable, "-m", "taskkit", "leaderboard", "solution.csv", "teams"]
        subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return os.times().children_user + os.times().children_system


def simulate(rows: int, metric: str) -> tuple[float, float]:
    """For two equal systems: how often they are told apart, and an interval holds the truth."""
    rng, alarms, covered = np.random.default_rng(rows), 0, 0
    for _ in range(TRIALS):
        words, ease = rng.integers(1, 5, rows), rng.beta(2, 0.5, rows)  # a mean ease of 0.8
        right = rng.binomial(words, ease, (2, rows))
        tops, bottoms = (right / words, np.ones(rows)) if metric == "mean" else (right, words)
        ours, theirs = (np.column_stack([top, bottoms]).astype(float) for top in tops)
        alarms += p_value(ours, theirs) <= LEVEL
        low, high = interval(ours)
        covered += low <= 0.8 <= high
    return alarms / TRIALS, covered / TRIALS


if __name__ == "__main__":
    print(f"{SUBMISSIONS} submissions of {ROWS:,} rows: {cpu_seconds():.1f} s of CPU")
    for metric in ("mean", "ratio"):
        for rows in (50, 500, 5000):
            alarms, covered = simulate(rows, metric)
            print(f"{metric:5} {rows:5} rows: {alarms:.1%} false positives, {covered:.1%} covered")
