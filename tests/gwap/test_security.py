"""Rules that hold at every address of the site, whoever owns the page."""

import re
import uuid
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client
from django.test.client import MULTIPART_CONTENT

from accounts.models import User
from classes import membership, nicknames, rounds
from classes.models import Classroom
from scoring.models import Team
from tests.addresses import every_address
from tests.factories import STORY, make_document, make_project, make_user
from tests.players import Player, run_workers
from tests.workers import make_study

pytestmark = pytest.mark.django_db

SCRIPT = "'\"></title></textarea></script><img src=x onerror=alert(1)>"
SECRET = "Zanzibar"
JUNK = ["", "\0", "-1", "9" * 30, "nan", "\u202e🧵%/..", "x" * 5000]
PARAMETERS = ["page", "before", "after", "next", "genre", "q", "sort", "status", "player", "at"]


def played_project(text, **fields):
    """A project with `text` in everything that a curator or a player can write."""
    written = dict.fromkeys(["name", "description", "guidelines", "licence"], text)
    project = make_project(policy="fixed", annotations_per_markable=2, **written, **fields)
    curator = make_user(is_curator=True)
    players = [Player(project, user=make_user(username=f"{text} {n}")) for n in range(2)]
    project.curators.add(curator)
    project.members.add(*(player.user for player in players))
    story = f"[{text}] slept. [It] was {text}."
    document = make_document(project, story, name=text, title=text, genre=text)
    gold = make_document(project, STORY + text, "training", title=text)
    run_workers()
    for player in players:
        player.next()
        player.answer({"label": "DN"})
        player.answer({"flag": "other", "comment": text})
    team = Team.objects.create(name=text, project=project, founder=curator)
    team.members.add(players[0].user)
    study = make_study(project, documents=1, name=text, consent=text)
    classroom = Classroom.objects.create(name=text, project=project, teacher=curator)
    pupil = membership.join(classroom, text[-nicknames.LONGEST :], players[0].user)
    rounds.start_round(classroom, gold, size=2, minutes=5)
    players[0].next()
    ids = {
        "slug": project.slug,
        "key": f"project.{project.slug}",
        "span": "all",
        "task_id": players[0].task["id"],
        "case_id": players[0].state["case"]["id"],
        "number": 0,
        "pk": document.pk,
        "of_editor": {"pk": gold.pk},
        "of_explanations": {"pk": gold.pk},
        "of_player": {"pk": players[0].user.pk},
        "of_study": {"pk": study.pk, "key": study.key},
        "code": team.code,
        "of_class": {"pk": classroom.pk, "code": classroom.code, "pupil_id": pupil.pk, "number": 1},
    }
    return SimpleNamespace(ids=ids, curator=curator, player=players[0].user)


def client_of(user, **options):
    client = Client(raise_request_exception=False, **options)
    if user:
        client.force_login(user)
    return client


def body_of(response):
    return b"".join(response).decode(errors="replace")


def html_pages(site):
    for user in (None, site.player, site.curator):
        client = client_of(user)
        for name, path in every_address(site.ids).items():
            response = client.get(path)
            if "html" in response.get("Content-Type", ""):
                yield name, response, body_of(response)


def test_script_stays_text_and_nothing_is_inline_under_a_strict_policy():
    shown_in = set()
    for name, response, html in html_pages(played_project(SCRIPT)):
        assert response.status_code < 500, name
        assert "<img src=x" not in html, name
        policy = response["Content-Security-Policy"]
        assert "default-src 'self'" in policy, name
        assert "unsafe" not in policy, name
        assert not re.search(r'<script(?![^>]*(src=|type="application/json"))', html), name
        if "&lt;img src=x" in html:
            shown_in.add(name)
    assert shown_in >= {"home", "play", "board", "desk-project", "class-join", "class-roster"}


def test_private_project_shows_at_no_address_and_is_not_known_to_exist():
    site = played_project(SECRET, is_public=False, slug="hidden")
    # A team's code, a class's code and a study's key are invitations.
    known = site.ids | {"code": "x", "of_study": site.ids["of_study"] | {"key": "x"}}
    known["of_class"] = site.ids["of_class"] | {"code": "x"}
    absent = known | {"slug": "absent", "key": "project.absent"}
    absent |= {"task_id": uuid.uuid4(), "case_id": uuid.uuid4()}
    rival = make_user(is_curator=True)
    make_project(slug="theirs").curators.add(rival)

    for user in (None, make_user(), rival):
        client = client_of(user)
        twins = every_address(absent)
        for name, path in every_address(known).items():
            response = client.get(path)
            assert SECRET not in body_of(response), path
            twin = client.get(twins[name])
            assert response.status_code == twin.status_code, path
    # Nor through their own project's pages, given this one's ids.
    for path in every_address(known | {"slug": "theirs", "key": "site"}).values():
        assert SECRET not in body_of(client.get(path)), path
    assert SECRET in body_of(client_of(site.player).get("/play/hidden/"))


def test_every_post_needs_the_csrf_token():
    site = played_project("Plain")
    client = client_of(site.curator, enforce_csrf_checks=True)
    addresses = every_address(site.ids)
    # An identity provider calls this one, with a token that it has signed.
    del addresses["openid_connect_backchannel_logout"]
    for name, path in addresses.items():
        bodies = ("application/json", MULTIPART_CONTENT)
        # The API turns away a kind of body that it never takes before it looks for the token.
        statuses = {client.post(path, {}, kind).status_code for kind in bodies} - {415}
        assert statuses, name
        assert statuses <= {403, 404, 405}, name


def test_junk_in_an_address_or_a_form_is_never_a_server_error():
    site = played_project("Plain")
    User.objects.filter(pk=site.curator.pk).update(is_superuser=True)
    client, broken = client_of(site.curator), set()

    def attempt(method, path, data=None):
        with transaction.atomic():
            response = getattr(client_of(site.curator) if method == "post" else client, method)(
                path, data
            )
            html = body_of(response)
            transaction.set_rollback(True)
        if response.status_code >= 500:
            broken.add((method, path[:80], repr(response.exc_info and response.exc_info[1])[:80]))
        return response.status_code, html

    for path in every_address(site.ids).values():
        status, html = attempt("get", path)
        names = set(re.findall(r'<(?:input|select|textarea|button)[^>]* name="(\w+)"', html))
        for junk in JUNK if status == 200 and path != "/api/schema/" else ():
            attempt("get", path, dict.fromkeys({*PARAMETERS, *names}, junk))
            if 'method="post"' in html:
                attempt("post", path, dict.fromkeys(names, junk))
    for junk in ("\0", "9" * 30):
        for ids in ({}, {"slug": site.ids["slug"], "span": "all"}):
            for path in every_address(ids, junk).values():
                attempt("get", path)
    assert sorted(broken) == []


@pytest.mark.parametrize(
    "body",
    [
        *("[" * 100_000, "null", "[]", "9" * 5000, b"\xff", '{"label": NaN}'),
        *(f'{{"label": {"[" * depth}{"]" * depth}}}' for depth in (250, 900, 1_020)),
    ],
    ids=range(9),
)
def test_answer_that_is_no_json_object_is_refused(body):
    site = played_project("Plain")
    path = every_address(site.ids)["answer"]
    assert client_of(site.player).post(path, body, "application/json").status_code == 400
