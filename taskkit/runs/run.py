"""A system's answers for a task's splits, as they are kept in a folder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from taskkit.doc import Doc, without_labels
from taskkit.formats import write_docs
from taskkit.formats.conll import on_whole_tokens
from taskkit.pipeline.system import System, Trained
from taskkit.progress import step
from taskkit.runs.evidence import read_tagged, save_evidence
from taskkit.storage.atomic import writing
from taskkit.storage.values import read_json, write_json
from taskkit.tasks.task import Task


@dataclass(frozen=True)
class Run:
    """The cached outcome of training a system and tagging some of a task's splits.

    Attributes:
        unlabelled: The texts that it was offered for self-training.
    """

    task: Task
    system: System
    unlabelled: Sequence[Doc]
    folder: Path

    @property
    def choices(self) -> list[str]:
        """What the run chose on held-out predictions, a line for each choice."""
        return list(read_json(self.folder / "choices.json"))

    def answers(self, split: str) -> list[Doc]:
        """The split's documents, with the run's spans in place of any labels."""
        docs = zip(self.task.split(split), read_tagged(self.folder / f"{split}.jsonl"), strict=True)
        return [
            replace(doc, spans=tagged.spans, labelled=True, word_list=None) for doc, tagged in docs
        ]


def save_run(folder: Path, task: Task, trained: Trained, splits: Sequence[str]) -> None:
    """Tag the `splits`, and fill `folder` with what a `Run` reads."""
    write_json(folder / "choices.json", trained.choices())
    for split in splits:
        with step(f"Tagging {split}"), writing(folder / f"{split}.jsonl") as stream:
            tagged = trained.tagger.tag(without_labels(task.split(split)))
            write_docs(map(on_whole_tokens, tagged), stream, "jsonl", with_text=True)
    if "dev" in splits:
        save_evidence(folder, trained.tagger, task.train, task.dev)
