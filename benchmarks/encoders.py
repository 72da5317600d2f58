"""Compares encoders without touching dev: `python benchmarks/encoders.py DATA`.

Each learns from two thirds of GeoCorpora's training split, on one core, and is scored on the rest.
"""

import sys
import time
from dataclasses import replace
from pathlib import Path

from taskkit.doc import without_labels
from taskkit.features.table import Table
from taskkit.members.encoder import Encoder
from taskkit.members.settings import EncoderSettings
from taskkit.pipeline.folds import partition
from taskkit.scoring import score
from taskkit.tasks.task import Task

CANDIDATES = (
    EncoderSettings(("FacebookAI/roberta-base",)),
    EncoderSettings(("dslim/bert-base-NER",)),
    EncoderSettings(("sentence-transformers/all-MiniLM-L12-v2",), 1, 4, 2e-4, frozen=0),
)


def main(data: Path) -> None:
    whole = Task.open(data / "geocorpora").training()
    fold = partition(whole.docs, 3, whole.seed)[0]
    table = Table.of(without_labels(fold.held_out), whole.lexicon)
    for settings in CANDIDATES:
        (run,), began = settings.runs(None), time.process_time()
        encoder = Encoder.fit(replace(whole, docs=fold.train), run)
        seconds = time.process_time() - began
        mean_f = score(fold.held_out, encoder.predict(table).docs(table.batch)).mean_f
        print(f"{run.model}: mean F {100 * mean_f:.1f}, {seconds:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
