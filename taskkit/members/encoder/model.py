"""The fine-tuned encoder as a member."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from transformers import AutoModelForTokenClassification, AutoTokenizer

from taskkit.errors import TaskkitError
from taskkit.features.table import Table
from taskkit.members.base import Prediction, Training
from taskkit.members.encoder.tuning import fine_tune, on_best_hardware, token_logits
from taskkit.members.encoder.windows import ROLES, windows
from taskkit.members.settings import EncoderRun
from taskkit.members.threads import torch_threads
from taskkit.text.batch import Batch
from taskkit.text.bio import TAG_NAMES, tags_of, types_of

_PIECES_AT_ONCE = 1024
_OFTEN = 0.05  # of all tokens

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


@dataclass(frozen=True)
class Encoder:
    """A model and its tokenizer.

    Attributes:
        vocabulary: The files of a tokenizer written in Python, by name. They are saved as they
            came, since BERTweet's writes its merges in a form that it then misreads.
    """

    model: Any
    tokenizer: Any
    vocabulary: Mapping[str, bytes]

    @classmethod
    def fit(cls, training: Training, settings: EncoderRun) -> Encoder:
        """Fine-tune a pretrained model on the tags and, if there are several, the types."""
        batch = training.table.batch
        seed = hash((training.seed, settings.seed, len(batch)))  # folds get different seeds too
        torch.manual_seed(seed)
        types = training.types
        names = [*TAG_NAMES, *(f"type {name}" for name in types)]
        roles = ROLES if batch.single_letters.mean() > _OFTEN else 1
        outputs = dict(enumerate(name + "'" * role for role in range(roles) for name in names))
        try:
            encoder = cls.open(
                settings.model, dtype=torch.float32, id2label=outputs, ignore_mismatched_sizes=True
            )
        except (ImportError, OSError, ValueError) as error:
            raise TaskkitError(
                f"could not load the encoder {settings.model} ({type(error).__name__}). Without "
                "the model hub, use SYSTEM=stack (--system stack), or name a local model folder "
                'in task.toml: `models = ["path/to/folder"]` under [encoder].'
            ) from None
        encoder.model.config.token_roles = roles if roles > 1 else 0
        examples = list(windows(batch, encoder.tokenizer))
        gold = np.column_stack([tags_of(batch), types_of(batch, types)])
        with torch_threads(training.threads):
            fine_tune(encoder.model, examples, gold, settings, seed)
        return encoder

    def predict(self, table: Table) -> Prediction:
        """Each token's chances of O, B and I, and of each type if it has learned them."""
        tags, types = self.logits(table.batch).tensor_split([len(TAG_NAMES)], dim=1)
        return Prediction.from_probabilities(
            tags.softmax(-1).double().numpy(),
            types.softmax(-1).double().numpy() if types.shape[1] else None,
        )

    @torch.inference_mode()
    def logits(self, batch: Batch) -> torch.Tensor:
        """Each token's logit for each of the model's outputs.

        Only windows of one length are read together: padding wastes time, and would let a text's
        neighbours change how its numbers round.
        """
        config = self.model.config
        width = config.num_labels // (getattr(config, "token_roles", 0) or 1)
        result = torch.zeros((len(batch), width))
        ordered = sorted(windows(batch, self.tokenizer), key=lambda window: len(window.ids))
        for length, equals in groupby(ordered, key=lambda window: len(window.ids)):
            group, size = list(equals), _PIECES_AT_ONCE // length
            for chunk in (group[start : start + size] for start in range(0, len(group), size)):
                tokens = np.concatenate([window.tokens for window in chunk])
                result[tokens] = token_logits(self.model, chunk).cpu()
        return result

    def save(self, folder: Path) -> None:
        """Write it as a Hugging Face model folder."""
        try:
            self.model.save_pretrained(folder)
            self.tokenizer.save_pretrained(folder)
        except Exception as error:  # the writers are in Rust, and give the errno only as text
            if code := re.search(r"\(os error (\d+)\)", str(error)):
                raise OSError(int(code[1]), os.strerror(int(code[1]))) from error
            raise
        for name, content in self.vocabulary.items():
            (folder / name).write_bytes(content)

    @classmethod
    def load(cls, folder: Path | str) -> Encoder:
        """A fine-tuned model, ready to predict on the best hardware that there is."""
        encoder = cls.open(folder, use_safetensors=True)
        on_best_hardware(encoder.model).eval()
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
            model, tokenizer, {n: Path(path).read_bytes() for n, path in paths.items() if path}
        )
