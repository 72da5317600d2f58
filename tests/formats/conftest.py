import pytest

from taskkit.formats import read_docs


@pytest.fixture
def save(tmp_path):
    """Write text or bytes, exactly, to a file in a scratch folder."""

    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save):
    return lambda name, content, **options: list(read_docs(save(name, content), **options))
