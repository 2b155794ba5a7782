"""The language of the pages: the player's choice, or else their browser's. The desk is English."""

from functools import cache
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.cache import get_conditional_response
from django.views import i18n
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User

DESK_PATHS = ("/desk/", "/api/desk/")
COOKIE_SECONDS = 365 * 24 * 3600


class LanguageMiddleware(LocaleMiddleware):
    """Reads a choice from its cookie, and not from the account, so that it needs no database."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.path_info.startswith(DESK_PATHS):
            translation.activate(settings.LANGUAGE_CODE)
            vars(request).update(LANGUAGE_CODE=settings.LANGUAGE_CODE, is_desk=True)

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        if code := getattr(request, "chosen_language", ""):
            response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, COOKIE_SECONDS, samesite="Lax")
        return super().process_response(request, response)


def _offered(code: str | None) -> str:
    """Blank unless the site has this language."""
    return code if code and code in dict(settings.LANGUAGES) else ""


def _keep(code: str, request: HttpRequest, user_id: int | None) -> None:
    vars(request)["chosen_language"] = code
    User.objects.filter(pk=user_id or 0).exclude(language=code).update(language=code)


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    """Kept in a cookie, and in the account of whoever is signed in."""
    response = i18n.set_language(request)
    response.cookies.clear()
    if code := _offered(request.POST.get("language")):
        _keep(code, request, request.user.pk)
    return response


@receiver(user_logged_in)
def share_choice(request: HttpRequest, user: User, **_: Any) -> None:
    """The browser takes the account's language. An account with none takes the browser's choice."""
    if code := _offered(user.language or request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)):
        user.language = code
        _keep(code, request, user.pk)


@require_safe
def catalog(request: HttpRequest) -> HttpResponseBase:
    """The scripts' strings. A page names its language, since the desk's is not the visitor's."""
    script, etag = _script(_offered(request.GET.get("language")) or translation.get_language())
    headers = {"ETag": etag, "Cache-Control": "no-cache"}
    response = HttpResponse(script, 'text/javascript; charset="utf-8"', headers=headers)
    return get_conditional_response(request, etag, response=response) or response


@cache
def _script(language: str) -> tuple[bytes, str]:
    with translation.override(language):
        script = i18n.JavaScriptCatalog().get(HttpRequest()).content
    return script, f'"{sha256(script).hexdigest()[:16]}"'
