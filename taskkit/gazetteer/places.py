"""A gazetteer's places on disk: packed end to end, and unpacked one at a time."""

from array import array
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from msgspec import msgpack
from msgspec.structs import replace

from taskkit.arrays import Array
from taskkit.place import Place
from taskkit.storage.values import map_array, read_json, write_array, write_json

_ARRAYS = ("packed", "ends", "links", "link_bounds")
_DECODER, _ENCODER = msgpack.Decoder(Place), msgpack.Encoder()


class Places:
    """The folder that `Packer` wrote, mapped from disk. `places[row]` is one place.

    Attributes:
        packed, ends: Each place as MessagePack, and where each one ends.
        links, link_bounds: The key with id `k` leads to the places whose rows are in `links`,
            from `link_bounds[k]` up to `link_bounds[k + 1]`.
        regions: The names of regions by `country.code`, which spares each place holding its own.
    """

    def __init__(self, folder: Path) -> None:
        arrays = (map_array(folder / f"{name}.npy") for name in _ARRAYS)
        self.packed, self.ends, self.links, self.link_bounds = arrays
        self.regions: dict[str, str] = read_json(folder / "regions.json")

    def __len__(self) -> int:
        return len(self.ends)

    def __getitem__(self, row: int) -> Place:
        start = self.ends[row - 1] if row else 0
        place = _DECODER.decode(self.packed[start : self.ends[row]].data)
        return replace(place, region=self.regions.get(f"{place.country}.{place.region_code}", ""))

    def __iter__(self) -> Iterator[Place]:
        return map(self.__getitem__, range(len(self)))

    def under(self, key: int) -> Iterator[Place]:
        """The places that the key with this id leads to, the most prominent first.

        A place that two sources gave comes once from each.
        """
        rows = self.links[self.link_bounds[key] : self.link_bounds[key + 1]]
        return map(self.__getitem__, rows.tolist())

    def write(self, folder: Path) -> None:
        """Write its files into a new folder, from memory."""
        _write(folder, [getattr(self, name) for name in _ARRAYS], self.regions)


class Packer:
    """Takes places one at a time, and keeps only their bytes."""

    def __init__(self) -> None:
        self._packed, self._ends = bytearray(), array("Q")
        self._regions: dict[str, str] = {}

    def add(self, place: Place) -> int:
        """Pack `place`, and return its row."""
        if place.region:
            self._regions[f"{place.country}.{place.region_code}"] = place.region
            place = replace(place, region="")
        _ENCODER.encode_into(place, self._packed, -1)
        self._ends.append(len(self._packed))
        return len(self._ends) - 1

    def write(self, folder: Path, keys: Array, rows: Array) -> None:
        """Write the places, with a link from each of the sorted `keys` to the row beside it."""
        bounds = np.cumsum(np.bincount(keys + 1))
        numbers = (
            a.astype(np.min_scalar_type(a.max())) for a in (np.array(self._ends), rows, bounds)
        )
        _write(folder, [np.frombuffer(self._packed, np.uint8), *numbers], self._regions)


def _write(folder: Path, arrays: list[Array], regions: dict[str, str]) -> None:
    folder.mkdir()
    for name, values in zip(_ARRAYS, arrays, strict=True):
        write_array(folder / f"{name}.npy", values)
    write_json(folder / "regions.json", regions)
