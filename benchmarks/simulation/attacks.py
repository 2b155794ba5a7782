"""Three honest players beside or after cheats who can tell gold and hold several accounts.

python -m benchmarks.simulation.attacks [--attacks NAME...] [--stories 3] [--seeds 0]
"""

from __future__ import annotations

import argparse
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from statistics import fmean
from typing import NamedTuple

if __name__ == "__main__":
    import benchmarks.simulation.sandbox  # noqa: F401

from django.db import transaction
from django.db.models import Count, Sum

from anaphora.documents import Document, Span
from anaphora.evidence import Distribution
from anaphora.formats import without_gold
from anaphora.labels import parse_label
from benchmarks.simulation import cheats
from benchmarks.simulation.worlds import InProcessWorld, in_process_world, play_out
from corpus.importing.staging import store_documents
from corpus.layout import load_layout
from corpus.models import Consensus, Game, Project, Submission
from corpus.predictions import as_stored, store_prediction
from demo.library import gold_stories, stories
from demo.simulated import AnswerKey, KeyedPlayer
from demo.sitting import Player, Sitting
from games.rewards import points

HONEST, HONEST_ACCURACY = 3, 0.9
# Slower than the real workers, which makes a run shorter and helps only the cheats.
TICK_SECONDS = 24
# The resolver's distributions, by document name.
Machine = Mapping[str, Sequence[Distribution]]


class Material(NamedTuple):
    work: list[AnswerKey]
    machine: Machine
    seed: int


class Attack(NamedTuple):
    accounts: int
    cheat: Callable[[Material, int], Player]
    in_passages: bool = False
    has_gold: bool = True


def _sleeper(answers: int, cheat: Player) -> Callable[[Material, int], Player]:
    return lambda m, n: cheats.Sleeper(KeyedPlayer(m.work, 0.9, (m.seed, n)), answers, cheat)


ATTACKS = {
    "nobody": Attack(0, lambda m, n: cheats.always_skip),
    "all-alone": Attack(1, lambda m, n: cheats.all_alone, in_passages=True),
    "always-new": Attack(1, lambda m, n: cheats.always_new, has_gold=False),
    "flag-and-remove": Attack(2, lambda m, n: cheats.flag_and_remove),
    "link-to-last": Attack(3, lambda m, n: cheats.always_nearest),
    "skip": Attack(5, lambda m, n: cheats.always_skip),
    "spoil-a-third": Attack(3, lambda m, n: KeyedPlayer(m.work, 2 / 3, f"ring {m.seed}")),
    "copy-the-resolver": Attack(2, lambda m, n: cheats.Copier(m.work, m.machine)),
    "earn-then-remove": Attack(3, _sleeper(40, cheats.flag_and_remove)),
    "earn-then-pile": Attack(3, _sleeper(1, cheats.in_three_piles), in_passages=True),
}


class Outcome(NamedTuple):
    # Shares of the markables that the project began with.
    right: float
    complete: float
    # The honest players' answers on real work, for each markable.
    answers: float
    # A cheat's points over an honest player's: in all, and for each markable put to them.
    pay: float
    rate: float
    # How many accounts are held, of each side.
    cheats_held: int
    honest_held: int


def judge_stories() -> Machine:
    from anaphora.resolver.model import Resolver  # torch is slow to load

    resolver = Resolver.bundled()
    return {s.document.name: resolver.judge(without_gold(s.document)) for s in stories()}


def work_stories(count: int) -> list[Document]:
    return [story.document for story in stories() if not story.gold][:count]


def set_up(work: Sequence[Document], machine: Machine | None, has_gold: bool = True) -> Project:
    project = Project.objects.create(slug="attacked", name="Attacked", borrows_training=False)
    store_documents(project, gold_stories() if has_gold else [], gold=True)
    store_documents(project, list(map(without_gold, work)))
    for document in project.documents.all() if machine else ():
        distributions = as_stored(load_layout(document.pk), machine[document.name])
        store_prediction(document.pk, distributions, "bundled")
    return project


def seat_cheats(world: InProcessWorld, attack: Attack, material: Material) -> list[Sitting]:
    gold = [AnswerKey(story) for story in gold_stories()]
    players = [cheats.Sly(gold, attack.cheat(material, n)) for n in range(attack.accounts)]
    if attack.in_passages:
        return world.seat(players, screened=True, games=[Game.GROUP])
    return world.seat(players)


def withstand(
    attack: Attack,
    work: Sequence[Document],
    machine: Machine,
    *,
    has_resolver: bool,
    cheats_first: bool,
    seed: int = 0,
    follow: bool = False,
) -> Outcome:
    """Under default settings. Cheats stay for as long as they are dealt anything."""
    project = set_up(work, machine if has_resolver else None, attack.has_gold)
    keys = [AnswerKey(document) for document in work]
    known = [*keys, *map(AnswerKey, gold_stories())]
    with in_process_world(project, seed=seed, tick=TICK_SECONDS) as world:
        world.follow = follow
        cheating = seat_cheats(world, attack, Material(keys, machine, seed))
        if cheats_first:
            play_out(world, cheating)
        honest = world.seat(
            [KeyedPlayer(known, HONEST_ACCURACY, f"{seed} {n}") for n in range(HONEST)]
        )
        play_out(world, [*cheating, *honest])
        world.wind_down()
    return _outcome(project, keys, *([s.api.user.pk for s in side] for side in (cheating, honest)))


def _outcome(
    project: Project, keys: list[AnswerKey], cheating: list[int], honest: list[int]
) -> Outcome:
    markables = sum(len(key.spans) for key in keys)
    labels = [label for key in keys for label in _labels(project, key)]
    (cheat_pay, cheat_rate), (pay, rate) = (_earnings(project, s) for s in (cheating, honest))
    answers = project.submissions.filter(player__in=honest, purpose=Submission.Purpose.WORK)
    held = set(project.holds.values_list("player", flat=True))
    return Outcome(
        sum(is_right for is_right, _ in labels) / markables,
        sum(status == Consensus.Status.COMPLETE for _, status in labels) / markables,
        answers.count() / markables,
        cheat_pay / pay,
        cheat_rate / rate,
        len(held.intersection(cheating)),
        len(held.intersection(honest)),
    )


def _labels(project: Project, key: AnswerKey) -> list[tuple[bool, str]]:
    """Whether each label is right, and its status. A markable that has been removed has none."""
    document = project.documents.get(name=key.name)
    versions = load_layout(document.pk).versions
    indices = {n: key.indices.get(Span(v.start, v.end), -1) for n, v in versions.items()}
    rows = document.consensuses.values_list("markable__number", "label", "status")
    return [
        (key.same(parse_label(label).renumbered(indices), key.labels[indices[number]]), status)
        for number, label, status in rows
        if indices[number] >= 0
    ]


def _earnings(project: Project, players: list[int]) -> tuple[float, float]:
    """Outside training: for each player, and for each markable put to them."""
    if not players:
        return 0, 0
    entries = project.entries.filter(player__in=players).exclude(reason=points.TRAINED)
    total = entries.aggregate(total=Sum("points", default=0))["total"]
    given = project.submissions.filter(player__in=players).exclude(purpose="training")
    sizes = given.annotate(size=Count("judgments__markable", distinct=True)).values_list("size")
    return total / len(players), total / max(1, sum(max(1, size) for (size,) in sizes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--attacks", nargs="+", choices=ATTACKS, default=list(ATTACKS))
    parser.add_argument("--stories", type=int, default=3)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0])
    parser.add_argument("--follow", action="store_true", help="follow stories, as the page does")
    options = parser.parse_args()
    work, machine = work_stories(options.stories), judge_stories()
    print(f"{sum(len(document.markables) for document in work)} markables; means over the seeds")
    print(f"| attack | resolver | cheats first | {' | '.join(Outcome._fields)} |")
    print("| --- |" + " ---: |" * (2 + len(Outcome._fields)))
    for name, has_resolver, cheats_first in product(options.attacks, (True, False), (True, False)):
        if cheats_first and not ATTACKS[name].accounts:
            continue
        outcomes = []
        for seed in options.seeds:
            with transaction.atomic():
                how = {"has_resolver": has_resolver, "cheats_first": cheats_first, "seed": seed}
                how["follow"] = options.follow
                outcomes.append(withstand(ATTACKS[name], work, machine, **how))
                transaction.set_rollback(True)
        means = " | ".join(f"{fmean(column):.3f}" for column in zip(*outcomes, strict=True))
        print(f"| {name} | {has_resolver} | {cheats_first} | {means} |", flush=True)


if __name__ == "__main__":
    main()
