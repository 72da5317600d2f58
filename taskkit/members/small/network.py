"""The small network's forward pass, and its export as a graph that onnxruntime runs.

Each sort of token is read once. A cheap gate then passes over the nine tokens in ten that are
plainly no place, and a wider layer decides on each of the rest from the window around it.
"""

import logging
import warnings
from collections.abc import Mapping
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, pad

from taskkit.arrays import Array
from taskkit.members.small.inputs import COLUMNS, REACH, Inputs
from taskkit.text.bio import TAG_NAMES

_VALUE, _SORT, _HIDDEN = 8, 32, 128  # the widths of a value's vector, of a sort's, and of a layer
_VECTOR_SCALE = 32  # brings a word vector, which is stored as bytes, to about half a unit
_SHUT = -4.5  # log odds of being in a place, below which a token is passed over


class Network(nn.Module):
    """For so many `values` in a vocabulary, `dimensions` of a word vector, and `types` of place."""

    def __init__(self, values: int, dimensions: int, types: int) -> None:
        super().__init__()
        self.values = nn.Parameter(0.3 * torch.randn(values + 1, _VALUE))
        self.read = _layers(_VALUE * len(COLUMNS) + dimensions, 2 * _SORT, _SORT)
        self.gate = nn.Linear(_SORT, 3)  # a vote on the token after, on itself, on the one before
        self.decide = _layers(
            (2 * REACH + 1) * _SORT, _HIDDEN, _HIDDEN // 2, len(TAG_NAMES) + types
        )

    @classmethod
    def starting_from(
        cls, weights: Mapping[str, Array], values: int, dimensions: int, types: int, seed: int
    ) -> Network:
        """With `weights`, if there are any. A value that is new starts as an unknown one was.

        Outputs that they lack start at random.
        """
        torch.manual_seed(seed)
        network = cls(values, dimensions, types)
        state = network.state_dict()
        for name, weight in weights.items():
            state[name][: len(weight)] = torch.tensor(weight)
        if weights:
            state["values"][len(weights["values"]) :] = torch.tensor(weights["values"][-1])
        return network

    def arrays(self) -> dict[str, Array]:
        """The weights by name, rounded to the 16 bits that a saved model keeps."""
        return {name: weight.half().float().numpy() for name, weight in self.state_dict().items()}

    def forward(
        self,
        numbers: Tensor,
        vectors: Tensor,
        line: Tensor,
        positions: Tensor,
        wanted: Tensor | None = None,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Every token's log odds at the gate, the tokens that pass it, and their logits.

        In training, the `wanted` ones pass in any case.
        """
        features = torch.cat(
            [embedding(numbers, self.values).flatten(1), vectors / _VECTOR_SCALE], 1
        )
        sorts = self.read(_with_edge(features))
        votes = embedding(line, self.gate(sorts))
        odds = (votes[:-2, 0] + votes[1:-1, 1] + votes[2:, 2]).index_select(0, positions - 1)
        passed = (odds > _SHUT if wanted is None else (odds > _SHUT - 1) | wanted).nonzero()[:, 0]
        around = positions.index_select(0, passed)[:, None] + torch.arange(-REACH, REACH + 1)
        windows = embedding(embedding(_with_edge(around), line[:, None])[..., 0], sorts)
        return odds, passed, self.decide(windows.flatten(1))[1:]


def _with_edge(rows: Tensor) -> Tensor:
    """With a first row of zeros, which stands for an edge.

    It also keeps any product from having one row only. That would be rounded differently, and a
    text's chances would then depend on its batch.
    """
    return pad(rows, (0, 0, 1, 0))


def _layers(*widths: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    for before, after in pairwise(widths):
        layers += nn.Dropout(), nn.Linear(before, after), nn.ReLU()
    return nn.Sequential(*layers[:-1])


class _Weightless(nn.Module):
    """Takes the weights as inputs, so that one graph serves however they are trained further."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.call = lambda weights, inputs: torch.func.functional_call(network, weights, inputs)

    def forward(
        self, weights: Mapping[str, Tensor], inputs: tuple[Tensor, ...]
    ) -> tuple[Tensor, Tensor]:
        _, passed, logits = self.call(weights, inputs)
        return passed, logits


def export(network: Network) -> bytes:
    """An ONNX graph. It takes `Inputs` and the weights by name, and gives `passed` and `logits`."""
    weights, any_size = network.eval().state_dict(), {0: torch.export.Dim.DYNAMIC}
    dimensions = weights["read.1.weight"].shape[1] - _VALUE * len(COLUMNS)
    sorts = torch.zeros(5, len(COLUMNS), dtype=torch.long), torch.zeros(5, dimensions)
    inputs = (*sorts, torch.ones(2 * REACH + 7, dtype=torch.long), REACH + torch.arange(7))
    shapes = {n: any_size if n == "values" else None for n in weights}, (any_size,) * len(inputs)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):  # they are about torch's own internals
        program = torch.onnx.export(
            _Weightless(network).eval(),
            (dict(weights), inputs),
            input_names=[*weights, *Inputs._fields],
            output_names=["passed", "logits"],
            dynamic_shapes=shapes,
            verbose=False,
        )
    assert program
    for node in program.model.graph:
        node.metadata_props.clear()  # stack traces, with this machine's paths in them
    return bytes(program.model_proto.SerializeToString())
