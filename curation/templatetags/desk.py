"""Draws the API's serializer fields as form controls, so pages and scripts share their rules."""

from collections.abc import Container, Mapping
from itertools import count
from math import ceil, floor
from typing import Any, cast

from django import template
from django.utils.formats import number_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from rest_framework import serializers

from corpus.models import Project
from curation.api.seen import as_json
from curation.projects.contents import contents_of
from curation.texts.documents import filing_of
from games.web.pages import render_guidelines

register = template.Library()

_CONTROLS: tuple[tuple[Any, str], ...] = (
    (serializers.BooleanField, "checkbox"),
    (serializers.MultipleChoiceField, "checkboxes"),
    (serializers.ChoiceField, "select"),
    (serializers.FileField, "file"),
    (serializers.IntegerField | serializers.FloatField | serializers.DecimalField, "number"),
)


@register.inclusion_tag("curation/parts/fields.html", takes_context=True)
def fields(
    context: template.Context, form: serializers.Serializer, names: str, fixed: Container[str] = ()
) -> dict[str, Any]:
    """The fields of `form` with these names, showing the values of its instance."""
    serial = vars(context["request"]).setdefault("field_serial", count())
    controls = [_control(form, name, next(serial)) for name in names.split()]
    return {"controls": controls, "fixed": fixed}


def _control(form: serializers.Serializer, name: str, serial: int) -> dict[str, Any]:
    field: Any = form.fields[name]
    is_long = field.style.get("base_template") == "textarea.html"
    kinds = (kind for classes, kind in _CONTROLS if isinstance(field, classes))
    value = form.data.get(name)
    edits_a_row = isinstance(form, serializers.ModelSerializer) and getattr(
        form.instance, "pk", None
    )
    return {
        "seen": as_json(value) if edits_a_row else "",
        "id": f"field-{serial}",
        "name": name,
        "field": field,
        "kind": next(kinds, "textarea" if is_long else "text"),
        "value": "" if value is None else value,
        "step": "1" if isinstance(field, serializers.IntegerField) else "any",
        "offers_blank": getattr(field, "allow_blank", False)
        and "" not in getattr(field, "choices", {}),
    }


register.filter("json", as_json)
register.filter("filing", filing_of)


@register.simple_tag
def seen(**values: Any) -> str:
    """A form's `data-seen`: the values on the page that must not have changed when it is sent."""
    return as_json(values)


@register.simple_tag
def seen_whole(form: serializers.Serializer) -> str:
    """The `data-seen` for deleting the project that `form` edits: its settings and its contents."""
    return as_json({**form.data, **contents_of(cast(Project, form.instance))})


@register.filter
def percent(share: float | str | None, decimals: int = 0) -> str:
    """The desk shows every share and score as a percentage."""
    if not isinstance(share, int | float):
        return "–"
    return f"{number_format(round(100 * share, decimals), decimals)}%"


@register.filter
def interval(figure: Mapping[str, float]) -> str:
    """From its `low` to its `high`. Rounded outwards, so that it always holds the figure."""
    low, high = floor(round(100 * figure["low"], 6)), ceil(round(100 * figure["high"], 6))
    return _("%(low)d%% to %(high)d%%") % {"low": low, "high": high}


@register.filter
def share_of(part: int, whole: int) -> str:
    """Rounded down, so that 100% means all."""
    return f"{100 * part // whole}%" if whole else "–"


@register.filter
def markdown(source: str) -> SafeString:
    return render_guidelines(source)
