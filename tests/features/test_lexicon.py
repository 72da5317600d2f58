import pytest

from taskkit.features.lexicon import Lexicon
from taskkit.gazetteer.sources import recipe_of
from taskkit.tasks.task import Task


def test_a_tasks_list_replaces_its_namesake_and_leaves_the_others(make_task):
    files = {"features/cues/streets.txt": "Strasse\n", "features/cues/pubs.txt": "# Mine\narms\n"}
    cues = Task.open(make_task(files=files)).training().lexicon.cues
    assert (cues["streets"], cues["pubs"]) == ({"strasse"}, {"arms"})
    assert "near" in cues["prepositions"]


def test_a_task_can_bring_its_own_spellings_and_clusters(make_task):
    files = {"han.txt": "brissy\tbrisbane\n", "features/clusters.paths": "01\tPerth\t3\n"}
    lexicon = Task.open(make_task('normalisation = "han.txt"', files)).training().lexicon
    assert (lexicon.spellings, lexicon.clusters) == ({"brissy": "brisbane"}, {"perth": "01"})


@pytest.mark.parametrize("line", ["brissy\tbrisbane\t12\r\n", '"brissy"\t"brisbane"\n'])
def test_a_dictionary_from_a_spreadsheet_gives_the_same_spellings(make_task, line):
    task = Task.open(make_task('normalisation = "han.txt"', {"han.txt": line}))
    assert task.training().lexicon.spellings == {"brissy": "brisbane"}


def test_a_list_replaces_its_namesake_in_any_case_and_strays_are_passed_over(save, tmp_path, dump):
    save("cues/Streets.TXT", "wynd\n")
    for stray in ("._streets.txt", "~$reets.txt"):
        save(f"cues/{stray}", bytes(99))
    assert Lexicon.build(tmp_path, recipe_of([str(dump)])).cues["streets"] == {"wynd"}
