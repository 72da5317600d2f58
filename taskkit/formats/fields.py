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
    if texts is None and doc.labelled:
        return doc
    if not texts:
        raise TaskkitError(
            f"id {doc.id} has no text. Call the field of texts `text` and that of answers "
            "`locations`, or put the texts in a tweets.csv beside the file."
        )
    if (source := find_tweet(doc.id, texts)) is None:
        raise TaskkitError(f"id {doc.id} has no text in the tweets file. Add it, or drop the row.")
    return with_text_of(doc, source)


def find_tweet(id: str, texts: Mapping[str, Doc]) -> Doc | None:
    return texts.get(id) or texts.get(bare := bare_id(id)) or texts.get(ZINDI_PREFIX + bare)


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
