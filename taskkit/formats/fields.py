"""What tables and JSON share: the names that fields go by, and texts kept in another file."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats.alignment import aligned
from taskkit.formats.ids import ZINDI_PREFIX, bare_id

MAX_TEXT_LENGTH = 1_000_000  # characters
TEXT_TOO_LONG = f"the text is longer than {MAX_TEXT_LENGTH:,} characters. Split it up."

# As `word_key` gives them, so that `Tweet ID` and `user.location` are found. The first one wins.
FIELD_NAMES: dict[str, tuple[str, ...]] = {
    "id": ("idstr", "tweetid", "statusid", "id", "docid", "postid"),
    "text": (
        *("extendedtweetfulltext", "notetweettext", "fulltext", "text", "tweettext", "tweet"),
        *("tweets", "rawcontent", "content", "message", "body", "sentence"),
    ),
    "author_location": ("userlocation", "authorlocation", "profilelocation"),
    "group": ("group", "event", "community"),
    "links": (
        *("extendedtweetentities", "entitiesurls", "expandedurl", "expandedurls"),
        *("urlsexpandedurl", "links", "outlinks", "urls", "entities"),
    ),
    "labels": ("locations", "locationmentions", "toponyms"),
    # These are labels only in Zindi's files and in those with no text.
    "answer": ("location", "places", "predicted", "prediction", "expected", "target"),
    "location": ("location",),  # and otherwise this one is the author's profile
}
#: Those that make a row a table's header.
TELLING_FIELDS = frozenset(FIELD_NAMES) - {"links", "location"}
#: The JSON objects whose fields count as the tweet's own.
NESTED = ("extended_tweet", "note_tweet", "user", "author")

_SURROGATE = re.compile("[\ud800-\udfff]")  # half an emoji, left where a tweet was cut short


def checked_text(text: str) -> str:
    """`text`, if it is within the limit."""
    if len(text) > MAX_TEXT_LENGTH:
        raise TaskkitError(TEXT_TOO_LONG)
    return text


def as_string(value: Any, field: str) -> str:
    """A JSON value as text. Null is the empty text."""
    if isinstance(value, dict | list):
        raise TaskkitError(f"`{field}` holds a list or an object. Make it a string.")
    text = "" if value is None else str(value)
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def context_of(doc: Doc) -> dict[str, str]:
    """What is known of its author and group, under the names that they are written with."""
    known = {"user_location": doc.author_location, "group": doc.group}
    return {name: value for name, value in known.items() if value}


def find_tweet(id: str, texts: Mapping[str, Doc]) -> Doc | None:
    """The tweet with that id, however either file spells it."""
    if tweet := texts.get(id):
        return tweet
    bare = bare_id(id)
    return texts.get(bare) or texts.get(ZINDI_PREFIX + bare) or texts.get(f"{bare}.0")


def with_text_of(doc: Doc, source: Doc) -> Doc:
    """`doc` with the text of `source`, and its word list aligned to that."""
    return aligned(
        replace(
            doc,
            text=source.text,
            tokens=source.tokens,
            author_location=doc.author_location or source.author_location,
            group=doc.group or source.group,
            links=source.links,
            is_retweet=source.is_retweet,
        )
    )
