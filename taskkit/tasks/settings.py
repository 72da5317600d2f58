"""What `task.toml` can say."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from taskkit.choices import Format, Metric
from taskkit.formats import LOCATION_TYPES
from taskkit.members.cllda import ClldaSettings
from taskkit.members.crf import CrfSettings
from taskkit.members.settings import EncoderSettings, NerSettings
from taskkit.pipeline.folds import FoldSettings
from taskkit.pipeline.postprocessing import Switches
from taskkit.pipeline.selftraining import SelfTraining
from taskkit.pipeline.stacking import STACKER
from taskkit.storage.decoding import read_text
from taskkit.storage.settings import Count, from_table, parse_toml
from taskkit.web.settings import FetchSettings


@dataclass(frozen=True)
class Files:
    """Paths or patterns, relative to the task folder, for files not named `train.*` and so on."""

    train: tuple[str, ...] = ()
    dev: tuple[str, ...] = ()
    test: tuple[str, ...] = ()
    unlabelled: tuple[str, ...] = ()
    tweets: tuple[str, ...] = ()
    sample_submission: tuple[str, ...] = ()


@dataclass(frozen=True)
class OwnSystem:
    """A `[systems.<name>]` table."""

    members: tuple[str, ...] = ()


@dataclass(frozen=True)
class Settings:
    """`docs/settings.md` describes each of these."""

    system: str | None = None
    format: Format | None = None
    metric: Metric = "mean-f"
    language: tuple[str, ...] = ()
    seed: Count = 0
    location_types: tuple[str, ...] = LOCATION_TYPES
    typed: bool = True
    id_column: str | None = None
    text_column: str | None = None
    label_column: str | None = None
    normalisation: str | None = None
    plugins: tuple[str, ...] = ()
    files: Files = Files()
    fetch: FetchSettings = field(default=FetchSettings(), compare=False)  # makes no run stale
    crf: CrfSettings = CrfSettings()
    ner: NerSettings = NerSettings()
    cllda: ClldaSettings = ClldaSettings()
    encoder: EncoderSettings = EncoderSettings()
    folds: FoldSettings = FoldSettings()
    stacker: CrfSettings = STACKER
    post: Switches = Switches()
    self_training: SelfTraining = SelfTraining()
    members: dict[str, dict[str, Any]] = field(default_factory=dict)
    systems: dict[str, OwnSystem] = field(default_factory=dict)

    @property
    def submission_format(self) -> Format:
        """`format` if it is set, or else ALTA's, unless the metric needs types."""
        return self.format or ("jsonl" if self.metric == "typed-f" else "alta")

    @classmethod
    def read(cls, path: Path, defaults: Settings | None = None) -> Settings:
        """The settings in a TOML file. Those that it leaves out are as in `defaults`."""
        return from_table(cls, parse_toml(read_text(path), path), str(path), defaults)


def listed(value: object) -> list[str]:
    """A member's own setting as a list of names: one value may stand for a list of one."""
    return [] if value is None else list(map(str, value if isinstance(value, list) else [value]))
