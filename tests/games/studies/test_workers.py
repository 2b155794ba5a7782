from datetime import timedelta

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.models import Enrolment, Lease, Study
from games.studies.enrolling import private_link
from tests.factories import make_project, make_user
from tests.studies import Worker, make_study

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _unthrottled():
    cache.clear()


def stage(response):
    return response.templates[0].name.removeprefix("games/studies/").removesuffix(".html")


def test_a_worker_goes_from_consent_to_prolifics_completion_url():
    worker = Worker(make_study(documents=3))
    assert stage(worker.client.get(f"/study/{worker.study.key}/?{worker.query}")) == "consent"
    assert stage(worker.consent()) == "tutorial"
    assert worker.task() is None
    worker.screen()
    worker.do_passage()
    assert stage(worker.page()) == "passages"
    worker.do_passage()
    assert worker.task() is None
    assert stage(worker.page()) == "feedback"
    assert (
        "https://app.prolific.com/submissions/complete?cc=DONE42"
        in worker.page(feedback="Fun").text
    )
    assert (worker.enrolment.outcome, worker.enrolment.feedback) == ("completed", "Fun")
    assert not Lease.objects.filter(is_answered=False).exists()
    assert not worker.study.project.members.exists()


def test_the_code_cannot_be_had_early():
    worker = Worker(make_study())
    worker.consent()
    pages = [worker.page(feedback=""), worker.page(stop="")]
    worker.screen()
    pages += [worker.page(feedback=""), worker.page(stop="")]
    assert [stage(page) for page in pages] == ["tutorial"] * 2 + ["passages"] * 2
    assert not any("DONE42" in page.text for page in pages)


def test_declining_keeps_nothing():
    worker = Worker(make_study())
    response = worker.client.post(f"{worker.url('consent')}?{worker.query}", {"decline": ""})
    assert "Nothing about you was kept" in response.text
    assert not Enrolment.objects.exists()
    assert not User.objects.exists()


@pytest.mark.parametrize("worker_id", ["", "{{%25PROLIFIC_PID%25}}", "=1", "a%00", "x" * 256])
def test_a_link_without_a_real_id_admits_nobody(worker_id):
    assert Worker(make_study(), worker_id).consent().status_code == 400
    assert not Enrolment.objects.exists()


@pytest.mark.parametrize(("code", "ending"), [("OUT7", "cc=OUT7"), ("", "return your submission")])
def test_a_worker_who_fails_every_try_is_screened_out(code, ending):
    worker = Worker(make_study(screened_out_code=code))
    worker.consent()
    worker.screen(0, is_right=False)
    assert stage(worker.page()) == "tutorial"
    worker.screen(1, is_right=False)
    assert worker.screen(2).status_code == 400
    finished = worker.page(feedback="").text
    assert ending in finished
    assert "DONE42" not in finished


def test_a_worker_who_runs_out_of_work_gets_the_completion_code():
    worker = Worker(make_study(documents=1))
    worker.consent()
    worker.screen()
    worker.do_passage()
    assert stage(worker.page(stop="")) == "feedback"
    assert "cc=DONE42" in worker.page(feedback="").text
    assert worker.enrolment.outcome == "out_of_work"


@pytest.mark.parametrize("fields", [{"places": 1}, {"is_open": False}])
def test_a_full_or_closed_study_admits_nobody_new_but_lets_others_finish(fields):
    first = Worker(make_study())
    first.consent()
    Study.objects.update(**fields)
    assert Worker(first.study, "w2").consent().status_code == 403
    assert stage(first.complete()) == "finished"


def test_the_same_link_in_another_browser_opens_nothing():
    worker = Worker(make_study())
    worker.complete()
    stranger = Worker(worker.study)
    for response in (stranger.consent(), stranger.page()):
        assert response.status_code == 403
        assert "DONE42" not in response.text
        assert "/resume/" not in response.text
    assert "_auth_user_id" not in stranger.client.session
    assert stranger.client.post(worker.url("pulse")).status_code == 403


def test_the_private_link_resumes_in_another_browser_and_a_forged_one_does_not():
    worker = Worker(make_study())
    worker.consent()
    worker.screen()
    link, other = private_link(worker.enrolment), Client()
    assert other.post(link[:-2] + "_x/").status_code == 403
    assert other.post(link.replace(worker.study.key, make_study().key)).status_code == 403
    assert stage(other.get(link)) == "resume"
    assert "_auth_user_id" not in other.session
    assert stage(other.post(link, follow=True)) == "passages"


def test_a_member_or_another_worker_in_the_same_browser_gets_an_account_of_their_own():
    first, member = Worker(make_study()), make_user()
    first.client.force_login(member)
    first.consent()
    second = Worker(first.study, "w2")
    second.client = first.client
    second.consent()
    assert len({member, first.enrolment.player, second.enrolment.player}) == 3


def test_a_returning_worker_keeps_their_screening_and_gets_new_passages():
    first = Worker(make_study(documents=3, passages=1))
    first.complete()
    again = Worker(make_study(first.study.project, documents=0))
    again.client = first.client
    assert stage(again.consent()) == "passages"
    again.do_passage()
    again.do_passage()
    assert stage(again.page()) == "feedback"
    assert again.enrolment.player.submissions.values("document").distinct().count() == 3


@pytest.mark.parametrize(("silence", "counted"), [(15, 15), (600, 0)])
def test_time_counts_between_beats_but_not_over_a_break(silence, counted):
    worker = Worker(make_study())
    worker.consent()
    Enrolment.objects.update(
        active_seconds=0, last_seen_at=timezone.now() - timedelta(seconds=silence)
    )
    for _ in range(3):
        worker.client.post(worker.url("pulse"))
    assert counted <= worker.enrolment.active_seconds < counted + 5


def test_a_worker_is_on_no_board_and_in_an_export_only_by_pseudonym(client, tmp_path):
    project = make_project(policy="fixed")
    worker = Worker(make_study(project), "5secret", "7secret")
    worker.complete()
    player, file = worker.enrolment.player, tmp_path / "corpus.jsonl"
    assert player.entries.exists()
    call_command("export_corpus", project.slug, "--format=jsonl", f"--out={file}")
    boards = [client.get(url) for url in ("/boards/", f"/boards/project.{project.slug}/all/")]
    assert [board.status_code for board in boards] == [200, 200]
    for published in (file.read_text(), *(board.text for board in boards)):
        assert not any(name in published for name in ("5secret", "7secret", player.username))
    assert '"judgments":[{' in file.read_text().replace(" ", "")


def frame(worker, submit_to="https://www.mturk.com/", **query):
    ids = {"workerId": worker.worker_id, "assignmentId": "s1", "turkSubmitTo": submit_to}
    return Client().get(f"/study/{worker.study.key}/", ids | query)


def test_only_turks_page_may_be_framed_and_only_by_turk():
    worker = Worker(make_study(platform="mturk"))
    response = frame(worker)
    assert "frame-ancestors https://*.mturk.com" in response["Content-Security-Policy"]
    assert "X-Frame-Options" not in response
    assert not response.cookies
    assert "frame-ancestors 'none'" in worker.consent()["Content-Security-Policy"]


def test_a_turk_preview_cannot_be_started():
    response = frame(
        Worker(make_study(platform="mturk")), assignmentId="ASSIGNMENT_ID_NOT_AVAILABLE"
    )
    assert "Accept the HIT" in response.text
    assert "/consent/" not in response.text


def test_turks_form_needs_the_workers_own_code_their_assignment_and_a_known_server():
    worker = Worker(make_study(platform="mturk"))
    worker.consent()
    code = worker.enrolment.code
    assert "externalSubmit" not in frame(worker, code=code).text
    assert code in worker.complete().text
    submitting = frame(worker, code=f" {code.lower()} ").text
    assert 'action="https://www.mturk.com/mturk/externalSubmit"' in submitting
    for refused in (
        frame(worker),
        frame(worker, code="0000000000"),
        frame(worker, code=code, assignmentId="s2"),
        frame(worker, "https://www.mturk.com.example.org", code=code),
        frame(worker, "", code=code),
    ):
        assert "externalSubmit" not in refused.text
