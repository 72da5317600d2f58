"""Mean F, macro P, R and F, span scores and word error rate."""

from taskkit.choices import METRICS
from taskkit.scoring.metrics import objective, row_counts
from taskkit.scoring.scores import Scores, score, score_files

__all__ = ["METRICS", "Scores", "objective", "row_counts", "score", "score_files"]
