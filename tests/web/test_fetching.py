from taskkit.web.fetching import fetch_all
from taskkit.web.settings import FetchSettings


def test_every_kind_of_bad_link_gets_an_outcome_and_stops_nothing(site):
    site.on("/photo", Content_Type="image/png")
    site.on("/blank", 200, b"<html></html>")
    site.on("/cut", Content_Length="9999")
    site.on("/corrupt", Content_Encoding="gzip")
    site.on("/nowhere", 302)
    site.routes["/garbage"] = lambda request: request.wfile.write(b"\x00\x01 hello")
    expected = {
        "http://news.test/missing": "dead",
        "http://news.test/nowhere": "dead",
        "http://news.test/photo": "not html",
        "http://news.test/blank": "no text",
        "http://news.test/cut": "unreachable",
        "http://news.test/corrupt": "unreachable",
        "http://news.test/garbage": "unreachable",
        "http://gone.test/": "unreachable",
        "http://news.test:99999/": "refused",
        "http://": "refused",
        "http://news.test/story": "article",
    }
    assert {o.url: o.status for o in fetch_all(expected, FetchSettings())} == expected


def test_a_page_that_trips_the_parser_stops_nothing(fetch, monkeypatch):
    monkeypatch.setattr("trafilatura.extract", lambda *_, **__: 1 / 0)
    assert fetch().status == "no text"


def test_a_second_run_visits_only_what_may_have_changed(site):
    site.on("/down", 500)
    urls = [f"http://news.test/{path}" for path in ("story", "missing", "down")]
    first = fetch_all(urls, FetchSettings())
    site.requests.clear()
    assert fetch_all(urls, FetchSettings()) == first
    assert site.paths == ["/robots.txt", "/down"]


def test_a_damaged_record_is_fetched_again(fetch, tmp_path):
    fetch()
    (record,) = tmp_path.glob("cache/articles/*.json")
    record.write_text('{"url": ')
    assert fetch().status == "article"


def test_refresh_takes_new_text_but_never_loses_an_article(site, fetch):
    fetch()
    site.on("/story", 200, b"<p>The river fell.</p>")
    assert fetch(refresh=True).text == "The river fell."
    site.on("/story", 404)
    assert fetch(refresh=True).text == "The river fell."


def test_the_page_names_its_encoding_when_the_header_does_not(site, fetch):
    page = '<html><head><meta charset="windows-1252"></head><body><p>Rain in São Paulo.</p>'
    site.on("/story", 200, page.encode("cp1252"))
    assert fetch().text == "Rain in São Paulo."
