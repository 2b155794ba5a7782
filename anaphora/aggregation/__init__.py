"""From many people's judgments to one label for each markable."""

from anaphora.aggregation.base import MACHINE, Method, Reliability, Verdict
from anaphora.aggregation.entity import EntityModel
from anaphora.aggregation.mpa import MPA
from anaphora.aggregation.vote import ThresholdVote

METHODS: dict[str, Method] = {"entity": EntityModel(), "mpa": MPA(), "vote": ThresholdVote()}

__all__ = ["MACHINE", "METHODS", "MPA", "Method", "Reliability", "ThresholdVote", "Verdict"]
