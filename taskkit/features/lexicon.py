"""A model's description, and the words and places that its feature columns consult."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import msgspec

from taskkit.description import Description, versions_of
from taskkit.doc import UNTYPED
from taskkit.errors import TaskkitError
from taskkit.features.files import feature_file, feature_files
from taskkit.gazetteer.index import Gazetteer
from taskkit.gazetteer.sources import Recipe, default_recipe, open_gazetteer
from taskkit.storage.lists import read_list
from taskkit.storage.values import read_json, write_json
from taskkit.text.clusters import read_clusters
from taskkit.text.frequency import ENGLISH, Frequencies, frequencies_of
from taskkit.text.normalise import read_dictionary
from taskkit.text.tokens import TOKENISER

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
        language: str = ENGLISH,
    ) -> "Lexicon":
        """The shipped lists, each replaced by its namesake in `features` if there is one."""
        lists = {path.stem.lower(): path for path in feature_files("cues/*.txt", features).values()}
        cues = {name: frozenset(map(str.lower, read_list(lists[name]))) for name in sorted(lists)}
        spellings = read_dictionary(normalisation or feature_file("normalisation.txt", features))
        paths = feature_files(CLUSTERS, features).get(CLUSTERS)
        clusters = read_clusters(paths) if paths else {}
        gazetteer = open_gazetteer(recipe or default_recipe())
        packages = versions_of(*NOT_CARRIED)
        description = Description(tuple(labels), language, TOKENISER, gazetteer.digest, packages)
        return cls(description, cues, spellings, clusters, frequencies_of(language), gazetteer)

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
    def load(cls, folder: Path) -> "Lexicon":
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
