"""Finds the URLs in a tweet."""

import re

from taskkit.doc import Doc

_URL = re.compile(
    r"""
      https?://t\.co/[a-z0-9]*+  # Twitter's own links are often run into the next word
    | (?:https?://|(?<![\w.@/])www\.) (?:(?!,?https?://)[^\s<>"“”‘’…]|(?<=[=/])h)++
    """,
    re.VERBOSE | re.IGNORECASE,
)
_TWITTERS = re.compile(r"https?://t\.co/", re.IGNORECASE)
_SHORT = re.compile(r"https?://[^/]+/[\w-]{1,16}(\?amp=1)?", re.IGNORECASE)
_OPENERS = {")": "(", "]": "["}


def urls_in(text: str) -> list[str]:
    """The URLs in `text`, without fragments or the punctuation around them.

    One that runs into `…` was cut short by a retweet, and could lead anywhere: it is left out.
    """
    text = text.replace("&amp;", "&").replace("&lt;", "<").replace("&gt;", ">")
    found = (match[0] for match in _URL.finditer(text) if not text.startswith("…", match.end()))
    urls = (_trimmed(url.partition("#")[0]) for url in found)
    return [f"http://{url}" if url[0] in "wW" else url for url in urls]


def urls_of(doc: Doc) -> list[str]:
    """The addresses that a tweet links to: where its collector expanded them, not Twitter's own."""
    found = urls_in(doc.text)
    if not doc.links:
        return found
    others = [url for url in found if not _TWITTERS.match(url)]
    return [url.partition("#")[0] for url in doc.links] + others


def is_short(url: str) -> bool:
    """Whether the URL is shaped like a shortener's: a host, and one short word."""
    return bool(_SHORT.fullmatch(url))


def _trimmed(url: str) -> str:
    closers = "".join(closer for closer, opener in _OPENERS.items() if opener not in url)
    return url.rstrip(".,;:!?'" + closers)
