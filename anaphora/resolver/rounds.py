"""What resolve-and-aggregate reports, and when it stops. Needs no torch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

from anaphora.metrics import Scores, score_labels
from anaphora.resolver.calibration import Judged, likeliest

# The number of the round in which the bundled weights judge before they learn from any player.
BUNDLED_ROUND = -1
LAST_ROUND = 5
# Documents with more tokens than this are long, as in Yu et al. 2023.
LONG_DOCUMENT = 2_000


class GoldScores(TypedDict):
    """The resolver alone, on gold documents that it was not trained on. All run from 0 to 1."""

    documents: int
    conll: float
    conll_without_singletons: float
    non_referring: float


class Round(TypedDict):
    number: int
    trained_on: int  # documents
    # Under "all", "short" and "long", where there are such gold documents.
    scores: dict[str, GoldScores]
    # The share of the players' own aggregated labels that the resolver's joining changes.
    changed_complete: float | None
    changed_incomplete: float | None


def gold_scores(group: Sequence[Judged]) -> GoldScores:
    labelled = [(truth, [likeliest(d) if d else None for d in judged]) for truth, judged in group]
    full, chains = (
        sum((score_labels(*pair, singletons=kept) for pair in labelled), Scores())
        for kept in (True, False)
    )
    return GoldScores(
        documents=len(group),
        conll=full.conll,
        conll_without_singletons=chains.conll,
        non_referring=full.non_referring.f1,
    )


def best_round(rounds: Sequence[Round]) -> Round:
    """The earliest with the highest mean of the two CoNLL scores; without gold, the last."""
    if "all" not in rounds[0]["scores"]:
        return rounds[-1]
    return max(rounds, key=_merit)


def _merit(round_: Round) -> float:
    scores = round_["scores"]["all"]
    return scores["conll"] + scores["conll_without_singletons"]


def is_finished(rounds: Sequence[Round]) -> bool:
    """Round 1, the first to learn from every document, is always tried if gold can judge it."""
    if not rounds or rounds[-1]["number"] == BUNDLED_ROUND:
        return False
    last = rounds[-1]
    if "all" not in last["scores"]:
        return True
    return last["number"] >= LAST_ROUND or (last["number"] > 0 and best_round(rounds) is not last)


def as_table(rounds: Sequence[Round]) -> str:
    def percent(share: float | None) -> str:
        return "-" if share is None else f"{100 * share:.1f}"

    row = "{:<10}{:>8}  {:<8}{:>7}{:>15}{:>7}{:>19}{:>12}".format
    titles = ("CoNLL", "no singletons", "NR", "changed: complete", "incomplete")
    lines = [row("round", "trained", "gold", *titles)]
    for round_ in rounds:
        name = "bundled" if round_["number"] == BUNDLED_ROUND else str(round_["number"])
        name += " *" * (round_ is best_round(rounds))
        changed = percent(round_["changed_complete"]), percent(round_["changed_incomplete"])
        figures = {
            length: (s["conll"], s["conll_without_singletons"], s["non_referring"])
            for length, s in round_["scores"].items()
        }
        overall = map(percent, figures.pop("all", [None] * 3))
        lines.append(row(name, round_["trained_on"], "all", *overall, *changed))
        if len(figures) > 1:
            lines += [row("", "", key, *map(percent, f), "", "") for key, f in figures.items()]
    return "\n".join([*map(str.rstrip, lines), "* kept"])
