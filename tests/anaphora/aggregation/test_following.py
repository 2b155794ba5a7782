"""Deciding again as judgments arrive gives what deciding afresh does, for less."""

from dataclasses import replace
from random import Random

import pytest

from anaphora.aggregation import METHODS, Reliability
from anaphora.aggregation.entity.polls import Reader
from anaphora.documents import Document, Markable
from anaphora.evidence import Act, Evidence, Judgment, View
from anaphora.labels import NEW, NON_REFERRING, old, predicative
from tests.anaphora.aggregation.crowds import said, simulated

ENTITY = METHODS["entity"]
SIZE = 24


def any_label(markable, dice):
    if not markable:
        return dice.choice([NEW, NON_REFERRING])
    one, other = (dice.randrange(max(0, markable - 6), markable) for _ in range(2))
    return dice.choice(
        [NEW, NEW, NON_REFERRING, predicative(one), old(one, other), *[old(one)] * 4]
    )


def any_judgment(dice):
    markable, act = dice.randrange(SIZE), dice.choice(list(Act))
    first = markable // 8 * 8
    view = View(first, frozenset(dice.sample(range(first), min(first, 2))))
    label = any_label(markable, dice)
    return Judgment(markable, dice.randrange(3), act, label, view if act is Act.GROUP else None)


@pytest.mark.parametrize("seed", range(40))
def test_following_a_document_gives_what_deciding_it_afresh_does(seed):
    dice = Random(seed)
    # Few wordings, so that there are twins, and some markables that enclose the next.
    text = "".join(dice.choice("abcdef") + " " for _ in range(SIZE + 1))
    markables = [Markable(2 * m, 2 * m + dice.choice([1, 1, 3])) for m in range(SIZE)]
    machine = [{any_label(m, dice): dice.random() / 3 for _ in range(3)} for m in range(SIZE)]
    known = {dice.randrange(SIZE): NEW}
    evidence = Evidence(
        Document("", text, markables=markables), [], known, machine if seed % 2 else None
    )
    decide = ENTITY.follow(evidence.document)
    for _ in range(40):
        evidence.judgments += [any_judgment(dice) for _ in range(dice.randint(0, 4))]
        assert decide(evidence, Reliability()) == ENTITY.decide(evidence, Reliability())


def test_an_answer_that_changes_no_label_costs_one_poll(monkeypatch):
    evidence, _ = simulated(list("abcde"))
    decide = ENTITY.follow(evidence.document)
    label = decide(evidence, Reliability())[200].label
    polled, poll = [], Reader.poll
    monkeypatch.setattr(Reader, "poll", lambda self, m: polled.append(m) or poll(self, m))
    decide(
        replace(evidence, judgments=evidence.judgments + said(200, "f", str(label))), Reliability()
    )
    assert polled == [200]
