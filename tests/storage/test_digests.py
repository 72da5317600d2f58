import numpy as np

from taskkit.storage.digests import digest, file_digest


def test_a_file_digest_is_sha256(save):
    expected = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"  # FIPS 180
    assert file_digest(save("a", "abc")) == expected


def test_a_path_stands_for_its_contents(save):
    assert digest(save("a", "x")) == digest(save("b", "x")) != digest(save("a", "y"))


def test_a_folder_changes_with_its_files_but_not_with_hidden_or_compiled_ones(save):
    folder = save("f/a.txt", "x").parent
    before = digest(folder)
    save("f/.a.txt.swp", "x")
    save("f/__pycache__/a.pyc", "x")
    assert digest(folder) == before
    save("f/cues/b.txt", "x")
    assert digest(folder) != before


def test_the_order_of_keys_does_not_count_and_that_of_arrays_does():
    assert digest({"a": 1, "b": 2}) == digest({"b": 2, "a": 1})
    assert digest(np.array([1, 2])) != digest(np.array([2, 1]))
