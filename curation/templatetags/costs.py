from decimal import Decimal

from django import template
from django.utils.formats import number_format

register = template.Library()


@register.filter
def cost(amount: Decimal, currency: str = "") -> str:
    """A model's request can cost far less than a cent, and must not look free."""
    places = 4 if amount < 1 and amount != round(amount, 2) else 2
    figure = number_format(round(amount, places), places, force_grouping=True)
    return f"{figure}\N{NO-BREAK SPACE}{currency}" if currency else figure
