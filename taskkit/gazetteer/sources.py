"""Turns a list of sources into an open gazetteer, compiling it once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from taskkit.errors import TaskkitError, unknown_name
from taskkit.gazetteer.geonames import is_dump, read_dump
from taskkit.gazetteer.index import Gazetteer, compile_index
from taskkit.gazetteer.names import FEATURE_CLASSES, Name, folded_key
from taskkit.gazetteer.packaged import PACKAGES, packaged_names
from taskkit.paths import shipped
from taskkit.progress import step
from taskkit.storage.cache import stage
from taskkit.storage.decoding import read_text
from taskkit.storage.digests import code_digest, digest
from taskkit.storage.lists import read_list
from taskkit.storage.sealed import verify
from taskkit.storage.settings import from_table, parse_toml

DEFAULT = "default"
SOURCES_FILE = "sources.toml"

_ROW_OF_A_TABLE = re.compile(r'[,;]"?-?\d+\.\d|(?:[,;][^,;]*){5}')  # coordinates, or many cells


@dataclass(frozen=True)
class Source:
    """Where names come from, and which of them to keep.

    Attributes:
        path: A GeoNames dump, a list of names, a compiled index, or `default`.
        countries, classes: ISO country codes and GeoNames feature classes; empty keeps all.
    """

    path: str = DEFAULT
    countries: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    min_population: int = 0
    alternate_names: bool = True

    def names(self) -> Iterator[Name]:
        countries = tuple(f"{country.upper()}/" for country in self.countries)
        classes = "".join(self.classes).upper()
        for letter in set(classes) - set(FEATURE_CLASSES):
            raise unknown_name("feature class", letter, FEATURE_CLASSES, self.path)
        return (
            name
            for name in self._unfiltered()
            if name.population >= self.min_population
            and (self.alternate_names or not name.alternate)
            and (not classes or name.feature_class in classes)
            and (not countries or name.place.startswith(countries))
        )

    def _unfiltered(self) -> Iterator[Name]:
        path = Path(self.path)
        if self.path == DEFAULT:
            yield from packaged_names()
            yield from map(Name, read_list(shipped("gazetteer") / "names.txt"))
        elif path.is_dir():
            yield from open_index(path)
        else:
            yield from read_dump(path) if is_dump(path) else _listed_names(path)

    def fingerprint(self) -> object:
        """What the names depend on, wherever the file may be."""
        if self.path == DEFAULT:
            return self, [version(name) for name in PACKAGES], shipped("gazetteer") / "names.txt"
        if not Path(self.path).exists():
            raise TaskkitError(f"{self.path}: no such gazetteer, GeoNames dump or list of names.")
        return replace(self, path=""), Path(self.path)


def _listed_names(path: Path) -> Iterator[Name]:
    for entry in read_list(path):
        if "\t" in entry or _ROW_OF_A_TABLE.search(entry):
            raise TaskkitError(
                f"{path} looks like a table: {entry[:60]!r}. A GeoNames dump is tab-separated and "
                "unquoted; a list has one name on each line."
            )
        yield Name(entry)


@dataclass(frozen=True)
class Recipe:
    """The contents of `sources.toml`. Names in the `stop` lists are marked doubtful."""

    source: tuple[Source, ...] = (Source(),)
    stop: tuple[str, ...] = (str(shipped("gazetteer") / "stop.txt"),)

    @classmethod
    def read(cls, path: Path) -> "Recipe":
        """Read a `sources.toml`, whose paths are relative to itself."""
        recipe = from_table(cls, parse_toml(read_text(path), path), str(path))
        sources = [
            source
            if source.path == DEFAULT
            else replace(source, path=str(path.parent / source.path))
            for source in recipe.source
        ]
        return cls(tuple(sources), tuple(str(path.parent / stop) for stop in recipe.stop))

    def filtered(
        self,
        countries: Sequence[str] = (),
        classes: Sequence[str] = (),
        min_population: int = 0,
        alternate_names: bool = True,
    ) -> "Recipe":
        """This recipe with the filters that are given set on every source."""

        def listed(options: Sequence[str]) -> tuple[str, ...]:
            return tuple(item for option in options for item in option.split(","))

        sources = (
            replace(
                source,
                countries=listed(countries) or source.countries,
                classes=listed(classes) or source.classes,
                min_population=min_population or source.min_population,
                alternate_names=alternate_names and source.alternate_names,
            )
            for source in self.source
        )
        return replace(self, source=tuple(sources))

    def names(self) -> Iterator[Name]:
        stopped = {folded_key(entry) for path in self.stop for entry in read_list(Path(path))}
        for source in self.source:
            for name in source.names():
                yield name._replace(doubtful=True) if folded_key(name.text) in stopped else name

    def files(self) -> list[Path]:
        """The files and folders that it reads."""
        paths = [source.path for source in self.source if source.path != DEFAULT]
        return list(map(Path, [*paths, *self.stop]))

    def key(self) -> str:
        sources = [source.fingerprint() for source in self.source]
        stops = [Path(path) for path in self.stop]
        return digest(sources, stops, code_digest(__name__))


def default_recipe() -> Recipe:
    return Recipe.read(shipped("gazetteer") / SOURCES_FILE)


def recipe_of(paths: Sequence[str]) -> Recipe:
    """The recipe for paths as a user gives them: sources, or one `sources.toml`, or nothing."""
    if len(paths) == 1 and paths[0].endswith(".toml"):
        return Recipe.read(Path(paths[0]))
    return Recipe(tuple(map(Source, paths))) if paths else default_recipe()


def open_index(folder: Path) -> Gazetteer:
    verify(folder, "gazetteer")
    return Gazetteer(folder)


def open_gazetteer(recipe: Recipe) -> Gazetteer:
    """The gazetteer that `recipe` describes, from the cache if it has been compiled before."""
    path = recipe.source[0].path if recipe.source else DEFAULT
    if recipe.source == (Source(path),) and path != DEFAULT and Path(path).is_dir():
        return open_index(Path(path))

    def build(folder: Path) -> None:
        with step("Compiling the gazetteer"):
            compile_index(recipe.names(), folder)

    return Gazetteer(stage("gazetteer", recipe.key(), build))
