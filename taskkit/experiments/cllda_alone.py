"""C-LLDA by itself: trained from files of tweets, saved with its lexicon, and run on a stream."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.features.lexicon import Lexicon
from taskkit.features.migration import migrate_model
from taskkit.features.table import Table
from taskkit.gazetteer.sources import recipe_of
from taskkit.members.cllda import Cllda, ClldaSettings
from taskkit.members.cllda.communities import communities_of
from taskkit.members.cllda.entity_types import CLASSES, TYPES
from taskkit.members.cllda.inference import classes_of
from taskkit.members.cllda.segmenter import entities
from taskkit.pipeline.streams import batches
from taskkit.progress import step
from taskkit.storage.cache import up_to_date
from taskkit.storage.sealed import check_replaceable, sealing
from taskkit.tasks.cllda_inputs import in_data, read_tweets
from taskkit.text.bio import segments_of, tags_of

KIND = "C-LLDA model"


def train_on(
    paths: Sequence[Path],
    output: Path,
    settings: ClldaSettings,
    seed: int,
    data: Path | None,
    gazetteer: Sequence[str] = (),
) -> Cllda:
    """Train on the tweets in `paths`, and save in `output`."""
    check_replaceable(output, KIND)
    lexicon = Lexicon.build(recipe=recipe_of(gazetteer))
    settings = replace(settings, dictionaries=(*settings.dictionaries, *in_data("freebase", data)))
    with step("Training C-LLDA"):
        model = Cllda.train(read_tweets(paths), lexicon, settings, seed)
    if not model.topics.words.items:
        raise TaskkitError(
            f"{', '.join(map(str, paths))}: too few entities to learn from. Add more tweets."
        )
    with sealing(output, KIND) as draft:
        lexicon.save(draft)
        model.save(draft)
    return model


@dataclass(frozen=True)
class SavedCllda:
    """What `train_on` saved."""

    model: Cllda
    lexicon: Lexicon

    @classmethod
    def load(cls, folder: Path) -> SavedCllda:
        """Open a folder that any release saved."""
        folder = up_to_date(folder, KIND, migrate_model).folder
        return cls(Cllda.load(folder), Lexicon.load(folder))

    def classify(self, docs: Iterable[Doc], *, given: bool = False) -> Iterator[dict[str, Any]]:
        """Each tweet's entities: those that the segmenter finds, or its `given` ones."""
        for table in (Table.of(some, self.lexicon) for some in batches(docs)):
            batch = table.batch
            if given:
                segments = segments_of(batch, tags_of(batch, map(entities, batch.docs)))
                posterior = self.model.posterior(table, segments)
            else:
                segments, posterior = self.model.recognise(table)
            found: list[list[dict[str, Any]]] = [[] for _ in batch.docs]
            for first, stop, types, classes in zip(
                *segments, posterior, classes_of(posterior), strict=True
            ):
                doc, start, end = batch.owners[first], batch.starts[first], batch.ends[stop - 1]
                found[doc].append(
                    {
                        "text": batch.docs[doc].text[start:end],
                        "start": int(start),
                        "end": int(end),
                        "class": CLASSES[classes.argmax()],
                        "classes": dict(zip(CLASSES, classes.round(4).tolist(), strict=True)),
                        "types": dict(zip(TYPES, types.round(4).tolist(), strict=True)),
                    }
                )
            homes = communities_of(batch.docs, self.model.communities, self.lexicon)
            for tweet, home, own in zip(batch.docs, homes.tolist(), found, strict=True):
                yield {"id": tweet.id, "community": home, "entities": own}
