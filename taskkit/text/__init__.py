"""Tokens, normalisation, POS tags and chunks."""
