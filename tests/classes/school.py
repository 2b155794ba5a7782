"""A class and the people in it, for tests."""

import csv
import io
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from classes.models import Classroom, Pupil
from tests.factories import make_document, make_project, make_user
from tests.players import knowing


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


class Teacher:
    def __init__(self, project=None, user=None):
        if project is None:
            project = make_project(policy="fixed", games=["annotate"])
            make_document(project, role="training")
        self.project, self.user = project, user or make_user()
        self.client = client_of(self.user)
        reply = self.client.post("/classes/new/", {"name": "5B", "project": project.pk})
        assert reply.status_code == 302
        self.pk = self.user.classrooms.latest("pk").pk

    @property
    def classroom(self):
        return Classroom.objects.get(pk=self.pk)

    def get(self, path):
        return self.client.get(f"/classes/{self.pk}/{path}", follow=True)

    def post(self, path, **form):
        return self.client.post(f"/classes/{self.pk}/{path}", form, follow=True)

    def start_round(self, size=20, **form):
        self.post("room/start/", size=size, minutes=3, **form)
        return self.classroom.running_round()

    def end_round(self):
        return self.post(f"room/{self.classroom.running_round().number}/end/")

    def table(self, path):
        return list(csv.DictReader(io.StringIO(self.get(path).content.decode("utf-8-sig"))))

    def figures(self, *columns):
        return {
            row["nickname"]: [row[name] for name in columns] for row in self.table("roster.csv")
        }


class Child:
    """A browser that has sent the form for joining."""

    def __init__(self, teacher, nickname, client=None, **form):
        self.pk, self.client = teacher.pk, client or Client()
        self.reply = self.client.post(
            f"/c/{teacher.classroom.shown_code}/", {"nickname": nickname, **form}
        )

    @property
    def pupil(self):
        return Pupil.objects.get(classroom=self.pk, player=self.client.session["_auth_user_id"])

    def get(self, path=""):
        return self.client.get(f"/classes/{self.pk}/{path}")

    def call(self, url, body=None):
        reply = self.client.post(url, body or {}, "application/json")
        assert reply.status_code == 200, reply.content
        return reply.json()

    def open_round(self, round):
        assert self.get(f"rounds/{round.number}/").status_code == 200
        return self.call(f"/api/cases/{round.seats.get(pupil=self.pupil).case_id}/daily/")

    def answer(self, task, body):
        return self.call(f"/api/tasks/{task['id']}/answer/", body)

    def play_round(self, round, **mistakes):
        """Gives the numbers of the clues that they were asked."""
        state, asked = self.open_round(round), []
        while task := state["task"]:
            asked.append(task["markable"]["id"])
            state = self.answer(task, knowing(**mistakes)(task))
        return asked


def minutes_on(minutes):
    return timezone.now() + timedelta(minutes=minutes)
