import pytest
from hypothesis import given
from hypothesis import strategies as st

import taskkit
from taskkit import Doc
from taskkit.members.encoder.windows import windows
from taskkit.text.batch import Batch


@pytest.fixture(scope="module")
def tokenizer(encoder_folder):
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(encoder_folder)


@given(st.lists(st.lists(st.sampled_from(["Perth", "zorvath", "q" * 70]), max_size=30), max_size=3))
def test_windows_label_every_token_once_by_its_first_piece(tokenizer, texts):
    found = list(windows(Batch.of([Doc("1", " ".join(words)) for words in texts]), tokenizer))
    firsts = [{"Perth": "Perth"}.get(word, word[0]) for words in texts for word in words]
    assert all(len(window.ids) <= 64 for window in found)
    assert [token for window in found for token in window.tokens] == list(range(len(firsts)))
    ids = [window.ids[piece] for window in found for piece in window.pieces]
    assert tokenizer.convert_ids_to_tokens(ids) == firsts


def test_several_seeds_are_trained_apart_and_averaged(make_task, encoder_folder):
    task = make_task(f"[encoder]\nmodels = ['{encoder_folder}']\nseeds = 2\nepochs = 1\n")
    tagger = taskkit.train(task, "encoder", jobs=1)
    table = tagger.table([Doc("1", "Smoke in Perth")])
    first, second = (model.predict(table).probabilities for model in tagger.members["encoder"])
    assert first != pytest.approx(second)
    assert tagger.ask_members(table)["encoder"].probabilities == pytest.approx((first + second) / 2)
