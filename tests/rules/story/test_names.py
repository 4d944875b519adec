"""Tests finding names and search terms in many scripts."""

import unicodedata

import pytest

from tests.rules.story.wording import choose_slug, finds, mentions, quote

MENTIONS = [
    ("Mr. Pell", "Pell's coat was wet.", "Mr. Gull rang the pell."),
    ("Al", "❤️Al waved.", "Along the canal."),
    ("Al B. Pell", "Al waved.", "Plan B."),
    ("the old mill", "At the old mill.", "At the oldmill."),
    ("김 민수", "어제 김민수가 왔다.", "어제 김민숙이 왔다."),
    ("O'Dowd", "“O’Dowd” it said.", "Dowd left."),
    ("José", unicodedata.normalize("NFD", "José left."), "Joséphine left."),
    ("the cultists", "The Cultists sing.", "Some cultists sing."),
    ("The Captain", "Ask the captain.", "Captain Gull."),
    ("राम", "राम घर गया।", "वह रोम में आराम से रामायण पढ़ता है।"),
    ("सीता", "वह सीता।", "सात सेतु"),
    ("田中", "昨日田中さんに会った。", "山田、中村に会った。"),
    ("田中 太郎", "田中さんが来た。", "中田さんが来た。"),
    ("Dr. 李", "我看见李医生了。", "Dr. Gull"),
    ("タカ", "ﾀｶが来た。", "タガが外れた。"),
    ("Pell", "昨日Pellさんに会った。", "昨日Pelletを買った。"),
    ("김민수", "어제 김민수가 왔다.", "어제 김민숙이 왔다."),
    ("이수", unicodedata.normalize("NFD", "이수는 갔다."), "아이 수가 많다."),
    ("สมชาย", "เมื่อวานสมชายไปตลาด", "เมื่อวานสมหญิงไปตลาด"),
    ("สม", "สมไปตลาด", "สมุดอยู่บนโต๊ะ"),
    ("ปู", "ปูไปตลาด", "ปู่ไปป่า"),
    ("ரவி", "ரவிக்கு கடிதம் வந்தது.", "இரவில் மழை."),
    ("דן", "נתתי לדן ספר.", "נהר הירדן"),
    ("أحمد", "جاء علي وأحمد.", "جاء محمد."),
]


@pytest.mark.parametrize(("name", "mention", "other"), MENTIONS)
def test_a_name_is_found_in_any_script_and_not_in_another_word(name, mention, other):
    assert mentions(mention, name)
    assert not mentions(other, name)


@pytest.mark.parametrize("name", ["???", "\u0301", "🎲"])
def test_a_name_without_letters_is_never_mentioned(name):
    assert not mentions(f"Who {name} there?", name)


@pytest.mark.parametrize(
    ("q", "matching", "other"),
    [
        ("cafe", "Café", "cave"),
        ("राम", "राम", "रोम"),
        ("ดู", "มาดูสิ", "หมาดุ"),
        ("ไม้", "ต้นไม้", "ไม่มี"),
        ("కై", "కైక", "కెక"),
        ("민수", "김민수가", "김민숙이"),
        ("タカ", "タカが", "タガが"),
        ("שלום", "שָׁלוֹם", "שלם"),
    ],
)
def test_a_search_passes_over_accents_but_not_over_marks_that_make_another_word(q, matching, other):
    assert finds(q, matching)
    assert not finds(q, other)


def test_tables_whose_names_differ_by_a_vowel_sign_do_not_replace_each_other():
    slug = choose_slug("राम", {})
    assert choose_slug("रोम", {slug: "राम"}) != slug
    assert choose_slug("राम", {slug: "राम"}) == slug


@pytest.mark.parametrize("sentence", ["逃げる。", "वह गया।", "من هناك؟"])
def test_a_sentence_that_has_its_own_full_stop_gets_no_other(sentence):
    assert quote(sentence, 100) == sentence
