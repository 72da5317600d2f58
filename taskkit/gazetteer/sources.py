"""Turns a list of sources into an open gazetteer, compiling it once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from taskkit.collector import collector_paused
from taskkit.description import versions_of
from taskkit.errors import TaskkitError, unknown_name
from taskkit.gazetteer import listed
from taskkit.gazetteer.compiling import compile_gazetteer
from taskkit.gazetteer.geonames import AlternateNames, has_alternate_names, is_dump, read_dump
from taskkit.gazetteer.index import KIND, PLACES, Gazetteer
from taskkit.gazetteer.migration import migrate_gazetteer
from taskkit.gazetteer.names import folded_key
from taskkit.gazetteer.packaged import PACKAGES, packaged_places
from taskkit.paths import shipped
from taskkit.place import FEATURE_CLASSES, Name, Place
from taskkit.progress import step
from taskkit.storage.cache import stage, up_to_date
from taskkit.storage.decoding import read_text
from taskkit.storage.digests import code_digest, digest
from taskkit.storage.lists import read_list
from taskkit.storage.settings import Names, from_table, parse_toml
from taskkit.text.frequency import ENGLISH
from taskkit.text.languages import codes_of

DEFAULT = "default"
SOURCES_FILE = "sources.toml"


@dataclass(frozen=True)
class Source:
    """Where places come from, and which of them to keep.

    Attributes:
        path: A GeoNames dump or its alternate names, a list, a compiled index, or `default`.
        countries, classes: ISO country codes and GeoNames feature classes; empty keeps all.
    """

    path: str = DEFAULT
    countries: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    min_population: int = 0
    alternate_names: bool = True

    @property
    def only_adds_names(self) -> bool:
        """Whether it is a file of alternate names, which are for the other sources' places."""
        path = Path(self.path)
        return self.path != DEFAULT and path.is_file() and has_alternate_names(path)

    def places(self, more_names: AlternateNames, languages: Sequence[str]) -> Iterator[Place]:
        """The places that pass its filters, with the names that do."""
        countries, classes = set(map(str.upper, self.countries)), "".join(self.classes).upper()
        for letter in set(classes) - set(FEATURE_CLASSES):
            raise unknown_name("feature class", letter, FEATURE_CLASSES, self.path)
        for place in self._unfiltered(languages):
            if (
                place.population >= self.min_population
                and (not classes or place.feature_class in classes)
                and (not countries or place.country in countries)
            ):
                if self.alternate_names:
                    yield more_names.added_to(place)
                elif main := tuple(name for name in place.names if not name.alternate):
                    yield structs.replace(place, names=main)

    def _unfiltered(self, languages: Sequence[str]) -> Iterator[Place]:
        path = Path(self.path)
        if self.path == DEFAULT:
            yield from packaged_places(languages)
            yield from listed.read_names(shipped("gazetteer") / "names.txt")
        elif path.is_dir():
            yield from open_index(path).places
        elif header := listed.header_of(path):
            yield from listed.read_table(path, header)
        else:
            yield from read_dump(path) if is_dump(path) else listed.read_names(path)

    def fingerprint(self) -> object:
        """What the names depend on, wherever the file may be."""
        if self.path == DEFAULT:
            return self, versions_of(*PACKAGES), shipped("gazetteer") / "names.txt"
        if not Path(self.path).exists():
            raise TaskkitError(f"{self.path}: no such gazetteer, GeoNames dump or list of names.")
        return replace(self, path=""), Path(self.path)


@dataclass(frozen=True)
class Recipe:
    """The contents of `sources.toml`. Names in the `stop` lists are marked doubtful.

    Attributes:
        languages: Those in which the default places are named. A task's own are added.
    """

    source: tuple[Source, ...] = (Source(),)
    stop: tuple[str, ...] = (str(shipped("gazetteer") / "stop.txt"),)
    languages: Names = (ENGLISH,)

    @classmethod
    def read(cls, path: Path) -> Recipe:
        """Read a `sources.toml`, whose paths are relative to itself."""
        recipe = from_table(cls, parse_toml(read_text(path), path), str(path))
        sources = [
            source
            if source.path == DEFAULT
            else replace(source, path=str(path.parent / source.path))
            for source in recipe.source
        ]
        stops = tuple(str(path.parent / stop) for stop in recipe.stop)
        return cls(tuple(sources), stops, codes_of(recipe.languages, str(path)))

    def in_languages(self, languages: Sequence[str]) -> Recipe:
        """This recipe with the default places named in those languages too."""
        return replace(self, languages=tuple(dict.fromkeys([*self.languages, *languages])))

    def filtered(
        self,
        countries: Sequence[str] = (),
        classes: Sequence[str] = (),
        min_population: int = 0,
        alternate_names: bool = True,
    ) -> Recipe:
        """This recipe with the filters that are given set on every source."""

        def parted(options: Sequence[str]) -> tuple[str, ...]:
            return tuple(item for option in options for item in option.split(","))

        sources = (
            replace(
                source,
                countries=parted(countries) or source.countries,
                classes=parted(classes) or source.classes,
                min_population=min_population or source.min_population,
                alternate_names=alternate_names and source.alternate_names,
            )
            for source in self.source
        )
        return replace(self, source=tuple(sources))

    def places(self) -> Iterator[Place]:
        """Every source's places, in order."""
        adding = [source for source in self.source if source.only_adds_names]
        if adding and len(adding) == len(self.source):
            raise TaskkitError(
                f"{adding[0].path} holds other names for GeoNames' places, and no places. "
                "Give a dump, or `default`, beside it."
            )
        more_names = AlternateNames(Path(s.path) for s in adding if s.alternate_names)
        stopped = {folded_key(entry) for path in self.stop for entry in read_list(Path(path))}

        def judged(name: Name) -> Name:
            is_stopped = folded_key(name.text) in stopped
            return structs.replace(name, doubtful=True) if is_stopped else name

        for source in self.source:
            for place in () if source in adding else source.places(more_names, self.languages):
                yield structs.replace(place, names=tuple(map(judged, place.names)))

    def files(self) -> list[Path]:
        """The files and folders that it reads."""
        paths = [source.path for source in self.source if source.path != DEFAULT]
        return list(map(Path, [*paths, *self.stop]))

    def key(self) -> str:
        """A hash of all that the compiled gazetteer depends on."""
        sources = [source.fingerprint() for source in self.source]
        stops = [Path(path) for path in self.stop]
        named = self.languages if any(source.path == DEFAULT for source in self.source) else ()
        return digest(sources, stops, named, versions_of("wordfreq"), code_digest(__name__))


def default_recipe() -> Recipe:
    """The recipe in the shipped `gazetteer/sources.toml`."""
    return Recipe.read(shipped("gazetteer") / SOURCES_FILE)


def recipe_of(given: Sequence[str | Path] | str | Path) -> Recipe:
    """The recipe for paths as a user gives them: sources, or one `sources.toml`, or nothing."""
    paths = list(map(str, [given] if isinstance(given, str | Path) else given))
    if len(paths) == 1 and paths[0].endswith(".toml"):
        return Recipe.read(Path(paths[0]))
    return Recipe(tuple(map(Source, paths))) if paths else default_recipe()


def open_index(folder: Path, with_places: bool = True) -> Gazetteer:
    """The gazetteer that `taskkit gazetteer -o` saved in `folder`, by any release.

    Matching needs only its index, and the places are most of what there is to check.
    """
    seal = up_to_date(folder, KIND, migrate_gazetteer, None if with_places else PLACES)
    return Gazetteer(seal.folder, with_places)


def open_gazetteer(recipe: Recipe, with_places: bool = True) -> Gazetteer:
    """The gazetteer that `recipe` describes, from the cache if it has been compiled before."""
    path = recipe.source[0].path if recipe.source else DEFAULT
    if recipe.source == (Source(path),) and path != DEFAULT and Path(path).is_dir():
        return open_index(Path(path), with_places)

    def build(folder: Path) -> None:
        with step("Compiling the gazetteer"), collector_paused():
            compile_gazetteer(recipe.places(), folder)

    return Gazetteer(stage(KIND, recipe.key(), build), with_places)
