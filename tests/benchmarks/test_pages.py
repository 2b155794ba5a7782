import pytest

from benchmarks.deployments import PROJECT
from benchmarks.pages.commands import TIMED_ELSEWHERE, TIMERS
from benchmarks.pages.coverage import our_commands
from benchmarks.pages.tour import tour
from games.routing.router import route_changed
from tests.crowd_site import make_crowd_project

# These need an identity provider, or a way of signing in that the site has switched off.
NOT_OFFERED = ("openid_connect", "socialaccount", "_code")


@pytest.mark.django_db
def test_the_tour_times_every_request_that_the_site_takes():
    make_crowd_project(PROJECT, 3, 60)
    route_changed()
    _timings, untimed = tour(rounds=1)
    assert [title for title in untimed if not any(word in title for word in NOT_OFFERED)] == []


def test_every_command_is_timed():
    assert set(our_commands()) == {*TIMERS, *TIMED_ELSEWHERE} - {"help", "rebuild"}
