"""The small tagger: a network that learns with torch, and tags without it."""

from taskkit.members.small.model import Small

__all__ = ["Small"]
