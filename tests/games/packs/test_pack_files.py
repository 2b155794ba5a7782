import contextlib
import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from anaphora.labels import parse_label
from games.kinds.group.answers import passage_labels
from games.packs.checking import read_pack
from games.packs.exercises import passage_answer, read_exercise
from games.packs.files import BadPack, as_yaml, parse
from games.tutorial.content import bundled_tutorial, step_hints
from tests.factories import make_project

STEP = {"title": "Één", "instruction": "Tie.", "text": "[Ann|a] saw [her|a] [cat]", "hint": "No."}
STORY = {"title": "T", "use": "training", "text": "[Bo|b] knew [he|b] was late."}
SMALL = {
    "steps": [STEP],
    "screening": [{"title": "Test", "text": "[Bo|b] knew [he|b] was late."}],
    "guidelines": [{"title": "Rule", "rule": "Tie what is the same."}],
}


def problems(tutorial):
    data = tutorial if isinstance(tutorial, bytes) else json.dumps(tutorial).encode()
    with pytest.raises(BadPack) as refusal:
        read_pack(data)
    return refusal.value.problems


def test_the_bundled_tutorial_passes_its_own_check():
    assert read_pack(json.dumps(bundled_tutorial()).encode()) == bundled_tutorial()


def test_the_published_schema_is_a_schema_that_admits_the_bundled_tutorial(client):
    schema = client.get("/schemas/tutorial.json").json()
    Draft202012Validator.check_schema(schema)
    assert Draft202012Validator(schema).is_valid(bundled_tutorial())
    assert not Draft202012Validator(schema).is_valid({"steps": []})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_tutorial_reads_the_same_however_it_was_saved(encoding):
    text = json.dumps(SMALL, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert read_pack(text.encode(encoding)) == SMALL


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"title": ""}, "In step 1, title: this is empty."),
        ({"hints": []}, "In step 1, hints: this should be an object, {…}."),
        ({"text": "[Ann saw"}, "In step 1, text: line 1: a bracket is left open."),
        (
            {"text": "Ann [|a]"},
            "In step 1, text: line 1: a phrase has no words; write a dropped pronoun as [_].",
        ),
        ({"text": "[[Ann]]"}, "In step 1, text: line 1: the same words are bracketed twice."),
        (
            {"text": "[" * 11 + "a]" * 11},
            "In step 1, text: line 1: phrases may nest 10 deep at most.",
        ),
        ({"text": "[a spy|=jo]"}, "In step 1, text: line 1: 'jo' has not been mentioned yet."),
        ({"hint": "\0"}, "'hint' holds a character that is not text."),
        (
            {"given": "[Ann] saw her [cat]"},
            "In step 1: 'given' must have the same words and brackets as 'text'.",
        ),
        (
            {"hints": {"her#2": "Hm."}},
            "In step 1: there is a hint for 'her#2', but no phrase has exactly those words.",
        ),
    ],
)
def test_a_bad_step_is_refused_with_its_place_and_cause(changes, problem):
    assert problems(SMALL | {"steps": [STEP | changes]}) == [problem]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"steps": [],\n}', "Line 2, column 1"),
        (b'{"steps": [], "steps": []}', "given twice"),
        (b"[" * 100_000, "nests too deeply"),
        (b" " * 500_001, "larger than 500 KB"),
        ({"steps": [], "guidelines": SMALL["guidelines"]}, "must be given together"),
        (SMALL | {"screening": [{"title": "T", "text": "[A] [B]"}]}, "nothing to group"),
        (b"", "is empty"),
        (b"lessons:\n  DO: a\n DN: b", "Line 3, column 2: this is not YAML"),
        (b"lessons:\n\tDO: a", "with spaces, not tabs"),
        (b"```yaml\nlessons:\n  DO: a\n```", "Delete the lines of backticks"),
        ("language:\xa0en\nlessons:\n  DO: a".encode(), "no-break spaces"),
        (b"lessons:\n  DO: [Ann|a] ran", "put quotes round a text that begins with a bracket"),
        (b"lessons:\n  DO: [Ann|a]", "In lessons, DO: this should be text in quotes, since"),
        (b"lessons:\n  DO: a\n  DO: b", "given twice"),
        (b"lessons:\n  D0: a", "'D0' was unexpected"),
        (b"a: &a [x, x]\nb: [*a, *a]", "Line 2, column 5: put quotes"),
        (b"a: " + b"[" * 99 + b"]" * 99, "nests too deeply"),
        (b'lessons: {DO: "\\0"}', "not text"),
        (b"lessons: {}\n---\nlessons: {}", "cut in two"),
        ({"stories": [STORY | {"use": "gold"}]}, "In story 1, use: 'gold' is not one of"),
        ({"stories": [STORY, STORY | {"use": "check"}]}, "the same as story 1's"),
        ({"stories": [STORY | {"text": "[A]\n  B: c"}]}, "In story 1, text: line 2: the sentence"),
    ],
    ids=range(22),
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    assert cause in problems(data)[0]


def test_yaml_words_stay_words():
    pack = read_pack(b"---\nlanguage: no\nlessons:\n  DO: 1.10\n  DN: off\n")
    assert pack == {"language": "no", "lessons": {"DO": "1.10", "DN": "off"}}


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1)))
def test_any_text_survives_being_written_and_read(texts):
    pack = {"stories": [{"text": text, "title": f"[{text}"} for text in texts]}
    assert parse(as_yaml(pack)) == pack


def test_names_ignore_case_and_spaces():
    assert read_exercise("[Ann | Ann] left.\r\n  [She|ann ] ran.") == read_exercise(
        "[Ann|ann] left. [She|ann] ran."
    )


def test_a_numbered_hint_outranks_a_bare_one():
    step = {"hint": "any", "hints": {"she#2": "second", "she": "each"}}
    assert step_hints(step, read_exercise("[she] [she] [it]")) == ["each", "second", "any"]


def test_labels_become_an_answer_without_links_to_what_is_left_out():
    written = {0: "DN", 9: "DO:0", 2: "PR:9", 3: "NR", 4: "DO:77", 5: "DO:4+9"}
    assert passage_answer({n: parse_label(label) for n, label in written.items()}) == {
        "entities": [
            {"markables": [0, 9]},
            {"markables": [4]},
            {"markables": [5], "parts": [4, 9]},
        ],
        "predicative": [{"markable": 2, "of": 9}],
        "non_referring": [3],
    }


PIECES = ["[", "[x", "]", " ", "\n", "|", "|a]", "|b]", "|-]", "|=a]", "|<a+b]", "|a<a+b]", "[x|a]"]
PIECES += ["[_]", "[_|a]"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_marked_text_is_refused_or_has_a_solution_that_the_game_accepts(marked):
    exercise = None
    with contextlib.suppress(ValueError):
        exercise = read_exercise(marked)
    if exercise:
        phrases = range(len(exercise.spans))
        assert passage_labels(exercise.solution(), phrases, ()) == dict(enumerate(exercise.labels))


def test_the_command_sets_a_tutorial_keeps_it_after_a_bad_file_and_restores_the_bundled(
    db, tmp_path
):
    project, file = make_project(), tmp_path / "tutorial.json"
    file.write_text(json.dumps(SMALL))
    call_command("set_tutorial", project.slug, str(file))
    file.write_text("{}")
    with pytest.raises(CommandError, match="none of a pack's parts"):
        call_command("set_tutorial", project.slug, str(file))
    project.refresh_from_db()
    assert project.tutorial == SMALL

    call_command("set_tutorial", project.slug, "--bundled")
    project.refresh_from_db()
    assert project.tutorial is None


def test_the_manuals_example_is_a_valid_tutorial():
    manual = (Path(__file__).parents[3] / "docs" / "passage-game.md").read_bytes()
    assert read_pack(manual.split(b"```json")[1].split(b"```")[0])["steps"]


def test_the_manuals_pack_is_valid():
    manual = (Path(__file__).parents[3] / "docs" / "languages.md").read_bytes()
    assert len(read_pack(manual.split(b"```yaml")[1].split(b"```")[0], "nl")["stories"]) == 2
