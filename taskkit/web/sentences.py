"""Splits an article into sentences, with NLTK's Punkt."""

from collections.abc import Iterator

import regex

# Punkt's trained lists cannot be shipped, so it is told of the article's initials, and of the
# titles that stand before a name.
_ABBREVIATION = regex.compile(
    r"(?<![\w.])(?:\p{L}(?:\.\p{L})*(?=\.)"
    r"|(?:Mrs?|Ms|Dr|Prof|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Capt|Rev|Jr|Sr|St|Ste|Mt|Ft|Pt|vs)(?=\.))"
)
_OTHER_STOPS = regex.compile(r"(?V1)[\p{Sentence_Terminal}--.!?．]+[\p{Pe}\p{Pf}]*")


def sentences(text: str) -> Iterator[str]:
    """Split at line ends and at any script's full stop, but not in `Mt. Isa` or `Why? he said`."""
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer  # slow to import

    known = PunktParameters()
    known.abbrev_types = {word.lower() for word in _ABBREVIATION.findall(text)}
    punkt = PunktSentenceTokenizer(known)
    for line in _OTHER_STOPS.sub("\\g<0>\n", text).splitlines():
        line, start = " ".join(line.split()), 0
        for _, end in punkt.span_tokenize(line):
            if not line[end + 1 : end + 2].islower():
                yield line[start:end].lstrip()
                start = end
