import logging

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from gwap.pulse import record_pulse
from jobs.models import Job
from tests.factories import make_user

pytestmark = pytest.mark.django_db


def database_down(*query):
    raise OperationalError("database or disk is full")


def test_probes_need_neither_the_public_name_nor_tls(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    statuses = [
        client.get(path, HTTP_HOST="web:8000").status_code for path in ("/healthz", "/readyz")
    ]
    assert statuses == [200, 200]


def test_without_its_database_the_site_is_alive_not_ready_and_asks_for_a_retry(client):
    client.force_login(make_user())
    with connection.execute_wrapper(database_down):
        assert client.get("/healthz").status_code == 200
        assert client.get("/readyz").status_code == 503
        refused = client.post("/api/projects/any/next/")
    assert (refused.status_code, refused["Retry-After"]) == (503, "2")


@pytest.mark.parametrize(("token", "offered"), [("", "Bearer "), ("right", "Bearer wrong")])
def test_metrics_are_private(client, settings, token, offered):
    settings.METRICS_TOKEN = token
    assert client.get("/metrics", HTTP_AUTHORIZATION=offered).status_code == 403


def test_metrics_count_requests_jobs_and_duties(client, settings):
    settings.METRICS_TOKEN = "right"
    Job.objects.create(kind="import", queue="heavy")
    record_pulse("beat")
    client.get("/i18n/catalog.js")

    text = client.get("/metrics", HTTP_AUTHORIZATION="Bearer right").text

    families = text_string_to_metric_families(text)
    value = {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}
    assert value["gwap_request_seconds_count", "200", "/i18n/catalog.js"] >= 1
    assert value["gwap_jobs", "queued"] == 1
    assert value["gwap_duty_age_seconds", "beat"] < 60


def test_request_log_holds_no_secret_from_the_address(client, caplog):
    with caplog.at_level(logging.INFO):
        client.get("/enter/1/s3cret/?worker=s3cret")
    assert "GET /enter/" in caplog.text
    assert "s3cret" not in caplog.text


def test_worker_deep_in_a_job_counts_as_alive():
    with pytest.raises(CommandError, match="No sign of heavy"):
        call_command("alive", "heavy")
    Job.objects.create(queue="heavy", status="running", heartbeat_at=timezone.now())
    call_command("alive", "heavy")
