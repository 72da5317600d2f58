import pytest

from taskkit import Doc, Span, TaskkitError
from taskkit.formats import FORMATS, save_submission
from taskkit.scoring.leaderboard import file_entries, leaderboard
from taskkit.scoring.solution import Solution, Split

GOLD = "id,locations,Usage\n1,a,Public\n2,b,public\n3,c,Private\n4,d e,PrivateTest\n5,f,Ignored\n"


def answers(*words):
    return "id,locations\n" + "".join(f"{id},{word}\n" for id, word in enumerate(words, 1))


@pytest.fixture
def rank(save):
    def rank(gold=GOLD, metric="mean-f", **files):
        paths = [save(f"{name}.csv", text) for name, text in files.items()]
        solution = Solution.read(save("gold.csv", gold))
        return leaderboard(solution, file_entries(paths), metric).set_index("name")

    return rank


def test_the_private_score_ranks_and_the_change_is_from_the_public_rank(rank):
    table = rank(overfit=answers("a", "b", "x", "d", "f"), sound=answers("a", "x", "c", "d e", "x"))
    columns = ["rank", "change", "public", "private", "mean_f"]
    assert table.loc["sound", columns].tolist() == [1, 1, 0.5, 1, 0.75]
    assert table.loc["overfit", columns].tolist() == pytest.approx([2, -1, 1, 1 / 3, 2 / 3])
    assert table.index.tolist() == ["sound", "overfit"]


def test_a_lower_word_error_rate_ranks_higher(rank):
    table = rank(metric="wer", bad=answers(*"abxxf"), good=answers(*"abcdf"))
    assert table["private"].to_dict() == pytest.approx({"good": 1 / 3, "bad": 1})
    assert table.index[0] == "good"


def test_equal_scores_share_a_rank_and_only_a_clear_gap_is_no_tie(rank):
    right = answers(*"a" * 40)
    table = rank(right, one=right, two=right, poor=answers(*"b" * 40))
    assert table["rank"].tolist() == [1, 1, 3]
    assert table["tied_with_next"].tolist()[:2] == [True, False]


def test_an_invalid_submission_comes_last_with_its_reason(rank):
    table = rank(short=answers("a"), junk="\0" * 50, empty="", whole=answers(*"xxxxx"))
    assert table.index.tolist() == ["whole", "empty", "junk", "short"]
    assert "is missing ids 2, 3, 4, 5" in table.loc["short", "error"]
    assert "not a text file" in table.loc["junk", "error"]


@pytest.mark.parametrize(
    ("gold", "message"),
    [
        (GOLD.replace("3,c,Private", "\n3,c,Privat"), "gold.csv:5: id 3 has the Usage 'Privat'"),
        (GOLD + "1,a,Public\n", "gold.csv repeats id 1"),
        ("id,locations,Usage\n1,a,Ignored\n", "every row is Ignored"),
        ("id,Truth,Usage\n1,a,Public\n", "gold.csv:1: no column is called `locations`"),
        ("id,locations\n", "has no rows"),
    ],
)
def test_a_faulty_solution_is_refused(rank, gold, message):
    with pytest.raises(TaskkitError, match=message):
        rank(gold, one=answers(*"abcdf"))


def test_a_seeded_split_follows_the_ids_and_not_their_order():
    docs = [Doc(str(id), "") for id in range(100)]
    usage = Split(0.3).usage(docs).tolist()
    assert usage.count("public") == 30
    assert Split(0.3).usage(docs[::-1]).tolist() == usage[::-1]
    assert Split(0.3, seed=1).usage(docs).tolist() != usage


def test_files_of_one_name_are_told_apart_by_their_folders(save):
    folders = [save(f"{team}/entry.csv", "").parent for team in "ab"]
    assert list(file_entries(folders)) == [str(folder / "entry.csv") for folder in folders]


def test_backups_and_notes_in_a_folder_are_not_ranked(save, tmp_path):
    for name in ("a.csv", "a.csv.bak", "a.csv~", "README.md", ".DS_Store"):
        save(name, "")
    assert list(file_entries([tmp_path])) == ["a"]


@pytest.mark.parametrize("metric", ["mean-f", "wer"])
@pytest.mark.parametrize("gold_as", FORMATS)
@pytest.mark.parametrize("formats", [FORMATS, ("jsonl", "conll"), ("alta", "idrisi")])
def test_the_same_answers_rank_alike_in_every_format(save, tmp_path, metric, gold_as, formats):
    text = "Perth Darwin, New York, New Delhi, Winston-Salem and Perth"
    names = ["Perth", "Darwin", "New York", "New Delhi", "Winston-Salem", "Perth"]
    starts = [0, 6, 14, 24, 35, 53]
    if gold_as == "conll":  # its tokens are then the text
        text, names[4] = text.replace("-", "_"), "Winston"
    spans = [Span(name, at, at + len(name)) for name, at in zip(names, starts, strict=True)]

    def saved(name, kept, format):
        docs = [Doc(str(n), text, tuple(kept(n)), labelled=True) for n in range(1, 7)]
        save_submission(docs, tmp_path / name, format, [doc.id for doc in docs])
        return tmp_path / name

    save("tweets.csv", "id,text\n" + "".join(f'{n},"{text}"\n' for n in range(1, 7)))
    solution = Solution.read(saved("gold", lambda _: spans, gold_as))
    files = [saved(format, lambda n: spans[:n], format) for format in formats]
    table = leaderboard(solution, file_entries(files), metric)
    assert list(table["rank"]) == list(table["public_rank"]) == [1] * len(formats)
