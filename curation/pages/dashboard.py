from datetime import date, timedelta

from django.db.models import Count, F
from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from corpus.models import Project
from curation.access import documents_of
from curation.api.figures import AllowanceSerializer
from curation.figures.dashboard import MOST_JUDGMENTS, dashboard_of
from curation.figures.planner import FEWEST_ANSWERED, FEWEST_GOLD
from curation.pages.base import Context, project_page
from curation.pages.charts import Chart, column_chart, line_chart
from curation.pages.planner import planner_charts
from curation.texts.documents import STAGES, find_documents
from games.career import path

DAYS_SHOWN = 30
DOCUMENTS_SHOWN = 8
SIZES = ("documents", "tokens", "markables", "non_singletons")
STEPS = {
    "visited": _("Opened the game"),
    "answered": _("First answer"),
    "story": _("A finished story"),
    **{step.key: step.title for step in path.STEPS},
}
GROUPS = {"volunteers": _("Volunteers"), "paid_workers": _("Paid workers")}


@project_page("dashboard")
def dashboard(request: HttpRequest, project: Project) -> Context:
    figures = dashboard_of(project)
    stages = {name: Count("pk", filter=condition) for name, condition in STAGES.items()}
    playing = find_documents(project, stage="playing").filter(markable_count__gt=0)
    nearest = playing.order_by(-1.0 * F("complete_count") / F("markable_count"))
    return {
        "dashboard": figures,
        "stages": documents_of(project).aggregate(**stages),
        "playing": nearest[:DOCUMENTS_SHOWN],
        "days": _days(figures["judgments_a_day"]),
        "per_markable": _per_markable(figures["judgments_per_markable"]),
        "thresholds": _thresholds(figures["votes_against_gold"]),
        "size": {name: sum(row[name] for row in figures["sizes"]) for name in SIZES},
        "charts": planner_charts(figures["plan"], figures["budget"]),
        "fewest_answered": FEWEST_ANSWERED,
        "fewest_gold": FEWEST_GOLD,
        "budget_form": AllowanceSerializer(),
        "groups": _groups(figures["engagement"] or {}),
    }


def _groups(engagement: Context) -> list[Context]:
    """Those that anybody belongs to."""
    return [
        measures
        | {
            "title": title,
            "steps": [step | {"title": STEPS[step["step"]]} for step in measures["steps"]],
        }
        for name, title in GROUPS.items()
        if (measures := engagement.get(name)) and measures["steps"][0]["reached"]
    ]


def _days(by_day: dict[str, int]) -> Chart | None:
    """The month up to the latest judgment."""
    if not by_day:
        return None
    last = date.fromisoformat(max(by_day))
    days = [last - timedelta(ago) for ago in reversed(range(DAYS_SHOWN))]
    return column_chart([(date_format(d, "j M"), by_day.get(d.isoformat(), 0)) for d in days], 4)


def _per_markable(counts: dict[int, int]) -> Chart | None:
    return column_chart(
        [
            (f"{n}+" if n == MOST_JUDGMENTS else str(n), counts.get(n, 0))
            for n in range(max([5, *counts]) + 1)
        ],
        most_labels=11,
    )


def _thresholds(votes: list[dict[str, float]]) -> Chart | None:
    if not votes:
        return None
    names = {"conll": _("CoNLL F1"), "precision": _("B³ precision"), "recall": _("B³ recall")}
    return line_chart(
        [f"τ={row['tau']}" for row in votes],
        {str(title): [row[name] for row in votes] for name, title in names.items()},
    )
