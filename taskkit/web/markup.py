"""Reads HTML: its encoding, where it redirects to, and its article."""

import re
import threading
import warnings

from bs4 import BeautifulSoup
from urllib3.exceptions import DependencyWarning
from w3lib.encoding import html_to_unicode

with warnings.catch_warnings(action="ignore", category=DependencyWarning):  # it looks for SOCKS
    import trafilatura

_REFRESH = re.compile(r"\s*[0-5]\s*[;,]\s*url\s*=\s*['\"]?([^'\"]+)", re.IGNORECASE)
_EXTRACTING = threading.Lock()  # trafilatura keeps one lxml parser for the whole process


def decode(body: bytes, content_type: str | None = None) -> str:
    """The text that a browser would see."""
    return html_to_unicode(content_type, body)[1]


def refresh_target(html: str) -> str | None:
    """Where a prompt `<meta http-equiv="refresh">` leads. Some shorteners redirect this way."""
    if "http-equiv" not in html.lower():
        return None
    for meta in BeautifulSoup(html, "lxml").select("meta[http-equiv=refresh i][content]"):
        if match := _REFRESH.match(str(meta["content"])):
            return match[1].strip()
    return None


def article_text(html: str) -> str:
    """The page's main text, a paragraph to a line, without menus or readers' comments."""
    with _EXTRACTING:
        # On a short page trafilatura falls back on all the text, menus included.
        text = trafilatura.extract(html, include_comments=False, prune_xpath="//nav")
    return text or paragraphs(html)


def paragraphs(html: str) -> str:
    """The text of every `<p>` outside the page's furniture."""
    soup = BeautifulSoup(html, "lxml")
    for furniture in soup.select("nav, header, footer, aside, noscript"):
        furniture.extract()
    return "\n".join(filter(None, (" ".join(p.get_text().split()) for p in soup.select("p"))))
