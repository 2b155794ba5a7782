"""What the fault tests do and look at inside a site, through `Site.call`."""

from django.utils import timezone

from corpus.models import Submission
from games.models import Lease, Routing
from gwap.celery import DUTIES, app


def stored_answers():
    return sorted(Submission.objects.exclude(key=None).values_list("key", flat=True))


def send_every_duty_twice():
    for duty in DUTIES * 2:
        app.send_task(duty.task, queue=duty.queue)


def unrouted_answers():
    """A killed worker's claim on a document would last a minute; that minute is skipped."""
    Routing.objects.exclude(claimed_until=None).update(claimed_until=timezone.now())
    return Lease.objects.filter(is_answered=True).count()
