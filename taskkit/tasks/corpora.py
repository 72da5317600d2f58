"""The public corpora that can be named as tasks, and where their files come from."""

import os
from collections.abc import Iterable
from pathlib import Path

from taskkit.errors import TaskkitError
from taskkit.paths import cache_folder
from taskkit.progress import log

_REGISTRY = Path(__file__).with_name("corpora.sha256")
_SOURCES = {
    "idrisi": "rsuwaileh/IDRISI/3dfd62d867b23b7143999ffb29fe137d6ca5989b/LMR/data/EN",
    "lens17": "phucng/lens17/ece9974751c7f104e0da3971955dbd0fd3c96207",
    "btc": "GateNLP/broad_twitter_corpus/0c45ef7b",
    "wnut17": "leondz/emerging_entities_17/e52a2d2",
}
HOST = "https://raw.githubusercontent.com"
UNSEEN_EVENTS = (
    "cyclone_idai_2019",
    "greece_wildfires_2018",
    "hurricane_florence_2018",
    "kaikoura_earthquake_2016",
    "kerala_floods_2018",
)


def _checksums() -> dict[str, str]:
    lines = _REGISTRY.read_text(encoding="utf-8").splitlines()
    return {name: checksum for checksum, name in map(str.split, lines)}


def known_tasks() -> dict[str, dict[str, list[str]]]:
    """For each task and split, its files under the data folder."""
    events = sorted({Path(name).parent.name for name in _checksums() if name.startswith("idrisi")})
    seen = [event for event in events if event not in UNSEEN_EVENTS]

    def idrisi(events: Iterable[str], *splits: str) -> list[str]:
        return [f"idrisi/gold-random-json/{e}/{split}.jsonl" for e in events for split in splits]

    return {
        "idrisi": {
            "train": idrisi(events, "train"),
            "dev": idrisi(events, "dev"),
            "test": idrisi(events, "test_unlabeled"),
        },
        "idrisi-unseen": {
            "train": idrisi(seen, "train"),
            "dev": idrisi(UNSEEN_EVENTS, "train", "dev"),
            "test": idrisi(UNSEEN_EVENTS, "test_unlabeled"),
            "unlabelled": idrisi(UNSEEN_EVENTS, "train", "dev", "test_unlabeled"),
        },
        "lens17": {
            "train": ["lens17/Chi_all"],
            "dev": ["lens17/NY_all"],
            "test": ["lens17/NY_all"],
        },
        "wnut17": {
            "train": ["wnut17/wnut17train.conll"],
            "dev": ["wnut17/emerging.dev.conll"],
            "test": ["wnut17/emerging.test.annotated"],
        },
        "btc": {
            "train": [f"btc/{section}.conll" for section in "abeg"],
            "dev": ["btc/h.conll"],
            "test": ["btc/f.conll"],
        },
    }


def data_folder(data: Path | None = None) -> Path | None:
    """`data`, or else `TASKKIT_DATA`."""
    return data or (Path(named) if (named := os.environ.get("TASKKIT_DATA")) else None)


def corpus_file(name: str, data: Path | None = None) -> Path:
    """The file from the data folder or, if none is named, downloaded once from a fixed commit."""
    if folder := data_folder(data):
        if not (folder / name).is_file():
            raise TaskkitError(f"{folder} has no {name}. Check DATA, or leave it out to download.")
        return folder / name
    import pooch

    corpus, path = name.split("/", 1)
    pooch.get_logger().setLevel("WARNING")
    target = cache_folder() / "data" / name
    if not target.exists():
        log.info("Downloading %s", name)
    try:
        url = f"{HOST}/{_SOURCES[corpus]}/{path}"
        return Path(pooch.retrieve(url, _checksums()[name], target.name, target.parent))
    except (OSError, ValueError) as error:
        raise TaskkitError(
            f"could not download {name} whole ({type(error).__name__}). "
            f"Try again, or set DATA to a folder that holds {name}."
        ) from None
