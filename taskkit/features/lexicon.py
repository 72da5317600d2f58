"""The word lists and the gazetteer that feature columns consult."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from taskkit.features.files import feature_file, feature_files
from taskkit.gazetteer.index import Gazetteer
from taskkit.gazetteer.sources import Recipe, default_recipe, open_gazetteer
from taskkit.storage.lists import read_list
from taskkit.storage.values import read_json, write_json
from taskkit.text.clusters import read_clusters
from taskkit.text.normalise import read_dictionary

CLUSTERS = "clusters.paths"


@dataclass(frozen=True)
class Lexicon:
    """What is known about words before any training.

    Attributes:
        cues: The lists in `features/cues`, by file name.
        spellings: The normalisation dictionary.
        clusters: Each lower-case word's path in a Brown clustering, if the user has one.
        gazetteer_key: Stands for the gazetteer when the lexicon is hashed.
    """

    cues: Mapping[str, frozenset[str]]
    spellings: Mapping[str, str]
    clusters: Mapping[str, str]
    gazetteer: Gazetteer = field(compare=False)
    gazetteer_key: str = ""

    @classmethod
    def build(
        cls,
        features: Path | None = None,
        recipe: Recipe | None = None,
        normalisation: Path | None = None,
    ) -> "Lexicon":
        """The shipped lists, each replaced by its namesake in `features` if there is one."""
        lists = {path.stem.lower(): path for path in feature_files("cues/*.txt", features).values()}
        cues = {name: frozenset(map(str.lower, read_list(lists[name]))) for name in sorted(lists)}
        spellings = read_dictionary(normalisation or feature_file("normalisation.txt", features))
        recipe = recipe or default_recipe()
        paths = feature_files(CLUSTERS, features).get(CLUSTERS)
        clusters = read_clusters(paths) if paths else {}
        return cls(cues, spellings, clusters, open_gazetteer(recipe), recipe.key())

    def save(self, folder: Path) -> None:
        self.gazetteer.write(folder / "gazetteer")
        self.save_lists(folder)

    def save_lists(self, folder: Path) -> None:
        cues = {name: sorted(words) for name, words in self.cues.items()}
        lists = {"cues": cues, "spellings": self.spellings, "clusters": self.clusters}
        write_json(folder / "lexicon.json", lists)

    @classmethod
    def load(cls, folder: Path, gazetteer: Gazetteer | None = None) -> "Lexicon":
        lists = read_json(folder / "lexicon.json")
        lists["cues"] = {name: frozenset(words) for name, words in lists["cues"].items()}
        return cls(**lists, gazetteer=gazetteer or Gazetteer(folder / "gazetteer"))
