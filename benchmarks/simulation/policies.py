"""The policies compared: one crowd finishes the same documents under each.

python -m benchmarks.simulation.policies RECORDS GOLD_RECORDS [--longest N] [--in-process]
"""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

if __name__ == "__main__":
    import benchmarks.simulation.sandbox  # noqa: F401

from django.db import transaction

from anaphora.evidence import Evidence
from anaphora.formats import write_records
from anaphora.formats.records import Record
from anaphora.metrics import Scores, score_labels
from benchmarks.replay.predictions import read_predictions
from benchmarks.simulation import cheats
from benchmarks.simulation.recorded import RecordedKey, read_keys, recorded_crowd
from benchmarks.simulation.worlds import (
    InProcessWorld,
    LiveWorld,
    Tally,
    in_process_world,
    live_world,
    play_out,
)
from corpus.importing.staging import store_documents
from corpus.layout import layout_of
from corpus.models import Project
from corpus.predictions import as_stored, judge_due_documents, store_prediction
from demo.simulated import KeyedPlayer
from demo.sitting import Player
from tests.site import Site

SLUG = "policies"
FIXED = {"policy": "fixed", "aggregator": "mpa"}
# The heavy worker would do this soon after the import, and the crowd would not wait for it.
_JUDGE = f"""
from benchmarks.simulation.policies import judge
judge(Project.objects.get(slug={SLUG!r}), {{kept!r}})
"""


class Condition(NamedTuple):
    settings: dict[str, Any]
    has_cheats: bool = False


CONDITIONS = {
    "fixed": Condition(FIXED),
    "adaptive": Condition({}),
    "doubts": Condition({"policy": "doubts"}),
    "doubts-cheats": Condition({"policy": "doubts"}, has_cheats=True),
    "adaptive-cheats": Condition({}, has_cheats=True),
}


class Outcome(NamedTuple):
    tally: Tally
    accuracy: float
    conll: float


def assemble(keys: Sequence[RecordedKey], size: int, seed: int, has_cheats: bool) -> list[Player]:
    """All pass training, however often they are sent back to it, so that it filters nobody out."""
    crowd: list[Player] = [*recorded_crowd(keys, size, seed)]
    for turn in range(seed % 3, size, 3) if has_cheats else ():
        crowd[turn] = cheats.always_new if turn % 2 else cheats.AtRandom((seed, turn))
    return [cheats.Turncoat(KeyedPlayer(keys, 1, seed), player) for player in crowd]


def judge(project: Project, kept: str | None) -> None:
    """By the resolver, or from a replay's file of predictions."""
    if kept is None:
        judge_due_documents(project, lambda done, total: None)
        return
    for layout in map(layout_of, project.documents.all()):
        evidence = Evidence(layout.document, [])
        read_predictions(Path(kept), [evidence])
        store_prediction(layout.document_id, as_stored(layout, evidence.machine or ()), "kept")


@contextmanager
def _live(
    work: Sequence[RecordedKey],
    gold: Sequence[RecordedKey],
    settings: dict[str, Any],
    seed: int,
    kept: str | None,
) -> Iterator[LiveWorld]:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.manage("prepare")
        site.shell(f"Project.objects.create(slug={SLUG!r}, name='Policies', **{settings!r})")
        for keys, options in ((gold, ["--gold"]), (work, [])):
            path = site.folder / "documents.jsonl"
            records = [Record(key.document) for key in keys]
            path.write_bytes(b"".join(write_records(records, "jsonl")))
            site.manage("import_documents", SLUG, path, *options)
        site.shell(_JUDGE.format(kept=kept))
        with live_world(site.start(), SLUG) as world:
            yield world


@contextmanager
def _in_process(
    work: Sequence[RecordedKey],
    gold: Sequence[RecordedKey],
    settings: dict[str, Any],
    seed: int,
    kept: str | None,
) -> Iterator[InProcessWorld]:
    with transaction.atomic():
        project = Project.objects.create(slug=SLUG, name="Policies", **settings)
        store_documents(project, [key.document for key in gold], gold=True)
        store_documents(project, [key.document for key in work])
        judge(project, kept)
        with in_process_world(project, seed=seed) as world:
            yield world
        transaction.set_rollback(True)


def finish(
    world: LiveWorld | InProcessWorld, crowd: Sequence[Player], work: Sequence[RecordedKey]
) -> Outcome:
    play_out(world, world.seat(crowd))
    exported = {document.name: document for document in world.documents()}
    scores, results = Scores(), []
    for key in work:
        labels = [markable.label for markable in exported[key.name].markables]
        truth = [markable.label for markable in key.document.markables]
        scores += score_labels(truth, labels, singletons=False)
        results += [
            label is not None and key.same(label, gold)
            for label, gold in zip(labels, truth, strict=True)
            if gold
        ]
    return Outcome(world.tally(), sum(results) / len(results), scores.conll)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("gold_records", type=Path)
    parser.add_argument("--longest", type=int, default=10**6, help="markables in a document")
    parser.add_argument("--players", type=int, default=30)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0])
    parser.add_argument("--conditions", nargs="+", choices=CONDITIONS, default=list(CONDITIONS))
    parser.add_argument("--in-process", action="store_true", help="with no server or workers")
    parser.add_argument(
        "--predictions", metavar="FILE", help="a replay's, in place of the resolver"
    )
    options = parser.parse_args()
    keys, gold = read_keys(options.records), read_keys(options.gold_records)
    work = [key for key in keys if len(key.labels) <= options.longest]
    markables = sum(len(key.labels) for key in work)
    print(f"{len(work)} documents, {markables:,} markables; answers are counted per markable")
    print(
        "| condition | seed | work | checks | training | complete | to curator | accuracy | CoNLL |"
    )
    print("| --- |" + " ---: |" * 8)
    for seed in options.seeds:
        for name in options.conditions:
            settings, has_cheats = CONDITIONS[name]
            crowd = assemble([*keys, *gold], options.players, seed, has_cheats)
            with (_in_process if options.in_process else _live)(
                work, gold, settings, seed, options.predictions
            ) as world:
                tally, accuracy, conll = finish(world, crowd, work)
            spent = " | ".join(f"{count / markables:.2f}" for count in tally[:3])
            print(
                f"| {name} | {seed} | {spent} | {tally.complete / markables:.1%} "
                f"| {tally.undecided / markables:.1%} | {100 * accuracy:.1f} | {100 * conll:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
