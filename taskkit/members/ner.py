"""Stanza's BiLSTM-CRF, retrained on the task. It stands for the paper's retrained Stanford NER."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save
from stanza.models import ner_tagger
from stanza.models.common.doc import Document
from stanza.models.common.vocab import UNK_ID, CharVocab
from stanza.models.ner.data import DataLoader
from stanza.models.ner.trainer import Trainer, unpack_batch
from stanza.models.ner.vocab import MultiVocab

from taskkit.arrays import Array
from taskkit.features.table import NOTHING, Table
from taskkit.members.base import Prediction, Training
from taskkit.members.lattice import best_paths, marginals
from taskkit.members.settings import NerSettings
from taskkit.members.threads import torch_threads
from taskkit.storage.values import read_json, write_json
from taskkit.text.bio import OUTSIDE, TAG_NAMES, tags_of

_BATCH = 32
_TEXTS_SEEN = 25_000  # by default, in all epochs together
_EPOCHS = (4, 20)
_COMMON = 4.0  # Zipf
_LONGEST_WORD = 16  # characters; a batch is padded to its longest word
_SIZES = {"word_emb_dim": 64, "char_emb_dim": 24, "char_hidden_dim": 32, "dropout": 0.3}

logging.getLogger("stanza").setLevel(logging.WARNING)


@dataclass(frozen=True)
class Ner:
    """Stanza's trainer, and the options that it was made with."""

    trainer: Any
    options: list[str]

    @classmethod
    @torch_threads(1)  # a network this small gains nothing from more
    def fit(cls, training: Training, settings: NerSettings) -> Ner:
        """Train from random weights, with no download."""
        torch.manual_seed(training.seed)
        sizes = _SIZES | {"hidden_dim": settings.hidden_size, "lr": settings.learning_rate}
        options = ["--no_pretrain", "--no_input_transform", "--scheme=bio", "--optim=adam"]
        options += [f"--shorthand={training.lexicon.description.language}_task"]
        options += [f"--{name}={size}" for name, size in sizes.items()]
        args = ner_tagger.parse_args(options)
        table = training.table
        tags = tags_of(table.batch)
        vocab = _vocabulary(table, tags, args)
        ner = cls(Trainer(args, vocab, device="cpu"), options)

        loader, shuffler = ner._loader(table, tags), random.Random(training.seed)
        rows = [row for rows in loader.data for row in rows]
        epochs = _epochs(settings, len(rows))
        schedule = torch.optim.lr_scheduler.LinearLR(
            ner.trainer.optimizer, 1, 0.02, epochs * len(loader)
        )
        for _ in range(epochs):
            rows.sort(key=lambda row: len(row[0]) + 8 * shuffler.random())
            loader.data = loader.chunk_batches(rows)
            shuffler.shuffle(loader.data)
            for batch in loader:
                ner.trainer.update(batch)
                schedule.step()
        return ner

    @classmethod
    def seconds(cls, training: Training, settings: NerSettings) -> float:
        """About how long `fit` takes on one core of a laptop."""
        return training.letters * _epochs(settings, len(training.docs)) * 5e-5

    @torch_threads(1)  # more would wait for each other at every step, and crawl on a busy machine
    @torch.inference_mode()
    def predict(self, table: Table) -> Prediction:
        """Stanza gives tags only, so the probabilities are worked out from its CRF layer."""
        model, size = self.trainer.model.eval(), len(table.batch)
        ids = np.array([self.trainer.vocab["tag"].unit2id([name])[0] for name in TAG_NAMES])
        seen, ids = np.flatnonzero(ids != UNK_ID), ids[ids != UNK_ID]
        scores, transitions = np.full((size, 3), -np.inf), np.zeros((3, 3))
        rows = []
        for batch in self._loader(table, np.full(size, OUTSIDE)) if size else ():
            inputs, order, word_order, char_order, lengths, *rest = unpack_batch(batch, "cpu")
            words, characters, mask, chars, tags = inputs
            word_lengths, char_lengths, offsets = rest
            _, (logits,), (moves,) = model(
                *(words, characters, mask, tags, word_order, lengths, word_lengths),
                *(chars, offsets, char_lengths, char_order),
            )
            rows += [logits[i, : lengths[i], ids].numpy() for i in np.argsort(order)]
            transitions[np.ix_(seen, seen)] = moves.detach().numpy()[np.ix_(ids, ids)]
        if rows:
            scores[:, seen] = np.concatenate(rows)
        lattice = scores, transitions, table.batch.bounds
        return Prediction(marginals(*lattice), best_paths(*lattice))

    def _loader(self, table: Table, tags: Array) -> Any:
        """Stanza's batches, in which the characters spell each token and the word describes it."""
        spellings = table.batch.sentences(table["word"].map(lambda word: word[:_LONGEST_WORD]))
        args, vocab = self.trainer.args, self.trainer.vocab
        document = _document(spellings, table, tags)
        loader = DataLoader(document, _BATCH, args, vocab=vocab, evaluation=True)
        rows = (row for rows in loader.data for row in rows)
        for row, words in zip(rows, filter(None, _descriptions(table)), strict=True):
            row[0] = words
        return loader

    def save(self, folder: Path) -> None:
        """Write its weights as safetensors, where Stanza would write a pickle."""
        (folder / "ner.safetensors").write_bytes(save(self.trainer.model.state_dict()))
        vocab = self.trainer.vocab.state_dict()
        write_json(folder / "ner.json", {"options": self.options, "vocab": vocab})

    @classmethod
    def load(cls, folder: Path) -> Ner:
        """What `save` wrote."""
        saved = read_json(folder / "ner.json")
        for table in ("_unit2id", "_id2unit"):  # JSON has turned the tag column's number into text
            saved["vocab"]["tag"][table] = {0: saved["vocab"]["tag"][table]["0"]}
        vocab = MultiVocab.load_state_dict(saved["vocab"])
        trainer = Trainer(ner_tagger.parse_args(saved["options"]), vocab, device="cpu")
        trainer.model.load_state_dict(load_file(folder / "ner.safetensors"))
        return cls(trainer, saved["options"])


def _descriptions(table: Table) -> list[list[str]]:
    """Each common word as itself, and each name or rare word as what the lexicon knows of it.

    With no pretrained vectors, this is what lets the network handle a name that it never saw.
    """
    names = ("lower", "geo_kind", "geo_position", "geo_salience", "frequency", "locative")
    words, zipf = [], table.lexicon.frequencies.zipf
    for word, kind, *rest in zip(*(table[name].tolist() for name in names), strict=True):
        is_name = kind != NOTHING and "?" not in kind
        is_plain = zipf(word) >= _COMMON or not word[0].isalnum()
        words.append(word if is_plain and not is_name else "|".join([kind, *rest]))
    return [words[share] for share in table.batch.slices()]


def _document(sentences: Sequence[Sequence[str]], table: Table, tags: Array) -> Any:
    pairs = zip(sentences, table.batch.slices(), strict=True)
    return Document(
        [
            [{"text": w, "ner": TAG_NAMES[tag]} for w, tag in zip(words, tags[share], strict=True)]
            for words, share in pairs
            if words
        ]
    )


def _vocabulary(table: Table, tags: Array, args: dict[str, Any]) -> Any:
    vocab = DataLoader(_document(_descriptions(table), table, tags), _BATCH, args).vocab
    vocab["char"] = CharVocab([[(word,) for word in table["word"].values]], args["shorthand"])
    return vocab


def _epochs(settings: NerSettings, texts: int) -> int:
    return settings.epochs or int(np.clip(_TEXTS_SEEN // texts, *_EPOCHS))
