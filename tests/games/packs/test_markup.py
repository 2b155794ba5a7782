import pytest

from games.packs.exercises import read_exercise
from games.packs.markup import read_marked_text


def read(marked):
    return read_marked_text(marked, 100)


def phrases(document):
    text = document.text
    return [
        (text[m.start : m.end], m.head and text[slice(*m.head)], str(m.label), m.entity)
        for m in document.markables
    ]


def test_markup_gives_text_tokens_heads_labels_and_entities():
    document = read(
        "[Ann|ann] met [[Bo|bo]’s *aunt from [Hull]|aunt].\n"
        "[She|aunt] was [a baker|=aunt].\n\n"
        "[It|-] didn’t rain, so [they|both<ann+bo] ate [[*buns] and [jam]] at [[their|both] inn].\n"
    )

    assert document.text == (
        "Ann met Bo’s aunt from Hull. She was a baker.\n\n"
        "It didn’t rain, so they ate buns and jam at their inn."
    )
    assert [[document.text[a:b] for a, b in s] for s in document.sentences()][:2] == [
        ["Ann", "met", "Bo", "’s", "aunt", "from", "Hull", "."],
        ["She", "was", "a", "baker", "."],
    ]
    assert phrases(document) == [
        ("Ann", None, "DN", 0),
        ("Bo’s aunt from Hull", "aunt", "DN", 1),
        ("Bo", None, "DN", 2),
        ("Hull", None, "DN", 3),
        ("She", None, "DO:1", 1),
        ("a baker", None, "PR:4", None),
        ("It", None, "NR", None),
        ("they", None, "DO:0+2", 7),
        ("buns and jam", "buns", "DN", 8),
        ("buns", "buns", "DN", 9),
        ("jam", None, "DN", 10),
        ("their inn", None, "DN", 11),
        ("their", None, "DO:7", 7),
    ]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("[Ann ran.", "line 1: a bracket is left open"),
        ("[Ann]] ran.", "line 1: a bracket closes"),
        ("[a cook|=ann]", "line 1: 'ann' has not been mentioned"),
        ("[Ann] met [Bo].\n  Cy: New.", "line 2: the sentence above has no phrase 'Cy'"),
        ("[Ann] ran.\n  [She] fell.", "line 2: an indented line needs"),
        ("[Ann] ran.\n  Ann: " + "x" * 501, "500 characters at most"),
        ("[_] [_] ran.", "bracketed twice"),
    ],
)
def test_markup_mistakes_are_named_with_their_line(body, message):
    with pytest.raises(ValueError, match=message):
        read(body)


def test_a_dropped_pronoun_is_an_empty_phrase_before_its_verb():
    document = read("[_|ana] Llegó y [lo] [_ | Ana] vio.\n  _: Primera.\n  _: Segunda.")

    assert document.text == "Llegó y lo vio."
    assert phrases(document) == [
        ("", "Llegó", "DN", 0),
        ("lo", None, "DN", 1),
        ("", "vio", "DO:0", 0),
    ]
    assert [(m.start, m.explanation) for m in document.markables] == [
        (0, "Primera."),
        (8, ""),
        (11, "Segunda."),
    ]
    assert read_exercise("[_] Llegó y [lo] [_] vio.").phrases_named("_#2") == [2]


def test_a_pronoun_may_be_part_of_a_word_that_has_vowel_signs():
    document = read("[_|a] فتَح [كتاب[هُ|a]].")

    assert [document.text[a:b] for a, b in document.tokens] == ["فتَح", "كتاب", "هُ", "."]
    assert [words for words, *_ in phrases(document)] == ["", "كتابهُ", "هُ"]


def test_an_explanation_goes_to_the_phrase_whose_own_word_it_names():
    document = read("[Ann] ran.\n[[her] old cat] saw [a cat].\n  her: 1\n  a cat: 2\n  old: 3")

    assert [m.explanation for m in document.markables] == ["", "3", "1", "2"]
