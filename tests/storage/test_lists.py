import pytest

from taskkit import TaskkitError
from taskkit.storage.lists import read_list


@pytest.mark.parametrize(
    "content",
    [
        "# towns\nZorvath\n\n Perth, WA \n",
        'sep=;\nName\nZorvath;;\n"Perth, WA";;\n',
        ',name\n0,Zorvath\n1,"Perth, WA"\n2,\n',
        '"","x"\n"1","Zorvath"\n"2","Perth, WA"\n',
        "0\tZorvath\n1\tPerth, WA\n",
    ],
    ids=["typed", "spreadsheet", "pandas", "r", "no header"],
)
def test_a_list_reads_alike_however_it_was_saved(save, content):
    assert list(read_list(save("a.txt", content))) == ["Zorvath", "Perth, WA"]


def test_names_may_begin_with_numbers(save):
    assert list(read_list(save("a", "1, High St\n2, High St\n"))) == ["1, High St", "2, High St"]


@pytest.mark.parametrize("content", ["name,people\nPerth,2000\n", ",name,people\n0,Perth,2000\n"])
def test_a_table_is_not_taken_for_a_list(save, content):
    with pytest.raises(TaskkitError, match="Keep only the column of names"):
        list(read_list(save("a.csv", content)))
