"""What beat runs. Aggregation is imported late: the web process lists tasks but needs no SciPy."""

from celery import shared_task

from corpus.models import Project
from games.cases.lifecycle import expire_cases
from games.routing.budget import move_bars
from games.trust.closing import process_due_cases
from games.trust.holds import hold_suspects

# Together, less than the time between ticks.
REVIEW_SECONDS, BACKLOG_SECONDS = 0.6, 1.2


@shared_task
def route_changed() -> None:
    from games.routing import router
    from games.trust.review import review_due

    process_due_cases()
    review_due(seconds=REVIEW_SECONDS)
    router.route_changed(BACKLOG_SECONDS)


@shared_task
def expire_leases() -> None:
    expire_cases()


@shared_task
def spread_budgets() -> None:
    move_bars()


@shared_task
def refit_projects() -> None:
    from corpus.reliability import needs_refit, refit

    played = Project.objects.exclude(purpose=Project.Purpose.LENDER)
    for project in played.exclude(state=Project.State.ARCHIVED):
        if needs_refit(project):
            refit(project)


@shared_task
def review_players() -> None:
    hold_suspects()
