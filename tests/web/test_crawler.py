import gzip
import socket
import threading
import time
import tracemalloc

import pytest

from taskkit.web.fetching import fetch_all
from taskkit.web.settings import FetchSettings


def test_shorteners_are_followed_to_the_article(site, fetch):
    site.on("/a", 301, Location="/são".encode().decode("latin-1"))
    site.on("/s%C3%A3o", 200, b'<meta http-equiv="Refresh" content="0;URL=//news.test/story">')
    outcome = fetch("http://short.test/a")
    assert (outcome.detail, outcome.text) == ("http://news.test/story", "The river rose in Perth.")


def test_redirects_are_capped(site, fetch):
    site.on("/story", 302, Location="/story")
    assert fetch(max_redirects=3).status == "too many redirects"
    assert site.paths.count("/story") == 4


@pytest.mark.parametrize("agent", [b"*", b"taskkit"])
def test_robots_txt_is_obeyed_after_a_redirect(site, fetch, agent):
    site.on("/robots.txt", 200, b"User-agent: %s\nDisallow: /story" % agent)
    site.on("/a", 301, Location="http://news.test/story")
    assert fetch("http://short.test/a").status == "disallowed"
    assert "/story" not in site.paths


def test_robots_txt_is_obeyed_whatever_type_it_is_served_as(site, fetch):
    site.on("/robots.txt", 200, b"User-agent: *\nDisallow: /", Content_Type="binary/octet-stream")
    assert fetch().status == "disallowed"


def test_a_site_whose_robots_txt_fails_is_left_alone(site, fetch):
    site.on("/robots.txt", 500)
    assert (fetch().status, site.paths) == ("busy", ["/robots.txt"])


def test_crawl_delay_spaces_the_requests(site, fetch):
    site.on("/robots.txt", 200, b"User-agent: *\nCrawl-delay: 0.2")
    site.on("/a", 301, Location="/story")
    began = time.monotonic()
    assert fetch("http://news.test/a").status == "article"
    assert time.monotonic() - began >= 0.2


def test_retry_after_is_waited_out(site, fetch):
    def busy_once(request):
        site.on("/story")
        request.reply(503, Retry_After="1")

    site.routes["/story"] = busy_once
    began = time.monotonic()
    assert fetch().status == "article"
    assert time.monotonic() - began >= 1


@pytest.mark.parametrize("wait", ["3600", "Fri, 01 Jan 2100 00:00:00 GMT"])
def test_a_long_retry_after_puts_off_the_whole_host(site, wait):
    for path in ("/a", "/b"):
        site.on(path, 429, Retry_After=wait)
    outcomes = fetch_all(["http://news.test/a", "http://news.test/b"], FetchSettings(per_host=1))
    assert [outcome.status for outcome in outcomes] == ["busy", "busy"]
    assert len(site.paths) == 2  # robots.txt and one page


def test_a_host_gets_few_requests_at_once_and_queueing_is_not_timed(site):
    active, counts = set(), []

    def slow(request):
        active.add(request)
        time.sleep(0.4)  # eight turns outlast the cap, and one leaves room for a busy machine
        counts.append(len(active))
        active.remove(request)
        request.reply()

    site.routes = {f"/{n}": slow for n in range(16)}
    urls = [f"http://news.test{path}" for path in site.routes]
    outcomes = fetch_all(urls, FetchSettings(per_host=2, max_seconds=3))
    assert {outcome.status for outcome in outcomes} == {"article"}
    assert (max(counts), site.paths.count("/robots.txt")) == (2, 1)


def test_size_is_capped(fetch):
    assert fetch(max_bytes=75).status == "too large"
    assert fetch(max_bytes=76).status == "article"


def test_a_compressed_page_is_not_inflated_past_the_cap(site, fetch):
    site.on("/story", 200, gzip.compress(bytes(30_000_000)), Content_Encoding="gzip")
    tracemalloc.start()
    outcome = fetch(max_bytes=100_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert outcome.status == "too large"
    assert peak < 5_000_000


@pytest.mark.parametrize("path", ["/story", "/robots.txt"])
@pytest.mark.parametrize("opening", [b"HTTP/1.0 200 OK\r\nX: ", b"HTTP/1.0 200 OK\r\n\r\n<p>"])
def test_time_is_capped_against_a_server_that_drips(site, fetch, path, opening):
    finished = threading.Event()

    def drip(request):
        request.wfile.write(opening)
        for _ in range(500):
            request.wfile.write(b"a")
            time.sleep(0.01)
        finished.set()

    site.routes[path] = drip
    assert fetch(max_seconds=0.15).status == "timed out"
    assert not finished.is_set()


def test_time_is_capped_over_all_redirects(site, fetch):
    site.routes["/story"] = lambda request: time.sleep(0.1) or request.reply(302, Location="/story")
    assert fetch(max_seconds=0.25).status == "timed out"


def test_time_is_capped_against_a_resolver_that_hangs(fetch, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: released.wait(5) and [])
    assert fetch(max_seconds=0.1).status == "timed out"
    released.set()


def test_a_shortener_that_bars_crawlers_is_asked_only_on_request(site, fetch, caplog):
    def robots(request):
        request.reply(
            200, b"User-agent: *\nDisallow: /" * (request.headers["Host"] == "short.test")
        )

    caplog.set_level("INFO", "taskkit")
    site.routes["/robots.txt"] = robots
    site.on("/aB3", 301, Location="http://news.test/story")
    assert (fetch("http://short.test/aB3").status, site.paths) == ("disallowed", ["/robots.txt"])
    assert "1 URLs are short links" in caplog.text
    assert fetch("http://short.test/aB3", resolve_short_links=True).status == "article"


def test_resolving_short_links_never_reads_a_barred_page(site, fetch):
    site.on("/robots.txt", 200, b"User-agent: *\nDisallow: /")
    site.on("/a", 301, Location="/news/2024/story")
    for link in ("http://news.test/story", "http://short.test/a"):
        outcome = fetch(link, resolve_short_links=True)
        assert (outcome.status, outcome.text) == ("disallowed", "")
    assert "/news/2024/story" not in site.paths
