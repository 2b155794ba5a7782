"""Keeps people's identities out of exports."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from accounts.models import PROJECT_MARK, User

# E-mail addresses, and the shapes of Mechanical Turk's and Prolific's ids.
_CONTACT = re.compile(r"(?<!\S)\S+@\S+\.\w+|\bA(?=[A-Z]*\d)[A-Z\d]{9,20}\b|\b[0-9a-f]{24}\b")
_BATCH = 500


class Person(NamedTuple):
    pseudonym: str
    is_simulated: bool
    names: tuple[str, ...]


class People(dict[int, Person]):
    """The people whom an export names, keyed by user id."""

    def meet(self, user_ids: Iterable[int | None]) -> None:
        new = [pk for pk in set(user_ids) if pk is not None and pk not in self]
        for first in range(0, len(new), _BATCH):
            users = User.objects.filter(pk__in=new[first : first + _BATCH])
            columns = "pk", "pseudonym", "kind", "username", "first_name", "last_name"
            # Somebody who is in several classes has a row for each nickname.
            for pk, pseudonym, kind, *names in users.values_list(*columns, "pupils__nickname"):
                names += self[pk].names if pk in self else ()
                public = pseudonym.partition(PROJECT_MARK)[0]
                self[pk] = Person(public, kind == User.Kind.SIMULATED, tuple(names))

    def pseudonym(self, user_id: int | None) -> str | None:
        return None if user_id is None else self[user_id].pseudonym

    def redacted(self, remark: str, *user_ids: int | None) -> str:
        """A comment or note without addresses, worker ids, or the names of these people."""
        if not remark:
            return remark
        remark = _CONTACT.sub("[…]", remark)
        for name in (name for pk in user_ids if pk is not None for name in self[pk].names if name):
            remark = re.sub(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", "[…]", remark)
        return remark[:1_000]
