"""How many more workers a study has work for, and what they would cost."""

from decimal import Decimal
from math import ceil
from typing import NamedTuple

from studies import supply
from studies.allotting import capacity
from studies.models import Study
from studies.payment import pay_for_time


class Forecast(NamedTuple):
    passages_on_offer: int
    workers_per_passage: int
    places_left: int
    # The places left, as far as there are passages for them.
    workers: int
    # At the likely time, and before the platform's fees.
    pay_per_worker: Decimal
    cost: Decimal


class Outlay(NamedTuple):
    workers: int
    hours: float
    cost: Decimal


def likely_pay(study: Study) -> Decimal:
    return max(study.reward, pay_for_time(study.hourly_rate, 60 * study.likely_minutes))


def outlay_for(study: Study, passages: int, fewest_workers: int = 0) -> Outlay:
    """To have so many passages done. Nobody does one twice, hence `fewest_workers`."""
    workers = max(ceil(passages / study.passages), fewest_workers)
    return Outlay(workers, workers * study.likely_minutes / 60, workers * likely_pay(study))


def forecast(study: Study) -> Forecast:
    rooms = [offer.room for offer in supply.offers(study)]
    places, pay = supply.places_left(study), likely_pay(study)
    workers = min(places, capacity(rooms, study.passages))
    most = supply.workers_per_passage(study)
    cost = outlay_for(study, workers * study.passages).cost
    return Forecast(len(rooms), most, places, workers, pay, cost)
