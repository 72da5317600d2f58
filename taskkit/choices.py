"""The formats and metrics by name, apart so that `--help` need not import what is behind them."""

from typing import Literal, get_args

Format = Literal["jsonl", "alta", "zindi", "idrisi", "conll"]
#: For people to read or correct, where a `Format` is for a scorer.
Export = Literal["csv", "tsv", "xlsx", "doccano", "label-studio"]
AnyFormat = Literal[Format, Export]
Metric = Literal["mean-f", "wer", "span-f", "typed-f"]

FORMATS: tuple[str, ...] = get_args(Format)
EXPORTS: tuple[str, ...] = get_args(Export)
SHEETS = ("csv", "tsv", "xlsx")
METRICS: tuple[str, ...] = get_args(Metric)
SPAN_METRICS = ("span-f", "typed-f")
