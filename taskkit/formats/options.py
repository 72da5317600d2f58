"""What a reader is told about a file, besides its name."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats.entity_types import LOCATION_TYPES, type_key
from taskkit.formats.fields import FIELD_NAMES, NESTED, find_tweet, with_text_of
from taskkit.formats.wordlists import word_key


@dataclass(frozen=True)
class Reading:
    """How to read a file.

    Attributes:
        texts: The tweets by id, for a file of ids. With None, answers stand without their texts.
        location_types: The entity types that count as locations, in any letter case.
        id_column, text_column, label_column: Names that replace the usual ones.
        wanted: `texts` leaves labels unread. `gold` refuses a sheet whose labels stop part-way.
        allow_gaps: Give an empty text to a row whose id is not in `texts`, and leave out
            gold rows that an annotation tool marks as not done.
        expects_tokens: Take a word on each line for CoNLL without tags, and not for short texts.
        keeps_cells: Give each row of a table or of JSON its `cells`.
    """

    texts: Mapping[str, Doc] | None = None
    location_types: Collection[str] = LOCATION_TYPES
    id_column: str | None = None
    text_column: str | None = None
    label_column: str | None = None
    wanted: Literal["texts", "answers", "gold"] = "answers"
    allow_gaps: bool = False
    expects_tokens: bool = False
    keeps_cells: bool = False

    @cached_property
    def named(self) -> dict[str, str]:
        """The fields whose names the user gave."""
        labels = None if self.wanted == "texts" else self.label_column
        given = {"id": self.id_column, "text": self.text_column, "labels": labels}
        return {field: name for field, name in given.items() if name}

    @cached_property
    def field_names(self) -> dict[str, tuple[str, ...]]:
        """The names that each field may go by, the best first."""
        return _field_names(self.named.items())

    @cached_property
    def labels_are_places(self) -> bool:
        """Whether the name of the field of labels says that it holds only locations."""
        return self.field_names["labels"][0] in FIELD_NAMES["labels"]

    @cached_property
    def parents(self) -> tuple[str, ...]:
        """The JSON objects to look inside: `post`, if the user named `post.text`."""
        return *NESTED, *(name.partition(".")[0] for name in self.named.values() if "." in name)

    def fields_among(self, keys: tuple[str, ...]) -> list[tuple[str, str]]:
        """Each field that one of `keys` names, with that key; a field's best name comes first."""
        return _fields_among(keys, *self.named.items())

    @cached_property
    def _location_keys(self) -> frozenset[str]:
        return frozenset(map(type_key, self.location_types))

    def is_location(self, kind: str) -> bool:
        """Whether an entity type counts as a location."""
        return type_key(kind) in self._location_keys

    def check_named(self, found: Collection[str], names: Collection[str]) -> None:
        """Refuse a file that lacks a field that the user named. `names` are those that it has."""
        for field, name in self.named.items():
            if field not in found and not (field == "text" and self.texts):
                listed = ", ".join(map(repr, list(names)[:20]))
                raise TaskkitError(f"there is no column called {name!r}. Choose from: {listed}.")

    def with_text(self, doc: Doc) -> Doc:
        """Complete a row that has no text field."""
        if self.texts is None and doc.labelled:
            return doc
        if not self.texts:
            raise TaskkitError(
                f"id {doc.id} has no text. Call the field of texts `text`, or name it with "
                "--text-column, or put the texts in a tweets.csv beside the file."
            )
        if source := find_tweet(doc.id, self.texts):
            return with_text_of(doc, source)
        if self.allow_gaps:
            return doc
        raise TaskkitError(f"id {doc.id} has no text in the tweets file. Add it, or drop the row.")


def _field_names(named: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    return FIELD_NAMES | {field: (word_key(name),) for field, name in named}


@lru_cache(maxsize=256)  # a file's records come in few shapes
def _fields_among(keys: tuple[str, ...], *named: tuple[str, str]) -> list[tuple[str, str]]:
    by_alias, names = {type_key(key): key for key in keys}, _field_names(named)
    return [(field, by_alias[a]) for field in names for a in names[field] if a in by_alias]
