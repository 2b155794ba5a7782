"""After a migration or a restore, new rows may be given the ids of deleted ones."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import Max

from classes.models import Pupil
from corpus.models import Lapse, Project, Submission, Trust
from curation.projects.removal import erase_document, erase_project
from games.career.confirmations import Worth, worths
from games.career.history import career_of
from games.erasing import BOOKMARKS, erase_answers
from games.models import Career
from gwap.backup.tables import continue_ids
from scoring import ledger
from scoring.models import Entry
from tests.factories import judge, make_document, make_project, make_user
from tests.gwap.site_contents import play_a_project, points_of
from tests.players import Player, always_new

pytestmark = pytest.mark.django_db


def reuse_ids():
    if connection.vendor == "sqlite":
        connection.cursor().execute("UPDATE sqlite_sequence SET seq = 0")
    continue_ids(apps.get_models())


def test_new_answers_are_paid_in_full_under_the_ids_of_deleted_ones():
    ids = []
    for slug in ("first", "second", "third"):
        reuse_ids()
        assert play_a_project(slug) == [159] * 3
        ids.append(set(Submission.objects.values_list("pk")))
        list(erase_project(Project.objects.get(slug=slug)))
    assert ids[0] == ids[1] == ids[2]
    assert points_of("first") == points_of("second") == [159] * 3


def test_a_deleted_answers_lines_still_add_up_to_its_worth():
    project, player = make_project(), make_user()
    judge(player, make_document(project), 3, "DO:0")
    subject = Submission.objects.get().judgments.get().pk
    for due in (20, 0, 2):
        paid = ledger.paid_for("confirmed", [subject])
        ledger.settle(project, "confirmed", 1, {subject: ledger.Due(player.pk, due)}, paid)

    erase_answers(Submission.objects.all())

    assert ledger.paid_for("confirmed", [subject]) == ledger.paid_in_batch("confirmed", 1) == {}
    assert worths(Entry.objects.all()) == [Worth(0, 2)]


def erase_now(document):
    list(erase_document(document.pk))


def erase_in_the_first_release_and_upgrade(document):
    document.delete()
    import_module("scoring.migrations.0002_detach_deleted_answers").detach_ledger_lines(apps, None)
    import_module("games.migrations.0012_forget_deleted_answers").move_bookmarks_back(apps, None)


@pytest.mark.parametrize("erase", [erase_now, erase_in_the_first_release_and_upgrade])
def test_what_was_said_of_deleted_answers_does_not_fall_on_new_ones(erase):
    project = make_project()
    document, player = make_document(project), Player(project)
    player.play(always_new, most=3)
    last = Submission.objects.aggregate(last=Max("pk"))["last"]
    Lapse.objects.create(project=project, player=player.user, after=0, through=last)
    Career.objects.create(player=player.user, through_submission=last)
    Trust.objects.update(trusted_through=last, reviewed_through=last)
    project.standings.update(vouched_through=last)

    erase(document)

    assert project.standings.get().story is None
    assert {model.objects.values_list(column).get() for model, column in BOOKMARKS} == {(0,)}
    reuse_ids()
    document = make_document(project)
    player.play(always_new, most=3)
    assert document.consensuses.count() == career_of(player.user)[1]["answers"] == 3


def test_every_bookmark_is_listed():
    names = ("after", "through")
    found = {
        (model, field.name)
        for model in apps.get_models()
        for field in model._meta.fields
        if field.get_internal_type() == "BigIntegerField" and any(n in field.name for n in names)
    }
    # Ledger lines are never deleted.
    assert found == {*BOOKMARKS, (Career, "through_entry"), (Pupil, "after_entry")}
