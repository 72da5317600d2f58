import pytest

from taskkit.formats import read_docs


@pytest.fixture
def read(save):
    return lambda name, content, **options: list(read_docs(save(name, content), **options))
