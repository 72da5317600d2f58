"""C-LLDA (Nguyen, Huang and Trampier, 2017): entity typing that knows the author's community."""

from taskkit.members.cllda.model import Cllda
from taskkit.members.cllda.settings import ClldaSettings

__all__ = ["Cllda", "ClldaSettings"]
