"""The ALTA paper's dynamic-programming matcher: the names that cover the most words."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from taskkit.arrays import FIRST_KEY, Array, compiled, may_hold, mix, ranges
from taskkit.gazetteer.index import Gazetteer
from taskkit.gazetteer.keys import GOES_ON, Keys
from taskkit.gazetteer.names import SHORTEST_STEM, stems
from taskkit.text.batch import Batch, Column
from taskkit.text.bio import Segments
from taskkit.text.characters import FOREIGN, SINGLE, Letters, classes_of

_UNSEEN, _PARTS, _INNER = range(3)
#: Marks that may stand inside a name. Some part its words, and some may have no blank beside them.
_CONNECTORS = (
    dict.fromkeys('."“”', _UNSEEN)
    | dict.fromkeys([*"-–&/_־", "&amp;"], _PARTS)
    | dict.fromkeys("'’・･·׳״་", _INNER)
)
_BLANK = np.uint64(ord(" "))
_MOST_TOKENS = 64


class Matches(NamedTuple):
    """Names found in a batch: their tokens, their number of words, and their keys."""

    starts: Array
    ends: Array
    sizes: Array
    keys: Column

    @property
    def segments(self) -> Segments:
        """The tokens of each name."""
        return Segments(self.starts, self.ends)

    def take(self, rows: Array) -> Matches:
        """The names that `rows` picks, by position or by mask."""
        keys = Column(self.keys.values, self.keys.codes[rows])
        return Matches(self.starts[rows], self.ends[rows], self.sizes[rows], keys)

    def records(self, gazetteer: Gazetteer) -> Array:
        """What the gazetteer holds about each name."""
        rows = self.keys.array(lambda key: gazetteer.folded[key.lower()], np.int64)
        return np.asarray(gazetteer.records[rows])


def match(batch: Batch, gazetteer: Gazetteer, *, ignore_case: bool = False) -> Matches:
    """The names in `batch` that are not doubtful, chosen so as to cover the most words."""
    found = candidates(batch, gazetteer.keys(ignore_case=ignore_case))
    return best_cover(found.take(~found.records(gazetteer)["doubtful"]))


def candidates(batch: Batch, keys: Keys, more_marks: str = "") -> Matches:
    """Every stretch of tokens that spells one of the `keys`, overlapping ones included, in order.

    A compiled pass finds what gets through the sieve. The trie then checks each distinct stretch.
    Besides the usual marks, `more_marks` may part the words of a name.
    """
    words, codes = batch.respelt(keys.of_plain, keys.of_any), batch.types.codes
    starts, heads = _openings(batch, words)
    letters = Letters.of(words)
    is_single = np.append(classes_of(letters.points), 0)[letters.bounds[:-1]] & SINGLE != 0
    marks = batch.signs(_CONNECTORS | dict.fromkeys(more_marks, _PARTS), -1)
    following, parted = np.empty(len(batch), np.int64), np.empty(len(batch), bool)
    _link_words(codes, batch.opens_doc, batch.glued, marks, letters.bounds, following, parted)

    found = np.empty((len(starts) // 2, 4), np.int64)
    search = starts, heads, codes, following, parted, *letters, is_single, keys.sieve
    is_dead = np.zeros(len(words), bool)
    while (count := _search(*search, is_dead, found)) > len(found):
        found = np.empty((count, 4), np.int64)
    # What is left behind a prefix may be too short to be a name, and yet open one.
    can_stand = np.diff(letters.bounds) >= SHORTEST_STEM
    can_stand[: len(batch.types.values)] = True
    found = found[:count]
    openings, lasts, sizes, identities = found[can_stand[heads[found[:, 0]]] | (found[:, 2] > 1)].T

    _, examples, which = np.unique(identities, return_index=True, return_inverse=True)
    tokens = starts[openings[examples]]
    spelt = Column(words, heads[openings[examples]]).tolist()
    for size in range(1, sizes.max(initial=0)):
        rows = np.flatnonzero(sizes[examples] > size)
        blanks, tokens[rows] = parted[tokens[rows]].tolist(), following[tokens[rows]]
        added = codes[tokens[rows]].tolist()
        for row, blank, word in zip(rows.tolist(), blanks, added, strict=True):
            spelt[row] += " " * blank + words[word]
    is_key = np.fromiter(map(keys.trie.__contains__, spelt), bool, len(spelt))
    real = Column(list(compress(spelt, is_key.tolist())), (np.cumsum(is_key) - 1)[which])
    return Matches(starts[openings], lasts + 1, sizes, real).take(is_key[which])


def _openings(batch: Batch, words: list[str]) -> tuple[Array, Array]:
    """Each token that may open a name, and the word that it opens it with.

    That is its own, or one of its `stems`, which are added to `words`.
    """
    codes, foreign = batch.types.codes, np.flatnonzero(batch.shapes.open_with(FOREIGN)).tolist()
    others = [(code, stem) for code in foreign for stem in stems(words[code], shortest=2)]
    if not others:
        return np.arange(len(codes)), codes
    owners, first = np.array([code for code, _ in others]), len(words)
    words += [stem for _, stem in others]
    counts = np.bincount(owners, minlength=first)
    extra = counts[codes]
    tokens = np.arange(len(codes)).repeat(extra + 1)
    heads, places = codes[tokens], np.arange(len(codes)) + np.cumsum(extra) - extra + 1
    heads[ranges(places, extra)] = first + ranges((np.cumsum(counts) - counts)[codes], extra)
    return tokens, heads


@compiled
def _link_words(
    codes: Array,
    opens_doc: Array,
    glued: Array,
    marks: Array,
    bounds: Array,
    following: Array,
    parted: Array,
) -> None:
    """For each token, the word that could continue a name (or -1), and whether a blank is due."""
    for token in range(len(codes)):
        after, blank = token + 1, False
        mark = marks[codes[after]] if after + 1 < len(codes) and not opens_doc[after] else -1
        if mark >= 0 and (mark != _INNER or (glued[after] and glued[after + 1])):
            after, blank = after + 1, mark == _PARTS or not glued[after]
        following[token], parted[token] = -1, False
        goes_on = after < len(codes) and not opens_doc[after]
        if goes_on and bounds[codes[after]] < bounds[codes[after] + 1]:
            following[token], parted[token] = after, blank or not glued[after]


@compiled
def _search(
    starts: Array,
    heads: Array,
    codes: Array,
    following: Array,
    parted: Array,
    points: Array,
    bounds: Array,
    is_single: Array,
    sieve: Array,
    is_dead: Array,
    found: Array,
) -> int:
    """Count the stretches that pass the sieve, and describe as many as there is room for.

    A row has the stretch's place in `starts`, its last token, its size, and a hash of its words.
    `is_dead` remembers the words that are no key, and open none before a blank.
    """
    count = 0
    for opening in range(len(starts)):
        token, word, key, identity = starts[opening], heads[opening], FIRST_KEY, FIRST_KEY
        if is_dead[word] & (parted[token] | (following[token] < 0)):
            continue
        for size in range(1, _MOST_TOKENS if bounds[word] < bounds[word + 1] else 0):
            for at in range(bounds[word], bounds[word + 1]):
                key = mix(key, points[at])
            identity = mix(identity, np.uint64(word + 1))
            if may_hold(sieve, key):
                if count < len(found):
                    found[count, 0], found[count, 1] = opening, token
                    found[count, 2], found[count, 3] = size, identity >> np.uint64(1)
                count += 1
            elif size == 1:
                is_dead[word] = not may_hold(sieve, mix(key, GOES_ON))
            if following[token] < 0:
                break
            word = codes[following[token]]
            if (parted[token] or is_single[word]) and not may_hold(sieve, mix(key, GOES_ON)):
                break
            if parted[token]:
                key, identity = mix(key, _BLANK), mix(identity, GOES_ON)
            token = following[token]
    return count


def best_cover(found: Matches) -> Matches:
    """Those of `found` that cover the most words without overlap, in the fewest names."""
    found = found.take(np.argsort(found.starts, kind="stable"))
    best, chosen = np.zeros(len(found.sizes) + 1, np.int64), np.zeros(len(found.sizes), bool)
    _choose(found.starts.searchsorted(found.ends), np.ascontiguousarray(found.sizes), best, chosen)
    return found.take(chosen)


@compiled
def _choose(after: Array, sizes: Array, best: Array, chosen: Array) -> None:
    """best(i) = max(best(i + 1), sizes[i] + best(after[i])), where `after[i]` is first past i."""
    for i in range(len(sizes) - 1, -1, -1):
        taken = best[after[i]] + (sizes[i] << 32) - 1  # the 1 breaks ties towards fewer names
        chosen[i] = taken >= best[i + 1]
        best[i] = taken if chosen[i] else best[i + 1]
    free = 0
    for i in range(len(sizes)):
        chosen[i] = chosen[i] and i >= free
        if chosen[i]:
            free = after[i]
