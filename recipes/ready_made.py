"""Rebuilds the ready-made tagger: `make ready-made DATA=...`. `docs/ready-made.md` is its card."""

import argparse
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from conventions import with_routes, with_well_known_places
from msgspec import structs
from teachers import LANGUAGES, taught_in_english, taught_in_other_languages
from texts import crisis_tweets, labelled_in_other_languages, labelled_tweets, prose
from variants import Variants

from taskkit.description import versions_of
from taskkit.doc import Doc
from taskkit.features.cues import read_cues
from taskkit.features.lexicon import DESCRIPTION, FREQUENCIES, Lexicon
from taskkit.gazetteer.compiling import compile_gazetteer
from taskkit.gazetteer.divisions import divisions, iso_key
from taskkit.gazetteer.foreign import translations
from taskkit.gazetteer.index import Gazetteer
from taskkit.gazetteer.sources import Recipe
from taskkit.members import ready
from taskkit.members.base import Training
from taskkit.members.small import Small
from taskkit.members.small.lessons import Pace
from taskkit.pipeline.folds import fingerprints
from taskkit.place import Place
from taskkit.progress import show_progress, step
from taskkit.storage.atomic import scratch
from taskkit.storage.sealed import sealing
from taskkit.storage.values import write_array, write_json
from taskkit.tasks.task import Task
from taskkit.text.contacts import without_contacts

#: For each epoch, the `count` for `Variants.make`, as a share of the texts.
VARIANTS = (0.5, 0.5, 0.4, 0.2, 0.1)


def free_lexicon(folder: Path) -> Lexicon:
    """With an index, made in `folder`, of only the names whose licence allows shipping them.

    That leaves out the regions and the translations that only pycountry has.
    """
    translated = {text for names in translations().values() for _, text in names}

    def is_free(place: Place) -> bool:
        source, _, code = place.id.partition(":")
        return source != "iso" or iso_key(code, place.name) in divisions()

    def with_free_names(place: Place) -> Place:
        names = (n for n in place.names if not n.language or n.text in translated)
        return structs.replace(place, names=tuple(names))

    with step("Compiling the index of names"):
        places = filter(is_free, Recipe(languages=LANGUAGES).places())
        compile_gazetteer(map(with_free_names, places), folder)
    english, index = Lexicon.build(recipe=Recipe()), Gazetteer(folder).slim()
    told = replace(english.description, gazetteer=index.digest, packages=versions_of("wordfreq"))
    return replace(
        english, description=told, cues=read_cues(LANGUAGES), spellings={}, gazetteer=index
    )


def all_texts(data: Path) -> list[Doc]:
    """Every text with its labels, whether people's or the teachers'."""
    english, others = crisis_tweets(data)
    german, arabic = labelled_in_other_languages(data)
    lexicon = Lexicon.build(recipe=Recipe())
    labelled = [*labelled_tweets(data), *Task.open("idrisi", data).train[::2]]
    docs = [
        *taught_in_english([*english, *prose(data)], data, lexicon),
        *taught_in_other_languages(others, data),
        *with_well_known_places(labelled, lexicon),
        *Task.open("sample").train,
        *german,
        *arabic,
    ]
    return [with_routes(without_contacts(doc)) for doc in docs]


def train(docs: Sequence[Doc], lexicon: Lexicon) -> Small:
    """The first epochs have many variants, and the last are mostly real texts."""
    with step(f"Training on {len(docs):,} texts and their variants"):
        lessons = [
            [*docs, *Variants(docs, lexicon, seed).make(int(share * len(docs)), share > 0.3)]
            for seed, share in enumerate(VARIANTS)
        ]
        return Small.untrained().taken_through(
            lessons, Training([], lexicon, taught=docs), Pace(rate=4e-3)
        )


def ship(network: Small, lexicon: Lexicon, seen: Iterable[Doc]) -> None:
    """Save it in the package, which has the word vectors already.

    wordfreq's table is share-alike, so its version is recorded in its place.
    """
    with sealing(ready.FOLDER, "model") as folder:
        ready.Ready(network, lexicon).save(folder)
        for path in (folder / FREQUENCIES, *folder.glob("vectors.*")):
            path.unlink()
        write_array(folder / ready.SEEN, np.unique(fingerprints(map(without_contacts, seen))))
        write_json(folder / DESCRIPTION, asdict(lexicon.description))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    show_progress()
    docs = all_texts(data := parser.parse_args().data)
    with scratch() as names:
        lexicon = free_lexicon(names)
        ship(train(docs, lexicon), lexicon, [*docs, *Task.open("idrisi", data).train])


if __name__ == "__main__":
    main()
