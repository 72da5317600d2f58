"""Reads HTML: its encoding, where it redirects to, and its article."""

import codecs
import re
import threading
import warnings
from contextlib import suppress

from bs4 import BeautifulSoup
from bs4.dammit import EncodingDetector
from urllib3.exceptions import DependencyWarning

with warnings.catch_warnings(action="ignore", category=DependencyWarning):  # it looks for SOCKS
    import trafilatura

_REFRESH = re.compile(r"\s*[0-5]\s*[;,]\s*url\s*=\s*['\"]?([^'\"]+)", re.IGNORECASE)
_MEANT = {"iso8859-1": "cp1252", "ascii": "utf-8", "gb2312": "gb18030"}
_EXTRACTING = threading.Lock()  # trafilatura keeps one lxml parser for the whole process


def decode(body: bytes, charset: str | None = None) -> str:
    """Decode by the BOM, else the header's `charset`, else `<meta>`, else UTF-8 or Windows-1252."""
    body, marked = EncodingDetector.strip_byte_order_mark(body)
    declared = EncodingDetector.find_declared_encoding(body, is_html=True)
    for label in filter(None, (marked, charset, declared)):
        with suppress(LookupError, ValueError):
            name = codecs.lookup(label).name
            return body.decode(_MEANT.get(name, name), "replace")
    try:
        return body.decode()
    except UnicodeDecodeError:
        return body.decode("cp1252", "replace")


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
