"""The default aggregator, which pools evidence by entity. See docs/entity-model.md."""

from __future__ import annotations

from collections.abc import Iterable

from anaphora.aggregation.base import Decide, Method, Reliability, Verdict
from anaphora.aggregation.entity.decoding import Decoder
from anaphora.aggregation.entity.fitting import fit
from anaphora.aggregation.entity.model import Model
from anaphora.documents import Document
from anaphora.evidence import Evidence, Player
from anaphora.labels import Kind


class EntityModel(Method):
    def learn(self, project: Iterable[Evidence]) -> Reliability:
        return fit(project).as_reliability()

    def decide(self, evidence: Evidence, reliability: Reliability) -> list[Verdict]:
        return self.follow(evidence.document)(evidence, reliability)

    def follow(self, document: Document) -> Decide:
        decoder = Decoder(document)
        return lambda evidence, reliability: decoder.decode(evidence, Model.of(reliability))

    def skills(self, reliability: Reliability) -> dict[Player, dict[Kind, float]]:
        right = Model.of(reliability).rates(reliability.players).diagonal(axis1=1, axis2=2)
        return {
            player: dict(zip(Kind, row, strict=True))
            for player, row in zip(reliability.players, right.tolist(), strict=True)
        }
