import pytest

from taskkit import TaskkitError
from taskkit.formats import read_with_texts


def test_ids_take_their_texts_from_the_tweets_file_and_not_its_backup(save):
    save("tweets.bak", "id,text\n1,Old\n")
    save("tweets.csv", "id,text\n1,Smoke in Perth\n")
    [doc] = read_with_texts(save("train.csv", "id,locations\n1,perth\n"))
    assert doc.text == "Smoke in Perth"


def test_answers_without_texts_are_not_tagged_as_empty(save):
    with pytest.raises(TaskkitError, match="csv:2: id 1 has no text"):
        list(read_with_texts(save("train.csv", "id,locations\n1,perth\n")))


@pytest.mark.parametrize("content", ["id,text\n1,Rain here\n", "Rain here\n"])
def test_a_tweets_file_that_is_not_needed_is_not_read(save, content):
    save("tweets.csv", bytes(99))
    assert [doc.text for doc in read_with_texts(save("new", content))] == ["Rain here"]
