"""Badges, for being right, for finishing stories and for coming back. None is for speed."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.models import Career


class Badge(NamedTuple):
    key: str
    icon: str
    name: object
    how: object
    # It is earned when the figure of this name reaches the goal.
    figure: str
    goal: int


BADGES = (
    Badge("graduate", "book", _("Sworn in"), _("Finish your training."), "graduations", 1),
    Badge(
        "confirmed",
        "check",
        _("Reliable witness"),
        _("Give 25 answers that hold up."),
        "confirmed",
        25,
    ),
    Badge(
        "authority",
        "star",
        _("Authority"),
        _("Give 1,000 answers that hold up."),
        "confirmed",
        1_000,
    ),
    Badge(
        "sharp", "search", _("Sharp eye"), _("Get 45 of 50 clues in a row right."), "best_of_50", 45
    ),
    Badge("flawless", "spark", _("Flawless"), _("Get 50 clues in a row right."), "best_of_50", 50),
    Badge(
        "lone",
        "bulb",
        _("Lone voice"),
        _("Differ from the rest, and be proved right."),
        "stood_alone",
        1,
    ),
    Badge("closed", "tag", _("Case closed"), _("Help to finish a story."), "finished", 1),
    Badge("shelf", "trophy", _("A full shelf"), _("Help to finish 25 stories."), "finished", 25),
    Badge("weaver", "thread", _("Weaver"), _("Play 5 whole passages."), "passages", 5),
    Badge("habit", "flame", _("On the trail"), _("Play 3 days running."), "streak", 3),
    Badge("week", "flame", _("Bloodhound"), _("Play 7 days running."), "streak", 7),
    Badge("month", "flame", _("Never off duty"), _("Play 30 days running."), "streak", 30),
)


def best_of_50(results: list[bool]) -> int:
    return max(sum(results[first : first + 50]) for first in range(max(1, len(results) - 49)))


def award_badges(career: Career, figures: Mapping[str, int]) -> list[tuple[Badge, bool, int]]:
    """Every badge, whether it is earned, and how far the player has come; earned ones first."""
    reached = {badge.key for badge in BADGES if figures[badge.figure] >= badge.goal}
    if not reached <= set(career.badges):
        career.badges = sorted({*career.badges, *reached})
        career.save(update_fields=["badges"])
    shown = [(badge, badge.key in career.badges, figures[badge.figure]) for badge in BADGES]
    return sorted(shown, key=lambda entry: not entry[1])
