"""Small documents and simulated crowds for the aggregation tests."""

import random
from dataclasses import replace

from anaphora.aggregation import Reliability
from anaphora.aggregation.track_record import TrackRecord
from anaphora.documents import Document, Markable
from anaphora.evidence import Act, Evidence, Judgment
from anaphora.labels import NEW, NON_REFERRING, close_chains, meaning, old, parse_label


def document(size, name="story"):
    """No two markables share a word, so the text gives no hint."""
    text = "".join(f"w{number:06} " for number in range(size))
    return Document(name, text, markables=[Markable(8 * m, 8 * m + 7) for m in range(size)])


def said(markable, players, label, act=Act.ANNOTATE, view=None):
    return [Judgment(markable, player, act, parse_label(label), view) for player in players]


def evidence(size, *judgments, **fields):
    return Evidence(document(size), [j for some in judgments for j in some], **fields)


def true_labels(size, rng):
    return [old(rng.randrange(max(0, m - 8), m)) if m and rng.random() < 0.45 else NEW
            for m in range(size)]  # fmt: skip


def at_random(markable, rng):
    links = [old(rng.randrange(markable))] * 2 if markable else []
    return rng.choice([NEW, NON_REFERRING, *links])


def answer(player, markable, truth, rng):
    if player.startswith("lazy"):
        return NEW
    if player.startswith("random") or rng.random() > 0.85:
        return at_random(markable, rng)
    return truth


def simulated(players, size=400, each=5, seed=0):
    rng = random.Random(seed)
    truth = true_labels(size, rng)
    judgments = [
        Judgment(m, player, Act.ANNOTATE, answer(player, m, truth[m], rng))
        for m in range(size)
        for player in rng.sample(players, each)
    ]
    return Evidence(document(size), judgments), truth


def accuracy(verdicts, truth):
    chains = close_chains(truth)
    pairs = zip(verdicts, truth, strict=True)
    return sum(meaning(v.label, chains) == meaning(t, chains) for v, t in pairs) / len(truth)


def proven():
    """The reliability of a new project whose machine has passed its test."""
    return Reliability({"machine": list(TrackRecord(0.02, 0.02, 1_000))})


def honest_machine(truth, seed=0):
    """Sure of most labels, and right as often as it says."""
    rng, machine = random.Random(seed), []
    for markable, label in enumerate(truth):
        rival = NEW if label != NEW else old(rng.randrange(markable)) if markable else NON_REFERRING
        chance = 0.99 if rng.random() < 0.8 else 0.65
        first, second = (label, rival) if rng.random() < chance else (rival, label)
        machine.append({first: chance, second: 1 - chance})
    return machine


def judged_by_all(seed, size=150, each=8):
    """A named document with a crowd's judgments and an honest machine's, and the truth."""
    given, truth = simulated([f"fair{n}" for n in range(12)], size, each, seed)
    given.document.name, given.machine = f"story{seed}", honest_machine(truth, seed)
    return given, truth


def as_gold(given, truth):
    return replace(given, judgments=[], known=dict(enumerate(truth)))
