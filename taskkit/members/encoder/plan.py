"""How much of an encoder to fine-tune, and for how long: a plan that suits model and task."""

import math
from typing import Any, NamedTuple

from taskkit.members.settings import EncoderRun

_TEXTS_SEEN = 6500  # by default, in all epochs together: about 400 steps
_MOST_EPOCHS = 10
_SMALL, _LARGE = 512, 1024  # widths of a layer
_RESUMED_RATE = 0.3  # of the first peak: enough to learn, and too little to forget


class Plan(NamedTuple):
    """The lowest `layers` are kept, and the lowest `frozen` of those are left as pretrained."""

    layers: int
    frozen: int
    epochs: int
    learning_rate: float

    @classmethod
    def of(cls, run: EncoderRun, config: Any, texts: int) -> Plan:
        """What `run` leaves open follows from the model's `config` and the number of `texts`.

        A small model is cheap and has little to spare, so all of it learns, for twice as long. Of
        any other, a large task uses the lower two thirds: for the same time, they learn more.
        """
        is_small, total = config.hidden_size < _SMALL, config.num_hidden_layers
        epochs = min(math.ceil(_TEXTS_SEEN / texts), _MOST_EPOCHS)
        is_cut = epochs == 1 and not (is_small or run.thorough or run.epochs)
        layers = max(1, round(total * (run.layers or (2 / 3 if is_cut else 1))))
        frozen = (0 if is_small else 0.375) if run.frozen is None else run.frozen
        rate = 2e-4 if is_small else 1e-4 if config.hidden_size < _LARGE else 4e-5
        epochs = max(epochs, 3 if run.thorough else 1) * (2 if is_small else 1)
        return cls(layers, int(frozen * layers), run.epochs or epochs, run.learning_rate or rate)

    def resumed(self) -> Plan:
        """The plan for going on with a model that was tuned by this one."""
        rate = _RESUMED_RATE * self.learning_rate
        return self._replace(epochs=math.ceil(self.epochs / 2), learning_rate=rate)

    def operations(self, config: Any) -> float:
        """The arithmetic for one word piece, in all epochs. A layer that learns costs threefold."""
        each = 24 * config.hidden_size**2
        return float(self.epochs * each * (3 * self.layers - 2 * self.frozen))
