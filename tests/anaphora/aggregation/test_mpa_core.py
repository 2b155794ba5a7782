import numpy as np

from anaphora.aggregation import mpa_core
from anaphora.aggregation.mpa_core import Said, Votes, infer

RIVALS, MARKABLES, PLAYERS = 3, 300, 12


def annotations():
    rng = np.random.default_rng(0)
    markable = np.repeat(np.arange(MARKABLES), 5)
    choice = rng.choice(RIVALS, len(markable), p=[0.7, 0.2, 0.1])
    return Said(markable * RIVALS + choice, np.arange(len(markable)) % PLAYERS)


def votes(*said):
    items = np.arange(MARKABLES * RIVALS)
    return Votes.of(items // RIVALS, items % 2, PLAYERS, 2, *said)


def test_an_annotation_is_a_yes_to_its_item_and_a_no_to_each_rival():
    chosen = annotations()
    rivals = [chosen.item // RIVALS * RIVALS + (chosen.item + step) % RIVALS for step in (1, 2)]
    spelt_out = votes(
        mpa_core.NOTHING, chosen, Said(np.concatenate(rivals), np.tile(chosen.player, 2))
    )
    assert np.allclose(infer(votes(chosen))[0], infer(spelt_out)[0], atol=1e-6)


def test_extra_rounds_on_the_unsettled_items_reach_the_same_posteriors(monkeypatch):
    plain, _ = infer(votes(annotations()))
    monkeypatch.setattr(mpa_core, "LARGE", 0)
    monkeypatch.setattr(mpa_core, "FEW", 0.9)
    assert np.allclose(infer(votes(annotations()))[0], plain, atol=5e-4)
