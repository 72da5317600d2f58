import numpy as np
import pytest

from taskkit import Doc
from taskkit.report.venn import venn


def said(words):
    return [Doc("1", "", word_list=tuple(words))]


def test_each_word_counts_once_under_the_members_that_gave_it():
    diagram = venn(said("abcd"), {"one": said("abx"), "two": said("bcxy")})
    counts = [(region.members, region.right, region.wrong) for region in diagram.regions]
    assert counts == [(["one"], 1, 0), (["two"], 1, 1), (["one", "two"], 1, 1)]
    assert diagram.missed == 1


@pytest.mark.parametrize("members", [2, 3, 4])
def test_every_number_lies_in_its_own_region(members):
    diagram = venn(said("a"), {str(n): said("a") for n in range(members)})
    for region in diagram.regions:
        point = np.array([complex(region.x, region.y)])
        assert [n for n, shape in diagram.ellipses.items() if shape.holds(point)] == region.members
