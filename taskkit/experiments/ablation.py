"""The ALTA paper's Tables 1 and 2 for any task, with the oracle and our additions."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace

import numpy as np
import pandas as pd

from taskkit.doc import Doc, without_labels
from taskkit.experiments.training import train
from taskkit.features.table import Table
from taskkit.members.crf.training import PAPER_TEMPLATES
from taskkit.members.kinds import Spec
from taskkit.pipeline.heldout import Members
from taskkit.pipeline.matching import profile_names
from taskkit.pipeline.postprocessing import PostProcessing, Switches
from taskkit.pipeline.selftraining import SelfTraining
from taskkit.pipeline.tagger import Tagger
from taskkit.scoring import row_counts, score
from taskkit.tasks.systems import PRESETS, system_of
from taskkit.tasks.task import Task

_NO_STEPS = Switches(**{step.name: False for step in fields(Switches)})
_ALONE = SelfTraining(use=False)
_PAPER_MEMBERS = ("crf", "ner", "rules")
_TABLE_2 = {
    "+U,DT": ("aggregation", "profiles", "generic_terms", "loose"),
    "+U,G,DT": ("aggregation", "profiles", "geonames", "generic_terms", "loose"),
    "+U,DT, whole cased names only": ("aggregation", "profiles", "generic_terms"),
    "+U,G,DT, whole cased names only": ("aggregation", "profiles", "geonames", "generic_terms"),
}

Row = tuple[str, str, list[Doc]]


def ablate(task: Task, name: str, jobs: int | None = None) -> pd.DataFrame:
    """Macro P, R, F and mean F on dev for each row. `name` is the fullest system to include.

    Every fit and prediction goes through the stage cache, so rows share them.
    """
    gold = task.split("dev")
    rows = _Ablation(task, name, jobs).rows()
    scores = [(table, row, score(gold, answers)) for table, row, answers in rows]
    return pd.DataFrame(
        [(table, row, s.precision, s.recall, s.f, s.mean_f) for table, row, s in scores],
        columns=["table", "row", "precision", "recall", "f", "mean_f"],
    )


def oracle(gold: Sequence[Doc], answers: Sequence[Sequence[Doc]]) -> list[Doc]:
    """For each text, the answer of whichever member does best on it."""
    quality = np.array([row_counts(gold, member, "mean-f")[:, 0] for member in answers])
    return [answers[best][row] for row, best in enumerate(quality.argmax(axis=0))]


class _Ablation:
    def __init__(self, task: Task, name: str, jobs: int | None) -> None:
        self.task, self.name, self.jobs, own = task, name, jobs, system_of(task, name)
        # `best` does without some of the paper's members, and the tables need them.
        papers = system_of(task, "stack").members if name in PRESETS else {}
        self.system = replace(own, members={**papers, **own.members}, student=None)
        self.submitted = train(task, own, jobs=jobs).tagger
        self.table = Table.of(without_labels(task.dev), self.submitted.lexicon)
        self.opinions = self._train(papers).ask_members(self.table) if papers else {}
        self.opinions |= self.submitted.ask_members(self.table)

    def rows(self) -> Iterator[Row]:
        alone = {name: opinion.docs(self.table.batch) for name, opinion in self.opinions.items()}
        yield from (("members", member, answers) for member, answers in alone.items())
        yield "members", "oracle", oracle(self.task.dev, list(alone.values()))
        yield from self._paper()
        yield from self._ours()
        yield "ours", f"{self.name}, with the steps that it chose", self._answers(self.submitted)

    def _paper(self) -> Iterator[Row]:
        """Tables 1 and 2, with the paper's features only and no name dropout."""

        def crf(*templates: str) -> Members:
            settings = replace(self.task.settings.crf, templates=templates, name_dropout=False)
            return {"crf": [Spec("crf", settings)]}

        others = {m: self.system.members[m] for m in _PAPER_MEMBERS[1:] if m in self.system.members}
        ladder = {"+W,P": crf("words"), "+L,S,G": crf(*PAPER_TEMPLATES)}
        if others:
            ladder["+ST"] = {**ladder["+L,S,G"], **others}
        for row, members in ladder.items():
            tagger = self._train(members)
            yield "1", row, self._answers(tagger)
            if "ner" in others:
                yield "1", f"{row} +A", self._answers(tagger, ("aggregation",))
        for row, steps in _TABLE_2.items():
            yield "2", row, self._answers(tagger, steps)

    def _ours(self) -> Iterator[Row]:
        """Our CRF's stack, and then each further member added to it in turn."""
        names = list(self.system.members)
        first = max(2, sum(name in _PAPER_MEMBERS for name in names))
        tagger = None
        for count in range(first, len(names) + 1):
            tagger = self._train({name: self.system.members[name] for name in names[:count]})
            row = f"+{names[count - 1]}" if count > first else f"{', '.join(names[:count])} stacked"
            yield "ours", row, self._answers(tagger)
        tagger = tagger or self._train(self.system.members)  # a lone member has no stacked row
        yield "ours", "+expected-F decoding", self._answers(tagger, ("expected_f",))

    def _train(self, members: Members) -> Tagger:
        system = replace(self.system, members=members, post=_NO_STEPS, self_training=_ALONE)
        return train(self.task, system, jobs=self.jobs).tagger

    def _answers(self, tagger: Tagger, steps: tuple[str, ...] = ()) -> list[Doc]:
        """The tagger's answers, with the given `steps` in place of its own."""
        post = PostProcessing(steps, profile_names(self.task.train)) if steps else tagger.post
        table = Table(self.table.batch, tagger.lexicon)
        members = tagger.ask_members(table)
        final = tagger.combine(table, members)
        if "ner" in self.opinions and "ner" not in members:  # a lone CRF aggregates with it too
            members["ner"] = self.opinions["ner"]
        return replace(tagger, post=post).answer(table, final, members)
