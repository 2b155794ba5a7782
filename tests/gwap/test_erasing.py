"""What is left in every table once a project or an account has been deleted."""

import json

import pytest
from django.apps import apps

from accounts.models import User
from curation.projects.removal import erase_project
from games.career.own_data import data_lines, delete_account
from tests.factories import make_document, make_project, make_user
from tests.gwap.site_contents import furnish
from tests.players import Player, knowing

pytestmark = pytest.mark.django_db


def rows():
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label: model._base_manager.count() for model in models}


@pytest.fixture
def pupil():
    project = make_project(is_public=False, policy="fixed", games=["annotate"])
    project.curators.add(teacher := make_user(is_curator=True))
    return furnish(make_document(project), teacher)


def test_a_deleted_project_leaves_only_accounts_points_and_the_sites_spending(request):
    before = rows()
    project = request.getfixturevalue("pupil").joined_projects.get()
    project.members.add((player := Player(project)).user)
    assert player.play(knowing())

    list(erase_project(project))

    grown = {label for label, count in rows().items() if count > before[label]}
    assert grown == {"accounts.User", "scoring.Entry", "corpus.SiteSpending", "jobs.Event"}


def test_a_pupils_class_and_stories_are_in_their_download_and_go_with_their_account(pupil):
    kinds = [json.loads(line)["record"] for line in data_lines(pupil)]
    assert kinds == ["account", "story", "compared", "pupil"]

    before = rows()
    delete_account(User.objects.get(pk=pupil.pk))

    emptied = {label for label, count in rows().items() if before[label] and not count}
    assert emptied == {
        *("classes.Pupil", "classes.Seat", "corpus.Project_members"),
        *("games.Bookmark", "games.Career", "games.Disclosure"),
    }
