"""The ALTA paper's Venn diagram: which members found each location word."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from taskkit.arrays import Array
from taskkit.doc import Doc
from taskkit.formats import location_words

WIDTH, HEIGHT = 440, 320
MOST_MEMBERS = 4  # five ellipses leave no room for numbers


class Ellipse(NamedTuple):
    """A member's outline: its centre, its two radii and its turn."""

    x: float
    y: float
    wide: float
    high: float
    degrees: float = 0

    def holds(self, points: Array) -> Array:
        """Whether each point, as x + iy, is inside."""
        turned = (points - complex(self.x, self.y)) * np.exp(-1j * np.radians(self.degrees))
        return np.asarray(np.hypot(turned.real / self.wide, turned.imag / self.high) < 1)


_LAYOUTS = {
    2: [Ellipse(160, 160, 125, 125), Ellipse(280, 160, 125, 125)],
    3: [Ellipse(172, 118, 108, 108), Ellipse(268, 118, 108, 108), Ellipse(220, 202, 108, 108)],
    4: [
        Ellipse(154, 185, 158, 90, 40),
        Ellipse(220, 140, 158, 90, 40),
        Ellipse(220, 140, 158, 90, -40),
        Ellipse(286, 185, 158, 90, -40),
    ],
}


class Region(NamedTuple):
    """The words that just these `members` gave, and where to write their numbers."""

    members: list[str]
    right: int
    wrong: int
    x: float
    y: float


class Venn(NamedTuple):
    """Each member's outline, the regions between, and how many gold words none found."""

    ellipses: dict[str, Ellipse]
    regions: list[Region]
    missed: int


def venn(gold: Sequence[Doc], members: Mapping[str, Sequence[Doc]]) -> Venn:
    """The diagram of two to `MOST_MEMBERS` members."""
    names = list(members)
    words: Counter[tuple[int, bool]] = Counter()  # by a bit for each member, and whether right
    for row in zip(gold, *(members[name] for name in names), strict=True):
        expected, *found = (set(location_words(doc)) for doc in row)
        for word in expected.union(*found):
            words[sum((word in said) << n for n, said in enumerate(found)), word in expected] += 1

    ellipses = _LAYOUTS[len(names)]
    points = np.add.outer(np.arange(0, WIDTH, 2), 1j * np.arange(0, HEIGHT, 2)).ravel()
    inside = sum(ellipse.holds(points) << n for n, ellipse in enumerate(ellipses))
    regions = []
    for bits in range(1, 1 << len(names)):
        area = points[inside == bits]
        x, y = float(np.median(area.real)), float(np.median(area.imag))
        among = [name for n, name in enumerate(names) if bits >> n & 1]
        regions.append(Region(among, words[bits, True], words[bits, False], x, y))
    return Venn(dict(zip(names, ellipses, strict=True)), regions, words[0, True])
