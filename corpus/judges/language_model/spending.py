"""The project's cap and the site's budget, which every request must fit under before it is sent."""

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from anaphora.language_model.endpoint import MILLION
from corpus.judges.language_model.plans import agreed_uses
from corpus.models import ModelUse, SiteSpending
from jobs.running import Cancelled

_SITE = 1


class Stopped(Exception):
    """The model is switched off until a curator resumes it. The message tells them why."""


def site_budget_left() -> int:
    spent = SiteSpending.objects.values_list("spent", flat=True).first() or 0
    return max(0, _site_budget() - spent)


class ProjectPurse:
    def __init__(self, project_id: int) -> None:
        self.project_id = project_id

    @transaction.atomic
    def reserve(self, amount: int) -> None:
        """The rows are locked, so two workers cannot both take the last of the money."""
        if not (use := agreed_uses().select_for_update().filter(pk=self.project_id).first()):
            raise Cancelled
        if not amount:
            return
        if use.spent + amount > use.cap:
            raise Stopped(_("The next request might pass the spending cap. Raise it to go on."))
        site, _is_new = SiteSpending.objects.select_for_update().get_or_create(pk=_SITE)
        if site.spent + amount > _site_budget():
            raise Stopped(_("The site’s budget for the model is used up. Ask the operator."))
        self.refund(-amount)

    @transaction.atomic
    def refund(self, amount: int) -> None:
        ModelUse.objects.filter(pk=self.project_id).update(spent=F("spent") - amount)
        SiteSpending.objects.filter(pk=_SITE).update(spent=F("spent") - amount)


def _site_budget() -> int:
    return int(settings.LANGUAGE_MODEL_BUDGET * MILLION)
