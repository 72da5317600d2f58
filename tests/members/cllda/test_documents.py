from dataclasses import replace

import numpy as np
import pytest

from taskkit import Doc, Span
from taskkit.members.cllda import ClldaSettings
from taskkit.members.cllda.documents import Documents
from taskkit.members.cllda.mentions import Mentions, is_retweet
from taskkit.text.bio import segments_of, tags_of


@pytest.fixture
def mentions_of(table_of):
    """The mentions in texts such as `campus|meet at [GAB]`."""

    def mentions_of(*marked):
        docs = []
        for group, text in (line.split("|") for line in marked):
            span = Span("", text.index("["), text.index("]") - 1)
            docs.append(Doc("", text.replace("[", "").replace("]", ""), (span,), group=group))
        table = table_of(*docs)
        segments = segments_of(table.batch, tags_of(table.batch))
        return Mentions.pooled([Mentions.of(table, segments, "column")])

    return mentions_of


def test_a_context_is_three_tokens_each_side_within_the_tweet(mentions_of):
    mentions = mentions_of("|so we Meet at [the GAB] 310", "|[Gab] is in a hurry")
    assert mentions.names.tolist() == ["gab", "gab"]
    assert np.take(mentions.contexts.values, mentions.contexts.codes).tolist() == [
        ["we", "meet", "at _", "_ 0", "", ""],
        ["", "", "", "_ is", "in", "a"],
    ]


def test_mentions_are_pooled_by_name_and_small_communities_join(mentions_of):
    mentions = mentions_of("a|at [GAB]", "b|at [UNT]", "a|at [gab] once")
    documents = Documents.of(mentions, ClldaSettings(smallest_community=2), 0)
    columns = (column.tolist() for column in vars(documents).values())
    assert list(zip(*columns, strict=True)) == [
        ("gab", "a", "at _"),
        ("gab", "a", "at _"),
        ("unt", "", "at _"),
    ]


def test_only_the_commonest_names_and_some_of_their_mentions_are_kept(mentions_of):
    mentions = mentions_of(*["|at [GAB]"] * 5, *["|at [UNT]"] * 2)
    documents = Documents.of(mentions, replace(ClldaSettings(), names=1, mentions=3), 0)
    assert documents.names.tolist() == ["gab"] * 3


def test_a_retweet_is_one_that_opens_with_rt():
    texts = ["RT @a: hi", "“rt @a hi", "RTA closes a road", "please RT"]
    assert [is_retweet(Doc("", text)) for text in texts] == [True, True, False, False]
