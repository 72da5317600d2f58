import errno
from contextlib import suppress
from pathlib import Path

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


def test_a_private_file_stays_private(save):
    (path := save("out.csv", "old")).chmod(0o600)
    with writing(path) as stream:
        stream.write("new")
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("interrupted", "kept"), [(True, "old"), (False, "other")])
def test_whatever_happens_between_the_two_renames_a_whole_folder_stands(
    save, tmp_path, contents, monkeypatch, interrupted, kept
):
    rename = Path.rename

    def meddling(path, target):
        if path.name == "new":
            if interrupted:
                raise KeyboardInterrupt
            save("model/other", "1")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", meddling)
    with suppress(KeyboardInterrupt), replacing(save("model/old", "1").parent) as draft:
        draft.mkdir()
        (draft / "new").write_text("2")
    assert contents(tmp_path) == {f"model/{kept}": b"1"}
