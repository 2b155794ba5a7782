"""Spends a project's budget of judgments on the most valuable questions, and stops at its end."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, Sum
from django.utils import timezone

from accounts.models import User
from anaphora.passages import PASSAGE_TOKENS
from corpus.changes import change_project
from corpus.models import Document, Project, Submission
from games.kinds.registry import PASSAGE_GAMES
from games.models import Lease, Question

# The questions on offer are the best that this share of what is left can pay for. The rest is kept
# for the disagreements that their answers bring up.
SHARE_ON_OFFER = 0.25
# For a player who has had all of those, the bar is lowered to these shares of itself in turn.
LOWER_BARS = (0.5, 0.25, 0.0)
IN_PLAY_FOR = timedelta(minutes=5)


class Spending(NamedTuple):
    """In judgments on real work, as the desk counts them."""

    spent: int
    # What has been dealt, and is not answered or not counted yet.
    dealt: float
    # The mean number of markables in a passage.
    passage_size: float

    def left_of(self, budget: int) -> float:
        return max(0, budget - self.spent - self.dealt)


def spending_of(project: Project) -> Spending:
    # Leases are read first: an answer that is counted meanwhile then counts twice, and not never.
    leases = Lease.objects.filter(document__project=project, document__role=Document.Role.WORK)
    dealt = leases.aggregate(all=Count("pk"), passages=Count("pk", Q(end__gt=F("start") + 1)))
    work = project.documents.filter(role=Document.Role.WORK, is_ready=True)
    sums = work.aggregate(
        *(Sum(name) for name in ("judgment_count", "markable_count", "token_count")), Count("pk")
    )
    spent, markables, tokens, documents = (total or 0 for total in sums.values())
    size = max(1, markables / max(tokens / PASSAGE_TOKENS, documents, 1))
    return Spending(spent, dealt["all"] + dealt["passages"] * (size - 1), size)


def is_spent(project: Project) -> bool:
    return project.budget is not None and spending_of(project).spent >= project.budget


def bars_to_try(project: Project, player: User) -> list[float]:
    """The least values at which to look for work, in turn. Empty if the budget allows no more."""
    # A paid worker's passages were set against the budget when the study admitted them.
    if project.budget is None or player.kind == User.Kind.WORKER:
        return [0.0]
    if not spending_of(project).left_of(project.budget):
        return []
    return list(dict.fromkeys(project.least_value * share for share in (1, *LOWER_BARS)))


def set_budget(project: Project, judgments: int | None) -> None:
    """`judgments` includes those that the project has already. None lifts the budget."""
    change_project(project, budget=judgments)
    change_project(project, least_value=_bar(project))


def move_bars() -> None:
    """Answers change both what is left to spend, and what is worth asking."""
    lately = timezone.now() - IN_PLAY_FOR
    answers = Submission.objects.filter(project=OuterRef("pk"), created_at__gte=lately)
    for project in Project.objects.filter(Exists(answers), budget__isnull=False):
        change_project(project, least_value=_bar(project))


def _bar(project: Project) -> float:
    if project.budget is None:
        return 0.0
    spending = spending_of(project)
    room = SHARE_ON_OFFER * spending.left_of(project.budget)
    by_value = Question.objects.filter(document__project=project).values_list("value")
    counts = by_value.annotate(Count("pk"), passages=Count("pk", Q(game__in=PASSAGE_GAMES)))
    for value, questions, passages in counts.order_by("-value"):
        room -= questions + passages * (spending.passage_size - 1)
        if room <= 0:
            return value
    return 0.0
