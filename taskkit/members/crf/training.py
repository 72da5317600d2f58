"""A CRF's settings, and the solver that suits them."""

from dataclasses import dataclass

from taskkit.members.crf.crfsuite import run_crfsuite, weights_of
from taskkit.members.crf.examples import Examples
from taskkit.members.crf.likelihood import maximise
from taskkit.members.crf.weights import Weights
from taskkit.storage.atomic import scratch
from taskkit.storage.settings import Amount, Names, Positive

PAPER_TEMPLATES = ("words", "lexical", "structural", "geospatial")


@dataclass(frozen=True)
class CrfSettings:
    """What to learn from, and how hard.

    Attributes:
        templates: Files in `features/`, without `.template`.
        c1, c2: The L1 and L2 penalties.
        name_dropout: Also show each text that has a place with its place words hidden, so that
            the CRF learns from context and the gazetteer, and does not only memorise names.
    """

    templates: Names = (*PAPER_TEMPLATES, "extra")
    c1: Amount = 0.0
    c2: Amount = 5.0
    iterations: Positive = 80
    name_dropout: bool = True


def train(examples: Examples, settings: CrfSettings) -> Weights:
    """The weights that L-BFGS finds. No file is left behind.

    An L1 penalty and real-valued inputs need CRFsuite. Without them the same model is fitted from
    the arrays as they are, which is several times quicker than handing it each feature by name.
    """
    if not (settings.c1 or examples.inputs.size):
        return maximise(examples, settings.c2, settings.iterations)
    with scratch() as folder:
        crf = run_crfsuite(examples, settings.c1, settings.c2, settings.iterations, folder)
        return weights_of(crf, examples)
