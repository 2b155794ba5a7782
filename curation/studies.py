"""A project's paid studies, as its curators set them up."""

from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from corpus.models import Project
from curation.access import Refused
from games.models import Study

# What a worker consents to.
AGREED_TERMS = ("platform", "consent", "passages", "screening_tries")


def studies_of(project: Project) -> QuerySet[Study]:
    return project.studies.annotate(places_taken=Count("enrolments")).order_by("-pk")


@transaction.atomic
def change_study(study: Study, **terms: Any) -> None:
    # Enrolling takes the same lock, so nobody agrees to terms that are being changed.
    study = Study.objects.select_for_update().get(pk=study.pk)
    changed = {name for name, value in terms.items() if getattr(study, name) != value}
    if changed.intersection(AGREED_TERMS) and study.enrolments.exists():
        raise Refused(
            _("Workers have agreed to the platform, the consent form, the passages and the tries.")
        )
    for name in changed:
        setattr(study, name, terms[name])
    study.save(update_fields=changed)
