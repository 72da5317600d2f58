"""One text's tokens, from the scanner."""

from taskkit.doc import Token
from taskkit.text.frequency import ENGLISH, Frequencies, frequencies_of
from taskkit.text.scanner import scan


def is_link(word: str) -> bool:
    """Whether a token is a shortened link, or the scheme that opens a longer one."""
    return word.startswith(("http://", "https://", "www."))


def tokenise(text: str, frequencies: Frequencies | None = None) -> tuple[Token, ...]:
    """The tokens of `text`, which cover all of it but the blanks.

    Hashtags are cut by a model's `frequencies`, or else by the installed English ones.
    """
    found = scan([text], frequencies or frequencies_of(ENGLISH))
    offsets = zip(found.starts.tolist(), found.ends.tolist(), strict=True)
    return tuple(Token(text[start:end], start, end) for start, end in offsets)
