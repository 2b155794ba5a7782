import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.utils import translation

from corpus.gold import answered_on_loan, gold_documents
from corpus.importing import store_documents
from corpus.models import Document, Project
from curation.projects.removal import erase_project
from demo.library import gold_stories
from games.packs.files import parse
from games.packs.lending import add_to_pack, lend_bundled_stories
from games.packs.library import bundled_pack, lessons_of, pack_of
from games.tutorial.content import bundled_tutorial
from tests.desk import Desk
from tests.factories import make_document, make_project
from tests.players import Player

pytestmark = pytest.mark.django_db

KAT = {"title": "Kat", "use": "training", "text": "[Jan|j] voert [[zijn|j] kat].\n  zijn: Van Jan."}
HOND = {"title": "Hond", "use": "check", "text": "[Els|e] roept [[haar|e] hond]."}


def lent(project):
    return [
        [story.title for story in gold_documents(project, role)] for role in ("training", "check")
    ]


def upload(desk, content, expect=200, path="pack/"):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    body = {"file": SimpleUploadedFile("pack.yaml", data)}
    return desk.call("put", path, body, expect, format="multipart")


def test_a_downloaded_pack_can_be_edited_uploaded_and_given_up():
    lend_bundled_stories(["en"])
    desk, other = Desk(), make_project()
    bundled, download = lent(other), desk.get("pack/")
    assert parse(download.decode()) == bundled_pack("en")

    upload(desk, download.replace(b"The Last Pages", b"Mine"))
    assert lent(desk.project) == [["Mine", *bundled[0][1:]], bundled[1]]
    assert lent(other) == bundled
    assert b"Mine" in desk.get("pack/")

    desk.delete("pack/")
    assert lent(desk.project) == bundled
    assert desk.get("pack/") == download


def test_a_language_with_no_pack_is_told_how_to_make_one_and_then_trains_on_it():
    lend_bundled_stories(["en"])
    desk = Desk(language="nl", is_public=True)
    make_document(desk.project)
    assert lent(desk.project) == [[], []]
    assert "To make one" in desk.page("settings/")
    assert "ones in 'en': 1, 2, 3, 4, 5, 6." in upload(desk, desk.get("pack/"), 400)["file"][0]

    upload(desk, {"stories": [KAT, HOND]})
    upload(desk, desk.get("pack/"))

    assert desk.get()["lacks"] == []
    case = Player(desk.project, newcomer=True).next()["case"]
    assert (case["title"], case["language"], case["is_training"]) == ("Kat", "nl", True)
    assert lent(make_project(language="nl")) == [[], []]


def test_an_upload_leaves_the_parts_that_it_lacks_and_a_bad_one_changes_nothing():
    desk = Desk(language="nl")
    upload(desk, {"stories": [KAT], "lessons": {"DO": "Eerder."}})
    upload(desk, bundled_tutorial() | {"steps": []}, path="tutorial/")
    upload(desk, {"stories": [HOND, KAT | {"text": "[Jan"}]}, 400)
    assert desk.get("tutorial/")["steps"] == []
    desk.delete("tutorial/")

    desk.project.refresh_from_db()
    assert desk.project.tutorial == {"stories": [KAT], "lessons": {"DO": "Eerder."}}
    assert lent(desk.project) == [["Kat"], []]
    assert lessons_of(desk.project)["DO"] == "Eerder."
    assert lessons_of(desk.project)["DN"] == bundled_pack("en")["lessons"]["DN"]


def test_a_corrected_story_replaces_the_old_one_whose_answers_and_open_case_stay():
    project = make_project(language="nl")
    add_to_pack(project, {"stories": [KAT, HOND]})
    check = gold_documents(project, "check").get()
    player = Player(project, newcomer=True)
    player.next()
    player.answer({"label": "DN"})

    add_to_pack(project, {"stories": [KAT | {"text": KAT["text"] + " Echt."}, HOND]})
    player.answer({"label": "DN"})

    story = gold_documents(project, "training").get()
    assert story.markables.get(number=2).explanation == "Van Jan. Echt."
    assert gold_documents(project, "check").get() == check
    old = Document.objects.get(answered_on_loan(project))
    assert (old.is_withdrawn, old.submissions.count()) == (True, 2)

    list(erase_project(project))
    assert not Project.objects.exists()
    assert not Document.objects.exists()


def test_the_stories_that_a_site_has_already_are_kept():
    lender = make_project(purpose="lender", is_public=False)
    stored = store_documents(lender, gold_stories(), gold=True).document_ids

    lend_bundled_stories(["en"])

    assert (
        sorted(Document.objects.filter(is_withdrawn=False).values_list("pk", flat=True)) == stored
    )
    assert Document.objects.count() == len(stored)


def test_a_project_that_links_appositions_gets_its_own_stories_only_and_another_lesson():
    lend_bundled_stories(["en"])
    project = make_project(links_appositions=True)
    assert lent(project) == [[], []]
    assert lessons_of(project)["PR"] == bundled_pack("en")["lessons"]["PR_if_appositions_link"]
    add_to_pack(project, {"stories": [KAT]})
    assert lent(project) == [["Kat"], []]


def test_a_language_with_no_pack_is_taught_in_english_if_the_pages_have_none_either():
    with translation.override("fi"):
        assert pack_of(make_project(language="nl"))["language"] == "en"


def test_a_graduate_trains_again_in_another_language_or_on_a_curators_pack():
    lend_bundled_stories(["en", "es"])
    user = Player(make_project(), training_results=[["DN", True]]).user
    own_pack = make_project()
    add_to_pack(own_pack, {"stories": [KAT]})

    def must_train(project):
        make_document(project)
        return Player(project, newcomer=True, user=user).next()["standing"]["in_training"]

    assert not must_train(make_project(language="en-GB"))
    assert must_train(make_project(language="es"))
    assert must_train(own_pack)


def test_the_commands_write_a_pack_and_read_it_back(tmp_path):
    project, file = make_project(), tmp_path / "pack.yaml"
    call_command("get_pack", project.slug, file)
    with pytest.raises(CommandError, match="exists"):
        call_command("get_pack", project.slug, file)
    call_command("set_pack", project.slug, file)
    project.refresh_from_db()
    assert project.tutorial == bundled_pack("en")

    call_command("set_pack", project.slug, "--bundled")
    assert lent(project) == [[], []]
