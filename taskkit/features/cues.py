"""The cue lists in `features/cues`: words such as `street` and `near`, in a task's languages."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from taskkit.errors import TaskkitError
from taskkit.features.files import feature_files, in_force
from taskkit.storage.decoding import read_text
from taskkit.storage.lists import read_list
from taskkit.storage.settings import parse_toml
from taskkit.text.folding import lowered


def read_cues(languages: Sequence[str], own: Path | None = None) -> dict[str, frozenset[str]]:
    """Each list by name: the words in `<name>.txt`, and under that name in `<language>.toml`."""
    cues: dict[str, set[str]] = {}
    for name in feature_files("cues/*.txt", own):
        path = in_force(name, own, languages)
        cues[Path(name).stem] = set(read_list(path) if path else ())
    for language in languages:
        for path in feature_files(f"cues/{language}.toml", own).values():
            for name, words in _read_table(path).items():
                cues.setdefault(name.lower(), set()).update(words)
    return {name: frozenset(map(lowered, cues[name])) for name in sorted(cues)}


def _read_table(path: Path) -> dict[str, list[str]]:
    try:
        table = msgspec.convert(parse_toml(read_text(path), path), dict[str, str | list[str]])
    except msgspec.ValidationError:
        raise TaskkitError(f'{path}: write each list like streets = "rue avenue quai".') from None
    return {name: v.split() if isinstance(v, str) else v for name, v in table.items()}
