import string
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import taskkit
from taskkit import Doc, Span
from taskkit.experiments.training import train
from taskkit.features.table import Table
from taskkit.members.encoder import Encoder
from taskkit.members.encoder.hardware import best_hardware
from taskkit.members.encoder.plan import Plan
from taskkit.members.encoder.windows import windows
from taskkit.members.settings import EncoderSettings
from taskkit.pipeline.fitting import Job
from taskkit.pipeline.folds import make_folds
from taskkit.tasks.systems import specs_of, system_of
from taskkit.tasks.task import Task
from taskkit.text.batch import Batch
from taskkit.text.bio import tags_of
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


def run_with(**changes):
    return EncoderSettings(("any",), **changes).runs(None, ["en"])[0]


BASE, SMALL, LARGE = (
    SimpleNamespace(hidden_size=width, num_hidden_layers=depth)
    for width, depth in ((768, 12), (384, 6), (1024, 24))
)


@pytest.mark.parametrize(
    ("run", "config", "texts", "expected"),
    [
        (run_with(), BASE, 100, (12, 4, 10, 1e-4)),
        (run_with(), BASE, 2300, (12, 4, 3, 1e-4)),
        (run_with(), BASE, 12_000, (8, 3, 1, 1e-4)),
        (run_with(), SMALL, 12_000, (6, 0, 2, 2e-4)),
        (replace(run_with(), thorough=True), LARGE, 12_000, (24, 9, 3, 4e-5)),
        (run_with(epochs=2), BASE, 12_000, (12, 4, 2, 1e-4)),
        (run_with(layers=0.5, frozen=0.0, learning_rate=0.1), BASE, 100, (6, 0, 10, 0.1)),
    ],
)
def test_the_plan_suits_the_model_and_the_task_unless_it_is_set(run, config, texts, expected):
    assert Plan.of(run, config, texts) == expected


@pytest.mark.parametrize("family", ["bert", "distilbert", "modernbert", "deberta-v2", "albert"])
def test_other_families_are_cut_tuned_and_saved(family, tokenizer, training, table_of, tmp_path):
    from transformers import AutoConfig, AutoModel

    sizes = {"hidden_size": 16, "num_hidden_layers": 4, "num_attention_heads": 2}
    config = AutoConfig.for_model(family, vocab_size=len(tokenizer), pad_token_id=0, **sizes)
    AutoModel.from_config(config).save_pretrained(tmp_path / "in")
    tokenizer.save_pretrained(tmp_path / "in")
    run = replace(run_with(epochs=2, layers=0.5, frozen=0.5), model=tmp_path / "in")
    tuned, table = Encoder.fit(training, run), table_of("Smoke in Perth")
    tuned.save(tmp_path / "out")
    loaded = Encoder.load(tmp_path / "out")
    assert loaded.network.model.config.num_hidden_layers == 2
    assert bool(loaded.network.hints and loaded.network.hints.vectors.any()) == (family != "albert")
    assert loaded.predict(table).probabilities == pytest.approx(tuned.predict(table).probabilities)


def test_the_gazetteer_tells_apart_two_words_that_the_tokenizer_cannot(
    training, encoder_folder, table_of, places
):
    def doc(word, is_place):
        return Doc(word, f"in {word}", (Span(word, 3, 3 + len(word)),) * is_place, labelled=True)

    # An accent makes each of these the one unknown piece.
    docs = [doc("Pérth", True), doc("Dárwin", True), doc("Kévin", False), doc("Mária", False)]
    run = replace(run_with(epochs=100, learning_rate=0.005), model=encoder_folder)
    table = table_of("in Sýdney", "in Óliver")
    encoder = Encoder.fit(replace(training, docs=docs), run)
    assert len({tuple(window.ids) for window in windows(table.batch, encoder.tokenizer)}) == 1
    assert places(encoder.predict(table).docs(table.batch)) == [["Sýdney"], []]


def test_best_tunes_an_encoder_once_and_then_teaches_it_the_held_out_text(
    make_task, encoder_folder, fits
):
    toml = f"[encoder]\nmodels = ['{encoder_folder}']\nepochs = 40\nlearning_rate = 0.01\n"
    task = Task.open(make_task(toml))
    training = task.training()
    fold = make_folds(training.docs, task.settings.folds, 0)[0]
    tagger = train(task, system_of(task, "best"), jobs=1).tagger
    assert [title for title in fits() if "enc" in title] == ["encoder, fold 1", "encoder further"]

    (spec,), table = specs_of(task, "encoder"), Table.of(fold.held_out, training.lexicon)
    begun = Job("", spec, replace(training, docs=fold.train)).run()
    before, after = (
        np.log(model.predict(table).probabilities[range(len(table.batch)), tags_of(table.batch)])
        for model in (begun, *tagger.members["encoder"])
    )
    assert after.sum() > before.sum()


def test_max_adds_a_large_encoder_and_seeds_unless_they_are_set(tiny, make_task):
    def runs(task):
        specs = system_of(Task.open(task), "max").members["encoder"]
        return Counter(spec.settings.model.partition("/")[2] for spec in specs)

    assert runs(tiny) == {"roberta-large": 3, "roberta-base": 3, "all-MiniLM-L6-v2": 3}
    assert runs(make_task("[encoder]\nmodels = 'my/own'\nseeds = 1\n")) == {"own": 1}


def test_apples_gpu_is_used_where_there_is_one(monkeypatch):
    import torch

    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    assert best_hardware() == ("mps", torch.float32)
