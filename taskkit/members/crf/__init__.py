"""The conditional random field: trained by CRFsuite, and run from its weights."""

from taskkit.members.crf.model import Crf
from taskkit.members.crf.training import CrfSettings

__all__ = ["Crf", "CrfSettings"]
