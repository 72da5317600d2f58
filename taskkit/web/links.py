"""Finds the URLs in a tweet."""

import re

_URL = re.compile(
    r"""
      https?://t\.co/[a-z0-9]*+  # Twitter's own links are often run into the next word
    | (?:https?://|(?<![\w.@/])www\.) (?:(?!,?https?://)[^\s<>"“”‘’…]|(?<=[=/])h)++
    """,
    re.VERBOSE | re.IGNORECASE,
)
_OPENERS = {")": "(", "]": "["}


def urls_in(text: str) -> list[str]:
    """The URLs in `text`, without fragments or the punctuation around them.

    One that runs into `…` was cut short by a retweet, and could lead anywhere: it is left out.
    """
    text = text.replace("&amp;", "&").replace("&lt;", "<").replace("&gt;", ">")
    found = (match[0] for match in _URL.finditer(text) if not text.startswith("…", match.end()))
    urls = (_trimmed(url.partition("#")[0]) for url in found)
    return [f"http://{url}" if url[0] in "wW" else url for url in urls]


def _trimmed(url: str) -> str:
    closers = "".join(closer for closer, opener in _OPENERS.items() if opener not in url)
    return url.rstrip(".,;:!?'" + closers)
