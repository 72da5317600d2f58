"""Coverage-guided fuzzing of our parsers: `python tests/fuzz.py PARSER -max_total_time=180`.

It needs atheris. Any bytes must give a sound result or a `TaskkitError`.
"""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

COMPILED = ["taskkit.arrays", "taskkit.text.batch", "taskkit.text.compounds"]  # by numba

with atheris.instrument_imports(include=["taskkit"], exclude=COMPILED):
    from taskkit import Doc, TaskkitError
    from taskkit.features.templates import read_templates
    from taskkit.formats import FORMATS, align, convert, read_docs
    from taskkit.gazetteer import geonames
    from taskkit.gazetteer.sources import recipe_of
    from taskkit.members.cllda import dictionaries
    from taskkit.scoring import score_files
    from taskkit.storage.lists import read_list
    from taskkit.tasks.settings import Settings
    from taskkit.text import clusters, normalise, tokens
    from taskkit.text.batch import Batch
    from taskkit.text.frequency import frequencies_of
    from taskkit.web import links, sentences

TEXTS = {"1": Doc("1", "Smoke in Perth, WA")}


def corpus(name, path):
    path = path.rename(path.with_name(name))
    for texts in (None, TEXTS):
        with suppress(TaskkitError):
            for doc in read_docs(path, texts=texts):
                assert not doc.text or all(doc.text[s.start : s.end] == s.text for s in doc.spans)
    convert(path, path.with_name("out"), FORMATS[path.stat().st_size % len(FORMATS)])
    score_files(path, path)


def lists(path):
    def places(path):
        return recipe_of([str(path)]).places()

    readers = read_list, geonames.read_dump, places, dictionaries.read_dictionary
    for read in (*readers, normalise.read_dictionary, clusters.read_clusters):
        with suppress(TaskkitError):
            list(read(path))


def text(path):
    text = path.read_bytes().decode(errors="ignore")
    found, batch = tokens.tokenise(text), Batch.of([Doc("1", text)], frequencies_of("en"))
    assert "".join(text[t.start : t.end] for t in found) == "".join(text.split())
    assert [(t.text, t.start) for t in found] == [
        *zip(batch.words.tolist(), batch.starts, strict=True)
    ]
    assert "".join(" ".join(sentences.sentences(text)).split()) == "".join(text.split())
    links.urls_in(text)


def aligner(path):
    words, _, text = path.read_bytes().decode(errors="ignore").partition("\n")
    end = 0
    for span in align(text, words.split())[0]:
        assert end <= span.start < span.end
        assert text[span.start : (end := span.end)] == span.text


CSV = 'id,text,locations,Usage\n1,"Smoke in #Perth, WA",perth wa,Public\n2,Rain,NONE,Ignored\n'
JSON = '{"id": 1, "text": "in Perth", "locations": [{"text": "Perth", "start": 3, "end": 8}]}\n'
PAGE = '{"data": [{"id": "1", "author_id": 2, "text": "a"}], "includes": {"users": [{"id": 2}]}}'
CONLL = "-DOCSTART- O\n\n# note\nin IN O\nSwan NNP B-LOC\nRiver NNP I-LOC\n\nAnn NNP S-PER\n"
STUDIO = (
    '[{"id": 1, "data": {"text": "in Perth"}, "annotations": [{"result": [{"value": '
    '{"start": 3, "end": 8, "text": "Perth", "labels": ["LOC"]}}]}]}]'
)
SPANS = '{"text": "in Perth", "label": [[3, 8, "LOC"]], "answer": "accept", "spans": []}\n'
ARCHIVE = 'window.YTD.tweets.part0 = [\n{"tweet": {"id": "1", "full_text": "a", "urls": []}}\n]'
TOKENS = "Sentence #,Word,Tag\nSentence: 1,in,O\n,Perth,B-geo\n"
CELLS = "annotation_id,text,label\n1,in Perth,\"[[3, 8, 'LOC']]\"\n"
DUMP = "1\tPerth\tPerth\tBoorloo\t0\t0\tP\tPPLA\tAU\t\t08\t\t\t\t1900000\t\t1\tUTC\t2020\n"
TOML = (
    'seed = 1\n[files]\ntrain = "a"\n[crf]\nc2 = 1.0\n[post]\ngeonames = true\n[members.a]\nb = 1\n'
)

#: Each parser, and the inputs to start from.
PARSERS = {
    "tables": (
        partial(corpus, "a.csv"),
        CSV,
        TOKENS,
        CELLS,
        "tweet_id\tlocation\nID_1\tPerth\n",
        ",text\n0,a\n",
    ),
    "json": (partial(corpus, "a.jsonl"), JSON, PAGE, STUDIO, SPANS, ARCHIVE, f"[\n{JSON}]"),
    "conll": (partial(corpus, "a.conll"), CONLL, "1,in,O\n2,Perth,B-LOC\n,,\n"),
    "sniffing": (partial(corpus, "a"), CSV, JSON, CONLL, "1\n2\n", "Smoke in Perth\n"),
    "templates": (lambda path: read_templates([path], 3), "# a\nU0:%x[-1,lemma]/%x[0,1]\nB\n"),
    "settings": (Settings.read, TOML),
    "lists": (lists, DUMP, ",name\n0,Perth\n", "GAB\tfacility,PER\n", "0110 perth 12\n"),
    "text": (text, "RT @PerthDesk: #PrayForWA's U.S. 4.5 &amp; (http://a.test/x-y). Mt. Isa!"),
    "aligner": (aligner, "perth perth2 nsw st louis\n#PerthFire Perth, N.S.W. St. Louis"),
}

if __name__ == "__main__":
    parse, *seeds = PARSERS[sys.argv[1]]
    with TemporaryDirectory() as inputs, TemporaryDirectory() as scratch:
        for number, seed in enumerate(seeds):
            Path(inputs, str(number)).write_text(seed, encoding="utf-8")

        def try_one(data):
            (path := Path(scratch, "input")).write_bytes(data)
            with suppress(TaskkitError):
                parse(path)

        atheris.Setup([sys.argv[0], inputs, "-timeout=10", *sys.argv[2:]], try_one)
        atheris.Fuzz()
