"""Paid studies and their workers, for tests."""

from decimal import Decimal

from django.test import Client
from django.utils import timezone

from games.models import Case
from games.packs.exercises import read_exercise
from games.routing.router import route_changed
from games.tutorial.screening import screening_passage
from studies.models import Enrolment, Study
from tests.factories import make_document, make_project


def make_study(project=None, documents=2, **fields):
    project = project or make_project(is_public=False, policy="fixed")
    for _ in range(documents):
        make_document(project)
    route_changed()
    usual = {
        "name": "Who is who?",
        "consent": "You may stop at any time.",
        "passages": 2,
        "reward": Decimal("2.00"),
        "screened_out_reward": Decimal("0.50"),
        "hourly_rate": Decimal("12.00"),
        "completion_code": "DONE42",
    }
    return Study.objects.create(project=project, **usual | fields)


def stage(response):
    """Which of a worker's pages this is."""
    return response.templates[0].name.removeprefix("studies/").removesuffix(".html")


def all_alone(ids):
    return {"entities": [{"markables": [markable]} for markable in ids]}


def screening_answer(project, attempt, is_right=True):
    exercise = read_exercise(screening_passage(project, attempt)["text"])
    answer = exercise.solution() if is_right else all_alone(range(len(exercise.spans)))
    return {"attempt": attempt, **answer}


class Worker:
    """One worker's browser."""

    def __init__(self, study, worker_id="w1", submission_id="s1"):
        self.study, self.worker_id, self.client = study, worker_id, Client()
        self.query = f"{study.id_parameter}={worker_id}"
        if study.is_prolific:
            self.query = f"PROLIFIC_PID={worker_id}&SESSION_ID={submission_id}"

    @property
    def enrolment(self):
        return Enrolment.objects.get(study=self.study, worker_id=self.worker_id)

    def url(self, page):
        return f"/study/{self.study.key}/{page}/"

    @property
    def link(self):
        return f"/study/{self.study.key}/?{self.query}"

    def arrive(self):
        return self.client.get(self.link, follow=True)

    def consent(self, **form):
        return self.client.post(self.link, {"agree": "", **form}, follow=True)

    def qualify(self):
        assert self.consent().status_code == 200
        self.screen()
        return self

    def go_silent(self):
        """As if the time limit had passed with no word from them."""
        Enrolment.objects.filter(pk=self.enrolment.pk).update(held_until=timezone.now())
        cases = Case.objects.filter(standing__player=self.enrolment.player)
        cases.exclude(expires_at=None).update(expires_at=timezone.now())

    def page(self, **form):
        if form:
            return self.client.post(self.url("work"), form, follow=True)
        return self.client.get(self.url("work"))

    def call(self, url, body):
        return self.client.post(url, body, content_type="application/json")

    def screen(self, attempt=0, is_right=True):
        project = self.study.project
        answer = screening_answer(project, attempt, is_right)
        return self.call(f"/api/projects/{project.slug}/screening/", answer)

    def task(self):
        return self.call(f"/api/projects/{self.study.project.slug}/next/", {}).json()["task"]

    def answer(self, task, body):
        response = self.call(f"/api/tasks/{task['id']}/answer/", body)
        assert response.status_code == 200

    def do_passage(self, answer_fn=all_alone):
        """`answer_fn` makes an answer from the passage's markables."""
        task = self.task()
        self.answer(task, answer_fn(task["markables"]))

    def skip(self):
        self.answer(self.task(), {"skip": True})

    def complete(self, feedback=""):
        self.consent()
        self.screen()
        for _ in range(self.study.passages):
            self.do_passage()
        return self.page(feedback=feedback)
