import json

import pytest

from taskkit import Doc, Span, TaskkitError

TWEET = {"id": "7", "text": "Smoke in Perth", "user_location": "WA"}
V2 = {"id": "7", "text": "Smoke…", "note_tweet": {"text": "Smoke in Perth"}, "author_id": "3"}


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(TWEET) + "\n\n",
        json.dumps([TWEET]),
        json.dumps([TWEET], indent=2),
        json.dumps({"id": 7, "full_text": "Smoke in Perth", "user": {"id": 3, "location": "WA"}}),
        json.dumps(
            {
                **TWEET,
                "id": 6,
                "id_str": "7",
                "text": "Smoke…",
                "extended_tweet": {"full_text": "Smoke in Perth"},
            }
        ),
        json.dumps({**V2, "author": {"location": "WA"}}),
        json.dumps({"data": [V2], "includes": {"users": [{"id": "3", "location": "WA"}]}}),
    ],
)
def test_tweets_are_read_in_every_shape_of_the_api(read, content):
    assert read("a", content) == [Doc("7", "Smoke in Perth", author_location="WA")]


def test_idrisi_mentions_keep_their_types_and_absent_ones_mean_unlabelled(read):
    docs = read(
        "a.jsonl",
        '{"tweet_id": "1", "text": "in Perth", "location_mentions": '
        '[{"text": "Perth", "type": "City/town", "start_offset": 3, "end_offset": 8}]}\n'
        '{"tweet_id": "2", "text": "dry", "location_mentions": []}\n'
        '{"tweet_id": "3", "text": "wet"}\n',
    )
    assert docs[0].spans == (Span("Perth", 3, 8, "City/town"),)
    assert [doc.labelled for doc in docs] == [True, True, False]


def test_answers_take_their_text_from_the_tweets(read):
    line = '{"id": "7", "locations": [{"text": "Perth", "start": 3, "end": 8, "confidence": 0.5}]}'
    assert read("a.jsonl", line, texts={"7": Doc("7", "in Perth")}) == [
        Doc("7", "in Perth", (Span("Perth", 3, 8, confidence=0.5),), labelled=True)
    ]


def test_names_without_offsets_are_a_word_list(read):
    [doc] = read("a.jsonl", '{"text": "in New York", "locations": ["New York"]}')
    assert (doc.word_list, doc.spans) == (("new", "york"), (Span("New York", 3, 11),))


def test_half_an_emoji_is_replaced_without_moving_offsets(read):
    assert read("a.jsonl", r'{"text": "\ud83d Perth"}')[0].text == "\ufffd Perth"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "cut', "this is not valid JSON"),
        ("7", "expected an object"),
        ('{"name": "Perth"}', "the object has no `text`"),
        ('{"id": 9.02025e17, "text": ""}', "a spreadsheet has rounded"),
        ('{"text": "a", "locations": [{"text": "a"}]}', "cannot read the mention"),
        (
            '{"text": "in Perth", "locations": [{"text": "Perth", "start": 2, "end": 7}]}',
            "the text at 2-7 is ' Pert'",
        ),
    ],
)
def test_faults_are_refused_with_their_line(read, line, message):
    with pytest.raises(TaskkitError, match=f"jsonl:2: {message}"):
        read("a.jsonl", '{"text": "fine"}\n' + line)
