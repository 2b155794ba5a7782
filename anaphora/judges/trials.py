"""Documents on which judges can be tested, by gold or by what people alone say."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from anaphora.aggregation import Method, Reliability
from anaphora.aggregation.base import SILENCE
from anaphora.aggregation.entity.model import (
    COINCIDENCE,
    IF_FALSE,
    IF_TRUE,
    WRONG_ENTITY,
    Model,
    discount,
)
from anaphora.aggregation.entity.polls import DN, DO, KIND_NUMBERS
from anaphora.aggregation.standing import standing_judgments
from anaphora.evidence import Act, Evidence, Judgment, Player
from anaphora.judges.ballots import UNNAMED, Ballot, Opinion, Opinions, senses
from anaphora.labels import NEW, Entities, Kind, Label


class Trial:
    def __init__(
        self, evidence: Evidence, opinions: Opinions, method: Method, reliability: Reliability
    ) -> None:
        self.known = evidence.known
        self.judges = {name: Opinion(distributions) for name, distributions in opinions.items()}
        self.judgments = standing_judgments(evidence)
        # What people say of each markable, with no machine and no known label to help them.
        self.verdicts = [SILENCE] * len(self.judgments)
        if evidence.judgments:
            self.verdicts = method.decide(replace(evidence, machine=None, known={}), reliability)
        self.labels = [self.known.get(index, v.label) for index, v in enumerate(self.verdicts)]
        self.labelled = [index for index, label in enumerate(self.labels) if label]
        self._entities = Entities(self.labels)
        self._reliability = reliability

    def agree(self, one: Label, other: Label) -> bool:
        return agree_in_sense(one, other, self._entities)

    def likelihoods(self, ballot: Ballot, panel: Sequence[Opinion]) -> list[float]:
        """For each hypothesis, how likely the known label or the players' answers are if it holds.

        Every answer counts, even a lone one. A second person is asked mostly where the first
        differs from the machine, so the labels that people are sure of would wrong every judge.
        """
        labels = list(ballot.labels.values())
        if known := self.known.get(ballot.markable):
            right = [label != UNNAMED and self.agree(label, known) for label in labels]
            return [*map(float, right if any(right) else (x == UNNAMED for x in labels))]
        judgments, product = self.judgments[ballot.markable], np.ones(len(labels))
        for judgment in judgments:
            # People's chains have gaps, so the judges may vouch that two mentions are one entity.
            vouched = senses(judgment.label, panel)
            is_meant = [
                label != UNNAMED and (hypothesis == vouched or self.agree(label, judgment.label))
                for hypothesis, label in ballot.labels.items()
            ]
            is_meant[labels.index(UNNAMED)] = not any(is_meant)
            rates = self._rates[judgment.player]
            product *= [_chance(judgment, rates, *p) for p in zip(labels, is_meant, strict=True)]
            product /= product.max()
        return (product ** discount(np.array(len(judgments)))).tolist()

    @cached_property
    def _rates(self) -> dict[Player, list[list[float]]]:
        """The entity model's. Under another aggregator, everybody is taken for a fair player."""
        players = list({j.player for judgments in self.judgments for j in judgments})
        rates = Model.of(self._reliability).rates(players).clip(1e-6)
        return dict(zip(players, rates.tolist(), strict=True))


def _chance(judgment: Judgment, rates: list[list[float]], truth: Label, is_meant: bool) -> float:
    """That the player does this, if the markable's label is `truth`."""
    said, kind = KIND_NUMBERS[judgment.label.kind], KIND_NUMBERS[truth.kind]
    if not judgment.act.proposes:
        return rates[said][IF_TRUE if is_meant else IF_FALSE][judgment.act is Act.DISAGREE]
    if said == DO and not is_meant:
        return rates[kind][WRONG_ENTITY] * COINCIDENCE
    return rates[DN if is_out_of_sight(judgment, truth) else kind][said]


def agree_in_sense(one: Label, other: Label, entities: Entities) -> bool:
    """Readers differ harmlessly on what a predicative describes."""
    return one.kind is other.kind is Kind.PR or entities.agree(one, other)


def is_out_of_sight(judgment: Judgment, truth: Label) -> bool:
    """Whether a passage player said "new" where the antecedent lay before their passage."""
    view, link = judgment.view, truth.link
    return judgment.label == NEW and view is not None and link is not None and link < view.first
