"""A tweet tokeniser that keeps offsets and looks inside hashtags, handles and URLs.

No token crosses a blank, and a run of non-blanks is split without regard to its neighbours. So
the split of a run can be cached, and tokens always join to give the run back.
"""

import re

from taskkit.doc import Token
from taskkit.text.compounds import split_compound
from taskkit.text.frequency import ENGLISH, Frequencies, frequencies_of

#: A model records this. Raise it with any change to how a text is split.
TOKENISER = 1

_ACCENTS = r"\u0300-\u036f\u0900-\u0963\u0966-\u0dff"  # and Indic vowel signs, which \w omits
_ALNUM = rf"(?:[^\W_]|[{_ACCENTS}])"
_SHORTENERS = r"t\.co|bit\.ly|ow\.ly|goo\.gl|fb\.me|youtu\.be|dlvr\.it|ift\.tt|tinyurl\.com"
_PIECE = re.compile(
    rf"""
      (?P<link>     https?://(?:{_SHORTENERS})(?![\w.])(?:/[A-Za-z0-9]*)? )
    | (?P<scheme>   https?://|www\. ) (?P<address> [\w./%~=&?+-]* )
    | (?P<sigil>    [#@] ) (?P<name> (?:[A-Za-z]\.){{2,9}} | (?:{_ALNUM}|_)+ )
    | &(?:amp|lt|gt|quot|apos|\#\d+);
    | (?:[A-Za-z]\.){{2,9}}(?!{_ALNUM}) | [A-Za-z](?:\.[A-Za-z]){{1,5}}(?!{_ALNUM})
    | \d+(?:[.,:]\d+)+
    | ['’][sS](?!{_ALNUM})
    | {_ALNUM}+ (?:['’](?![sS](?!{_ALNUM})){_ALNUM}+)*
    | (?P<mark> . ) (?P=mark)* [\ufe0f\u200d]*
    """,
    re.VERBOSE | re.DOTALL,
)
_WORDS_AND_MARKS = re.compile(rf"({_ALNUM}+)|(.)", re.DOTALL)
_SHORT_LINK = re.compile(r"https?://t\.co/[A-Za-z0-9]*").fullmatch
_RUN = re.compile(r"\S+")


def split_run(run: str, frequencies: Frequencies) -> list[str]:
    """The tokens of a run of non-blanks: `#PrayForPerth` gives `#`, `Pray`, `For`, `Perth`."""
    if run.isalnum():
        return [run]
    # The commonest other shapes, which the pattern would split the same way, but more slowly.
    if run[-1] in ",.:!?" and run[:-1].isalnum():
        return [run[:-1], run[-1]]
    if run[0] in "#@" and run[1:].isalnum():
        return [run[0], *split_compound(run[1:], frequencies)]
    if _SHORT_LINK(run):
        return [run]
    words = []
    for match in _PIECE.finditer(run):
        if match["sigil"]:
            name = match["name"]
            words += [match["sigil"], *([name] if "." in name else _inner_words(name, frequencies))]
        elif match["scheme"]:
            words += [match["scheme"], *_inner_words(match["address"], frequencies)]
        else:
            words.append(match[0])
    return words


def _inner_words(name: str, frequencies: Frequencies) -> list[str]:
    return [
        word
        for compound, mark in _WORDS_AND_MARKS.findall(name)
        for word in (split_compound(compound, frequencies) if compound else [mark])
    ]


def is_link(word: str) -> bool:
    """Whether a token is a shortened link, or the scheme that opens a longer one."""
    return word.startswith(("http://", "https://", "www."))


def tokenise(text: str, frequencies: Frequencies | None = None) -> tuple[Token, ...]:
    """The tokens of `text`, which cover all of it but the blanks.

    Hashtags are cut by a model's `frequencies`, or else by the installed English ones.
    """
    tokens, frequencies = [], frequencies or frequencies_of(ENGLISH)
    for run in _RUN.finditer(text):
        start = run.start()
        for word in split_run(run[0], frequencies):
            tokens.append(Token(word, start, start + len(word)))
            start += len(word)
    return tuple(tokens)
