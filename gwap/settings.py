"""One settings module for both deployments; docs/operations.md lists the variables it reads."""

import os
from pathlib import Path
from typing import Any

from accounts.settings import *  # noqa: F403
from accounts.settings import OIDC_ORIGINS
from gwap import environment, language_model

# Where things are

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates and static files inside this package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_dir()
MEDIA_ROOT = DATA_DIR / "files"
DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = os.environ.get("REDIS_URL", "")
CACHES = {
    # Rate limits live here. Not in Redis, so that play needs nothing but the database.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "accounts_attempts",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
    "process": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
}

# The application

INSTALLED_APPS = [
    "gwap",
    "curation",
    "studies",
    "classes",
    "demo",
    "games",
    "scoring",
    "corpus",
    "jobs",
    "accounts",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "rest_framework",
    "rest_framework.authtoken",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "gwap.monitoring.MonitoringMiddleware",
    "gwap.middleware.refuse_nul",
    "gwap.middleware.refuse_rare_charsets",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "gwap.middleware.CompressionMiddleware",
    "gwap.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "gwap.languages.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "gwap.urls"
WEB_THREADS = int(os.environ.get("GWAP_WEB_THREADS", 8))
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedStaticFilesStorage"},
}

LANGUAGE_CODE = "en"
LANGUAGES = environment.languages()
LOCALE_PATHS = [DATA_DIR / "locale"]
TIME_ZONE = "UTC"

# Security

DEBUG = False
SECRET_KEY = environment.secret_key(DATA_DIR)
ALLOWED_HOSTS = ["127.0.0.1", "[::1]", "localhost"]
PUBLIC_URL = ""
if _url := environment.public_url():
    PUBLIC_URL = f"{_url.scheme}://{_url.netloc}"
    ALLOWED_HOSTS.append(str(_url.hostname))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    if _url.scheme == "https":
        SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
        SECURE_HSTS_SECONDS = 365 * 24 * 3600
        SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
TRUSTED_PROXIES = environment.listed("GWAP_TRUSTED_PROXIES")
METRICS_TOKEN = os.environ.get("GWAP_METRICS_TOKEN", "")
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
MOST_UPLOAD_BYTES = 200 * 2**20
UPLOAD_PATHS = ("/desk/", "/api/desk/")
CONTENT_SECURITY_POLICY = {
    "default-src": ["'self'"],
    "img-src": ["'self'", "data:"],
    "object-src": ["'none'"],
    "base-uri": ["'none'"],
    "form-action": ["'self'", *OIDC_ORIGINS],
    "frame-ancestors": ["'none'"],
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["gwap.sessions.Backend"]
SESSION_ENGINE = "gwap.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}"}
    for name in ("MinimumLengthValidator", "CommonPasswordValidator", "NumericPasswordValidator")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
DEFAULT_FROM_EMAIL = os.environ.get("GWAP_EMAIL_FROM") or f"noreply@{ALLOWED_HOSTS[-1]}"
globals().update(environment.email())

# The API

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "rest_framework.authentication.SessionAuthentication",
        "rest_framework.authentication.TokenAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": [
        "gwap.parsers.StrictJSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "EXCEPTION_HANDLER": "gwap.library_messages.api_error",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    # The server has already settled the client's address; a forwarded header proves nothing here.
    "NUM_PROXIES": 0,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Red Thread",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

# How play differs for a kind of account; see games/cases/modes.py.
PLAYER_MODES = {"worker": "studies.mode.PaidWorker"}
# An origin that plays Prolific's part, for rehearsing a paid study.
STUDY_STAND_IN = os.environ.get("GWAP_STUDY_STAND_IN", "").rstrip("/")

# The resolver

RESOLVER_ENCODERS = environment.listed("GWAP_ENCODERS") or [
    "FacebookAI/roberta-base",
    "distilbert/distilroberta-base",
    "FacebookAI/xlm-roberta-base",
]

# The language model

LANGUAGE_MODEL = language_model.endpoint()
# The most that all projects together may ever spend on it.
LANGUAGE_MODEL_BUDGET = language_model.budget(LANGUAGE_MODEL)

# Logs

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": os.environ.get("GWAP_LOG_LEVEL", "WARNING").upper()},
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        # Our own line for each request shows refusals, and routine tasks need no line.
        "django.request": {"level": "ERROR"},
        "celery": {"level": "WARNING"},
        # Below this level they log a server's headers, which may repeat the language model's key.
        **{name: {"level": "WARNING"} for name in ("openai", "httpx2", "httpcore2")},
    },
}
