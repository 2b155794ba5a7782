"""Libraries' messages that would reach a player in English."""

from typing import Any

from django.http import Http404
from django.utils.translation import ngettext_lazy
from rest_framework.exceptions import NotFound
from rest_framework.response import Response
from rest_framework.views import exception_handler

# Django has no Arabic for this. Naming it here puts it in our catalogues.
TOO_SHORT = ngettext_lazy(
    "This password is too short. It must contain at least %d character.",
    "This password is too short. It must contain at least %d characters.",
)


def api_error(error: Exception, context: dict[str, Any]) -> Response | None:
    """Django's "No Project matches the given query" is never translated, but this is."""
    if isinstance(error, Http404) and not getattr(context["request"], "is_desk", False):
        error = NotFound()
    return exception_handler(error, context)
