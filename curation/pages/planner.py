"""The planner's two charts."""

from decimal import Decimal

from django.utils.formats import number_format

from curation.pages.base import Context
from curation.pages.charts import band_chart


def planner_charts(plan: Context | None, budget: Context | None) -> Context:
    if not plan:
        return {}
    by_policy, by_study = plan["by_policy"], plan["by_study"]
    charts = {}
    if len(by_policy) > 1:
        end = by_policy[-1]
        charts["by_policy"] = band_chart(
            [(point["judgments"], *_band(point)) for point in by_policy],
            beneath=end["hours"] and (lambda x: _figure(x * end["hours"] / end["judgments"])),
            mark=budget["judgments"] - plan["from_judgments"] if budget else None,
        )
    if by_study and Decimal(by_study[-1]["cost"]):
        hours_for_money = by_study[-1]["hours"] / float(by_study[-1]["cost"])
        charts["by_study"] = band_chart(
            [(float(point["cost"]), *_band(point)) for point in by_study],
            beneath=lambda x: _figure(x * hours_for_money),
        )
    return charts


def _band(point: Context) -> tuple[float, float, float]:
    return point["accuracy"], point["low"], point["high"]


def _figure(hours: float) -> str:
    decimals = int(0 < hours < 10)
    return f"{number_format(round(hours, decimals), decimals, force_grouping=True)} h"
