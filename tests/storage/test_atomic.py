import errno

import pytest

from taskkit import TaskkitError
from taskkit.storage.atomic import replacing, writing


def test_a_file_changes_only_when_the_write_is_complete(save, tmp_path, contents):
    path = save("out.csv", "old")
    with writing(path) as stream:
        print("né", file=stream, flush=True)
        assert path.read_text() == "old"
    assert contents(tmp_path) == {"out.csv": b"n\xc3\xa9\n"}


def test_a_full_disk_leaves_the_old_file_and_nothing_else(save, tmp_path, contents):
    def write():
        with writing(save("out.csv", "old")) as stream:
            stream.write("half")
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(TaskkitError, match=f"could not write in {tmp_path}: No space"):
        write()
    assert contents(tmp_path) == {"out.csv": b"old"}


def test_a_folder_is_replaced_whole(save, tmp_path, contents):
    with replacing(save("model/old", "1").parent) as draft:
        draft.mkdir()
        (draft / "new").write_text("2")
    assert contents(tmp_path) == {"model/new": b"2"}


def test_a_link_is_written_through(save, tmp_path):
    real, link = save("real", "old"), tmp_path / "link"
    link.symlink_to(real)
    with writing(link) as stream:
        stream.write("new")
    assert (link.is_symlink(), real.read_text()) == (True, "new")
