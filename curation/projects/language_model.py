"""What a curator is told about the language model. The key and the full address are never in it."""

from decimal import Decimal
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from anaphora.language_model.endpoint import MILLION, Endpoint
from corpus.judges.language_model.estimates import estimate
from corpus.judges.language_model.plans import terms_of
from corpus.judges.language_model.runs import model_jobs, replies_of
from corpus.judges.language_model.spending import site_budget_left
from corpus.models import ModelUse, Project

NO_MODEL = gettext_lazy("The operator has not connected a language model to this site.")


def state_of(project: Project) -> dict[str, Any]:
    endpoint = settings.LANGUAGE_MODEL
    use = ModelUse.objects.filter(project=project).first() or ModelUse()
    has_lapsed = use.is_on and (endpoint is None or use.terms != terms_of(endpoint))
    lapsed = _("The operator has changed the model or its address, so nothing more is sent.")
    return {
        "offer": endpoint and _offer(endpoint),
        "is_on": use.is_on and not has_lapsed,
        "stopped_because": lapsed if has_lapsed else use.stopped_because,
        "doubts_only": use.doubts_only,
        "cap": _money(use.cap),
        "spent": _money(use.spent),
        "replies": replies_of(project).count(),
        "bad_replies": replies_of(project).filter(is_bad=True).count(),
        "job": model_jobs(project).first(),
    }


def estimates_of(project: Project) -> dict[str, Any]:
    if (endpoint := settings.LANGUAGE_MODEL) is None:
        return {"notice": NO_MODEL, "terms": "", "choices": []}
    notice = _(
        "This project’s texts, its guidelines and some of its gold will leave this site. They go "
        "to the model %(model)s at %(host)s, and so do the texts that you add while it is on. "
        "Nothing about players is sent."
    )
    return {
        "notice": notice % {"model": endpoint.model, "host": endpoint.host},
        "terms": terms_of(endpoint),
        "choices": [_choice(project, doubts_only) for doubts_only in (True, False)],
    }


def _offer(endpoint: Endpoint) -> dict[str, Any]:
    return {
        "model": endpoint.model,
        "host": endpoint.host,
        "currency": endpoint.currency,
        "is_free": endpoint.is_free,
        "site_budget_left": _money(site_budget_left()),
    }


def _choice(project: Project, doubts_only: bool) -> dict[str, Any]:
    found = estimate(project, doubts_only)
    return {
        "doubts_only": doubts_only,
        "markables": found.markables,
        "requests": found.requests,
        "model_tokens": sum(found.usage),
        "cost": _money(found.cost),
        "unread_documents": found.unread,
    }


def _money(millionths: int) -> Decimal:
    return Decimal(millionths) / MILLION
