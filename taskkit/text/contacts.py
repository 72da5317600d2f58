"""Blanks out phone numbers and e-mail addresses, so that no model can learn or hold one.

It is done to the text that members learn from, and so covers every member, a user's own too.
Text to be tagged is left alone.
"""

import re
from dataclasses import replace

from taskkit.doc import Doc, Token

_EMAIL = r"(?<![\w.+%-])[\w.+%-]++(?:@| @ (?=\w*[^\W\d]))[\w-]++(?:\.[\w-]++)+"
# Seven digits or more, however they are grouped: `(713) 555-0123`, `+61 4 1234 5678`.
_PHONE = r"\d(?:[\s()_./‐-―-]{0,3}+\d){6,}"
_CONTACT = re.compile(f"{_EMAIL}|{_PHONE}")
_MAY_HOLD_ONE = re.compile(rf"@(?:(?<=\S@)| )|{_PHONE}")  # far quicker to search for
_DIGIT, _LETTER = re.compile(r"\d"), re.compile(r"[^\W\d_]")


def blank_contacts(text: str) -> str:
    """`text` with 0 for each digit of a contact and x for each letter, so that no offset moves."""
    if not _MAY_HOLD_ONE.search(text):
        return text
    return _CONTACT.sub(lambda match: _DIGIT.sub("0", _LETTER.sub("x", match[0])), text)


def without_contacts(doc: Doc) -> Doc:
    """`doc` with `blank_contacts` applied to its text, and to all that repeats the text."""
    text, profile = blank_contacts(doc.text), blank_contacts(doc.author_location)
    if (text, profile) == (doc.text, doc.author_location):
        return doc

    def blanked(token: Token) -> Token:
        word = text[token.start : token.end]
        is_copy = token.text.lower().__eq__  # a CoNLL file's lemmas, say
        columns = (word if word != token.text and is_copy(c.lower()) else c for c in token.columns)
        return token._replace(text=word, columns=tuple(columns))

    spans = tuple(replace(span, text=text[span.start : span.end]) for span in doc.spans)
    tokens = tuple(map(blanked, doc.tokens))
    return replace(doc, text=text, spans=spans, tokens=tokens, author_location=profile)
