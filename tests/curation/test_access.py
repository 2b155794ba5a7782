"""Walks the desk's URLs, so that a new one is tested the moment it is added."""

import re

import pytest
from django.urls import URLResolver, get_resolver, reverse
from rest_framework.authtoken.models import Token
from rest_framework.test import APIClient

from anaphora.labels import NEW
from corpus.edits import Correction, edit_markable
from corpus.models import Document, Fix, Hold, Submission
from corpus.predictions import store_prediction
from corpus.resolution.runs import start_resolution
from curation.models import Application, Invitation
from curation.review.rulings import rule
from games.models import Standing
from tests.desk import Desk, run_jobs, story_file
from tests.factories import judge, make_document, make_project, make_user
from tests.queries import recorded_sql
from tests.workers import make_study

METHODS = ("get", "post", "put", "patch", "delete")
SECRET = "Zanzibar"
# These are ways in. Whoever holds the link, or has an account, may use them.
ENTRANCES = {"desk-welcome", "api-my-welcome", "api-my-join", "api-my-application"}
# Any curator may use these, and sees only what is their own.
EVERY_CURATORS = {"desk", "api-project-list", "api-my-token"}


def walk(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + entry.pattern.regex.pattern.lstrip("^")
        if isinstance(entry, URLResolver):
            yield from walk(entry.url_patterns, route)
        elif re.match(r"(api/)?desk/", route):
            yield entry.name, re.findall(r"\(\?P<(\w+)>", route)


ROUTES = list(walk())


class World:
    """A project with one of everything that a URL can name."""

    def __init__(self):
        self.desk = desk = Desk(f"{SECRET} papers")
        project, self.player = desk.project, make_user()
        project.members.add(self.player)
        Standing.objects.create(project=project, player=self.player)
        document = make_document(project, role=Document.Role.TRAINING, title=SECRET)
        flag = judge(self.player, make_document(project), 0, "DN")
        Submission.objects.filter(pk=flag.pk).update(outcome="flagged", flag="other")
        upload = desk.upload({"a.conllu": story_file()})
        release = desk.post("releases/", formats=["corefud"])
        store_prediction(document.pk, {}, "file", "corpipe")
        run_jobs()
        colleague, applicant = make_user(is_curator=True), make_user()
        project.curators.add(colleague)
        self.arguments = {"slug": project.slug, "number": 0, "flag_id": flag.pk}
        self.ids = {
            **dict.fromkeys(["document", "editor", "explanations"], document.pk),
            **dict.fromkeys(["adjudicate", "adjudication"], flag.document_id),
            "upload": upload["id"],
            "job": upload["job"]["id"],
            "judge": "corpipe",
            "release": release["id"],
            "run": start_resolution(project).pk,
            "ruling": rule(document, 0, NEW, desk.user).pk,
            "edit": edit_markable(document, 1, Correction(Fix.KEEP), curator=desk.user).pk,
            "curator": colleague.pk,
            "player": self.player.pk,
            "account": applicant.pk,
            "application": Application.objects.create(user=applicant, message=SECRET).pk,
            "invitation": Invitation.objects.create(note=SECRET).pk,
            "listing": make_project().pk,
            "hold": Hold.objects.create(project=project, player=self.player, evidence={}).pk,
            "study": make_study(project, documents=0, name=SECRET).pk,
        }

    def url(self, name, parameters, **arguments):
        arguments = {
            **self.arguments,
            "name": "rulings" if "log" in name else "flagged",
            **arguments,
        }
        arguments["pk"] = self.ids.get(name.split("-")[1]) if "pk" in parameters else None
        return reverse(name, kwargs={parameter: arguments[parameter] for parameter in parameters})


@pytest.fixture
def world(db):
    return World()


def client_of(user, by_token=False):
    client = APIClient()
    if by_token:
        client.credentials(HTTP_AUTHORIZATION=f"Token {Token.objects.create(user=user).key}")
    elif user:
        client.force_login(user)
    return client


def refusals(client, urls):
    """The statuses, having checked that nothing was told and nothing written."""
    statuses = {}
    with recorded_sql() as statements:
        for url in urls:
            for method in METHODS:
                response = getattr(client, method)(url)
                assert SECRET not in response.getvalue().decode(), (method, url)
                if response.status_code == 302:
                    assert response.url.startswith("/accounts/login/"), (method, url)
                statuses[method, url] = response.status_code
    assert [sql for sql in statements if sql.startswith(("INSERT", "UPDATE", "DELETE"))] == []
    return statuses


def unexpected(statuses, *allowed):
    return {call: status for call, status in statuses.items() if status not in allowed}


def guarded(world, but=frozenset()):
    return [world.url(*route) for route in ROUTES if route[0] not in ENTRANCES | but]


def test_the_walk_finds_pages_and_endpoints():
    assert {"desk-study-edit", "api-release-download", *ENTRANCES} <= {name for name, _ in ROUTES}


def test_every_url_names_something_that_its_curator_can_reach(world):
    """Otherwise the refusals below would prove nothing."""
    query = {"format": "jsonl", "document": world.ids["document"], "markable": 0, "label": "DN"}
    operator = client_of(make_user(is_superuser=True))
    for name, parameters in ROUTES:
        if name not in ENTRANCES:
            client = world.desk.client if "slug" in parameters else operator
            response = client.get(world.url(name, parameters), query)
            assert response.status_code in (200, 204, 405), name


def test_a_visitor_is_refused_everywhere(world):
    assert unexpected(refusals(client_of(None), guarded(world)), 302, 401) == {}


@pytest.mark.parametrize("by_token", [False, True])
def test_a_player_of_the_project_is_refused_everywhere(world, by_token):
    statuses = refusals(client_of(world.player, by_token), guarded(world))
    assert unexpected(statuses, 302, 403, 404, 405) == {}
    assert not any(status == 405 for (method, _), status in statuses.items() if method == "get")


@pytest.mark.parametrize("by_token", [False, True])
def test_another_projects_curator_is_refused_everywhere(world, by_token):
    client = client_of(Desk("Other").user, by_token)
    statuses = refusals(client, guarded(world, but=EVERY_CURATORS))
    assert unexpected(statuses, 302, 403, 404, 405) == {}
    assert not any(status == 405 for (method, _), status in statuses.items() if method == "get")
    for url in ("/desk/", "/api/desk/projects/"):
        assert SECRET not in client.get(url).text


def test_another_projects_things_are_not_reached_through_ones_own(world):
    other = Desk("Other")
    urls = [
        world.url(name, parameters, slug="other")
        for name, parameters in ROUTES
        if "slug" in parameters and {"pk", "flag_id"} & set(parameters)
    ]
    assert unexpected(refusals(other.client, urls), 404, 405) == {}
    theirs = {"document": world.ids["document"], "markable": 0}
    other.post("rulings/", expect=404, label="NR", **theirs)
    other.post("edits/", expect=404, fix="remove", **theirs)
    other.post("documents/filing/", expect=400, documents=[theirs["document"]], genre="mine")


def test_a_form_from_another_site_changes_nothing(desk):
    client = APIClient(enforce_csrf_checks=True)
    client.force_login(desk.user)
    assert client.patch(desk.url, {"is_public": True}).status_code == 403


@pytest.mark.parametrize("path", ["rulings/", "uploads/"])
def test_json_that_is_nested_too_deeply_is_refused(desk, path):
    desk.call("post", path, "[" * 100_000, expect=400, content_type="application/json")


@pytest.mark.parametrize("value", [None, "\0", -1, 10**30, [[1]], {"a": None}])
def test_nonsense_from_a_curator_is_refused_without_a_crash(world, value):
    client = client_of(make_user(is_superuser=True))
    names = "name document markable label fix start documents explanations entities formats"
    names += " games text files search page offset username genre most_tokens role revision"
    names += " scope explanation"
    for name, parameters in ROUTES:
        if name not in ENTRANCES:
            url, body = world.url(name, parameters), dict.fromkeys(names.split(), value)
            assert client.get(url, dict.fromkeys(body, str(value))).status_code < 500, name
            for send in (client.post, client.put, client.patch) if "api" in name else ():
                assert send(url, body).status_code < 500, name
                assert send(url, [value]).status_code < 500, name
