"""The way in, as a room's screen shows it."""

from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

import segno
from django import template
from django.conf import settings
from django.http import HttpRequest

register = template.Library()

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


@register.simple_tag
def public_link(request: HttpRequest, path: str) -> dict[str, Any]:
    """Under the site's public address, though the viewer may sit at the server itself."""
    url = settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
    parts = urlsplit(url)
    return {
        "url": url,
        "host": parts.netloc,
        "path": parts.path.rstrip("/"),
        "is_local": parts.hostname in _THIS_MACHINE,
    }


@register.filter
@lru_cache(maxsize=256)
def qr_code(url: str) -> str:
    """An image's address. It is dark on white in either theme, as scanners expect."""
    return segno.make_qr(url, error="m").svg_data_uri(light="#fff", omitsize=True)
