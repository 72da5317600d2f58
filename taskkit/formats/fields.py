"""What tables and JSON share: the names that fields go by, and texts kept in another file."""

from collections.abc import Mapping
from dataclasses import replace

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats.alignment import aligned
from taskkit.formats.ids import ZINDI_PREFIX, bare_id

MAX_TEXT_LENGTH = 1_000_000  # characters
TEXT_TOO_LONG = f"the text is longer than {MAX_TEXT_LENGTH:,} characters. Split it up."

# As `word_key` gives them, so that `Tweet ID` and `user.location` are found. The first one wins.
FIELD_NAMES = {
    "id": ("idstr", "tweetid", "statusid", "id", "docid", "postid"),
    "text": (
        *("extendedtweetfulltext", "notetweettext", "fulltext", "text", "tweettext", "tweet"),
        *("tweets", "rawcontent", "content", "message", "body", "sentence"),
    ),
    "author_location": ("userlocation", "authorlocation", "profilelocation"),
    "group": ("group", "event", "community"),
    "locations": ("locations", "locationmentions"),
    "location": ("location",),  # a label in Zindi's files, and the author's profile in others
}


def checked_text(text: str) -> str:
    """`text`, if it is within the limit."""
    if len(text) > MAX_TEXT_LENGTH:
        raise TaskkitError(TEXT_TOO_LONG)
    return text


def look_up_text(doc: Doc, texts: Mapping[str, Doc] | None) -> Doc:
    """Complete a row that has no text field. With no `texts`, only an answer can stand alone."""
    if not texts:
        if doc.labelled:
            return doc
        raise TaskkitError(
            f"id {doc.id} has no text. Name its text field `text`, or supply a tweets file."
        )
    bare = bare_id(doc.id)
    source = texts.get(doc.id) or texts.get(bare) or texts.get(ZINDI_PREFIX + bare)
    if source is None:
        raise TaskkitError(f"id {doc.id} has no text in the tweets file. Add it, or drop the row.")
    return with_text_of(doc, source)


def with_text_of(doc: Doc, source: Doc) -> Doc:
    """`doc` with the text of `source`, and its word list aligned to that."""
    return aligned(
        replace(
            doc,
            text=source.text,
            tokens=source.tokens,
            author_location=doc.author_location or source.author_location,
            group=doc.group or source.group,
        )
    )
