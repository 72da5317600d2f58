"""The files that models are made of: JSON, arrays and tries.

Python writes them all. On a full disk, NumPy's own writer can drop the end of a file without a
word, and marisa's does not say what went wrong.
"""

import json
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from marisa_trie import Trie
    from numpy.typing import NDArray


def write_json(path: Path, value: object) -> None:
    """Write a value as one line of ASCII JSON."""
    path.write_text(json.dumps(value) + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    """The value in a JSON file."""
    return json.loads(path.read_bytes())


def write_array(path: Path, array: NDArray[Any]) -> None:
    """Write an array as `np.save` does, and never as a pickle."""
    import numpy as np  # slow to import, and reading a manifest does not need it

    np.save(buffer := BytesIO(), array, allow_pickle=False)
    path.write_bytes(buffer.getbuffer())


def map_array(path: Path) -> NDArray[Any]:
    """The array in a file, read from disk only where it is used."""
    import numpy as np

    return np.asarray(np.load(path, mmap_mode="r"))


def write_trie(path: Path, trie: Trie) -> None:
    """Write a trie as `Trie.save` does."""
    path.write_bytes(trie.tobytes())
