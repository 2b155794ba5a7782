"""Fill a site with awkward values, and sum up all that it holds. These run inside `Site.call`."""

import hashlib
import json

from django.apps import apps
from django.conf import settings
from django.db.models import Sum
from django.utils import timezone

from classes import membership, rounds
from classes.models import Classroom
from corpus.models import (
    Consensus,
    JudgePool,
    Judgment,
    ModelReply,
    ModelUse,
    Project,
    SiteSpending,
)
from corpus.predictions import store_prediction
from curation.projects.removal import erase_project
from games.models import Bookmark, Disclosure
from games.packs.lending import add_to_pack
from games.routing.budget import set_budget
from jobs.models import Job
from scoring.boards import Board, top_rows
from scoring.models import Entry
from tests.factories import judge, make_document, make_project, make_user
from tests.players import Player, knowing

AWKWARD = "tab\t, line\r\n, \\N, \\., 'quote\", 🧵, שלום"


def fill():
    project = make_project(description=AWKWARD, graduation_accuracy=2 / 3)
    player = make_user(last_login=timezone.now().replace(microsecond=120_000))
    project.curators.add(player)
    judge(player, document := make_document(project), 3, "DO:0")
    furnish(document, player)
    on_the_second = timezone.now().replace(microsecond=0)
    Job.objects.create(arguments={AWKWARD: [1.5, None]}, result=7, created_at=on_the_second)
    (settings.MEDIA_ROOT / "releases").mkdir(parents=True)
    (settings.MEDIA_ROOT / "releases/1.zip").write_bytes(bytes(range(256)))


def furnish(document, teacher):
    """Give its project a pack, a class, a followed story and machine judges. Gives the pupil."""
    project = document.project
    story = {"title": "Cat", "use": "training", "text": "[Jan|j] fed [[his|j] cat]."}
    add_to_pack(project, {"stories": [story]})
    set_budget(project, 1_000)
    classroom = Classroom.objects.create(name=AWKWARD, project=project, teacher=teacher)
    pupil = membership.join(classroom, "Zoë", None)
    rounds.take_seat(rounds.start_round(classroom, None, size=2, minutes=5), pupil)
    place = {"standing": pupil.player.standings.get(), "document": document, "start": 0}
    Bookmark.objects.create(**place, end=20, reached=20, solved_at=timezone.now())
    Disclosure.objects.create(**place, number=0)
    store_prediction(document.pk, {"3": {"DO:0": 1.0}}, "file", judge="corpipe")
    JudgePool.objects.create(project=project, panels=[], weighed_at=timezone.now())
    ModelUse.objects.create(project=project, cap=10**15, spent=7).examples.add(document)
    ModelReply.objects.create(document=document, answers={"1": "DN"}, is_bad=False)
    SiteSpending.objects.create(spent=7)
    return pupil.player


def contents():
    """A digest of each model's rows as the ORM reads them."""
    digests = {}
    for model in apps.get_models(include_auto_created=True):
        rows = sorted(
            json.dumps(row, sort_keys=True, default=str) for row in model.objects.values()
        )
        digests[model._meta.label] = hashlib.sha256("".join(rows).encode()).hexdigest()
    return digests


def add_a_project():
    """Gives how far its id is past the highest so far."""
    highest = Project.objects.latest("pk").pk
    return make_project(slug="added-later").pk - highest


def play_a_project(slug):
    """Three players finish a story, and are paid. Gives their points."""
    project = make_project(
        slug=slug, policy="fixed", games=["annotate"], annotations_per_markable=3
    )
    make_document(project)
    players = [Player(project, user=make_user(username=f"{slug}-{n}")) for n in range(3)]
    for player in players:
        player.play(knowing())
    return [player.points for player in players]


def play_and_delete_a_project():
    """Its players keep their points."""
    points = play_a_project("deleted")
    list(erase_project(Project.objects.get(slug="deleted")))
    return points


def points_of(slug):
    """As the ledger has them, for those who played in `play_a_project`."""
    lines = Entry.objects.filter(player__username__startswith=f"{slug}-")
    return [points for _, points in lines.values_list("player").annotate(Sum("points"))]


def outcome_of(slug):
    project = Project.objects.get(slug=slug)
    agreed = Consensus.objects.filter(document__project=project).order_by("markable__number")
    return {
        "labels": list(agreed.values_list("label", flat=True)),
        "judgments": Judgment.objects.filter(submission__project=project).count(),
        "board": [[row.name, row.points] for row in top_rows(Board(project), "all")],
    }
