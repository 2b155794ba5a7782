from collections import Counter
from datetime import UTC, datetime

import pytest
from django.db import IntegrityError, transaction
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from scoring import ledger
from scoring.ledger import Due
from scoring.models import Entry, Total
from tests.factories import make_project, make_user

pytestmark = pytest.mark.django_db


def all_time():
    return dict(Total.objects.filter(period="all").values_list("board", "points"))


def test_a_deed_cannot_be_paid_twice():
    project, player = make_project(), make_user()
    ledger.pay(project, player, 5, "answered", 1)
    with pytest.raises(IntegrityError), transaction.atomic():
        ledger.pay(project, player, 5, "answered", 1)


@pytest.mark.parametrize(
    ("is_public", "kind", "on_site"),
    [(True, "member", True), (False, "member", False), (True, "simulated", False)],
)
def test_the_site_board_counts_only_people_in_public_projects(is_public, kind, on_site):
    project = make_project(is_public=is_public)
    ledger.pay(project, make_user(kind=kind), 5, "answered", 1)
    assert all_time() == {f"project:{project.pk}": 5, **({"site": 5} if on_site else {})}


def test_a_week_belongs_to_its_iso_year():
    new_year = datetime(2027, 1, 2, tzinfo=UTC)
    assert (ledger.week_of(new_year), ledger.month_of(new_year)) == ("2026-W53", "2027-01")


class SettlingTests(TestCase):
    @given(st.lists(st.dictionaries(st.integers(0, 4), st.integers(0, 30)), max_size=5))
    def test_lines_are_only_added_and_come_to_what_is_due(self, rounds):
        project, player, owed = make_project(), make_user(), {}
        for dues in rounds:
            before = list(Entry.objects.order_by("pk").values())
            wanted = {subject: Due(player.pk, points) for subject, points in dues.items()}
            ledger.settle(project, "confirmed", 1, wanted, ledger.paid_in_batch("confirmed", 1))
            owed |= dues
            assert list(Entry.objects.order_by("pk").values())[: len(before)] == before
        paid = ledger.paid_in_batch("confirmed", 1)
        assert Counter({subject: line.points for subject, line in paid.items()}) == Counter(owed)
        assert all_time().get("site", 0) == sum(owed.values())
