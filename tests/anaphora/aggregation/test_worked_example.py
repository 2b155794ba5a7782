"""The numbers in docs/entity-model.md are those that the code gives."""

import re
from pathlib import Path

import numpy as np
import pytest

from anaphora.aggregation import METHODS
from anaphora.aggregation.entity.model import FAIR_PLAYER, WRONG_ENTITY, Model, Worth
from anaphora.aggregation.entity.polls import DN, DO, NR, PR
from anaphora.aggregation.entity.table import Table
from anaphora.documents import Document, Markable
from anaphora.evidence import Act, Evidence, Judgment
from anaphora.labels import NEW, old
from tests.anaphora.aggregation.crowds import proven

PAGE = (Path(__file__).parents[3] / "docs" / "entity-model.md").read_text(encoding="utf-8")
TEXT = "Ann met Sue. She waved, and then she left."
ANN, SUE, FIRST_SHE, LAST_SHE = range(4)
# In the model's order: one of each kind, then the entities as players named them.
HYPOTHESES = ("new", "some other entity", "predicative", "non-referring", "Sue", "Ann")


def evidence_of(*picks):
    markables = [Markable(*word.span()) for word in re.finditer("Ann|Sue|[Ss]he", TEXT)]
    settled = {ANN: NEW, SUE: NEW, FIRST_SHE: old(ANN)}
    guesses = {old(FIRST_SHE): 0.6, old(SUE): 0.3, NEW: 0.1}
    return Evidence(
        Document(name="example", text=TEXT, markables=markables),
        [Judgment(LAST_SHE, player, Act.ANNOTATE, old(pick)) for player, pick in enumerate(picks)],
        known=settled,
        machine=[*({label: 1.0} for label in settled.values()), guesses],
    )


def confidence_of(evidence):
    verdict = METHODS["entity"].decide(evidence, proven())[LAST_SHE]
    assert verdict.label in (old(ANN), old(FIRST_SHE))
    return verdict.confidence


def printed_table(first_heading):
    lines = PAGE.partition(f"\n| {first_heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    rows = (line.replace("−", "-").strip("|").split("|") for line in lines)
    return {name.strip(): [float(cell.strip() or 0) for cell in cells] for name, *cells in rows}


def test_the_table_of_scores_is_the_models():
    evidence, model = evidence_of(SUE, ANN, FIRST_SHE), Model()
    table = Table([evidence])
    last = table.poll == LAST_SHE
    prior = table.log_prior(model.weights)[last]
    said = table.log_likelihood(Worth.of(model.rates(table.players), model.trust))[last]
    chances = np.exp(prior + said) / np.exp(prior + said).sum()
    rows = zip(HYPOTHESES, prior.tolist(), said.tolist(), chances.tolist(), strict=True)

    assert {name: cells[1:] for name, cells in printed_table("hypothesis").items()} == {
        name: [round(p, 2), round(s, 2), round(p + s, 2), round(chance, 3)]
        for name, p, s, chance in rows
    }
    assert confidence_of(evidence) == pytest.approx(chances.max())


def test_a_fourth_answer_raises_the_confidence_as_printed():
    assert f"rises to {confidence_of(evidence_of(SUE, ANN, FIRST_SHE, ANN)):.3f}." in PAGE


def test_the_starting_rates_are_the_models():
    printed = list(printed_table("the truth is").values())
    assert printed == FAIR_PLAYER[:, [DN, DO, WRONG_ENTITY, PR, NR]].tolist()
