"""A project in the middle of play, left in one release and picked up in another.

These run inside `Site.call`. A past release runs `leave`, so it uses only what that release has.
"""

import json
from datetime import timedelta

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.models import User
from corpus.models import Judgment, Prediction, Project
from corpus.predictions import store_prediction
from games.invariants import violations
from games.models import Case
from games.routing.router import route_changed
from tests.addresses import every_address
from tests.desk import Desk, files_in
from tests.factories import make_document, make_user, story_labels
from tests.players import Player, always_new, knowing, run_workers
from tests.workers import all_alone

TUTORIAL = {
    "steps": [
        {
            "title": "Owners",
            "instruction": "Tie Ann’s thread.",
            "text": "[Ann|ann] fed [[her|ann] cat].",
            "hint": "Who is this about?",
        }
    ],
    "screening": [{"title": "Late", "text": "[Bo|bo] ran for [the bus], but [he|bo] fell."}],
    "guidelines": [{"title": "Owners", "rule": "“Her” is the owner.", "example": "[Ann] ran."}],
}
GUESSES = {str(number): {label: 0.8} for number, label in enumerate(story_labels())}
GAMES = {"solver": "annotate", "grouper": "group", "trainee": "annotate"}


def leave():
    """With a tutorial, the resolver's guesses, figures, a release and three open cases."""
    desk = Desk("Workshop", is_public=True)
    project = desk.project
    file = SimpleUploadedFile("tutorial.json", json.dumps(TUTORIAL).encode())
    desk.call("put", "tutorial/", {"file": file}, 200, format="multipart")
    store_prediction(make_document(project).pk, GUESSES, "bundled")
    Player(project).play(knowing(m9="DN"), games=["annotate"])
    make_document(project)
    run_workers()
    for name, game in GAMES.items():
        user = make_user(username=name)
        if name == "trainee":
            player = Player(project, newcomer=True, user=user)
        else:
            player = Player(project, user=user, screened_at=user.date_joined)
        assert player.next(games=[game])["task"]["game"] == game
        if game == "annotate":
            player.answer(always_new(player.task))
    run_workers()
    desk.dashboard()
    desk.release("jsonl")


def pick_up():
    desk = Desk(existing=Project.objects.get(slug="workshop"))
    # As if the upgrade had been made in the minutes after the backup.
    Case.objects.exclude(expires_at=None).update(expires_at=timezone.now() + timedelta(minutes=9))
    route_changed()
    assert violations() == []
    _see_what_was_stored(desk)
    _open_every_page(desk)
    for name in GAMES:
        _finish_case(desk.project, User.objects.get(username=name))
    run_workers()
    desk.dashboard()
    _open_every_page(desk)
    assert violations() == []


def _see_what_was_stored(desk):
    assert TUTORIAL.items() <= desk.get("tutorial/").items()
    guesses = Prediction.objects.filter(document__project=desk.project)
    assert list(guesses.values_list("judge", "distributions")) == [("resolver", GUESSES)]
    assert sum(desk.get("dashboard/")["judgments_a_day"].values()) == 12

    [release] = desk.rows("releases/")
    lines = files_in(desk.get(f"releases/{release['id']}/download/"))["judgments.jsonl"]
    (path := settings.DATA_DIR / "judgments.jsonl").write_bytes(lines.splitlines()[0])
    call_command("import_documents", "copy", path)
    original, copied = (
        sorted(judgments.values_list("markable__start", "markable__end", "label"))
        for judgments in (
            Judgment.objects.filter(markable__document=desk.project.documents.earliest("pk")),
            Judgment.objects.filter(submission__project__slug="copy"),
        )
    )
    assert copied == original and len(copied) == 12


def _open_every_page(desk):
    slug, document = desk.project.slug, desk.project.documents.earliest("pk")
    ids = {"slug": slug, "pk": document.pk, "key": f"project.{slug}", "span": "all"}
    for user in (desk.user, User.objects.get(username="trainee")):
        client = Client()
        client.force_login(user)
        statuses = {name: client.get(path).status_code for name, path in every_address(ids).items()}
        assert max(statuses.values()) < 500, statuses
        assert statuses["desk-dashboard" if user == desk.user else "path"] == 200


def _finish_case(project, user):
    [case] = Case.objects.filter(standing__player=user)
    player = Player(project, newcomer=True, user=user)
    assert player.next(games=[GAMES[user.username]])["case"]["id"] == str(case.pk)
    for _ in case.unanswered:
        is_passage = player.task["game"] == "group"
        player.answer(all_alone(player.task["markables"]) if is_passage else {"label": "DN"})
    assert not Case.objects.get(pk=case.pk).unanswered
