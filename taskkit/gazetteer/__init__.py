"""Place names: where they come from, the index they compile to, and matching them in text."""
