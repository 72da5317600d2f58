"""The conditional random field: its examples, its solvers, and its weights."""

from taskkit.members.crf.model import Crf
from taskkit.members.crf.training import CrfSettings

__all__ = ["Crf", "CrfSettings"]
