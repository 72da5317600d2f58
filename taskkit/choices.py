"""The formats and metrics by name, apart so that `--help` need not import what is behind them."""

from typing import Literal, get_args

Format = Literal["jsonl", "alta", "zindi", "idrisi", "conll"]
Metric = Literal["mean-f", "wer", "span-f", "typed-f"]

FORMATS: tuple[str, ...] = get_args(Format)
METRICS: tuple[str, ...] = get_args(Metric)
SPAN_METRICS = ("span-f", "typed-f")
