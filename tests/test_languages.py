"""Tasks in other languages, from the training text to the answer."""

import json
import logging
from itertools import product

import pytest

import taskkit
from taskkit import Doc, TaskkitError
from taskkit.formats.alignment import align
from taskkit.formats.wordlists import parse_word_list
from taskkit.gazetteer.sources import open_gazetteer, recipe_of
from taskkit.gazetteer.tagger import Matcher
from taskkit.pipeline.unlearned import LanguageWatch
from taskkit.tasks.systems import specs_of
from taskkit.tasks.task import Task
from taskkit.text.frequency import frequencies_for
from taskkit.text.languages import codes_of

# Frames that hold a place, frames that hold a person, the places, and the people.
LANGUAGES = {
    "de": (
        "Stau auf der Straße nach {} wegen eines Unfalls|Heute gibt es in {} keinen Strom",
        "Vielen Dank an {} für die Hilfe|Ich bin heute sehr stolz auf {}",
        "Köln München Bremen Dresden Kassel Leipzig",
        "Jürgen Oma Petra",
    ),
    "ja": (
        "今日は{}で大雨が降っています|先ほど{}に避難所が開きました",
        "今日は{}さんと話しました|先ほど{}さんに感謝しました",
        "東京 大阪 京都 札幌 名古屋 横浜",
        "田中 鈴木 佐藤",
    ),
    "ar": (
        "حريق كبير في {} صباح اليوم|وصلت المساعدات إلى {} بعد السيول",
        "شكرا يا {} على المساعدة اليوم|قال {} إن كل شيء بخير",
        "بيروت عمان الكويت جدة دمشق القاهرة",
        "أحمد فاطمة خالد",
    ),
    "th": (  # wordfreq and simplemma lack it
        "วันนี้น้ำท่วมที่{}หนักมาก|เกิดไฟไหม้ใน{}เมื่อคืนนี้",
        "ขอบคุณ{}ที่ช่วยเหลือ|วันนี้คุณ{}ทำอาหารให้เรา",
        "กรุงเทพ ภูเก็ต ลำปาง ระยอง สงขลา เชียงใหม่",
        "สมชาย มาลี วิชัย",
    ),
}
ENGLISH = ["The roads are shut all over the city tonight", "Thanks to all who came to help us"]


def rows_of(code):
    """Labelled rows without the last place, and then one text that names it."""
    frames, chatter, places, people = LANGUAGES[code]
    *seen, unseen = places.split()
    rows = [
        (frame.format(name), [{"start": (at := frame.index("{")), "end": at + len(name)}])
        for frame, name in product(frames.split("|"), seen)
    ]
    rows += [(f.format(name), []) for f, name in product(chatter.split("|"), people.split())]
    return rows, frames.split("|")[0].format(unseen), unseen


@pytest.fixture
def task_in(make_task):
    def task_in(*codes, toml=""):
        rows = [row for code in codes for row in rows_of(code)[0]]
        lines = (json.dumps({"text": text, "locations": spans}) + "\n" for text, spans in rows)
        files = {
            "train.jsonl": "".join(lines),
            "gazetteer/places.txt": "\n".join(n for c in codes for n in LANGUAGES[c][2].split()),
        }
        toml += 'metric = "span-f"\n[crf]\nc2 = 0.5\n'
        return make_task(toml, dict.fromkeys(["train.csv", "dev.csv", "test.csv"]) | files)

    return task_in


@pytest.mark.parametrize("codes", [["de"], ["ja"], ["ar"], ["th"], ["ar", "ja"]], ids="+".join)
def test_a_saved_crf_finds_a_new_place_in_the_languages_it_was_found_to_have(
    task_in, codes, tmp_path, places, caplog
):
    caplog.set_level(logging.INFO, "taskkit")
    taskkit.train(task_in(*codes), "crf", jobs=1).save(tmp_path / "model")
    assert caplog.text.count("found from the training text") == 1
    tagger = taskkit.load(tmp_path / "model")
    assert sorted(tagger.description.languages) == codes
    for _, text, name in map(rows_of, codes):
        assert places([tagger(text), tagger("")]) == [[name], []]


@pytest.mark.parametrize("code", ["ja", "ar"])
def test_every_member_of_the_stack_runs_without_english(task_in, code, places):
    _, text, name = rows_of(code)
    tagger = taskkit.train(task_in(code), "stack", jobs=1)
    assert list(tagger.members) == ["crf", "ner", "rules", "cllda"]
    assert places([tagger(text)]) == [[name]]


def test_the_encoder_is_multilingual_unless_the_task_is_in_english(task_in, tiny):
    models = [specs_of(Task.open(t), "encoder")[0].settings.model for t in (tiny, task_in("de"))]
    assert models == ["FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base"]


@pytest.mark.parametrize("setting", ['"fr"', '"FR"', '"French"', '"fr-CA"', '["fra", "fr"]'])
def test_the_setting_overrules_what_would_be_found(task_in, setting):
    assert Task.open(task_in("de", toml=f"language = {setting}\n")).languages == ("fr",)


def test_a_language_that_does_not_exist_is_refused(task_in):
    with pytest.raises(TaskkitError, match="'Elvish' is no language"):
        taskkit.train(task_in("de", toml='language = "Elvish"\n'), "crf")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("سيول في الاسكندريه", ["الاسكندريه"]),
        ("أمطار بالكويت وللكويت", ["بالكويت", "وللكويت"]),
        ("東京都と京都へ", ["東京都", "京都"]),
        ("दिल्ली दलाल दल्ल", ["दिल्ली"]),
        ("בתל אביב בתל תל־אביב", ["בתל אביב", "תל־אביב"]),
        ("コスタ・リカとﾊﾞﾝｺｸ", ["コスタ・リカ", "ﾊﾞﾝｺｸ"]),
        ("l'Italie, Côte d'Ivoire, Côte d ' Ivoire", ["Italie", "Côte d'Ivoire"]),
    ],
)
def test_names_match_in_any_spelling_behind_a_prefix_and_without_blanks(save, places, text, found):
    listed = "الإسكندرية|الكويت|東京都|京都|दिल्ली|תל אביב|תל"
    listed += "|コスタ・リカ|バンコク|Italie|Côte d'Ivoire"
    names = open_gazetteer(recipe_of([str(save("names.txt", listed.replace("|", "\n")))]))
    matcher = Matcher(names, frequencies=frequencies_for(["fr"], size="small"))
    assert places(matcher([Doc("1", text)])) == [found]


def test_a_word_list_keeps_the_marks_that_spell_and_parts_at_any_scripts_comma():
    assert parse_word_list("#दिल्ली، بَيروت 北京，上海") == ("दिल्ली", "بيروت", "北京", "上海")


@pytest.mark.parametrize(
    ("text", "word", "offsets"),
    [
        ("今日は東京で雨", "東京", (3, 5)),
        ("バリとパリで雨", "パリ", (3, 5)),
        ("दलाल ने दिल्ली देखा", "दिल्ली", (8, 14)),
        ("นานแล้วที่น่านน้ำท่วม", "น่าน", (10, 14)),
        ("في بَيروتَ اليوم", "بيروت", (3, 10)),
        ("IĞDIR sel", "Iğdır", (0, 5)),
    ],
)
def test_a_listed_word_is_aligned_to_itself_and_not_to_a_look_alike(text, word, offsets):
    spans, missing = align(text, [word])
    assert ([(span.start, span.end) for span in spans], missing) == ([offsets], [])


def test_a_word_is_as_common_as_in_any_of_the_languages_whichever_comes_first():
    first, second = (frequencies_for(codes, size="small") for codes in (["en", "de"], ["de", "en"]))
    for word in ("straße", "und", "the"):
        assert first.zipf(word) == second.zipf(word) > 5


def test_a_language_is_known_by_its_plain_name_and_by_its_main_variety():
    names = ["Swahili", "greek", "cmn", "arb", "Odia", "nb", "tl"]
    assert codes_of(names, "") == ("sw", "el", "zh", "ar", "or", "nb", "tl")


@pytest.mark.parametrize(
    ("code", "name"), [("ja", "Japanese"), ("ar", "Arabic"), ("de", "German"), ("th", "Thai")]
)
def test_much_text_in_an_unlearned_language_is_reported_once(training, caplog, code, name):
    watch = LanguageWatch(training.lexicon)
    docs = [Doc("1", text) for text in [*(text for text, _ in rows_of(code)[0]), *ENGLISH * 8]]
    assert watch(docs) is watch(docs) is docs
    assert caplog.text.count(f"mostly {name}. It learned English") == 1


def test_a_little_foreign_text_and_bare_names_are_not_reported(training, caplog):
    watch = LanguageWatch(training.lexicon)
    for texts in (["Zorvath"], [*ENGLISH * 10, rows_of("ja")[1]], [rows_of("ar")[1]]):
        watch([Doc("1", text) for text in texts])
    assert not caplog.text
