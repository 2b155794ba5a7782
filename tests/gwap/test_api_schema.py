"""Schemathesis makes requests from the API's own schema, valid and not: none may be a 500."""

import json
import os
from urllib.parse import urlencode

import pytest
import schemathesis
from django.core.management import call_command
from django.db import transaction
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, given, settings, strategies
from rest_framework.renderers import JSONRenderer
from rest_framework.test import APIClient
from schemathesis import GenerationMode
from schemathesis.core import NotSet

from tests.factories import make_document, make_project, make_user
from tests.players import Player, run_workers

pytestmark = pytest.mark.django_db

# The profile's 60 would take minutes over the whole API; SCHEMA_EXAMPLES=1000 goes deeper.
EXAMPLES = int(os.environ.get("SCHEMA_EXAMPLES", 10))


def test_schema_is_valid_and_leaves_out_no_view(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")


def test_no_request_is_a_server_error():
    project = make_project(policy="fixed")
    document = make_document(project)
    run_workers()
    player = Player(project, user=make_user(is_curator=True))
    project.curators.add(player.user)
    player.next()
    # With made-up ids nearly every request would end at a 404.
    real = {"slug": project.slug, "id": document.pk, "key": "site", "span": "all"}
    real |= {"task_id": player.task["id"], "case_id": player.state["case"]["id"]}
    client = APIClient(raise_request_exception=False)
    client.force_authenticate(player.user)
    statuses, broken = set(), {}

    def send(case):
        path = case.path.format(**(case.path_parameters or {}) | real)
        query = urlencode(case.query or {}, doseq=True, errors="surrogatepass")
        body = "" if isinstance(case.body, NotSet) else json.dumps(case.body, default=str)
        with transaction.atomic():
            response = client.generic(case.method, f"{path}?{query}", body, "application/json")
            b"".join(response)
            transaction.set_rollback(True)
        statuses.add(response.status_code)
        if response.status_code >= 500:
            broken[case.method, case.path] = (query, body, response.exc_info)

    description = json.loads(JSONRenderer().render(SchemaGenerator().get_schema(public=True)))
    for found in schemathesis.openapi.from_dict(description).get_all_operations():
        cases = strategies.one_of(found.ok().as_strategy(mode) for mode in GenerationMode)
        quick = settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
        quick(given(cases)(send))()

    assert broken == {}
    assert statuses >= {200, 400}
