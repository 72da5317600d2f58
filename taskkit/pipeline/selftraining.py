"""Self-training: the ALTA paper's method, and ours for a disaster that has no labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Literal, NamedTuple, cast

import numpy as np

from taskkit.arrays import Array
from taskkit.doc import Doc, without_labels
from taskkit.features.table import Table
from taskkit.formats import location_names
from taskkit.members.base import Training
from taskkit.members.crf import Crf, CrfSettings
from taskkit.members.kinds import Spec
from taskkit.pipeline.agreement import Agreement, Weights, learn_weights, tally
from taskkit.pipeline.fitting import Job, OnDisk
from taskkit.pipeline.folds import part_numbers
from taskkit.pipeline.heldout import HeldOut
from taskkit.pipeline.postprocessing import Switch
from taskkit.pipeline.stacking import Answered, Stacker
from taskkit.pipeline.tagger import Tagger
from taskkit.scoring.gains import Gain, gain
from taskkit.storage.settings import Positive, Share
from taskkit.text.bio import tags_of


@dataclass(frozen=True)
class SelfTraining:
    """Whether and how to learn from unlabelled text.

    Attributes:
        use: With `auto`, only if held-out predictions show a gain.
        method: Unless it is set, a system uses `agreement`, and a sweep tries the `paper`'s.
        threshold: How sure a prediction must be for its text to be added.
        rounds: The most rounds that the paper's method may take.
        sources: `test` is left out by default, since some competitions forbid it.
        limit: The most texts to take from the sources.
        distil: Keep only the CRF that the system has taught, which is small and fast.
    """

    use: Switch = "auto"
    method: Literal["agreement", "paper"] | None = None
    threshold: Share = 0.7
    rounds: Positive = 5
    sources: tuple[Literal["articles", "unlabelled", "test"], ...] = ("articles", "unlabelled")
    limit: Positive = 20_000
    distil: bool = False

    def __post_init__(self) -> None:
        if self.distil and (self.use == "auto" or self.method == "paper"):
            raise ValueError('distil needs `use = true` and `method = "agreement"`.')


class Taught(NamedTuple):
    """A tagger after self-training, the rounds that it took, and the texts that were added."""

    tagger: Tagger
    rounds: int = 0
    added: int = 0


def usable(texts: Sequence[Doc], training: Training, settings: SelfTraining) -> list[Doc]:
    """Distinct texts that training lacks, up to the limit, taken evenly from all of them."""
    taken = {doc.text for doc in training.docs}
    new = list({d.text: d for d in texts if d.text.strip() and d.text not in taken}.values())
    count = min(settings.limit, len(new)) if settings.use else 0
    return [new[position] for position in np.linspace(0, len(new) - 1, count, dtype=int)]


def _scored_parts(held: HeldOut, by_group: bool) -> list[tuple[int, Array]]:
    """Each fold's number and its held-out texts. A lone fold is halved, so that some are left."""
    if len(held.folds) > 1:
        return [(number, held.fold_numbers == number) for number in range(len(held.folds))]
    docs = held.folds[0].held_out
    has_groups = by_group and len({doc.group for doc in docs}) > 1
    halves = part_numbers(docs, 2, held.whole.seed, by_group=has_groups)
    return [(0, halves == 0), (0, halves == 1)]


@dataclass(frozen=True)
class SelfTrainer:
    """Self-trains `tagger`.

    Attributes:
        answered: What the weights of agreement are fitted on.
        crf: How a student is trained.
    """

    tagger: Tagger
    answered: Answered
    crf: Spec
    settings: SelfTraining

    def teach(self, training: Training, pool: list[Doc]) -> Taught:
        """The tagger after it has learned from the unlabelled `pool`, by the chosen method."""
        method = self._by_confidence if self.settings.method == "paper" else self._by_agreement
        return method(training, pool)

    def held_out_gain(
        self, held: HeldOut, pool: list[Doc], by_group: bool, stacking: CrfSettings, metric: str
    ) -> Gain:
        """What self-training adds where it should matter, which a random fold would hide.

        A held-out group plays the new disaster, and so is its own pool. Without groups, the
        texts that count are those with no name that the fold's training saw. The stacker and the
        weights of agreement are fitted anew, without the labels that they are scored on.
        """
        gold, before, after = [], [], []
        for number, is_scored in _scored_parts(held, by_group):
            fold, rest = held.folds[number], self.answered.take(~is_scored)
            seen = set() if by_group else location_names(fold.train)
            scored = compress(self.answered.training.docs, is_scored)
            new = [doc for doc in scored if seen.isdisjoint(location_names([doc]))]
            if not (new and rest.has_location):
                continue
            stacker = self.tagger.stacker and Stacker.fit(rest, stacking)
            models, typer = held.models[number], held.typers[number]
            teacher = replace(self.tagger, members=models, stacker=stacker, typer=typer)
            trainer, texts = replace(self, tagger=teacher, answered=rest), without_labels(new)
            taught = trainer.teach(
                replace(held.whole, docs=fold.train), texts if by_group else pool
            )
            gold += new
            before += teacher.tag(texts)
            after += taught.tagger.tag(texts)
        return gain(gold, before, after, metric) if gold else Gain(0.0, 0.0)

    def _by_confidence(self, training: Training, pool: list[Doc]) -> Taught:
        """The paper's method: add each text whose best path is sure enough, retrain, repeat."""
        teacher = self.tagger
        model, added, rounds = cast(OnDisk, teacher.members["crf"][0]), list[Doc](), 0
        while pool and rounds < self.settings.rounds:
            table, current = Table.of(pool, teacher.lexicon), cast(Crf, model.load())
            is_sure = current.certainty(table) >= self.settings.threshold
            if not is_sure.any():
                break
            added += compress(current.predict(table).docs(table.batch), is_sure)
            pool = list(compress(pool, ~is_sure))
            model, rounds = self._student(training, added), rounds + 1
        members = {**teacher.members, "crf": [model]}
        return Taught(replace(teacher, members=members), rounds, len(added))

    def _by_agreement(self, training: Training, pool: list[Doc]) -> Taught:
        """Ours: the whole system tags the pool, names are made to agree, and a CRF learns that.

        Only texts that name a place are added. Many of the rest are sure because a name was
        missed, and would teach the student to go on missing it.
        """
        teacher = self.tagger
        table = Table.of(pool, teacher.lexicon)
        first = teacher.combine(table, teacher.ask_members(table))
        agreement = Agreement(self._weights, tally(table, first))
        agreed = agreement(table, first)
        is_unsure = np.abs(agreed.in_location - 0.5) + 0.5 < self.settings.threshold
        is_sure = np.bincount(table.batch.owners, is_unsure, len(pool)) == 0
        added = [doc for doc in compress(agreed.docs(table.batch), is_sure) if doc.spans]
        student = self._student(training, added) if added else None
        taught = replace(teacher, agreement=agreement, student=student)
        if self.settings.distil:
            alone = {"crf": [student or teacher.members["crf"][0]]}
            taught = Tagger(teacher.lexicon, alone, None, teacher.post.for_spans(), teacher.typer)
        return Taught(taught, int(bool(added)), len(added))

    @cached_property
    def _weights(self) -> Weights:
        table = self.answered.table
        prediction = self.tagger.combine(table, self.answered.opinions)
        return learn_weights(table, prediction, tags_of(table.batch))

    def _student(self, training: Training, added: Sequence[Doc]) -> OnDisk:
        more = replace(training, docs=[*training.docs, *added])
        return Job("a student crf", self.crf, more).run()
