"""Teaching: a slow tagger labels texts, and the small network learns from them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from taskkit.arrays import Array
from taskkit.doc import Doc
from taskkit.features.table import Table
from taskkit.members.base import Prediction, Training
from taskkit.members.kinds import Spec
from taskkit.members.small.copies import NO_LABEL
from taskkit.pipeline.decoding import with_unlikely
from taskkit.pipeline.fitting import Job
from taskkit.pipeline.postprocessing import PostProcessing
from taskkit.pipeline.tagger import Tagger
from taskkit.pipeline.typer import Typer, fit_typer
from taskkit.progress import step
from taskkit.text.batch import Batch
from taskkit.text.bio import with_spans

_WORTH_TELLING = 0.1  # the least chance of a span that a student is told of


def labelled_by(teacher: Tagger, texts: Sequence[Doc]) -> list[Doc]:
    """The texts, `with_chances` from the teacher."""
    with step(f"Labelling {len(texts):,} texts for the student"):
        table = Table.of(texts, teacher.lexicon)
        final = teacher.combine(table, teacher.ask_members(table))
        return with_chances(table.batch, final.probabilities)


def teach(student: Spec, training: Training, post: PostProcessing) -> Tagger:
    """A tagger of `student` alone, with nothing else that takes room or time.

    The typer is slower than the student, so it has a say only where types count for the score.
    """
    model = Job(f"the {student.kind} student", student, training).run()
    lexicon = replace(training.lexicon, gazetteer=training.lexicon.gazetteer.slim())
    is_typed_alone = training.types and not post.types_count
    typer = Typer.silent(training.types) if is_typed_alone else fit_typer(training)
    return Tagger(lexicon, {student.kind: [model]}, None, post.for_spans(), typer)


def with_chances(batch: Batch, probabilities: Array) -> list[Doc]:
    """The texts with their likely spans, and the unlikely ones that are still worth telling of.

    A span's confidence is the mean chance of its tokens. It has no type.
    """
    likely = Prediction.from_probabilities(probabilities)
    segments = with_unlikely(batch, likely, likely.tags, _WORTH_TELLING, touching=True)
    means = np.zeros(len(batch))
    means[segments.tokens()] = segments.means(likely.in_location).repeat(segments.sizes)
    return with_spans(batch, segments, means, [NO_LABEL] * len(segments.starts))
