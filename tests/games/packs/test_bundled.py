"""Every bundled pack is complete, and takes a perfect player through training and screening."""

from collections import Counter

import pytest
from django.utils import translation

from anaphora.labels import Kind
from anaphora.metrics import score_labels
from games.models import Case
from games.packs.checking import read_pack
from games.packs.exercises import read_exercise
from games.packs.lending import lend_bundled_stories
from games.packs.library import FOLDER, bundled_languages, bundled_pack, pack_of
from games.packs.stories import read_story
from tests.factories import make_document, make_project
from tests.players import Player, knowing, run_workers
from tests.workers import screening_answer

every_language = pytest.mark.parametrize("language", bundled_languages())


def stories_of(language, use=None):
    stories = bundled_pack(language)["stories"]
    return [read_story(story, language) for story in stories if use in (None, story["use"])]


def test_five_languages_are_bundled():
    assert bundled_languages() == ("ar", "de", "en", "es", "fr")


@every_language
def test_a_pack_passes_the_check_of_an_upload_and_has_every_lesson(language):
    pack = read_pack((FOLDER / f"{language}.yaml").read_bytes(), language)

    assert pack["language"] == language
    assert pack.keys() == bundled_pack("en").keys()
    assert pack["lessons"].keys() == bundled_pack("en")["lessons"].keys()


@every_language
def test_each_training_story_can_teach_every_label_and_explains_every_phrase(language):
    stories = stories_of(language, "training")
    assert len(stories) == len(stories_of(language, "check")) == 3
    for story in stories:
        kinds = Counter(markable.label.kind for markable in story.markables)
        assert min(kinds[kind] for kind in Kind) >= 3, story.name
        assert any(len(markable.label.antecedents) > 1 for markable in story.markables), story.name
        assert all(markable.explanation for markable in story.markables), story.name


@every_language
def test_only_languages_that_drop_subjects_have_zeros_and_each_has_its_verb(language):
    zeros = [[m for m in story.markables if m.is_zero] for story in stories_of(language)]

    assert {bool(of_story) for of_story in zeros} == {language in ("ar", "es")}
    assert all(zero.head.start == zero.start for of_story in zeros for zero in of_story)


@every_language
def test_no_screening_passage_is_passed_without_reading_it(language):
    for passage in bundled_pack(language)["screening"]:
        key = read_exercise(passage["text"]).labels
        for phrase in ("[x]", "[x|all]"):
            lazy = read_exercise(" ".join([phrase] * len(key))).labels
            assert score_labels(key, lazy).bcub.f1 < 0.7


@pytest.mark.django_db
@pytest.mark.parametrize("tag", ["en-GB", "es-MX", "fr", "deu", "ar"])
def test_a_perfect_player_graduates_is_checked_and_passes_the_screening(tag):
    project = make_project(language=tag)
    language = pack_of(project)["language"]
    lend_bundled_stories([language])
    make_document(project)
    run_workers()
    keys = {story.name: [str(m.label) for m in story.markables] for story in stories_of(language)}
    player = Player(project, newcomer=True)

    verdicts = []
    while player.next()["standing"]["in_training"] and len(verdicts) < 30:
        assert player.state["case"]["language"] == language
        reply = player.answer(knowing(keys[player.state["case"]["title"]])(player.task))
        verdicts.append(reply["result"]["feedback"]["is_right"])
    assert verdicts == [True] * 12

    checked = Player(project, cases_until_check=0)
    case = checked.next()["case"]
    assert Case.objects.get(pk=case["id"]).purpose == Case.Purpose.CHECK
    assert case["title"] in [story.name for story in stories_of(language, "check")]

    url = f"/api/projects/{project.slug}/screening/"
    assert player.post(url, screening_answer(project, 0))["score"] == 1


@pytest.mark.django_db
def test_a_language_with_no_pack_is_taught_in_the_language_of_the_pages():
    with translation.override("de"):
        assert pack_of(make_project(language="nl"))["language"] == "de"
        assert pack_of(make_project(language="fr"))["language"] == "fr"
