"""Every address that the site answers, read from its URLconf, so that no new page is missed."""

from contextlib import suppress

from django.urls import NoReverseMatch, get_resolver, reverse

# What a route is about, going by its name: `pk` alone does not say.
SUBJECTS = ("study", "document", "job", "release", "player")


def every_address(ids, fallback="1"):
    """{route name: path}. `ids` has the arguments, and a subject's own under `of_study` etc."""
    routes, found = get_resolver().reverse_dict, {}
    for name in sorted(key for key in routes if isinstance(key, str)):
        subject = next((subject for subject in SUBJECTS if subject in name), None)
        _, arguments = routes[name][0][0]
        own = ids | ids.get(f"of_{subject}", {})
        with suppress(NoReverseMatch):
            found[name] = reverse(name, kwargs={a: own.get(a, fallback) for a in arguments})
    return found
