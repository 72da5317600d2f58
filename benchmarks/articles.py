"""Scores article extraction on saved pages, or serves them on loopback with a task to fetch."""

import argparse
import gzip
import re
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pandas as pd

from taskkit.paths import shipped
from taskkit.storage.values import read_json
from taskkit.web.markup import article_text, decode, paragraphs

CONTENT_TYPE = "text/html; charset=utf-8"


def overlap(gold: str, found: str) -> dict[str, float]:
    """Precision, recall and F1 over the two bags of words."""
    wanted, got = (Counter(re.findall(r"\w+", text)) for text in (gold, found))
    shared = (wanted & got).total()
    return {
        "precision": shared / max(got.total(), 1),
        "recall": shared / wanted.total(),
        "F1": 2 * shared / (got.total() + wanted.total()),
    }


def score(pages: dict[str, bytes], truth: dict[str, dict[str, str]]) -> pd.DataFrame:
    """Means over pages, for the extractor and for its fallback alone."""
    html = {name: decode(gzip.decompress(page), CONTENT_TYPE) for name, page in pages.items()}
    means = {
        extract.__name__: pd.DataFrame(
            overlap(truth[name]["articleBody"], extract(html[name])) for name in pages
        ).mean()
        for extract in (article_text, paragraphs)
    }
    return pd.DataFrame(means).T


def write_task(folder: Path, links: list[str]) -> None:
    """Make the sample task with `links` added. Its own lose their scheme, so are never visited."""
    folder.mkdir(parents=True, exist_ok=True)
    for path in shipped("sample").glob("*.csv"):
        table = pd.read_csv(path, dtype=str, keep_default_na=False)
        table = table.replace(r"(?i)https?://|www\.", "", regex=True)
        if path.stem == "unlabelled":
            table.loc[: len(links) - 1, "text"] += [f" {link}" for link in links]
        table.to_csv(folder / path.name, index=False)
    (folder / "task.toml").write_text("[fetch]\nallow_private_addresses = true\n")


def serve(pages: dict[str, bytes], port: int, task: Path) -> None:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if not (page := pages.get(self.path[1:])):
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", CONTENT_TYPE)
            self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            self.wfile.write(page)
            return None

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        write_task(task, [f"http://127.0.0.1:{server.server_port}/{name}" for name in pages])
        print(f"Serving {len(pages)} pages. Now run: taskkit fetch {task}", flush=True)
        server.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds articles/")
    parser.add_argument("--serve", type=int, metavar="PORT", help="serve the pages until stopped")
    parser.add_argument("--task", type=Path, default="build/articles", help="the task to write")
    args = parser.parse_args()

    truth = read_json(args.data / "articles/ground-truth.json")
    pages = {name: (args.data / f"articles/html/{name}.html.gz").read_bytes() for name in truth}
    if args.serve is None:
        print(score(pages, truth).to_string(float_format="{:.3f}".format))
    else:
        serve(pages, args.serve, args.task)


if __name__ == "__main__":
    main()
