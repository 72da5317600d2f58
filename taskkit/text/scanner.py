"""The one tokeniser: compiled passes over the code points of a whole batch of texts.

Tokens cover all but the blanks, and none crosses a blank. At each point the first of these that
fits is taken:

    a short link               https://t.co/Ab3
    any other address          http:// abc . net / perth - fires
    a hashtag or handle        # Pray For Perth
    an HTML entity             &amp;
    initials, or a number      U.S.  1,200  9:30
    a word                     Perth 's  aren't  दिल्ली
    a letter, with its marks   東 京, in a script without blanks
    a run of one other sign    !!!
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable

from taskkit.arrays import FIRST_KEY, Array, compiled, home_of, mix, ranges
from taskkit.text.characters import (
    ADDRESS,
    ASCII,
    BLANK,
    DIGIT,
    FOREIGN,
    MARK,
    SINGLE,
    TO_LOWER,
    WORD,
    classes_of,
    code_points,
    is_ascii_letter,
    text_of,
)
from taskkit.text.compounds import compound_cuts
from taskkit.text.frequency import ENGLISH, Frequencies

#: A model records this. Raise it with any change to how a text is split.
TOKENISER = 2

_TOKEN, _COMPOUND, _LINK = 1, 2, 3  # what starts at a character
_SCHEMES = code_points("http:// https:// ")
_WWW = code_points("www. ")
_SHORTENERS = code_points("t.co bit.ly ow.ly goo.gl fb.me youtu.be dlvr.it ift.tt tinyurl.com ")
_ENTITIES = code_points("&amp; &lt; &gt; &quot; &apos; ")
_SPACE, _DOT, _COMMA, _COLON, _SEMICOLON, _SLASH, _UNDERSCORE = map(ord, " .,:;/_")
_HASH, _AT, _AMPERSAND, _STRAIGHT, _CURLY, _H, _S, _W = map(ord, "#@&'’hsw")
_EMOJI_STYLE, _NON_JOINER, _JOINER = 0xFE0F, 0x200C, 0x200D


class Scan(NamedTuple):
    """The tokens of some texts, end to end.

    Attributes:
        words, codes: Token `t` is `words[codes[t]]`. Each word is there once.
        links: Whether each word is a short link, or the scheme that opens a longer one.
        starts, ends: Each token's offsets in its own text.
        bounds: Text `d` holds the tokens from `bounds[d]` up to `bounds[d + 1]`.
    """

    words: list[str]
    codes: Array
    links: Array
    starts: Array
    ends: Array
    bounds: Array


def scan(texts: Sequence[str], frequencies: Frequencies) -> Scan:
    """Split `texts`. The `frequencies` cut hashtags, and their language decides on `l'Italie`."""
    points = code_points(" ".join([*texts, " "]))  # every loop stops at a blank
    classes, opens = classes_of(points), np.zeros(len(points), np.uint8)
    _mark_tokens(points, classes, opens, frequencies.language == ENGLISH)
    compounds = np.flatnonzero(opens == _COMPOUND)
    opens[compound_cuts(points, classes, compounds, opens, frequencies)] = _TOKEN

    starts = np.flatnonzero(opens != 0)
    ends, codes, firsts = (np.empty_like(starts) for _ in range(3))
    slots = np.zeros(len(starts) + 1, np.int32)
    firsts = firsts[: _number_words(points, classes, opens, starts, ends, codes, firsts, slots)]
    sizes = ends[firsts] - starts[firsts] + 1
    spelt = points[ranges(starts[firsts], sizes)]
    spelt[np.cumsum(sizes) - 1] = _SPACE
    words, links = text_of(spelt).split(" ")[:-1], opens[starts[firsts]] == _LINK

    offsets = np.zeros(len(texts) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 1, out=offsets[1:])
    bounds = starts.searchsorted(offsets)
    shifts = np.repeat(offsets[:-1], np.diff(bounds))
    return Scan(words, codes, links, starts - shifts, ends - shifts, bounds)


@compiled
def _mark_tokens(points: Array, classes: Array, opens: Array, is_english: bool) -> None:
    """Write in `opens` what starts at each character."""
    at = 0
    while at < len(points):
        point, bits, end = points[at], classes[at], at + 1
        opens[at] = _TOKEN
        if bits & BLANK:
            opens[at] = 0
        elif bits & WORD:
            scheme = _scheme_end(points, classes, at) if point in (_H, _W) else at
            if scheme > at:
                opens[at], end = _LINK, _short_link_end(points, classes, scheme)
                if end == scheme:
                    end = _mark_inside(points, classes, opens, scheme, ADDRESS)
            else:
                end = _word_end(points, classes, at, is_english)
        elif bits & SINGLE:
            while classes[end] & MARK:
                end += 1
        elif point in (_HASH, _AT) and (classes[end] & WORD or points[end] == _UNDERSCORE):
            letters = _dotted(points, end, 9)
            if letters >= 2:
                opens[end], end = _TOKEN, end + 2 * letters
            else:
                end = _mark_inside(points, classes, opens, end, WORD)
        else:
            end = _sign_end(points, classes, at)
        at = end


@register_jitable
def _scheme_end(points: Array, classes: Array, at: int) -> int:
    if points[at] == _H:
        return _past(_SCHEMES, points, at)
    end = _past(_WWW, points, at)
    return at if classes[at - 1] & classes[end] & BLANK else end


@register_jitable
def _short_link_end(points: Array, classes: Array, host: int) -> int:
    end = _past(_SHORTENERS, points, host) if points[host - 1] == _SLASH else host
    goes_on = classes[end] & WORD and classes[end] & ADDRESS
    if end == host or goes_on or points[end] == _DOT or points[end] == _UNDERSCORE:
        return host
    if points[end] == _SLASH:
        end += 1
        while classes[end] & ASCII and classes[end] & WORD:
            end += 1
    return end


@register_jitable
def _mark_inside(points: Array, classes: Array, opens: Array, at: int, allowed: int) -> int:
    """Mark the compounds and the signs of an address or a name, and return its end."""
    first = at
    while classes[at] & allowed or points[at] == _UNDERSCORE:
        if not classes[at] & WORD:
            opens[at] = _TOKEN
        elif at == first or not classes[at - 1] & WORD:
            opens[at] = _COMPOUND
        at += 1
    return at


@register_jitable
def _word_end(points: Array, classes: Array, at: int, is_english: bool) -> int:
    end = at + 1
    if points[end] == _DOT and is_ascii_letter(points[at]):
        letters = _dotted(points, at, 9)
        if letters >= 2 and not classes[at + 2 * letters] & WORD:  # U.S.
            return at + 2 * letters
        letters = min(letters, 5)
        if not is_ascii_letter(points[at + 2 * letters]) or classes[at + 2 * letters + 1] & WORD:
            letters -= 1
        return at + 2 * letters + 1  # U.S
    if classes[at] & DIGIT:
        is_grouped = False
        while classes[end] & DIGIT or (_groups(points[end]) and classes[end + 1] & DIGIT):
            is_grouped, end = is_grouped or not classes[end] & DIGIT, end + 1
        if is_grouped:
            return end
    while True:
        while classes[end] & WORD:
            end += 1
        if classes[end] & BLANK or not classes[end + 1] & WORD:
            return end
        if points[end] in (_STRAIGHT, _CURLY):
            if not is_english or _is_possessive(points, classes, end):
                return end
        elif not (_NON_JOINER <= points[end] <= _JOINER and classes[end + 1] & FOREIGN):
            return end
        end += 1


@register_jitable
def _sign_end(points: Array, classes: Array, at: int) -> int:
    point, end = points[at], at + 1
    if point == _AMPERSAND:
        entity = _past(_ENTITIES, points, at)
        if entity > at:
            return entity
        last = at + 2
        while points[end] == _HASH and classes[last] & DIGIT:
            last += 1
        if last > at + 2 and points[last] == _SEMICOLON:
            return last + 1
    if point in (_STRAIGHT, _CURLY) and _is_possessive(points, classes, at):
        return at + 2
    while points[end] == point:
        end += 1
    while points[end] == _EMOJI_STYLE or points[end] == _JOINER:
        end += 1
    return end


@register_jitable
def _past(choices: Array, points: Array, at: int) -> int:
    """The end of whichever of the `choices` stands at `at`, or else `at`. A blank ends each."""
    end = at
    for point in choices:
        if point != _SPACE:
            end = end + 1 if end >= 0 and points[end] == point else -1
        elif end < 0:
            end = at
        else:
            return end
    return at


@register_jitable
def _dotted(points: Array, at: int, most: int) -> int:
    """How many letters, each with a dot after it, stand at `at`."""
    count = 0
    while count < most and is_ascii_letter(points[at]) and points[at + 1] == _DOT:
        count, at = count + 1, at + 2
    return count


@register_jitable
def _groups(point: int) -> bool:
    return point in (_DOT, _COMMA, _COLON)


@register_jitable
def _is_possessive(points: Array, classes: Array, at: int) -> bool:
    return bool(points[at + 1] | TO_LOWER == _S and not classes[at + 2] & WORD)


@compiled
def _number_words(
    points: Array,
    classes: Array,
    opens: Array,
    starts: Array,
    ends: Array,
    codes: Array,
    firsts: Array,
    slots: Array,
) -> int:
    """Fill `ends`, `codes` and each word's first token, and return the number of words."""
    count = 0
    for token in range(len(starts)):
        start = starts[token]
        key, end = mix(FIRST_KEY, points[start]), start + 1
        while not (opens[end] | classes[end] & BLANK):
            key, end = mix(key, points[end]), end + 1
        ends[token] = end
        slot = np.int64(home_of(key, len(slots)))
        while slots[slot]:
            other = firsts[slots[slot] - 1]
            shift, at = starts[other] - start, start
            while at < end and points[at] == points[at + shift]:
                at += 1
            if at == end == ends[other] - shift:
                break
            slot = (slot + 1) % len(slots)
        if not slots[slot]:
            firsts[count], slots[slot], count = token, count + 1, count + 1
        codes[token] = slots[slot] - 1
    return count
