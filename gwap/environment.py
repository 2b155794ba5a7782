"""What the operator's environment says, checked and turned into values for the settings."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url
import platformdirs
from django.conf.locale import LANG_INFO
from django.core.exceptions import ImproperlyConfigured

BUNDLED_LANGUAGES = ("es", "fr", "de", "ar")
# Django looks here by itself, as it does in every installed app.
BUNDLED_LOCALES = Path(__file__).with_name("locale")


def data_dir() -> Path:
    """The folder that holds everything a site owns, readable by its owner alone."""
    chosen = os.environ.get("GWAP_DATA_DIR") or platformdirs.user_data_dir("red-thread")
    folder = Path(chosen).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} for the site's data ({error.strerror}). "
            "Set GWAP_DATA_DIR to another folder."
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    """The site's key, generated on first use."""
    path = folder / "secret_key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(64))
            draft.flush()
            os.fsync(draft.fileno())
            # A link appears whole or not at all, so processes that start together share one key.
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()


def listed(name: str) -> list[str]:
    """The items of a comma-separated variable."""
    return [item.strip() for item in os.environ.get(name, "").split(",") if item.strip()]


def switch(name: str) -> bool:
    """A variable that is 1 for on, and 0 or unset for off."""
    if (text := os.environ.get(name) or "0") not in ("0", "1"):
        raise ImproperlyConfigured(f"{name} is {text!r}; it must be 1 or 0.")
    return text == "1"


def languages() -> list[tuple[str, str]]:
    """English, the bundled translations and those in GWAP_LANGUAGES, each under its own name."""
    bundled = (code for code in BUNDLED_LANGUAGES if (BUNDLED_LOCALES / code).is_dir())
    codes = dict.fromkeys(["en", *bundled, *(code.lower() for code in listed("GWAP_LANGUAGES"))])
    if unknown := [code for code in codes if "name_local" not in LANG_INFO.get(code, {})]:
        raise ImproperlyConfigured(f"GWAP_LANGUAGES has {unknown[0]!r}; use codes like de, pt-br.")
    return [(code, str(LANG_INFO[code]["name_local"])) for code in codes]


def public_url() -> SplitResult | None:
    """The address at which other people reach the site, if they do."""
    if not (text := os.environ.get("GWAP_URL")):
        return None
    url = urlsplit(text)
    if url.scheme not in ("http", "https") or not url.hostname or url.path not in ("", "/"):
        raise ImproperlyConfigured(
            f"GWAP_URL is {text!r}; it must look like https://game.example.org, with no path."
        )
    return url


def email() -> dict[str, Any]:
    """Django's settings for the mail server in GWAP_EMAIL_URL. Without one, mail is printed."""
    if not (text := os.environ.get("GWAP_EMAIL_URL")):
        return {"EMAIL_BACKEND": "django.core.mail.backends.console.EmailBackend"}
    url = urlsplit(text)
    if url.scheme not in ("smtp", "smtps") or not url.hostname:
        raise ImproperlyConfigured("GWAP_EMAIL_URL must look like smtp://user:password@host:587.")
    wrapped = url.scheme == "smtps"
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": url.port or (465 if wrapped else 587),
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_SSL": wrapped,
        # A password never travels in the clear.
        "EMAIL_USE_TLS": bool(url.username) and not wrapped,
        "EMAIL_TIMEOUT": 10,
    }


def database(folder: Path) -> dict[str, Any]:
    """The database in DATABASE_URL, or else SQLite in the data folder."""
    url = os.environ.get("DATABASE_URL")
    config: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(folder / "db.sqlite3"),
        **(dj_database_url.parse(url) if url else {}),
        # Each server thread keeps its connection: opening one costs more than a whole answer.
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
    }
    if "sqlite" in config["ENGINE"]:
        config["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # FULL syncs the log at every commit, so an acknowledged answer survives a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            "PRAGMA cache_size=-16000; PRAGMA journal_size_limit=67108864",
        }
    else:
        # A pooler hands each transaction a different server connection, which knows neither our
        # prepared statements (those of database.prepared) nor our open cursors.
        config["DISABLE_SERVER_SIDE_CURSORS"] = is_pooled = switch("GWAP_DATABASE_POOLER")
        ours = {"connect_timeout": 5, "prepare_threshold": None if is_pooled else 0}
        config["OPTIONS"] = ours | config.get("OPTIONS", {})
    return config
