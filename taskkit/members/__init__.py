"""The taggers that a system combines. Each can also run alone."""
