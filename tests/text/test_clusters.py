import pytest

from taskkit import TaskkitError
from taskkit.text.clusters import read_clusters


def test_the_first_casing_of_a_word_gives_its_path(save):
    path = save("c.paths", "0110\tPerth\t12\n\n111 perth 3\n10\tin\n")
    assert read_clusters(path) == {"perth": "0110", "in": "10"}


@pytest.mark.parametrize("line", ["perth 0110", "0110"])
def test_a_line_without_bits_and_a_word_is_named(save, line):
    with pytest.raises(TaskkitError, match=r"c\.paths:2: expected bits"):
        read_clusters(save("c.paths", f"10 in\n{line}\n"))
