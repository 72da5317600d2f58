import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

import taskkit
from taskkit import Doc
from taskkit.features.table import Table
from taskkit.members.encoder.hardware import best_hardware
from taskkit.members.encoder.windows import windows
from taskkit.text.batch import Batch
from taskkit.text.frequency import frequencies_of

FREQUENCIES = frequencies_of("en")


@pytest.fixture(scope="module")
def tokenizer(encoder_folder):
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(encoder_folder)


@given(st.lists(st.lists(st.sampled_from(["Perth", "zorvath", "q" * 70]), max_size=30), max_size=3))
def test_windows_label_every_token_once_by_its_first_piece(tokenizer, texts):
    found = list(
        windows(Batch.of([Doc("1", " ".join(words)) for words in texts], FREQUENCIES), tokenizer)
    )
    firsts = [{"Perth": "Perth"}.get(word, word[0]) for words in texts for word in words]
    assert all(len(window.ids) <= 64 for window in found)
    assert [token for window in found for token in window.tokens] == list(range(len(firsts)))
    ids = [window.ids[piece] for window in found for piece in window.pieces]
    assert tokenizer.convert_ids_to_tokens(ids) == firsts


def test_several_seeds_are_trained_apart_and_averaged(make_task, encoder_folder):
    task = make_task(f"[encoder]\nmodels = ['{encoder_folder}']\nseeds = 2\nepochs = 1\n")
    tagger = taskkit.train(task, "encoder", jobs=1)
    table = Table.of([Doc("1", "Smoke in Perth")], tagger.lexicon)
    first, second = (model.predict(table).probabilities for model in tagger.members["encoder"])
    assert first != pytest.approx(second)
    assert tagger.ask_members(table)["encoder"].probabilities == pytest.approx((first + second) / 2)


def test_an_encoder_with_no_fast_tokenizer_trains_and_reads_long_texts(make_task, tmp_path, places):
    import torch
    from transformers import BertweetTokenizer, RobertaConfig, RobertaModel

    pieces = [f"{letter}{end} 1" for letter in string.ascii_letters for end in ("", "@@")]
    (tmp_path / "vocab.txt").write_text("\n".join([*pieces, "in 1", "Per@@ 1"]) + "\n")
    (tmp_path / "bpe.codes").write_text("i n</w> 9\nP e 8\nPe r 7\n")
    tokenizer = BertweetTokenizer(str(tmp_path / "vocab.txt"), str(tmp_path / "bpe.codes"))
    sizes = {"hidden_size": 32, "intermediate_size": 32, "max_position_embeddings": 66}
    config = RobertaConfig(vocab_size=200, num_hidden_layers=1, num_attention_heads=2, **sizes)
    torch.manual_seed(0)
    model = RobertaModel(config)
    model.embeddings.position_embeddings.weight.data.zero_()  # training sees short texts only
    model.save_pretrained(tmp_path / "tweet")
    tokenizer.save_pretrained(tmp_path / "tweet")
    (tmp_path / "tweet/bpe.codes").write_bytes((tmp_path / "bpe.codes").read_bytes())

    toml = f"[encoder]\nmodels = ['{tmp_path / 'tweet'}']\nepochs = 60\nlearning_rate = 0.005\n"
    taskkit.train(make_task(toml), "encoder", jobs=1).save(tmp_path / "model")
    tagger = taskkit.load(tmp_path / "model")
    saved = tagger.members["encoder"][0].tokenizer
    assert saved.tokenize("in Perth") == ["in", "Per@@", "t@@", "h"]
    assert places(tagger.tag(["Smoke in Perth", "in " * 200 + "Perth"])) == [["Perth"]] * 2


def test_apples_gpu_is_used_where_there_is_one(monkeypatch):
    import torch

    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    assert best_hardware() == ("mps", torch.float32)
