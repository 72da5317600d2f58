import json

import pytest

from taskkit import TaskkitError
from taskkit.storage.sealed import sealing, verify


def seal(folder, name="weights", kind="model"):
    with sealing(folder, kind) as draft:
        (draft / name).write_text("1234")
    return folder


def test_saving_again_replaces_the_earlier_folder(tmp_path, contents):
    folder = seal(seal(tmp_path / "m"), "other")
    verify(folder, "model")
    assert sorted(contents(tmp_path)) == ["m/manifest.json", "m/other"]


@pytest.mark.parametrize("name", ["notes.txt", ".git/config", "deep/er/notes.txt", "manifest.json"])
@pytest.mark.parametrize("over_a_model", [False, True])
def test_saving_never_deletes_a_users_files(tmp_path, save, contents, name, over_a_model):
    if over_a_model:
        seal(tmp_path / "m")
    save(f"m/{name}", "mine")
    before = contents(tmp_path)
    with pytest.raises(TaskkitError, match=name.rpartition("/")[2]):
        seal(tmp_path / "m")
    assert contents(tmp_path) == before


def test_a_file_that_appears_during_the_save_is_not_deleted(tmp_path, save):
    with pytest.raises(TaskkitError, match="notes"), sealing(tmp_path / "m", "model"):
        notes = save("m/notes.txt", "mine")
    assert notes.read_text() == "mine"


def test_saving_replaces_neither_a_file_nor_a_folder_of_another_kind(tmp_path, save):
    with pytest.raises(TaskkitError, match="is a file"):
        seal(save("m", "mine"))
    with pytest.raises(TaskkitError, match="is a gazetteer, not a model"):
        seal(seal(tmp_path / "g", kind="gazetteer"))


@pytest.mark.parametrize(
    "manifest", ["", "[]", "{}", '{"kind": "model", "format": "x", "files": {}}', b"\xff\xfe\x00"]
)
def test_a_damaged_manifest_gets_a_message(save, manifest):
    with pytest.raises(TaskkitError, match=r"manifest\.json is damaged"):
        verify(save("m/manifest.json", manifest).parent, "model")


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    path = seal(tmp_path / "m") / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 99}))
    with pytest.raises(TaskkitError, match=r"format 99.*Upgrade"):
        verify(path.parent, "model")
