"""The site itself: settings, URLs, ASGI, Celery and the process supervisor."""
