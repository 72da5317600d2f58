"""Text as an array of code points, and what Unicode's tables say of each."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import regex
from numba.extending import register_jitable

from taskkit.arrays import FIRST_KEY, MULTIPLIER, Array
from taskkit.text.scripts import SCRIPT_MARKS, SINGLE_LETTERS

#: A character's classes are bits. Every character has `KNOWN`.
KNOWN, BLANK, WORD, SINGLE, MARK, DIGIT, LOWER, UPPER, ADDRESS, FOREIGN = (
    1 << bit for bit in range(10)
)
#: These follow Python's own tests. `SMALL` is whatever keeps a word from being `isupper`.
ASCII, ALPHA, ALNUM, CAPITAL, SMALL = (1 << bit for bit in range(10, 15))

#: The bit that makes an ASCII letter lower case.
TO_LOWER = 32

_A, _Z = ord("a"), ord("z")
_FOREIGN = r"[\p{L}--\p{scx=Latin}--\p{scx=Common}]"
_CLASSES = {
    bit: regex.compile(pattern, regex.VERSION1).match
    for bit, pattern in {
        SINGLE: SINGLE_LETTERS,
        MARK: rf"[{SCRIPT_MARKS}\u0300-\u036f]",
        FOREIGN: _FOREIGN,
        LOWER: rf"[a-z[{_FOREIGN}&&\p{{Ll}}]]",
        UPPER: rf"[A-Z[{_FOREIGN}&&\p{{Lu}}]]",
        ADDRESS: r"[_./%~=&?+\-]",
    }.items()
}
_TABLE = np.zeros(0x110000, np.uint16)  # filled as characters turn up: all would take seconds
_INVERSE = np.uint64(pow(int(MULTIPLIER), -1, 1 << 64))


def code_points(text: str) -> Array:
    """The number of each character. Half an emoji, which tweets do hold, is one like any other."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def text_of(points: Array) -> str:
    """The inverse of `code_points`."""
    return points.tobytes().decode("utf-32-le", "surrogatepass")


def classes_of(points: Array) -> Array:
    """The classes of each code point."""
    classes = _TABLE.take(points)
    if classes.all():
        return classes
    for point in np.flatnonzero(np.bincount(points[classes == 0])).tolist():
        _TABLE[point] = _classify(chr(point))
    return _TABLE.take(points)


@register_jitable
def is_ascii_letter(point: int) -> bool:
    """Whether a code point is from `A` to `Z`, in either case."""
    return _A <= point | TO_LOWER <= _Z


def _classify(character: str) -> int:
    bits = KNOWN | sum(bit for bit, matches in _CLASSES.items() if matches(character))
    bits |= ASCII * character.isascii() | ALPHA * character.isalpha() | ALNUM * character.isalnum()
    bits |= CAPITAL * character.isupper() | SMALL * (not f"A{character}".isupper())
    if character.isalnum() and not bits & SINGLE:
        bits |= WORD | ADDRESS | DIGIT * character.isdecimal()
    return bits | WORD * bool(bits & MARK) | BLANK * character.isspace()


class Letters(NamedTuple):
    """Strings end to end: string `i` is `points[bounds[i] : bounds[i + 1]]`."""

    points: Array
    bounds: Array

    @classmethod
    def of(cls, strings: Sequence[str]) -> Self:
        """The code points of `strings`."""
        bounds = np.zeros(len(strings) + 1, np.int64)
        np.cumsum(np.fromiter(map(len, strings), np.int64, len(strings)), out=bounds[1:])
        return cls(code_points("".join(strings)), bounds)

    def hashes(self, starts: Array, ends: Array) -> Array:
        """For each stretch of `points`, what `mix` makes of them one by one from `FIRST_KEY`.

        That is FIRST_KEY * M ** (end - start) + sum(points[i] * M ** (end - i)), modulo 2 ** 64.
        """
        powers, inverses = (_powers(base, len(self.points)) for base in (MULTIPLIER, _INVERSE))
        sums = np.zeros(len(powers), np.uint64)
        np.cumsum(self.points * inverses[:-1], out=sums[1:])
        return np.asarray(
            FIRST_KEY * powers[ends - starts] + (sums[ends] - sums[starts]) * powers[ends]
        )


def _powers(base: np.uint64, highest: int) -> Array:
    powers = np.full(highest + 1, base)
    powers[0] = 1
    return np.cumprod(powers, out=powers)
