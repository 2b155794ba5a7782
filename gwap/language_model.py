"""The operator's GWAP_LLM_* variables. No error repeats a value, since it may be a secret."""

import os
import re
from decimal import Decimal
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from anaphora.language_model.endpoint import Endpoint

_AMOUNT = r"\d{1,9}(\.\d{1,6})?"


def endpoint() -> Endpoint | None:
    """None unless the operator has given an address."""
    if not (url := os.environ.get("GWAP_LLM_URL", "").strip()):
        return None
    if not _is_plain_address(url):
        raise ImproperlyConfigured(
            "GWAP_LLM_URL must look like https://models.example.org/v1, with no password or query. "
            "A key goes in GWAP_LLM_KEY."
        )
    prices = _variable(
        "PRICES",
        rf"{_AMOUNT} *, *{_AMOUNT}",
        "the prices of a million tokens read and written, as in 0.15,0.60, or 0,0 if it is free",
    ).split(",")
    return Endpoint(
        url=url,
        model=_variable("MODEL", r".{1,150}", "the model's name on that server"),
        key=_variable("KEY", r"[!-~]*", "a key in ASCII, with no spaces"),
        reading_price=Decimal(prices[0]),
        writing_price=Decimal(prices[1]),
        currency=_variable("CURRENCY", r"[A-Z]{3}", "a code such as EUR", Endpoint.currency),
        timeout_seconds=int(
            _variable("TIMEOUT", r"[1-9]\d{0,3}", "1 to 9999 seconds", Endpoint.timeout_seconds)
        ),
        thinking_tokens=int(_variable("THINKING_TOKENS", r"\d{1,6}", "a number of tokens", 0)),
    )


def budget(endpoint: Endpoint | None) -> Decimal:
    if endpoint is None or endpoint.is_free:
        return Decimal(0)
    return Decimal(_variable("BUDGET", _AMOUNT, "the most that this site may spend, as in 50"))


def _variable(name: str, pattern: str, meaning: str, default: object = "") -> str:
    text = os.environ.get(f"GWAP_LLM_{name}", "").strip() or str(default)
    if not re.fullmatch(pattern, text, re.ASCII):
        raise ImproperlyConfigured(f"GWAP_LLM_{name} must be {meaning}.")
    return text


def _is_plain_address(text: str) -> bool:
    try:
        url = urlsplit(text)
        has_host = bool(url.hostname) and url.port != 0
    except ValueError:
        return False
    return url.scheme in ("http", "https") and has_host and not re.search(r"[@?#\s]", text)
