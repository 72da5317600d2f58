"""A model's description, and the words and places that its feature columns consult."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path

import msgspec

from taskkit.description import Description, versions_of
from taskkit.doc import UNTYPED
from taskkit.errors import TaskkitError
from taskkit.features.cues import read_cues
from taskkit.features.files import feature_files, in_force
from taskkit.gazetteer.index import Gazetteer
from taskkit.gazetteer.sources import Recipe, default_recipe, open_gazetteer
from taskkit.storage.values import read_json, write_json
from taskkit.text.clusters import read_clusters
from taskkit.text.frequency import ENGLISH, Frequencies, frequencies_for, frequencies_of
from taskkit.text.normalise import read_dictionary
from taskkit.text.scanner import TOKENISER, scan

CLUSTERS = "clusters.paths"
DESCRIPTION = "description.json"
FREQUENCIES = "frequencies.msgpack.gz"

#: For the ISO codes in profiles, and for lemmas. They answer through code, which no model holds.
NOT_CARRIED = ("pycountry", "simplemma")


@dataclass(frozen=True)
class Lexicon:
    """What is known before any training. It is all that a member may read besides its texts.

    Attributes:
        cues: The lists in `features/cues`, by file name.
        spellings: The normalisation dictionary.
        clusters: Each lower-case word's path in a Brown clustering, if the user has one.
    """

    description: Description
    cues: Mapping[str, frozenset[str]]
    spellings: Mapping[str, str]
    clusters: Mapping[str, str]
    frequencies: Frequencies
    gazetteer: Gazetteer = field(compare=False)  # in a hash, the description stands for it

    @classmethod
    def build(
        cls,
        features: Path | None = None,
        recipe: Recipe | None = None,
        normalisation: Path | None = None,
        labels: Sequence[str] = (UNTYPED,),
        languages: Sequence[str] = (ENGLISH,),
        texts: Sequence[str] = (),
    ) -> Lexicon:
        """The shipped lists, each replaced by its namesake in `features` if there is one.

        Words are counted in `texts` if wordfreq lacks one of the `languages`.
        """
        cues, (language, *others) = read_cues(languages, features), languages
        dictionary = normalisation or in_force("normalisation.txt", features, languages)
        spellings = read_dictionary(dictionary) if dictionary else {}
        paths = feature_files(CLUSTERS, features).get(CLUSTERS)
        clusters = read_clusters(paths) if paths else {}
        gazetteer = open_gazetteer((recipe or default_recipe()).in_languages(languages))
        pinned = TOKENISER, gazetteer.digest, versions_of(*NOT_CARRIED)
        description = Description(tuple(labels), language, *pinned, tuple(others))
        frequencies = frequencies_for(languages, _words(texts))
        return cls(description, cues, spellings, clusters, frequencies, gazetteer)

    @cached_property
    def cue_index(self) -> tuple[list[str], dict[str, int]]:
        """The sets of lists that hold some word, such as `routes+streets`, and each word's set."""
        lists: dict[str, str] = {}
        for name, cues in self.cues.items():
            lists |= {cue: f"{lists[cue]}+{name}" if cue in lists else name for cue in cues}
        names = sorted(set(lists.values()))
        return names, {cue: names.index(name) for cue, name in lists.items()}

    def save(self, folder: Path) -> None:
        """Write all of it, word frequencies included, into a model's folder."""
        self.gazetteer.write(folder / "gazetteer")
        (folder / FREQUENCIES).write_bytes(self.frequencies.tobytes())
        cues = {name: sorted(words) for name, words in self.cues.items()}
        lists = {"cues": cues, "spellings": self.spellings, "clusters": self.clusters}
        write_json(folder / "lexicon.json", lists)
        packages = {name: v for name, v in self.description.packages.items() if name != "wordfreq"}
        write_json(folder / DESCRIPTION, asdict(replace(self.description, packages=packages)))

    @classmethod
    def load(cls, folder: Path) -> Lexicon:
        """What `save` wrote. It says if a data package that the model reads has changed."""
        description = msgspec.convert(read_json(folder / DESCRIPTION), Description)
        if description.tokeniser > TOKENISER:
            raise TaskkitError(
                f"{folder} needs version {description.tokeniser} of the tokeniser, and this "
                f"taskkit has {TOKENISER}. Upgrade taskkit."
            )
        description.warn_of_other_packages()
        lists = read_json(folder / "lexicon.json")
        lists["cues"] = {name: frozenset(words) for name, words in lists["cues"].items()}
        carried = (
            None if "wordfreq" in description.packages else (folder / FREQUENCIES).read_bytes()
        )
        return cls(
            description,
            **lists,
            frequencies=frequencies_of(description.language, carried),
            gazetteer=Gazetteer(folder / "gazetteer"),
        )


def _words(texts: Sequence[str]) -> Iterator[str]:
    found = scan(texts, frequencies_of(ENGLISH))
    yield from map(found.words.__getitem__, found.codes.tolist())
