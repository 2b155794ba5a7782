"""What curators and the operator send."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from benchmarks.pages.visitor import Visitor
from corpus.models import Document, Project, Ruling, Submission
from curation.api.documents import MOST_AT_ONCE
from curation.models import Invitation
from curation.review.labelling import load_labelling
from games.packs.files import as_yaml
from games.packs.library import bundled_pack
from games.tutorial.content import bundled_tutorial
from jobs.running import run_job
from tests.desk import story_file
from tests.factories import make_user

STUDY = {
    **{"name": "Pilot", "consent": "Agree?", "reward": "3.00", "hourly_rate": "12.00"},
    "completion_code": "C0DE",
}


def publish_a_story(curator: Visitor) -> None:
    """Uses a project of its own, because the jobs that make these files must really run."""
    slug = curator.call("POST api-project-list", name="Sample")["slug"]
    story = SimpleUploadedFile("story.conllu", story_file())
    upload = curator.upload("POST api-upload-list", slug, files=story, preview=True)
    run_job(upload["job"]["id"])
    run_job(curator.call("POST api-upload-read", slug, upload["id"])["job"]["id"])
    unwanted = curator.call("POST api-upload-list", slug, text="A fox ran.", preview=True)
    run_job(unwanted["job"]["id"])
    curator.call("POST api-upload-discard", slug, unwanted["id"])
    for route in ("desk-upload", "api-upload-detail", "api-upload-files"):
        curator.call(f"GET {route}", slug, upload["id"])
    release = curator.call("POST api-release-list", slug, formats=["corefud"])
    run_job(release["job"]["id"])
    curator.call("GET api-release-detail", slug, release["id"])
    curator.call("GET api-release-download, one story", slug, release["id"])
    curator.call("DELETE api-release-detail", slug, release["id"])
    curator.call("GET api-export-download, one story", slug, query="?format=corefud")


def admit_curators(operator: Visitor, project: Project) -> None:
    invited, applicant = (Visitor(operator.laps, make_user()) for _ in range(2))
    spare = operator.call("POST api-invitation-list", note="Spare")
    operator.call("DELETE api-invitation-detail", spare["id"])
    invited.call("POST api-my-welcome", Invitation.objects.create().key)
    invited.call("POST api-my-token")
    invited.call("DELETE api-my-token")
    applicant.call("POST api-my-application", message="I would annotate fables.")
    operator.call("DELETE api-application-detail", applicant.user.pk)
    operator.call("PATCH api-account-detail", applicant.user.pk, is_curator=True, most_projects=3)
    operator.call("PATCH api-listing-detail", project.pk, is_listed=not project.is_listed)
    operator.call("POST api-curator-list", project.slug, username=invited.user.username)
    operator.call("DELETE api-curator-detail", project.slug, invited.user.pk)


def review(curator: Visitor, document: Document) -> None:
    project, player = document.project, curator.user
    slug, where = project.slug, {"document": document.pk, "markable": 9}
    about = f"?document={document.pk}&markable=9&label=NR"
    curator.call("GET api-ruling-preview", slug, query=about)
    ruling = curator.call("POST api-ruling-list", slug, **where, label="NR")
    curator.call("POST api-ruling-undo", slug, ruling["id"])
    edit = curator.call("POST api-edit-list", slug, **where, fix="remove")
    curator.call("POST api-edit-undo", slug, edit["id"])
    flag = player.submissions.filter(outcome=Submission.Outcome.FLAGGED).latest("pk")
    curator.call("POST api-queue-dismiss", slug, flag.pk)
    hold = project.holds.create(player=make_user(), reason="speed", evidence={})
    curator.call("POST api-hold-clear", slug, hold.pk)
    for route in ("desk-player", "api-player-trust", "api-player-answers"):
        curator.call(f"GET {route}", slug, player.pk)
    curator.call("POST api-player-trust", slug, player.pk)
    curator.call("DELETE api-player-trust", slug, player.pk)
    curator.call("POST api-player-exclusion", slug, player.pk)
    curator.call("DELETE api-player-exclusion", slug, player.pk)
    curator.call("POST api-player-rename", slug, player.pk, name="old-hand")


def make_gold(curator: Visitor, document: Document) -> None:
    where = document.project.slug, document.pk
    _finish(Document.objects.get(pk=document.pk), curator)
    curator.call("POST api-document-promote", *where)
    draft = curator.call("GET api-document-gold", *where)
    numbers = [markable["id"] for markable in draft["excerpt"]["markables"]]
    reasons = [{"markable": number, "explanation": "Because."} for number in numbers[:50]]
    curator.call("POST api-document-explanations", *where, explanations=reasons)
    curator.call("DELETE api-document-gold", *where)
    curator.call("PUT api-document-gold", *where, **draft | {"revision": _revision(document)})


def run_the_project(curator: Visitor, project: Project) -> None:
    """The jobs that these requests queue are never run."""
    slug = project.slug
    ids = list(project.documents.values_list("pk", flat=True)[:MOST_AT_ONCE])
    curator.call("POST api-document-filing", slug, documents=ids, genre="fiction")
    curator.call("PATCH api-document-detail", slug, ids[-1], title="Renamed")
    curator.call("POST api-upload-list", slug, text="A fox saw some grapes. She wanted them.")
    curator.call("PATCH api-project-detail", slug, aggregator="mpa")
    curator.call("POST api-project-invitation", slug)
    curator.call("POST api-project-dashboard", slug)
    curator.call("PUT api-project-budget", slug, amount=1_000)
    curator.call("DELETE api-project-budget", slug)
    tutorial = SimpleUploadedFile("tutorial.json", json.dumps(bundled_tutorial()).encode())
    curator.upload("PUT api-project-tutorial", slug, file=tutorial)
    curator.call("DELETE api-project-tutorial", slug)
    pack = SimpleUploadedFile("pack.yaml", as_yaml(bundled_pack()).encode())
    curator.upload("PUT api-project-pack", slug, file=pack)
    curator.call("DELETE api-project-pack", slug)
    curator.call("POST api-run-judge", slug)
    curator.call("GET api-run-weights", slug)
    run = curator.call("POST api-run-list", slug, genre="")
    curator.call("GET api-run-detail", slug, run["id"])
    curator.call("GET api-job-detail", slug, run["id"])
    curator.call("POST api-job-cancel", slug, run["id"])
    curator.call("POST api-release-list", slug, formats=["corefud"])


def _finish(document: Document, curator: Visitor) -> None:
    """Rules on whatever the players have left open or split, as a curator must to promote it."""
    labelling = load_labelling(document)
    Ruling.objects.bulk_create(
        Ruling(
            document=document,
            markable_id=labelling.layout.id_at(index),
            label="DN",
            curator=curator.user,
        )
        for index in range(len(labelling.labels))
        if labelling.status_at(index) != "complete"
    )
    Document.objects.filter(pk=document.pk).update(completed_at=timezone.now())


def _revision(document: Document) -> str:
    return str(Document.objects.values_list("revision", flat=True).get(pk=document.pk))
