"""What collectors put around a tweet: pages, wrappers, notices, retweets and expanded links."""

import re
from collections.abc import Iterator
from typing import Any

from taskkit.errors import TaskkitError

Record = dict[str, Any]

#: Fields that hold a list of tweets, or that wrap one.
_PAGES = ("data", "statuses", "results", "tweets")
_WRAPPERS = ("data", "tweet")
#: An object with no other field is a stream's notice, or a page with nothing on it.
_NOTICES = {
    *("limit", "delete", "scrub_geo", "status_withheld", "user_withheld", "disconnect"),
    *("warning", "errors", "meta", "includes", "__twarc", "friends", "friends_str"),
    *("title", "detail", "type", "connection_issue", "disconnect_type"),
}
#: Where a retweet keeps its original: API v1.1 and snscrape. For v2, see `_with_includes`.
_ORIGINALS = ("retweeted_status", "retweetedTweet")
#: Where a link's object keeps the full address, best first.
_ADDRESSES = ("unwound_url", "expanded_url", "url", "urls")
_QUOTED_ADDRESS = re.compile(r"""expanded_url['"]: ?['"]([^'"]+)""")
_ADDRESS = re.compile(r"""https?://(?:(?!,https?://)[^\s'"|])+""")


def records_in(value: Any) -> Iterator[Record]:
    """The tweets in a JSON value, each as one object."""
    for item in [value] if isinstance(value, dict) else _objects(value):
        if "text" in item:
            yield item
        elif "id" not in item and (page := _holder(item, _PAGES, list)):
            yield from _with_includes(_objects(item[page]), item)
        elif wrapper := _holder(item, _WRAPPERS, dict):
            around = {key: held for key, held in item.items() if key != wrapper}
            yield from _with_includes([around | item[wrapper]], item)
        elif not item or not item.keys() <= _NOTICES:
            yield item


def original_of(record: Record) -> Record | None:
    """The tweet that `record` retweets, if the collector kept it."""
    if holder := _holder(record, _ORIGINALS, dict):
        return dict(record[holder])
    for tweet in _listed(record.get("referenced_tweets")):
        if tweet.get("type") == "retweeted" and "text" in tweet:
            return tweet
    return None


def links_in(value: Any) -> tuple[str, ...]:
    """The addresses in a field of links: objects, strings, or either as a table's cell."""
    match value:
        case str():
            text = value.replace("\\/", "/")
            return tuple(_QUOTED_ADDRESS.findall(text) or _ADDRESS.findall(text))
        case list():
            return tuple(link for item in value for link in links_in(item))
        case dict():
            for key in _ADDRESSES:
                if value.get(key):
                    return links_in(value[key])
    return ()


def _objects(value: Any) -> list[Record]:
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, dict) for item in items):
        raise TaskkitError('expected an object, such as {"id": "7", "text": "Smoke in Perth"}.')
    return items


def _holder(item: Record, keys: tuple[str, ...], kind: type) -> str | None:
    for key in keys:
        if isinstance(item.get(key), kind):
            return key
    return None


def _listed(value: Any) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _with_includes(records: list[Record], page: Record) -> Iterator[Record]:
    """API v2 keeps authors and referenced tweets apart. This puts them in, as twarc would."""
    includes = page["includes"] if isinstance(page.get("includes"), dict) else {}
    users, tweets = (
        {str(item.get("id")): item for item in _listed(includes.get(key))}
        for key in ("users", "tweets")
    )
    for record in records:
        if author := users.get(str(record.get("author_id"))):
            record = {"author": author} | record
        if referenced := _listed(record.get("referenced_tweets")):
            whole = [tweets.get(str(tweet.get("id")), {}) | tweet for tweet in referenced]
            record = record | {"referenced_tweets": whole}
        yield record
