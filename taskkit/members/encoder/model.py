"""The fine-tuned encoder as a member."""

import os
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from transformers import AutoConfig, AutoModelForTokenClassification, AutoTokenizer

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.features.table import Table
from taskkit.members.base import Prediction, Training
from taskkit.members.encoder.hardware import best_hardware, operations_per_second
from taskkit.members.encoder.hints import Hints
from taskkit.members.encoder.network import Network
from taskkit.members.encoder.plan import Plan
from taskkit.members.encoder.tuning import fine_tune
from taskkit.members.encoder.windows import ROLES, windows
from taskkit.members.settings import EncoderRun
from taskkit.members.threads import torch_threads
from taskkit.text.bio import TAG_NAMES, tags_of, types_of

_PIECES_AT_ONCE = 1024
_OFTEN = 0.05  # of all tokens
_BYTES = 4.0  # of UTF-8 to a word piece
_OVERHEAD = 1.3  # a step's time, over that of its matrix products

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


@dataclass(frozen=True)
class Encoder:
    """A model and its tokenizer.

    Attributes:
        vocabulary: The files of a tokenizer written in Python, by name. They are saved as they
            came, since BERTweet's writes its merges in a form that it then misreads.
    """

    network: Network
    tokenizer: Any
    vocabulary: Mapping[str, bytes]

    @classmethod
    def fit(cls, training: Training, settings: EncoderRun) -> Encoder:
        """Fine-tune a pretrained model on the tags and, if there are several, the types."""
        table = training.table
        torch.manual_seed(seed := _seed(training, settings))
        names = [*TAG_NAMES, *(f"type {name}" for name in training.types)]
        roles = ROLES if table.batch.single_letters.mean() > _OFTEN else 1
        outputs = dict(enumerate(name + "'" * role for role in range(roles) for name in names))
        plan = Plan.of(settings, config := _config(settings), len(training.docs))
        config.update({"id2label": outputs, "token_roles": roles if roles > 1 else 0})
        config.label2id = {name: number for number, name in outputs.items()}
        _keep_layers(config, plan.layers)
        with _fetching(settings):
            encoder = cls.open(
                settings.model, config=config, dtype=torch.float32, ignore_mismatched_sizes=True
            )
        encoder.network.hints = Hints.of(encoder.network.model, table, plan.frozen)
        return encoder._tuned(training, plan, seed)

    def resume(self, training: Training, settings: EncoderRun, seen: Sequence[Doc]) -> Encoder:
        """Go on to learn from `training`, with as many of the texts `seen` in fitting mixed in."""
        torch.manual_seed(seed := _seed(training, settings))
        again = random.Random(seed).sample(seen, min(len(seen), len(training.docs)))
        plan = Plan.of(settings, _config(settings), len(seen)).resumed()
        return self._tuned(replace(training, docs=[*training.docs, *again]), plan, seed)

    @classmethod
    def seconds(cls, training: Training, settings: EncoderRun, seen: Sequence[Doc] = ()) -> float:
        """About how long `fit` will take here or, given the texts `seen`, `resume`."""
        plan = Plan.of(settings, config := _config(settings), len(seen or training.docs))
        pieces = sum(len(doc.text.encode(errors="replace")) for doc in training.docs) / _BYTES
        work = 2 * plan.resumed().operations(config) if seen else plan.operations(config)
        return _OVERHEAD * pieces * work / operations_per_second(training.threads)

    def _tuned(self, training: Training, plan: Plan, seed: int) -> Encoder:
        table, batch = training.table, training.table.batch
        examples = list(windows(batch, self.tokenizer))
        gold = np.column_stack([tags_of(batch), types_of(batch, training.types)])
        with torch_threads(training.threads):
            fine_tune(self.network, examples, self.network.codes(table), gold, plan, seed)
        return self

    def predict(self, table: Table) -> Prediction:
        """Each token's chances of O, B and I, and of each type if it has learned them."""
        tags, types = self.logits(table).tensor_split([len(TAG_NAMES)], dim=1)
        return Prediction.from_probabilities(
            tags.softmax(-1).double().numpy(),
            types.softmax(-1).double().numpy() if types.shape[1] else None,
        )

    @torch.inference_mode()
    def logits(self, table: Table) -> torch.Tensor:
        """Each token's logit for each of the model's outputs.

        Only windows of one length are read together: padding wastes time, and would let a text's
        neighbours change how its numbers round.
        """
        network, batch, codes = self.network, table.batch, self.network.codes(table)
        result = torch.zeros((len(batch), network.model.config.num_labels // network.roles))
        ordered = sorted(windows(batch, self.tokenizer), key=lambda window: len(window.ids))
        for length, equals in groupby(ordered, key=lambda window: len(window.ids)):
            group, size = list(equals), _PIECES_AT_ONCE // length
            for chunk in (group[start : start + size] for start in range(0, len(group), size)):
                tokens = np.concatenate([window.tokens for window in chunk])
                result[tokens] = network(chunk, codes).cpu()
        return result

    def save(self, folder: Path) -> None:
        """Write it as a Hugging Face model folder."""
        try:
            self.network.model.save_pretrained(folder)
            self.tokenizer.save_pretrained(folder)
        except Exception as error:  # the writers are in Rust, and give the errno only as text
            if code := re.search(r"\(os error (\d+)\)", str(error)):
                raise OSError(int(code[1]), os.strerror(int(code[1]))) from error
            raise
        if self.network.hints:
            self.network.hints.save(folder)
        for name, content in self.vocabulary.items():
            (folder / name).write_bytes(content)

    @classmethod
    def load(cls, folder: Path | str) -> Encoder:
        """A fine-tuned model, ready to predict on the best hardware that there is."""
        encoder = cls.open(folder, use_safetensors=True)
        encoder.network.hints = Hints.load(encoder.network.model, Path(folder))
        encoder.network.to(*best_hardware()).eval()
        return encoder

    @classmethod
    def open(cls, source: str | Path, **options: Any) -> Encoder:
        """A model by its name on the hub or its folder. Code that comes with it is never run."""
        model = AutoModelForTokenClassification.from_pretrained(
            source, trust_remote_code=False, **options
        )
        tokenizer = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        positions = getattr(model.config, "max_position_embeddings", tokenizer.model_max_length)
        if tokenizer.model_max_length > positions:  # BERTweet's states no limit
            tokenizer.model_max_length = positions - 2  # RoBERTa's family counts positions from 2
        names = {} if tokenizer.is_fast else tokenizer.vocab_files_names
        paths = {name: getattr(tokenizer, key, None) for key, name in names.items()}
        return cls(
            Network(model),
            tokenizer,
            {n: Path(path).read_bytes() for n, path in paths.items() if path},
        )


@contextmanager
def _fetching(run: EncoderRun) -> Iterator[None]:
    try:
        yield
    except (ImportError, OSError, ValueError) as error:
        raise TaskkitError(
            f"could not load the encoder {run.model} ({type(error).__name__}). Without "
            "the model hub, use SYSTEM=stack (--system stack), or name a local model folder "
            'in task.toml: `models = ["path/to/folder"]` under [encoder].'
        ) from None


def _config(run: EncoderRun) -> Any:
    with _fetching(run):
        return AutoConfig.from_pretrained(run.model, trust_remote_code=False)


def _keep_layers(config: Any, layers: int) -> None:
    """Leave out the layers above those, and their places in any list that has one for each."""
    if layers < (total := config.num_hidden_layers):
        lists = {k: v for k, v in vars(config).items() if isinstance(v, list) and len(v) == total}
        config.update({"num_hidden_layers": layers} | {k: v[:layers] for k, v in lists.items()})


def _seed(training: Training, run: EncoderRun) -> int:
    return hash((training.seed, run.seed, len(training.table.batch)))  # folds differ too
