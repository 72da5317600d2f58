import pytest
from hypothesis import given
from hypothesis import strategies as st

import taskkit
from taskkit import Doc, TaskkitError
from taskkit.doc import Token
from taskkit.features.columns import COLUMNS
from taskkit.features.templates import Templates, read_templates

CONLL = "in\tIN\tO\nPerth\tNNP\tB-LOC\n\nto\tIN\tO\nbed\tNN\tO\n\n"


@pytest.fixture(scope="module")
def parse(tmp_path_factory):
    path = tmp_path_factory.mktemp("templates") / "my.template"

    def parse(text, corpus_columns=None):
        path.write_text(text, encoding="utf-8")
        return read_templates([path], corpus_columns)

    return parse


def test_macros_take_names_or_numbers_and_may_be_joined(parse):
    text = "# Unigram\nU00:%x[-1,lemma]/%x[+2,0] # not %x[0,pos]\n\nU01:%x[0, POS]\nU02:bias\nB\n"
    assert parse(text) == Templates((((-1, "lemma"), (2, "word")), ((0, "pos"),), ()), True)


def test_a_comment_may_follow_a_tab(parse):
    assert parse("U00:%x[0,word]\t# was %x[0,lemma]\n") == Templates((((0, "word"),),), False)


def test_numbers_count_a_conll_files_own_columns(parse):
    assert parse("U00:%x[0,0]/%x[0,1]", 2).columns == ["1", "word"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("U01:%x[0,lema]", "Did you mean 'lemma'"),
        ("U01:%x[0]", "malformed"),
        ("U01:%x[9,word]", "too far"),
        ("U01:%x[-1,label]", "reads the label"),
        ("U01:%x[0,99]", "is past the label"),
        ("B01:%x[0,word]", "bare `B` line"),
        ("%x[0,word]", "starts with U, B or #"),
    ],
)
def test_a_bad_line_is_named(parse, line, message):
    with pytest.raises(TaskkitError, match=rf"my\.template:2: .*{message}"):
        parse(f"U00:%x[0,word]\n{line}\n")


def test_a_file_with_no_features_is_refused(parse):
    with pytest.raises(TaskkitError, match="no `U` line"):
        parse("# nothing\nB\n")


@pytest.fixture
def conll_task(make_task):
    def conll_task(template):
        files = {"train.csv": None, "train.conll": CONLL * 5, "features/my.template": template}
        return make_task('[crf]\ntemplates = ["my"]', files)

    return conll_task


def test_the_label_of_a_three_column_file_may_not_be_read(conll_task):
    with pytest.raises(TaskkitError, match=r"my\.template:2: column 2 reads the label"):
        taskkit.train(conll_task("U00:%x[0,1]\nU01:%x[0,2]\n"), "crf", jobs=1)


def test_a_corpus_column_is_learnt_from_and_then_needed(conll_task, places):
    tagger = taskkit.train(conll_task("U00:%x[0,1]\n"), "crf", jobs=1)
    tokens = (Token("a", 0, 1, ("NN",)), Token("b", 2, 3, ("NNP",)))
    assert places(tagger.tag([Doc("1", "a b", tokens=tokens)])) == [["b"]]
    with pytest.raises(TaskkitError, match="reads column 1 of a CoNLL file"):
        tagger.tag(["a b"])


MACROS = st.lists(st.tuples(st.integers(-8, 8), st.sampled_from(list(COLUMNS))), max_size=3)


@given(st.lists(MACROS.map(tuple), min_size=1, max_size=5, unique=True), st.booleans())
def test_templates_survive_being_written_with_names_or_numbers(parse, unigrams, transitions):
    lines = ["U:" + "/".join(f"%x[{row},{name}]" for row, name in line) for line in unigrams]
    templates = parse("\n".join(lines + ["B"] * transitions))
    assert templates == Templates(tuple(unigrams), transitions)
    assert parse(templates.numbered(list(COLUMNS))) == templates


PIECES = ["U", "B", "\n", "%x[", "0", "-1", "99", "²", "٣", ",", "]", "word", "#", " ", "U:%x[0,"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_known_columns_or_a_message_that_names_the_file(parse, text):
    try:
        is_sound = set(parse(text).columns) <= set(COLUMNS)
    except TaskkitError as error:
        is_sound = "my.template" in str(error)
    assert is_sound


@pytest.mark.parametrize(
    ("line", "message"), [("U00:x[0,word]", "malformed"), ("Updated list", "Put # before a title")]
)
def test_a_slip_does_not_become_a_bias(save, line, message):
    with pytest.raises(TaskkitError, match=f"t:2: .*{message}"):
        read_templates([save("t", f"U0:%x[0,word]\n{line}\n")])
