import io
import json
import sys
from typing import NamedTuple

import pytest

from taskkit.cli import main
from taskkit.progress import log


class Result(NamedTuple):
    status: object
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def taskkit(monkeypatch, capsys):
    """Run the command in this process. Any exception but an exit fails the test."""
    for name in ("handlers", "propagate", "level"):
        monkeypatch.setattr(log, name, getattr(log, name))

    def taskkit(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["taskkit", *map(str, arguments)])
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin.encode())))
        )
        with pytest.raises(SystemExit) as stop:
            main()
        return Result(stop.value.code, *capsys.readouterr())

    return taskkit
