"""What an operator watches: health, readiness, Prometheus metrics and a log line per request."""

import logging
import time
from collections.abc import Callable, Iterator

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError, connection
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from prometheus_client import CONTENT_TYPE_LATEST, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from gwap.pulse import seconds_since_pulses
from jobs.models import Job
from jobs.relay import relay

SLOW_SECONDS = 1.0

logger = logging.getLogger("gwap.requests")
request_seconds = Histogram(
    "gwap_request_seconds",
    "Time spent on a request.",
    ["view", "status"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)


def health(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"alive": True})


def readiness(request: HttpRequest) -> HttpResponse:
    """Ready means that people can play, which takes the database and nothing else."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return JsonResponse({"ready": False}, status=503)
    return JsonResponse({"ready": True})


def metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    token = settings.METRICS_TOKEN
    if not token or not constant_time_compare(offered, f"Bearer {token}"):
        return HttpResponse("Send GWAP_METRICS_TOKEN as a bearer token.", "text/plain", status=403)
    return HttpResponse(generate_latest() + generate_latest(SiteState()), CONTENT_TYPE_LATEST)


PROBES = {"/healthz": health, "/readyz": readiness, "/metrics": metrics}


class SiteState(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        sockets = len(set().union(*list(relay.listeners.values())))
        yield GaugeMetricFamily("gwap_sockets", "Open sockets in this web server.", sockets)
        silence = GaugeMetricFamily(
            "gwap_duty_age_seconds", "Time since a regular duty last succeeded.", labels=["duty"]
        )
        for duty, seconds in seconds_since_pulses().items():
            silence.add_metric([duty], seconds)
        yield silence
        jobs = GaugeMetricFamily("gwap_jobs", "Background jobs.", labels=["status"])
        for status, count in Job.objects.values_list("status").annotate(Count("pk")):
            jobs.add_metric([status], count)
        yield jobs
        now = timezone.now()
        oldest = Job.objects.filter(status=Job.Status.QUEUED).aggregate(at=Min("created_at"))["at"]
        waited = (now - (oldest or now)).total_seconds()
        yield GaugeMetricFamily("gwap_job_wait_seconds", "Age of the oldest waiting job.", waited)


class MonitoringMiddleware:
    """Comes first, so that a probe needs neither the public host name nor TLS."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if probe := PROBES.get(request.path_info):
            return probe(request)
        started = time.perf_counter()
        response = self.get_response(request)
        seconds = time.perf_counter() - started
        # The route stands in for the path, which may hold a one-time token or a worker's id.
        view = f"/{match.route}" if (match := request.resolver_match) else "other"
        request_seconds.labels(view, response.status_code).observe(seconds)
        logger.log(
            logging.WARNING if seconds > SLOW_SECONDS else logging.INFO,
            "%s %s %d %.0f ms",
            *(request.method, view, response.status_code, seconds * 1000),
        )
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """A database that is down or full is worth a retry, and 503 tells the client so."""
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.error("The database failed: %s", error)
        notice = _("The site cannot reach its database. Please try again in a moment.")
        if request.path_info.startswith("/api/"):
            return JsonResponse({"detail": notice}, status=503, headers={"Retry-After": "2"})
        return HttpResponse(notice, "text/plain; charset=utf-8", 503, headers={"Retry-After": "2"})
