import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from accounts.models import User
from corpus.models import Document, Judgment, Markable, Project, Submission
from curation import background
from curation.models import folder_of
from curation.projects import removal
from games.invariants import violations
from games.models import Queue
from games.packs.lending import lend_bundled_stories
from games.rewards.points import FOR_A_FINDING
from games.routing.router import route_document
from jobs.models import Job
from tests.desk import Desk, crowd, judge_all, run_jobs, story_file
from tests.factories import make_document, make_user
from tests.players import Player, knowing


def lacks(desk):
    return [lack["code"] for lack in desk.get()["lacks"]]


def test_a_new_project_is_private_and_has_a_free_slug(desk):
    made = [desk.post("/api/desk/projects/", name=name) for name in ("Mill", "Demo", "语料", "-")]
    assert not any(project["is_public"] for project in made)
    slugs = {project["slug"] for project in made}
    assert len(slugs) == 4 and not slugs & {"mill", "demo", "-", ""}


def test_a_new_project_is_adaptive_unless_its_curator_chooses_another_policy(desk):
    assert "Doubts: ask only where the machine is unsure" in desk.client.get("/desk/").text
    made = [desk.post("/api/desk/projects/", name="A", **c) for c in ({}, {"policy": "doubts"})]
    assert [project["policy"] for project in made] == ["adaptive", "doubts"]


def test_the_invitation_link_admits_a_guest_until_it_is_replaced(desk):
    link, guest = desk.get()["invitation_url"], APIClient()
    join = f"/api/desk/invited/{link.split('/')[-2]}/"
    assert join in guest.get(link).text
    guest.post("/api/guest/")
    assert guest.get("/play/mill/").status_code == 404
    guest.post(join)
    assert desk.post("invitation/")["invitation_url"] != link
    assert guest.get("/play/mill/").status_code == 200
    assert guest.get(link).status_code == guest.post(join).status_code == 404


def test_the_desk_says_what_a_project_lacks(desk):
    lend_bundled_stories(["en"])
    assert lacks(desk) == ["texts"]
    make_document(desk.project)
    assert lacks(desk) == []
    assert "appositions" in desk.patch(links_appositions=True)["lacks"][0]["message"]
    desk.patch(language="he", state="paused")
    assert lacks(desk) == ["state", "training", "checks", "tutorial"]
    assert "newcomers start on real work untaught" in desk.page()


@pytest.mark.parametrize(
    "change",
    [
        {"games": ["fix"]},
        {"language": "English"},
        {"target_confidence": 2},
        {"target_confidence": "nan"},
        {"encoder": "someone/else"},
        {"name": ""},
    ],
)
def test_a_bad_setting_is_refused_by_name(desk, change):
    assert desk.patch(expect=400, **change).keys() == change.keys()


def test_a_change_of_policy_reopens_finished_documents(desk):
    document = make_document(desk.project)
    judge_all(document, crowd(2))
    run_jobs()
    assert desk.get()["totals"]["finished_documents"] == 1
    desk.patch(annotations_per_markable=3)
    run_jobs()
    assert desk.get()["totals"]["finished_documents"] == 0
    assert desk.get()["policy"] == "fixed"


def test_a_form_encoded_body_is_refused_rather_than_read_as_all_switched_off(desk):
    desk.call("post", "/api/desk/projects/", {"name": "Curl"}, 415, format="multipart")


def test_a_paused_project_deals_nothing(desk):
    make_document(desk.project)
    desk.patch(is_public=True, state="paused")
    run_jobs()
    assert Player(desk.project).next()["task"] is None


def test_co_curators_must_be_curators_and_cannot_oust_the_owner(desk):
    desk.post("curators/", expect=400, username=make_user().username)
    colleague = Desk("Other")
    desk.post("curators/", username=colleague.user.username.upper())
    colleague.delete(f"{desk.url}curators/{desk.user.pk}/", expect=400)
    colleague.delete(f"{desk.url}?confirm=mill", expect=400)
    desk.delete(f"curators/{colleague.user.pk}/")
    colleague.get(desk.url, expect=404)


def test_a_tutorial_is_replaced_only_by_a_sound_one(desk):
    def send(content, expect):
        file = SimpleUploadedFile("tutorial.json", content)
        return desk.call("put", "tutorial/", {"file": file}, expect, format="multipart")

    bundled = desk.get("tutorial/")
    assert "not JSON" in send(b"{", 400)["file"][0]
    own = {**bundled, "steps": bundled["steps"][:1]}
    send(json.dumps(own).encode("utf-16"), 200)
    assert desk.get("tutorial/") == own
    desk.delete("tutorial/")
    assert desk.get("tutorial/") == bundled


def test_filing_many_documents_leaves_blanks_alone_and_reaches_the_queue(desk):
    documents = [make_document(desk.project, genre="news") for _ in range(3)]
    chosen = [document.pk for document in documents[:2]]
    desk.post("documents/filing/", documents=chosen, genre="", split="dev", priority=5)
    run_jobs()
    found = desk.rows("documents/", split="dev", genre="news")
    assert [document["id"] for document in found] == chosen
    assert set(Queue.objects.filter(priority=5).values_list("document", flat=True)) == set(chosen)


def test_a_deleted_document_goes_with_its_judgments(desk):
    gone, kept = make_document(desk.project), make_document(desk.project)
    for document in (gone, kept):
        judge_all(document, crowd(1))
    desk.delete(f"documents/{gone.pk}/")
    assert [document["id"] for document in desk.rows("documents/")] == [kept.pk]
    run_jobs()
    assert list(Document.objects.all()) == [kept]
    assert Judgment.objects.count() == kept.markable_count


def test_a_deleted_project_vanishes_at_once_and_is_erased_in_turns(desk, monkeypatch):
    desk.patch(is_public=True)
    desk.project.refresh_from_db()
    make_document(desk.project)
    player = Player(desk.project)
    player.play(knowing(), most=3)
    desk.release("corefud")
    desk.upload({"waiting.conllu": story_file()})
    other, points = Desk("Other"), player.points
    kept = make_document(other.project)

    desk.delete("?confirm=wrong", expect=400)
    desk.delete("?confirm=mill")
    assert desk.rows("/api/desk/projects/") == []
    assert player.client.post("/api/projects/mill/next/").status_code == 404

    monkeypatch.setattr(background, "TURN_SECONDS", 0)
    run_jobs()
    assert Job.objects.filter(kind=background.REMOVE_PROJECT, status="done").count() > 3
    assert list(Project.objects.all()) == [other.project]
    assert Markable.objects.count() == kept.markable_count and not Submission.objects.exists()
    assert not folder_of(desk.project.pk).exists() and violations() == []
    assert player.points == points > 0 and User.objects.filter(pk=player.user.pk).exists()


def test_players_keep_their_points_though_a_half_erased_document_is_routed(db):
    desk = Desk(is_public=True)
    document = make_document(desk.project)
    flagger, *players = (Player(desk.project) for _ in range(3))
    flagger.play(lambda task: {"flag": "span"}, most=1, games=["annotate"])
    for player in players:
        player.play(lambda task: {"fix": "remove"}, games=["fix"])
    points = [player.points for player in players]
    assert min(points) > FOR_A_FINDING

    desk.delete("?confirm=mill")
    for _step in removal.erase_project(desk.project):
        if not document.submissions.exists() and document.markables.exists():
            route_document(document.pk)
    assert [player.points for player in players] == points


def test_the_resolver_runs_from_the_desk_and_can_be_cancelled(desk):
    make_document(desk.project, genre="news")
    desk.post("resolver-runs/", expect=400, genre="poems")
    run = desk.post("resolver-runs/", genre="news")
    assert desk.post("resolver-runs/")["id"] == run["id"]
    assert f"jobs/{run['id']}/cancel/" in desk.page("resolver/")
    assert desk.post(f"jobs/{run['id']}/cancel/")["status"] == "cancelled"


def test_a_runs_report_shows_each_round_and_the_one_kept(desk):
    def round_(number, conll):
        scores = {"documents": 2, "conll": conll, "conll_without_singletons": 0.5}
        all_ = {"all": {**scores, "non_referring": 0.25}}
        changed = {"changed_complete": 0.012, "changed_incomplete": None}
        return {"number": number, "trained_on": 3, "scores": all_, **changed}

    run = desk.post("resolver-runs/")
    rounds = [round_(-1, 0.701), round_(0, 0.752), round_(1, 0.743)]
    Job.objects.filter(pk=run["id"]).update(status="done", state={"rounds": rounds})
    assert desk.get(f"resolver-runs/{run['id']}/")["best"] == rounds[1]
    page = desk.page("resolver/")
    assert page.index("70.1") < page.index("Kept") < page.index("75.2") < page.index("74.3")


def test_the_curator_is_told_when_the_encoder_is_unavailable(desk):
    make_document(desk.project)
    judging = desk.post("resolver-runs/judge/")
    Job.objects.filter(pk=judging["id"]).update(status="failed", message="No route to the hub.")
    assert "No route to the hub." in desk.page()
    desk.post("resolver-runs/judge/")
    assert desk.get()["resolver_trouble"] == ""


@pytest.mark.parametrize(
    ("name", "slug"), [("Русские сказки", "russkie-skazki"), ("Straße 1", "strasse-1")]
)
def test_a_name_in_any_script_gives_a_slug_that_spells_it(desk, name, slug):
    assert desk.post("/api/desk/projects/", name=name)["slug"] == slug
