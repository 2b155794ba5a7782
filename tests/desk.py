"""Drives the desk's API in process, as a curator's script would."""

import io
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from anaphora.formats import write_records
from curation.projects.setup import create_project
from demo.library import gold_stories
from games.routing.router import route_changed
from jobs.models import Job
from jobs.queue import next_waiting
from jobs.running import run_job
from tests.factories import judge, make_user, story_labels


def run_jobs():
    """What the workers would do. Judging would download the encoder, so it is dropped."""
    route_changed()
    while True:
        Job.objects.filter(kind="judge").delete()
        if not (job_id := next_waiting("heavy")):
            return
        run_job(job_id)
        route_changed()


def story_file(number=0, format="corefud"):
    return b"".join(write_records([gold_stories()[number]], format))


def files_in(archive):
    """By their paths below the archive's one folder."""
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name.partition("/")[2]: opened.read(name) for name in opened.namelist()}


def judge_all(document, players, labels=None, **overrides):
    """Each player gives these labels; `m3="DN"` gives markable 3 another."""
    for player in players:
        for number, label in enumerate(labels or story_labels()):
            judge(player, document, number, overrides.get(f"m{number}", label))


def crowd(size):
    return [make_user() for _ in range(size)]


class Desk:
    """A curator with a project. Paths are below the project's, and must answer `expect`."""

    def __init__(self, name="Mill", *, existing=None, **settings):
        self.user = existing.curators.get() if existing else make_user(is_curator=True)
        self.project = existing or create_project(self.user, name, **settings)
        self.url = f"/api/desk/projects/{self.project.slug}/"
        self.client = APIClient()
        self.client.force_login(self.user)

    def call(self, method, path, body, expect, **options):
        url = path if path.startswith("/") else self.url + path
        response = getattr(self.client, method)(url, body, **options)
        is_expected = response.status_code == expect if expect else response.status_code < 300
        assert is_expected, (response.status_code, response.getvalue())
        is_json = response.get("Content-Type") == "application/json"
        return response.json() if is_json else response.getvalue()

    def get(self, path="", expect=None, **query):
        return self.call("get", path, query, expect)

    def post(self, path="", expect=None, **body):
        return self.call("post", path, body, expect)

    def put(self, path="", expect=None, **body):
        return self.call("put", path, body, expect)

    def patch(self, path="", expect=None, **body):
        return self.call("patch", path, body, expect)

    def delete(self, path="", expect=None):
        return self.call("delete", path, None, expect)

    def rows(self, path, **query):
        return self.get(path, **query)["results"]

    def page(self, path=""):
        return self.get(f"/desk/{self.project.slug}/{path}").decode()

    def upload(self, files, expect=None, **options):
        body = {"files": [SimpleUploadedFile(*file) for file in files.items()], **options}
        return self.call("post", "uploads/", body, expect, format="multipart")

    def dashboard(self):
        self.post("dashboard/")
        run_jobs()
        return self.get("dashboard/")

    def release(self, *formats, **fields):
        ordered = self.post("releases/", formats=formats, **fields)
        run_jobs()
        return files_in(self.get(f"releases/{ordered['id']}/download/"))

    def labels(self, document):
        return [m["label"] for m in self.get(f"documents/{document.pk}/text/")["markables"]]
