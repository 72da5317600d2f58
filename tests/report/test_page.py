"""The report, as Chromium shows it."""

import os
import shutil
from contextlib import chdir

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

from taskkit import TaskkitError
from taskkit.experiments.submit import submit
from taskkit.report.page import write_report
from taskkit.runs.results import result_path, save_table
from taskkit.tasks.task import Task

MARKUP = "😀 </script><img src=x onerror=alert(1)> {{ 7 }} Hobart"
# A tweet, its gold words, and the answers of an outside system, whose errors are thus known.
DEV = [
    ("Smoke in Perth", "perth", "NONE"),
    ("Crews at #SydneyFires", "sydney", "NONE"),
    ("Thanks Oliver for the help", "NONE", "oliver"),
    ("Smoke in Alice Springs", "alice springs", "alice"),
    (MARKUP, "hobart", "hobart"),
    *[("Smoke in Darwin", "darwin", "darwin")] * 60,
]
TOML = "[members.theirs]\npredictions = 'theirs.csv'\n[systems.two]\nmembers = ['crf', 'theirs']\n"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def reports(make_task, tiny, tmp_path_factory):
    """The report on each of three runs."""

    def rows(column):
        return "".join(f"{id},{row[0]},{row[column]}\n" for id, row in enumerate(DEV, 101))

    known = (tiny / "train.csv").read_text() + "201,Smoke in Brisbane,brisbane\n"
    files = {"dev.csv": "id,text,locations\n" + rows(1), "theirs.csv": known + rows(2)}
    task, folder = Task.open(make_task(TOML, files)), tmp_path_factory.mktemp("reports")
    with chdir(folder), pytest.MonkeyPatch.context() as patch:
        for system in ("crf", "two", "theirs"):
            submit(task, system, split="dev", jobs=1)
        save_table(task, "ablation", pd.DataFrame({"row": ["+W,P"], "mean_f": [0.625]}))
        result_path(task, "sweep.svg").write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="10"/>'
        )
        patch.delattr("taskkit.pipeline.fitting.OnDisk.load")  # so that nothing can be tagged
        return {
            "theirs": write_report(task, None, ["crf"], folder / "theirs.html"),
            "two": write_report(task, "two", [], folder / "two.html"),
        }


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page(offline=True)


@pytest.fixture
def show(tab):
    """Open a view. A script error, a dialog or a request for anything else fails the test."""
    faults = []
    for event in ("pageerror", "dialog", "console"):
        tab.on(event, lambda fault: faults.append(fault))
    tab.on("request", lambda request: request.url.startswith("file:") or faults.append(request))

    def show(path, view):
        tab.goto("about:blank")
        tab.goto(f"{path.resolve().as_uri()}#{view}")
        return tab

    yield show
    assert faults == []


def texts(page, selector):
    return page.locator(f"{selector} >> visible=true").all_text_contents()


def test_scores_show_what_was_run_and_the_command_for_the_rest(show, reports):
    page = show(reports["theirs"], "scores")
    assert texts(page, ".lead b") == ["94.87"]  # (61 + 2/3) / 65
    assert texts(page, "#ablation td") == ["+W,P", "62.50"]
    assert page.locator("#sweep img").evaluate("image => image.naturalWidth") == 30
    assert any(command.startswith("taskkit crossval ") for command in texts(page, ".missing code"))


def test_each_filter_finds_its_errors(show, reports):
    page = show(reports["theirs"], "errors")
    assert texts(page, "#found") == ["4 of 65 tweets"]
    for choices, rows in [
        ({"kind": "spurious"}, [2]),
        ({"kind": "boundary"}, [3]),
        ({"kind": "missed"}, [0, 1]),
        ({"seen": "1"}, [0]),
        ({"seen": "", "hashtag": "1"}, [1]),
    ]:
        for name, value in choices.items():
            page.select_option(f"[name={name}]", value)
        assert texts(page, ".text") == [DEV[row][0] for row in rows]


def test_a_tweet_stays_text_and_is_marked_by_code_point(show, reports):
    page = show(reports["theirs"], "errors")
    page.select_option("[name=kind]", "")
    page.fill("[name=search]", "<IMG")
    assert (texts(page, ".text"), texts(page, ".text .gold.said")) == ([MARKUP], ["Hobart"])


def test_a_long_list_comes_a_page_at_a_time(show, reports):
    page = show(reports["theirs"], "errors")
    page.select_option("[name=kind]", "")
    assert len(texts(page, ".text")) == 50
    page.click("#tweets button")
    assert len(texts(page, ".text")) == 65


def test_a_members_own_errors_can_be_browsed_beside_what_the_others_said(show, reports):
    page = show(reports["two"], "errors")
    page.select_option("[name=member]", label="theirs")
    page.select_option("[name=kind]", "boundary")
    assert texts(page, ".about > span")[2:4] == ["crfAlice Springs", "theirsAlice"]
    page.click("nav >> text=Scores")
    assert page.locator("#members ellipse").count() == 2


def test_an_invented_name_leads_to_its_tweets(show, reports):
    page = show(reports["theirs"], "model")
    assert texts(page, "#missed a") == ["Perth", "Sydney"]
    page.click("#spurious >> text=Oliver")
    page.wait_for_selector("#found")
    assert texts(page, ".text") == ["Thanks Oliver for the help"]


def test_the_crfs_features_and_the_calibration_are_shown(show, reports):
    page = show(reports["two"], "model")
    assert len(texts(page, "#features samp")) == 40
    assert page.locator("#calibration circle").count() > 1


def test_two_runs_are_compared_tweet_by_tweet(show, reports):
    page = show(reports["theirs"], "compare")
    page.select_option("[name=change]", label="what it broke")
    assert texts(page, ".text")[:2] == ["Smoke in Perth"] * 2
    assert texts(page, ".text .gold")[:2] == ["Perth"] * 2
    assert texts(page, "article:first-child .said") == ["Perth"]
    assert "system: crf → theirs" in texts(page, ".comparison .note")[0]


def test_before_any_run_the_report_names_the_command(show, tiny, in_scratch):
    page = show(write_report(Task.open(tiny)), "errors")
    assert texts(page, "code")[0].startswith("taskkit submit ")
    with pytest.raises(TaskkitError, match="has no runs"):
        write_report(Task.open(tiny), "crf")


def test_types_are_scored_and_a_wrong_one_is_an_error_of_its_own(show, make_typed_task, in_scratch):
    dev = (folder := make_typed_task()) / "dev.jsonl"
    dev.write_text(dev.read_text().replace('"CITY"', '"<b>ISL"', 1))
    submit(task := Task.open(folder), "crf", jobs=1)
    page = show(report := write_report(task), "scores")
    assert texts(page, "#types td")[:5] == ["LOC", "100.00", "100.00", "100.00", "3"]
    assert "<b>ISL" in texts(page, "#types td")
    page = show(report, "errors")
    page.select_option("[name=kind]", "mistyped")
    assert texts(page, "#tweets b") == ["Sydney <b>ISL", "Sydney CITY"]


def test_a_tweet_runs_the_way_that_most_of_its_letters_do(show, make_task, in_scratch):
    dev = (
        "id,text,locations\n1,RT @LebanonNewsDesk: حريق في بيروت,بيروت\n2,بيروت is on fire,بيروت\n"
    )
    task = Task.open(make_task(files={"dev.csv": dev}))
    submit(task, "crf", split="dev", jobs=1)
    page = show(write_report(task, None, [], None), "errors")
    page.select_option("[name=kind]", "")
    ways = page.locator("#tweets .text").evaluate_all("all => all.map(text => text.dir)")
    assert sorted(zip(ways, texts(page, "#tweets .text"), strict=True)) == [
        ("ltr", "بيروت is on fire"),
        ("rtl", "RT @LebanonNewsDesk: حريق في بيروت"),
    ]
