"""The C-LLDA paper's evaluation (section 3): four folds, no @-names, by class and by city."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from taskkit.arrays import Array
from taskkit.doc import Doc, Span
from taskkit.errors import TaskkitError
from taskkit.features.lexicon import Lexicon
from taskkit.features.table import Table
from taskkit.members.base import Training
from taskkit.members.cllda import Cllda, ClldaSettings
from taskkit.members.cllda.communities import UNKNOWN, communities_of
from taskkit.members.cllda.dictionaries import Dictionary, Entry, read_dictionary, read_entries
from taskkit.members.cllda.entity_types import CLASS_OF, CLASSES, types_called
from taskkit.members.cllda.inference import choose_priors, classes_of
from taskkit.members.cllda.mentions import Mentions
from taskkit.members.cllda.model import find_mentions
from taskkit.members.cllda.segmenter import Segmenter, entities, load_segmenter
from taskkit.members.cllda.settings import Method
from taskkit.pipeline.folds import partition
from taskkit.progress import step
from taskkit.tasks.cllda_inputs import in_data, read_tweets, settings_for
from taskkit.tasks.task import Task
from taskkit.text.batch import Batch
from taskkit.text.bio import Segments, segments_of, tags_of, with_spans

FOLDS = 4
ALL = "ALL"
LABEL_FREE = "label-free"

_LENS17_PROFILES = "Chicago, IL", "New York City, NY"  # the authors of its two files
_OTHER_LABELS = {"PERSON": "PER", "CORPORATION": "ORG", "GROUP": "ORG", "ORGANIZATION": "ORG"}
_NO_CLASS = -1
_SMALLEST_CITY = 0.1  # the share of the tweets that earns a community its own rows

#: Gives the segments, or the entities that it finds if they are None, and the class of each.
Classifier = Callable[[Table, Segments | None], tuple[Segments, Array]]


class _Labelled(NamedTuple):
    """Tweets, and the tokens and class of each of their entities."""

    table: Table
    segments: Segments
    classes: Array

    @classmethod
    def of(cls, docs: Sequence[Doc], lexicon: Lexicon) -> _Labelled:
        batch = Batch.of(docs, lexicon.frequencies)
        segments = segments_of(batch, tags_of(batch, map(entities, docs)))
        openings = zip(batch.owners[segments.starts], batch.starts[segments.starts], strict=True)
        spans = (next(s for s in entities(docs[doc]) if s.end > at) for doc, at in openings)
        classes = np.array([CLASSES.index(_class_of(span)) for span in spans], np.int64)
        return cls(Table(batch, lexicon), segments, classes)


def _class_of(span: Span) -> str:
    label = _OTHER_LABELS.get(span.type.upper(), span.type.upper())
    return "LOC" if span.is_location else label if label in CLASSES else "MISC"


def evaluate(task: Task, data: Path | None = None, unlabelled: Sequence[Path] = ()) -> pd.DataFrame:
    """Cross-validate on train and dev, learning from `unlabelled` or else the data folder's."""
    training, docs = task.training(), task.train + task.dev
    if task.name == "lens17" and not task.folder:
        splits = zip((task.train, task.dev), _LENS17_PROFILES, strict=True)
        docs = [replace(doc, author_location=city) for split, city in splits for doc in split]
    if all(span.is_location for doc in docs for span in doc.spans):
        raise TaskkitError(
            f"{task.name} marks only locations, so there is no type to choose. Give a task with "
            "typed entities, such as lens17, or score the member with `taskkit ablate`."
        )
    tweets = [*task.unlabelled, *read_tweets(unlabelled or in_data("unlabelled", data))]
    training = replace(training, docs=docs, unlabelled=tweets)
    return cross_validate(
        training, settings_for(task, data), in_data("freebase/entity_types.tsv", data)
    )


def cross_validate(
    training: Training, settings: ClldaSettings, tables: Sequence[Path] = ()
) -> pd.DataFrame:
    """Mean P, R and F over the folds, for each system, kind of segment, city and class.

    `tables` are the dictionaries of the `look-up` row.
    """
    lexicon, segmenter = training.lexicon, load_segmenter(settings.segmenter)

    def homes(docs: Sequence[Doc]) -> Array:
        return np.array(communities_of(docs, settings.communities, lexicon).tolist())

    names, sizes = np.unique(homes(training.docs), return_counts=True)
    cities = names[(sizes >= _SMALLEST_CITY * sizes.sum()) & (names != UNKNOWN)].tolist()
    with step(f"Segmenting {len(training.unlabelled):,} unlabelled tweets"):
        systems = _Systems(training, settings, segmenter, tables)
    rows = []
    for number, fold in enumerate(partition(training.docs, FOLDS, training.seed), 1):
        with step(f"Fold {number}"):
            classifiers = dict(systems.fitted_on(fold.train))
        gold = _Labelled.of(fold.held_out, lexicon)
        kinds = {"gold": gold.segments, "predicted": None}
        home = homes(fold.held_out)[gold.table.batch.owners]
        for system, kind in product(classifiers, kinds):
            answers = classifiers[system](gold.table, kinds[kind])
            for city in (ALL, *cities):
                scores = _scores(gold, *answers, (home == city) | (city == ALL))
                rows += [(system, kind, city, *row) for row in scores]
    keys = ["system", "segments", "city", "class"]
    return pd.DataFrame(rows, columns=[*keys, "p", "r", "f"]).groupby(keys, sort=False).mean()


class _Systems:
    """The rows of the evaluation. What no fold changes is computed once."""

    def __init__(
        self,
        training: Training,
        settings: ClldaSettings,
        segmenter: Segmenter,
        tables: Sequence[Path],
    ) -> None:
        self.training, self.settings, self.segmenter = training, settings, segmenter
        self.dictionary = Dictionary.of(
            read_entries(training.lexicon, training.features, settings.dictionaries)
        )
        self.bare = {
            name.lower(): min(CLASSES.index(CLASS_OF[type]) for type in types)
            for name, types in chain.from_iterable(map(read_dictionary, tables))
        }
        self.unlabelled = self._mentions(training.unlabelled)

    def fitted_on(self, docs: Sequence[Doc]) -> Iterator[tuple[str, Classifier]]:
        known = _Labelled.of(docs, self.training.lexicon)
        mentions = Mentions.pooled([self.unlabelled, self._mentions(docs)])
        nowhere = replace(mentions, communities=mentions.communities.map(lambda _: UNKNOWN))
        cllda = self._train(mentions, self.dictionary)
        tner = self._train(nowhere, self.dictionary)
        paper = self._train(mentions, self.dictionary, "paper")
        no_topics = self._train(Mentions.pooled([]), self.dictionary)
        yield "c-llda", _classifier(tuned := _tuned(cllda, known))
        yield "t-ner", _classifier(_tuned(tner, known))
        yield "paper", _classifier(_tuned(paper, known))
        # Its priors are C-LLDA's: on names whose labels it holds, any dictionary looks perfect.
        labels = (Entry(s.text, types_called(_class_of(s))) for doc in docs for s in entities(doc))
        marked = Mentions.of(known.table, known.segments, self.settings.communities)
        informed = self._train(
            Mentions.pooled([self.unlabelled, marked]), self.dictionary.plus(labels)
        )
        yield "supervised", _classifier(replace(informed, priors=tuned.priors))
        yield "dictionaries", _classifier(_tuned(no_topics, known))
        look_up = {"look-up": self._look_up} if self.bare else {}
        yield from look_up.items()
        untuned = {"c-llda": cllda, "t-ner": tner, "paper": paper, "dictionaries": no_topics}
        label_free = {name: _classifier(model) for name, model in untuned.items()} | look_up
        yield from ((f"{LABEL_FREE} {name}", row) for name, row in label_free.items())

    def _mentions(self, docs: Sequence[Doc]) -> Mentions:
        source, lexicon = self.settings.communities, self.training.lexicon
        return Mentions.pooled(find_mentions(docs, self.segmenter, lexicon, source))

    def _train(
        self, mentions: Mentions, dictionary: Dictionary, method: Method = "anchored"
    ) -> Cllda:
        settings = replace(self.settings, method=method)
        gazetteer, seed = self.training.lexicon.gazetteer, self.training.seed
        return Cllda.of_mentions([mentions], self.segmenter, dictionary, gazetteer, settings, seed)

    def _look_up(self, table: Table, segments: Segments | None) -> tuple[Segments, Array]:
        """Of the classes listed for the lower-case name, the first in `CLASSES`: LOC if allowed."""
        segments = segments or self.segmenter.segment(table)
        docs = with_spans(table.batch, segments)
        names = (span.text.lower() for doc in docs for span in doc.spans)
        return segments, np.array([self.bare.get(name, _NO_CLASS) for name in names], np.int64)


def _tuned(model: Cllda, known: _Labelled) -> Cllda:
    """The model with the priors that suit it on `known`."""
    evidence = model.evidence(known.table, known.segments)
    return replace(model, priors=choose_priors(evidence, np.eye(len(CLASSES))[known.classes]))


def _classifier(model: Cllda) -> Classifier:
    def classify(table: Table, given: Segments | None) -> tuple[Segments, Array]:
        segments, posterior = (
            (given, model.posterior(table, given)) if given else model.recognise(table)
        )
        return segments, classes_of(posterior).argmax(axis=1)

    return classify


def _scores(
    gold: _Labelled, segments: Segments, answers: Array, counted: Array
) -> list[tuple[Any, ...]]:
    """P, R and F on the `counted` tokens, for each class that they have and for their mean."""

    def marked(spans: Segments, chosen: Array) -> set[tuple[int, int]]:
        rows = chosen & counted[spans.starts]
        return set(zip(spans.starts[rows], spans.ends[rows], strict=True))

    scores = {}
    for code, name in enumerate(CLASSES):
        if wanted := marked(gold.segments, gold.classes == code):
            found = marked(segments, answers == code)
            sizes = [len(found) or 1, len(wanted), (len(found) + len(wanted)) / 2]
            scores[name] = len(found & wanted) / np.array(sizes)
    if scores:
        scores[ALL] = np.mean(list(scores.values()), axis=0)
    return [(name, *row) for name, row in scores.items()]
