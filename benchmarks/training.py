"""Makes the results page's table of times and memory: each run is from an empty cache, on one core.

python benchmarks/training.py DATA [SYSTEM:TASK ...] [--keep FOLDER]
"""

import json
from argparse import ArgumentParser
from contextlib import chdir, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from commands import measure

TASKS = ("geocorpora", "idrisi", "idrisi-unseen")
RUNS = ["stack:sample", "crf:idrisi", *(f"best:{task}" for task in TASKS)]
ONE_CORE = {"LOKY_MAX_CPU_COUNT": "1", "OMP_NUM_THREADS": "1"}


def row(data: Path, system: str, name: str, folder: Path) -> str:
    task = data / name if name == "geocorpora" else name
    (folder := folder / f"{system}-{name}").mkdir(parents=True)
    with chdir(folder):
        options = "--system", system, "--data", data
        cost = measure("submit", task, *options, TASKKIT_CACHE=str(folder / "cache"), **ONE_CORE)
    (record,) = folder.glob("submissions/**/record.json")
    mean_f = 100 * json.loads(record.read_text())["dev"]["mean_f"]
    minutes, gigabytes = cost.cpu_seconds / 60, cost.megabytes / 1024
    return f"| `{system}` | {name} | {mean_f:.1f} | {minutes:.1f} | {gigabytes:.1f} GB |"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("runs", nargs="*", default=RUNS)
    parser.add_argument("--keep", help="a new folder in which to leave each run and its cache")
    given = parser.parse_args()
    print("| system | task | mean F | CPU minutes | peak memory |\n|---|---|---|---|---|")
    with nullcontext(given.keep) if given.keep else TemporaryDirectory() as scratch:
        for run in given.runs:
            system, _, name = run.partition(":")
            print(row(given.data.resolve(), system, name, Path(scratch).resolve()), flush=True)
