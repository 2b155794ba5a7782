import csv
import io

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from games.models import Enrolment, Study
from tests.desk import Desk
from tests.studies import Worker, make_study

pytestmark = pytest.mark.django_db

TERMS = {"name": "Pilot", "consent": "Agree?", "reward": "3", "hourly_rate": "12"}


@pytest.fixture
def desk():
    cache.clear()
    return Desk(policy="fixed")


@pytest.fixture
def study(desk):
    return make_study(desk.project, screened_out_code="OUT7", screening_tries=1)


def path(study, rest=""):
    return f"studies/{study.pk}/{rest}"


def rows(desk, study):
    text = desk.get(path(study, "download/")).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_a_new_study_gives_its_link_with_prolifics_placeholders(desk):
    made = desk.post("studies/", expect=201, **TERMS, completion_code="C0DE")
    study = Study.objects.get()
    assert f"/study/{study.key}/?PROLIFIC_PID={{{{%PROLIFIC_PID%}}}}&STUDY_ID=" in made["url"]
    assert (made["reward"], made["screened_out_reward"], made["places_taken"]) == (
        "3.00",
        "0.00",
        0,
    )
    assert desk.rows("studies/") == [made]
    assert escape(made["url"]) in desk.page(path(study))


def test_only_a_prolific_study_needs_a_completion_code(desk):
    refusal = {"completion_code": ["Prolific needs a completion code."]}
    assert desk.post("studies/", expect=400, **TERMS) == refusal
    turk = desk.post("studies/", **TERMS, platform="mturk")
    assert desk.patch(f"studies/{turk['id']}/", expect=400, platform="prolific") == refusal


def test_what_workers_agreed_to_cannot_be_changed(desk, study):
    assert desk.patch(path(study), passages=3)["passages"] == 3
    Worker(study).consent()
    before = desk.get(path(study))
    for change in ({"consent": "Other."}, {"passages": 9}, {"platform": "mturk"}):
        desk.patch(path(study), expect=400, name="Pilot", **change)
    assert desk.get(path(study)) == before
    assert desk.patch(path(study), **before | {"is_open": False}) == before | {"is_open": False}
    assert before["screened_out_reward"] == desk.patch(path(study), places=7)["screened_out_reward"]


def test_only_an_unfinished_worker_has_a_private_link_and_it_resumes(desk, study, client):
    Worker(study, "done").complete()
    Worker(study, "lost").consent()
    done, lost = (desk.rows(path(study, "workers/"), page_size=1, page=n)[0] for n in (1, 2))
    assert (done["worker_id"], done["passages"], done["private_url"]) == ("done", 2, None)
    assert client.post(lost["private_url"]).url == f"/study/{study.key}/work/"


def test_the_csv_brings_each_worker_to_the_hourly_rate(desk, study):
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
    assert [[row[name] for name in columns] for row in rows(desk, study)] == [
        ["slow", "completed", "1", "2", "22", "30.02", "2.00", "4.01"],
        ["quick", "completed", "1", "2", "22", "5.0", "2.00", "0.00"],
        ["failed", "screened_out", "1", "0", "0", "6.0", "0.50", "0.70"],
        ["gone", "unfinished", "0", "0", "0", "1.0", "0.00", "0.20"],
    ]
    workers = desk.rows(path(study, "workers/"))
    assert [worker["bonus"] for worker in workers] == ["4.01", "0.00", "0.70", "0.20"]


def test_feedback_stays_text_in_a_spreadsheet_and_on_the_page(desk, study):
    Worker(study).complete("=1+1;@x\n<b>naïve</b>, well-made")
    assert rows(desk, study)[0]["feedback"] == "'=1+1;'@x\n<b>naïve</b>, well-made"
    assert "&lt;b&gt;naïve" in desk.page(path(study))


def test_the_page_of_workers_costs_the_same_for_one_as_for_three(desk, study):
    counts = []
    for worker_ids in ("a", "bc"):
        for worker_id in worker_ids:
            Worker(study, worker_id).consent()
        with CaptureQueriesContext(connection) as queries:
            desk.page(path(study))
        counts.append(len(queries))
    assert counts[0] == counts[1]
