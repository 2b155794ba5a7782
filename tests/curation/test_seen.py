"""A write that says what it has seen replaces nothing else."""

import html
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from corpus.changes import change_documents
from corpus.models import Document
from curation.projects.removal import remove_document
from tests.desk import crowd, judge_all, run_jobs
from tests.factories import make_document, make_user
from tests.workers import make_study


def test_a_setting_that_has_changed_is_not_overwritten(desk):
    desk.patch(guidelines="Theirs")
    refusal = desk.patch(expect=409, name="Mine", guidelines="Mine", seen={"guidelines": ""})
    assert refusal["changed"] == {"guidelines": "Theirs"}
    assert (desk.get()["name"], desk.get()["guidelines"]) == ("Mill", "Theirs")
    assert desk.patch(guidelines="Mine", seen=refusal["changed"])["guidelines"] == "Mine"


def test_whatever_the_api_gave_counts_as_seen(desk):
    live = ("totals", "lacks", "resolver_trouble")
    seen = {name: value for name, value in desk.get().items() if name not in live}
    assert desk.patch(name="Mine", seen=seen)["name"] == "Mine"


@pytest.mark.parametrize("seen", [["name"], "name", None, {"nmae": "Mill"}])
def test_a_malformed_seen_is_refused_and_not_ignored(desk, seen):
    assert "seen" in desk.patch(expect=400, name="Mine", seen=seen)
    assert desk.get()["name"] == "Mill"


def test_documents_studies_and_accounts_are_guarded_alike(desk):
    desk.user.is_superuser = True
    desk.user.save()
    account = f"/api/desk/site/accounts/{make_user(is_curator=True).pk}/"
    for path, name, first, second in [
        (f"documents/{make_document(desk.project).pk}/", "title", "First", "Second"),
        (f"studies/{make_study(desk.project).pk}/", "name", "First", "Second"),
        (account, "most_projects", 1, 2),
    ]:
        desk.patch(path, **{name: first})
        desk.patch(path, **{name: second}, seen={name: first})
        refusal = desk.patch(path, expect=409, **{name: first}, seen={name: first})
        assert refusal["changed"] == {name: second}


def test_filing_many_stops_at_a_document_filed_meanwhile(desk):
    ids = [make_document(desk.project).pk for _ in range(2)]
    filing = {"genre": "", "licence": "", "priority": 0, "split": "train"}
    desk.patch(f"documents/{ids[1]}/", genre="news")
    seen = dict.fromkeys(ids, filing)
    refusal = desk.post("documents/filing/", expect=409, documents=ids, genre="tale", seen=seen)
    assert refusal["changed"] == {str(ids[1]): filing | {"genre": "news"}}
    assert [row["genre"] for row in desk.rows("documents/")] == ["", "news"]


def test_explanations_written_meanwhile_are_neither_overwritten_nor_dropped(desk):
    gold = make_document(desk.project, role=Document.Role.TRAINING)
    url, seen = f"documents/{gold.pk}/", {"0": "Secret reason 0."}
    revision = desk.get(url)["revision"]
    for text, status in (("Theirs", 204), ("Mine", 409)):
        given = [{"markable": 0, "explanation": text}]
        desk.post(url + "explanations/", expect=status, explanations=given, seen=seen)
    desk.call("delete", url + "gold/", {"seen": {"revision": revision}}, 409)
    assert gold.markables.get(number=0).explanation == "Theirs"


def test_a_tutorial_uploaded_meanwhile_is_not_replaced(desk):
    tutorial, seen = desk.get("tutorial/"), json.dumps({"tutorial_digest": ""})
    for status in (200, 409):
        file = SimpleUploadedFile("tutorial.json", json.dumps(tutorial).encode())
        desk.call("put", "tutorial/", {"file": file, "seen": seen}, status, format="multipart")
    desk.call("delete", "tutorial/", {"seen": json.loads(seen)}, 409)
    desk.call(
        "delete", "tutorial/", {"seen": {"tutorial_digest": desk.get()["tutorial_digest"]}}, 204
    )


def test_only_an_endpoint_that_reads_a_body_minds_its_encoding(desk):
    desk.call("post", "invitation/", {"a": "b"}, 200, format="multipart")
    desk.call("patch", "", {"name": "Mine"}, 415, format="multipart")


def test_a_link_or_token_made_meanwhile_is_not_replaced(desk):
    seen = {"invitation_url": desk.get()["invitation_url"]}
    for status in (200, 409):
        desk.post("invitation/", expect=status, seen=seen)
    for status in (201, 409):
        desk.post("/api/desk/token/", expect=status, seen={"has_token": False})


def seen_on(page, marker):
    """The `data-seen` of the first element that has `marker` before it."""
    return json.loads(html.unescape(re.search(f'{marker}[^>]*data-seen="(.*?)"', page)[1]))


@pytest.mark.parametrize(
    "change",
    [
        lambda desk, document: desk.patch(guidelines="Theirs"),
        lambda desk, document: desk.post("rulings/", document=document.pk, markable=0, label="NR"),
        lambda desk, document: (judge_all(document, crowd(1)), run_jobs()),
        lambda desk, document: make_study(desk.project, documents=0),
        lambda desk, document: (make_document(desk.project), remove_document(document)),
    ],
)
def test_a_project_is_not_deleted_with_changes_that_its_page_did_not_show(desk, change):
    document = make_document(desk.project)
    stale = seen_on(desk.page("settings/"), 'id="delete".*?<form')
    change(desk, document)
    fresh = seen_on(desk.page("settings/"), 'id="delete".*?<form')
    for seen, status in ((stale, 409), (fresh, 204)):
        desk.call("delete", "?confirm=mill", {"seen": seen}, status)


def test_a_document_that_became_gold_meanwhile_is_not_deleted(desk):
    document = make_document(desk.project)
    url = f"documents/{document.pk}/"
    stale = seen_on(desk.page(url), '<form data-api="DELETE"')
    change_documents([document.pk], role=Document.Role.TRAINING)
    for seen, status in ((stale, 409), (seen_on(desk.page(url), '<form data-api="DELETE"'), 204)):
        desk.call("delete", url, {"seen": seen}, status)


def test_a_player_renamed_meanwhile_keeps_the_new_name(desk):
    [player] = crowd(1)
    judge_all(make_document(desk.project), [player])
    desk.dashboard()
    seen = seen_on(desk.page("players/"), 'data-open="rename"')
    desk.post(f"players/{player.pk}/rename/", name="theirs", seen=seen)
    refusal = desk.post(f"players/{player.pk}/rename/", expect=409, name="mine", seen=seen)
    assert refusal["changed"] == {"name": "theirs"}
