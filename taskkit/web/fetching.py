"""Fetches many URLs at once, recording each outcome as it comes so that a run can resume."""

from collections.abc import Iterable
from multiprocessing.pool import ThreadPool

from taskkit.progress import log
from taskkit.storage.digests import digest
from taskkit.web.crawler import Crawler
from taskkit.web.markup import article_text, decode
from taskkit.web.outcomes import FetchError, Outcome, Status, recorded
from taskkit.web.settings import FetchSettings


def fetch_all(urls: Iterable[str], settings: FetchSettings, refresh: bool = False) -> list[Outcome]:
    """The outcome of each distinct URL. One whose record stands is visited only on `refresh`."""
    crawler = Crawler(settings)
    limits = digest(
        settings.allow_private_addresses,
        settings.resolve_short_links,
        settings.max_bytes,
        settings.max_redirects,
    )
    earlier = {url: recorded(url) for url in urls}
    outcomes = {url: old for url, old in earlier.items() if old}
    due = [url for url, old in earlier.items() if refresh or not (old and old.stands(limits))]
    due.sort(key=digest)  # mixes the hosts, so that the workers do not all queue for one

    def visit(url: str) -> Outcome:
        outcome = Outcome(url, *_visit(crawler, url), limits=limits)
        if (old := earlier[url]) and old.text and not outcome.text:
            return old  # links rot, and the article cannot be had again
        outcome.record()
        return outcome

    log.info("%d URLs, %d to visit", len(earlier), len(due))
    with ThreadPool(settings.workers) as pool:  # unlike an executor, it lets Ctrl-C leave at once
        for done, outcome in enumerate(pool.imap_unordered(visit, due), 1):
            outcomes[outcome.url] = outcome
            if done % 100 == 0:
                log.info("Visited %d of %d", done, len(due))
    short = sum(outcome.is_at_short_link for outcome in outcomes.values())
    if short and not settings.resolve_short_links:
        log.info(
            "%d URLs are short links, such as t.co's, whose hosts bar crawlers in robots.txt. To "
            "ask those hosts only where each link leads, add --resolve-short-links.",
            short,
        )
    return [outcomes[url] for url in earlier]


def _visit(crawler: Crawler, url: str) -> tuple[Status, str, str]:
    try:
        page = crawler.page(url)
        text = article_text(decode(page.body, page.headers.get("Content-Type")))
    except FetchError as error:
        return error.status, error.detail, ""
    except Exception as error:  # a stranger's page may trip any parser, and must not end the run
        return Status.NO_TEXT, repr(error), ""
    return Status.ARTICLE if text else Status.NO_TEXT, page.url.url, text
