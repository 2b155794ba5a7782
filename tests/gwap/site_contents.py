"""Fill a site with awkward values, and sum up all that it holds. These run inside `Site.call`."""

import hashlib
import json

from django.apps import apps
from django.conf import settings
from django.utils import timezone

from jobs.models import Job
from tests.factories import judge, make_document, make_project, make_user

AWKWARD = "tab\t, line\r\n, \\N, \\., 'quote\", 🧵, שלום"


def fill():
    project = make_project(description=AWKWARD, graduation_accuracy=2 / 3)
    player = make_user(last_login=timezone.now().replace(microsecond=120_000))
    project.curators.add(player)
    judge(player, make_document(project), 3, "DO:0")
    on_the_second = timezone.now().replace(microsecond=0)
    Job.objects.create(arguments={AWKWARD: [1.5, None]}, result=7, created_at=on_the_second)
    (settings.MEDIA_ROOT / "releases").mkdir(parents=True)
    (settings.MEDIA_ROOT / "releases/1.zip").write_bytes(bytes(range(256)))


def contents():
    """A digest of each model's rows as the ORM reads them."""
    digests = {}
    for model in apps.get_models(include_auto_created=True):
        rows = sorted(
            json.dumps(row, sort_keys=True, default=str) for row in model.objects.values()
        )
        digests[model._meta.label] = hashlib.sha256("".join(rows).encode()).hexdigest()
    return digests


def add_a_project():
    return make_project(slug="added-later").pk
