"""Any Hugging Face encoder, fine-tuned to tag locations."""

from taskkit.members.encoder.model import Encoder

__all__ = ["Encoder"]
