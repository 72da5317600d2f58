"""Notices when a model is given much text in a language that it did not learn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from taskkit.doc import Doc
from taskkit.features.lexicon import Lexicon
from taskkit.progress import log
from taskkit.text.languages import evenly, language_of, names_of, prose_of

_SAMPLE = 60  # texts of each batch
_MUCH = 0.2
_FAMILIAR = 4.2  # mean Zipf; by English frequencies, English has about 5 and Spanish under 4
_LEAST_BYTES = 20  # a name alone has no language


@dataclass
class LanguageWatch:
    """Call it with each batch. It warns once at most.

    Attributes:
        read: How many texts it has been shown.
        unlearned: How many of them, by its samples, are in each other language.
    """

    lexicon: Lexicon
    read: int = 0
    unlearned: Counter[str] = field(default_factory=Counter)
    has_warned: bool = False

    def __call__(self, docs: Sequence[Doc]) -> Sequence[Doc]:
        """Sample one batch, and pass it on."""
        if not self.has_warned:
            self._look_at(docs)
        return docs

    def _look_at(self, docs: Sequence[Doc]) -> None:
        self.read += len(docs)
        sample, learned = evenly([doc.text for doc in docs], _SAMPLE), self.lexicon.description
        strange = list(filter(self._is_strange, sample))
        if len(strange) < _MUCH * len(sample):  # so the identifier is seldom loaded
            return
        for code in filter(None, map(language_of, strange)):
            if code not in learned.languages:
                self.unlearned[code] += round(len(docs) / len(sample))
        if (share := self.unlearned.total() / self.read) >= _MUCH:
            self.has_warned = True
            log.warning(
                "About %d%% of these texts are in a language that the model did not learn, mostly "
                "%s. It learned %s, so it will miss places in them. Train one on labelled texts "
                "in their language, and give it with --model.",
                min(100, round(100 * share, -1)),
                names_of([self.unlearned.most_common(1)[0][0]]),
                names_of(learned.languages),
            )

    def _is_strange(self, text: str) -> bool:
        words = [word.strip(".,:;!?\"'()") for word in prose_of(text).lower().split()]
        words = [word for word in words if word[:1].isalpha()]
        if len("".join(words).encode()) < _LEAST_BYTES:
            return False
        return bool(self.lexicon.frequencies.zipfs(words).mean() < _FAMILIAR)
