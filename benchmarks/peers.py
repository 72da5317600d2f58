"""The tools that a user might pick in place of ours. Each takes texts and gives spans."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from taskkit.doc import Doc

Peer = Callable[[Sequence[str]], object]

WORDS, LETTERS = re.compile(r"https?://\S+|\w+|[^\w\s]"), re.compile(r"\S")


def usual_crf(docs: Sequence[Doc], tokens: re.Pattern[str] = WORDS) -> Peer:
    """sklearn-crfsuite with its tutorial's features, less POS, trained on `docs`."""
    from sklearn_crfsuite import CRF

    def features(text: str) -> list[dict[str, Any]]:
        words = tokens.findall(text)
        rows = []
        for i, word in enumerate(words):
            row = {
                "bias": 1.0,
                "lower": word.lower(),
                "last3": word[-3:],
                "last2": word[-2:],
                "upper": word.isupper(),
                "title": word.istitle(),
                "digit": word.isdigit(),
            }
            if i:
                left = words[i - 1]
                row |= {"-lower": left.lower(), "-title": left.istitle(), "-upper": left.isupper()}
            if i + 1 < len(words):
                right = words[i + 1]
                row |= {
                    "+lower": right.lower(),
                    "+title": right.istitle(),
                    "+upper": right.isupper(),
                }
            rows.append(row)
        return rows

    def labels(doc: Doc) -> list[str]:
        def label(start: int) -> str:
            span = next((s for s in doc.locations if s.start <= start < s.end), None)
            return "O" if span is None else "B" if start == span.start else "I"

        return [label(token.start()) for token in tokens.finditer(doc.text)]

    crf = CRF(c1=0.1, c2=0.1, max_iterations=100)
    crf.fit([features(doc.text) for doc in docs], list(map(labels, docs)))
    return lambda texts: [crf.predict_single(features(text)) for text in texts]


def spacy_ner() -> Peer:
    import spacy

    nlp = spacy.load("en_core_web_sm", enable=["ner"])
    return lambda texts: [doc.ents for doc in nlp.pipe(texts, batch_size=256)]


def flashgeotext(names: Iterable[str]) -> Peer:
    from flashgeotext.geotext import GeoText, GeoTextConfiguration
    from flashgeotext.lookup import LookupData

    matcher = GeoText(GeoTextConfiguration(use_demo_data=False, case_sensitive=True))
    matcher.add(LookupData(name="places", data={name: [name] for name in names}))
    return lambda texts: [matcher.extract(text) for text in texts]


def transformers_pipeline(model: str) -> Callable[[Sequence[str]], list[list[dict[str, Any]]]]:
    """The pipeline as it comes, but with batches, which make it faster."""
    from transformers import pipeline

    ner = pipeline("token-classification", model, aggregation_strategy="simple", batch_size=8)
    return lambda texts: ner(list(texts))
