import csv
import io

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Enrolment, Study
from tests.factories import make_project, make_user
from tests.studies import Worker, make_study

pytestmark = pytest.mark.django_db

FORM = {
    **{"name": "Pilot", "platform": "prolific", "consent": "Agree?", "passages": 3},
    **{"screening_tries": 2, "places": 10, "reward": "3", "hourly_rate": "12"},
    **{"completion_code": "C0DE", "is_open": "on"},
}


def curator_of(project):
    curator = make_user(is_curator=True)
    project.curators.add(curator)
    return curator


@pytest.fixture
def study(client):
    cache.clear()
    study = make_study(screened_out_code="OUT7", screening_tries=1)
    client.force_login(curator_of(study.project))
    return study


def url(study, rest=""):
    return f"/desk/{study.project.slug}/studies/{study.pk}/{rest}"


def rows(client, study):
    text = client.get(url(study, "work.csv")).content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_a_new_study_shows_its_link_with_prolifics_placeholders(client, study):
    page = client.post(f"/desk/{study.project.slug}/studies/new/", FORM, follow=True)
    key = Study.objects.get(name="Pilot").key
    assert f"/study/{key}/?PROLIFIC_PID={{{{%PROLIFIC_PID%}}}}&amp;STUDY_ID=" in page.text


def test_a_prolific_study_needs_a_completion_code(client, study):
    page = client.post(url(study, "edit/"), FORM | {"completion_code": ""})
    assert "Prolific needs a completion code." in page.text


def test_what_workers_agreed_to_cannot_be_changed(client, study):
    Worker(study).consent()
    client.post(url(study, "edit/"), FORM)
    study.refresh_from_db()
    assert (study.name, study.consent, study.passages) == ("Pilot", "You may stop at any time.", 2)


def test_the_csv_brings_each_worker_to_the_hourly_rate(client, study):
    Worker(study, "slow").complete()
    Worker(study, "quick").complete()
    failed = Worker(study, "failed")
    failed.consent()
    failed.screen(is_right=False)
    failed.page()
    Worker(study, "gone").consent()
    for worker_id, seconds in {"slow": 1_801, "quick": 300, "failed": 360, "gone": 60}.items():
        Enrolment.objects.filter(worker_id=worker_id).update(active_seconds=seconds)

    columns = ("worker_id", "outcome", "screening_tries", "passages", "phrases")
    columns += ("active_minutes", "reward", "bonus")
    assert [[row[name] for name in columns] for row in rows(client, study)] == [
        ["slow", "completed", "1", "2", "22", "30.02", "2.00", "4.01"],
        ["quick", "completed", "1", "2", "22", "5.0", "2.00", "0.00"],
        ["failed", "screened_out", "1", "0", "0", "6.0", "0.50", "0.70"],
        ["gone", "unfinished", "0", "0", "0", "1.0", "0.00", "0.20"],
    ]


def test_feedback_stays_text_in_a_spreadsheet_and_on_the_page(client, study):
    Worker(study).complete("=1+1;@x\n<b>naïve</b>, well-made")
    assert rows(client, study)[0]["feedback"] == "'=1+1;'@x\n<b>naïve</b>, well-made"
    assert "&lt;b&gt;naïve" in client.get(url(study)).text


def test_the_page_of_workers_costs_the_same_for_one_as_for_three(client, study):
    counts = []
    for worker_ids in ("a", "bc"):
        for worker_id in worker_ids:
            Worker(study, worker_id).consent()
        with CaptureQueriesContext(connection) as queries:
            client.get(url(study))
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("visitor", ["anonymous", "player", "worker", "other curator"])
def test_only_the_projects_curators_reach_its_studies(client, study, visitor):
    worker, other = Worker(study, "secret-id"), make_project()
    worker.consent()
    client.logout()
    users = {"player": make_user(), "worker": worker.enrolment.player}
    if visitor != "anonymous":
        client.force_login(users.get(visitor) or curator_of(other))
    home = f"/desk/{study.project.slug}/studies/"
    pages = [home, f"{home}new/", url(study), url(study, "edit/"), url(study, "work.csv")]
    pages += [page.replace(study.project.slug, other.slug) for page in pages[2:]]
    for page in pages:
        for response in (client.get(page), client.post(page, FORM)):
            assert response.status_code in (302, 403, 404)
            assert response.status_code != 302 or "login" in response.url
    assert [each.name for each in Study.objects.all()] == ["Who is who?"]
