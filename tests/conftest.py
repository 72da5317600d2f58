"""A tiny gazetteer, task and encoder, and a cache that is not the user's."""

import json
import logging
import os
import re
import string
from itertools import product

import pytest
from hypothesis import HealthCheck, settings

import taskkit
from taskkit import Doc
from taskkit.features.columns import COLUMNS
from taskkit.features.table import Table
from taskkit.tasks.task import Task

os.environ["HF_HUB_OFFLINE"] = "1"  # read on import, so a fixture would be too late
settings.register_profile(
    "quick", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("quick")

# name, ASCII name, alternate names, feature class and code, country, region, population
PLACES = """\
Australia|Australia|Oz|A|PCLI|AU|00|25000000
New South Wales|New South Wales||A|ADM1|AU|02|8000000
Wales|Wales||A|ADM1|GB|WLS|3000000
Victoria|Victoria||A|ADM1|AU|07|6000000
Victoria|Victoria||P|PPLA|CA|02|90000
Perth|Perth|Boorloo|P|PPLA|AU|08|1900000
Perth|Perth||P|PPLA2|GB|SCT|47000
Darwin|Darwin||P|PPLA|AU|03|130000
Hobart|Hobart||P|PPLA|AU|06|220000
Cairns|Cairns||P|PPL|AU|04|150000
Brisbane|Brisbane||P|PPLA|AU|04|2200000
Sydney|Sydney||P|PPLA|AU|02|4600000
Toowoomba|Toowoomba||P|PPL|AU|04|130000
Alice Springs|Alice Springs||P|PPL|AU|03|26000
Swan River|Swan River||H|STM|AU|08|0
São José dos Campos|Sao Jose dos Campos||P|PPL|BR|27|610000
St. Louis|St. Louis||P|PPLA2|US|MO|310000
Winston-Salem|Winston-Salem||P|PPLA2|US|NC|240000
Best|Best||P|PPL|NL|06|29000
"""
FRAMES = ["Smoke in {}", "Flooding near {} tonight", "Crews sent to {} after the storm"]
TRAIN_PLACES = ["Perth", "Darwin", "Hobart", "Cairns", "Alice Springs", "New South Wales"]
CHATTER = ["{} made soup for us", "Thanks {} for the help", "So proud of {} today"]
PEOPLE = ["Maria", "Kevin", "Grandma", "Priya"]
QUICK = """
[ner]
epochs = 40
hidden_size = 16
learning_rate = 0.03
[folds]
count = 2
"""


@pytest.fixture(scope="session", autouse=True)
def session_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TASKKIT_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("TASKKIT_DATA", raising=False)
        yield


@pytest.fixture(autouse=True)
def built_in_columns():
    """Forget the columns that a test's plugins register."""
    before = dict(COLUMNS)
    yield
    COLUMNS.clear()
    COLUMNS.update(before)


@pytest.fixture
def cold_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TASKKIT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def save(tmp_path):
    """Write text or bytes, exactly, to a file in a scratch folder."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture(scope="session")
def contents():
    """The bytes of every file under a folder, by relative path."""
    return lambda folder: {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


@pytest.fixture
def fits(caplog):
    """The members that have been trained since the last call, such as `ner, fold 1`."""
    caplog.set_level(logging.INFO, "taskkit")

    def fits():
        titles = re.findall(r"Training (.+) on [\d,]+ texts: done", caplog.text)
        caplog.clear()
        return titles

    return fits


@pytest.fixture(scope="session")
def dump(tmp_path_factory):
    """`PLACES` in the 19 columns of a GeoNames dump."""
    rows = []
    for number, line in enumerate(PLACES.splitlines(), 1):
        *names, letter, code, country, region, people = line.split("|")
        fields = [str(number), *names, "0.5", "0.5", letter, code, country, "", region, "", "", ""]
        rows.append("\t".join([*fields, people, "", "10", "Etc/UTC", "2020-01-01"]) + "\n")
    path = tmp_path_factory.mktemp("geonames") / "places.txt"
    path.write_text("".join(rows), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def make_task(tmp_path_factory, dump):
    """Make a task folder. `toml` opens its task.toml, and `files` adds files or, by None, drops."""

    def labelled(first_id, places, people):
        rows = [(frame.format(name), name.lower()) for name, frame in product(places, FRAMES)]
        rows += [(frame.format(name), "NONE") for name, frame in product(people, CHATTER)]
        lines = (f"{id},{text},{words}\n" for id, (text, words) in enumerate(rows, first_id))
        return "id,text,locations\n" + "".join(lines)

    def make_task(toml="", files=None):
        folder = tmp_path_factory.mktemp("task") / "tiny"
        standard = {
            "train.csv": labelled(1, TRAIN_PLACES, PEOPLE),
            "dev.csv": labelled(101, ["Sydney"], ["Oliver"]),
            "test.csv": "id,text\n201,Smoke in Brisbane\n202,Thanks Maria for the help\n",
            "task.toml": toml + QUICK,
            "gazetteer/places.txt": dump.read_text(encoding="utf-8"),
            "gazetteer/sources.toml": '[[source]]\npath = "places.txt"\n',
        }
        for name, text in (standard | (files or {})).items():
            if text is not None:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(text, encoding="utf-8")
        return folder

    return make_task


@pytest.fixture(scope="session")
def make_typed_task(make_task):
    """As `make_task`, with three types of location: `CITY`, `ST` and `LOC`."""

    def labelled(cities, streets, others):
        named = [
            (n, t) for t, ns in {"CITY": cities, "ST": streets, "LOC": others}.items() for n in ns
        ]
        rows = [(frame.format(name), []) for name, frame in product(PEOPLE, CHATTER)]
        for (name, type), frame in product(named, FRAMES):
            start = frame.index("{")
            span = {"start": start, "end": start + len(name), "type": type}
            rows.append((frame.format(name), [span]))
        lines = (
            {"id": id, "text": text, "locations": spans} for id, (text, spans) in enumerate(rows)
        )
        return "".join(json.dumps(line) + "\n" for line in lines)

    def make_typed_task(toml="", files=None):
        streets = ["Elm Road", "Quillby Road", "Hay Street"]
        typed = {
            "train.jsonl": labelled(TRAIN_PLACES[:5], streets, ["Swan River", "Avon River"]),
            "dev.jsonl": labelled(["Sydney"], ["Oak Road"], ["Murray River"]),
        }
        return make_task(toml, {"train.csv": None, "dev.csv": None, **typed, **(files or {})})

    return make_typed_task


@pytest.fixture(scope="session")
def tiny(make_task):
    """A task folder that tests share, and so must not change."""
    return make_task()


@pytest.fixture(scope="session")
def training(tiny):
    return Task.open(tiny).training()


@pytest.fixture(scope="session")
def gazetteer(training):
    return training.lexicon.gazetteer


@pytest.fixture(scope="session")
def table_of(training):
    """The feature table of some texts or documents."""

    def table_of(*texts):
        docs = [Doc(str(i), t) if isinstance(t, str) else t for i, t in enumerate(texts, 1)]
        return Table.of(docs, training.lexicon)

    return table_of


@pytest.fixture(scope="session")
def places():
    """The text of each location in each document."""
    return lambda docs: [[span.text for span in doc.locations] for doc in docs]


@pytest.fixture(scope="session")
def crf_model(tiny, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved") / "crf"
    taskkit.train(tiny, "crf", jobs=1).save(folder)
    return folder


@pytest.fixture(scope="session")
def encoder_folder(tmp_path_factory):
    """A one-layer BERT with random weights, which reads at most 64 pieces."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    words = " ".join([*FRAMES, *TRAIN_PLACES, *CHATTER, *PEOPLE]).split()
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words, *string.ascii_letters]
    pieces += [f"##{letter}" for letter in string.ascii_letters]
    vocab = {piece: id for id, piece in enumerate(dict.fromkeys(pieces))}
    sizes = {"hidden_size": 32, "intermediate_size": 32, "max_position_embeddings": 64}
    config = BertConfig(vocab_size=len(vocab), num_hidden_layers=1, num_attention_heads=2, **sizes)
    torch.manual_seed(0)
    model, folder = BertModel(config), tmp_path_factory.mktemp("encoder")
    model.embeddings.position_embeddings.weight.data.zero_()  # training sees short texts only
    model.save_pretrained(folder)
    BertTokenizer(vocab=vocab, do_lower_case=False, model_max_length=64).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def neural_task(make_task, encoder_folder):
    encoder = f"models = ['{encoder_folder}']\nepochs = 60\nlearning_rate = 0.005\n"
    every = '[systems.every]\nmembers = ["crf", "ner", "rules", "cllda", "encoder"]\n'
    return make_task(every + "[encoder]\n" + encoder)
