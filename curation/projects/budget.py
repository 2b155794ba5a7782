"""Turns what a curator is willing to spend into a budget of judgments."""

from decimal import Decimal

from django.db import models, transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from corpus.models import Project
from curation.access import Refused
from curation.figures.planner import pace_of, study_to_price
from curation.models import ProjectFigures
from games.routing.budget import set_budget, spending_of
from studies.forecast import likely_pay

MOST_JUDGMENTS = 1_000_000_000


class Unit(models.TextChoices):
    JUDGMENTS = "judgments", _("Judgments")
    HOURS = "hours", _("Hours of volunteers’ play")
    MONEY = "money", _("Pay for the study’s workers")


@transaction.atomic
def allow_further(project: Project, amount: Decimal, unit: str) -> None:
    """The budget becomes what the project has spent so far, and this much more."""
    spending = spending_of(project)
    if unit == Unit.HOURS:
        further = float(amount) * _pace(project)
    elif unit == Unit.MONEY:
        further = _passages_for(project, amount) * spending.passage_size
    elif amount % 1:
        raise Refused(gettext("Give a whole number of judgments, with no dot or comma."))
    else:
        further = float(amount)
    if (judgments := spending.spent + round(further)) > MOST_JUDGMENTS:
        raise Refused(gettext("A budget may be at most a billion judgments."))
    set_budget(project, judgments)


def _pace(project: Project) -> float:
    stored = ProjectFigures.objects.filter(project=project).first()
    if pace := stored and pace_of(stored.figures):
        return pace
    raise Refused(
        gettext("Volunteers have played too little to know their pace. Give it in judgments.")
    )


def _passages_for(project: Project, money: Decimal) -> int:
    study = study_to_price(project)
    if study is None or not (pay := likely_pay(study)):
        raise Refused(gettext("A budget in money needs a study that pays, to take its rates from."))
    if 0 < money < pay:
        raise Refused(gettext("That is less than one worker’s pay, which is %s.") % pay)
    return int(money // pay) * study.passages
