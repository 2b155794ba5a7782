"""Whole chains from the group game: players who know the gold cluster each passage.

python -m benchmarks.simulation.passages LITBANK_FILE... [--braid] [--accuracy A]
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

if __name__ == "__main__":
    import benchmarks.simulation.sandbox  # noqa: F401

from anaphora.documents import Document, Markable, Span
from anaphora.formats import read_documents
from anaphora.labels import NEW, old
from anaphora.metrics import Scores, score_document
from benchmarks.simulation.worlds import in_process_world, play_out
from corpus.importing.staging import store_documents
from corpus.models import Game, Project
from demo.library import gold_stories
from demo.simulated import AnswerKey, KeyedPlayer
from games.packs.lending import lend_bundled_stories


def braid(documents: Sequence[Document], turns: int = 4) -> Document:
    """One long text in which the documents take turns, so that every chain has long gaps."""
    whole = Document(name="braid", text="")
    latest: dict[tuple[str, int | None], int] = {}
    entities: dict[tuple[str, int | None], int] = {}
    for turn in range(turns):
        for document in documents:
            sentences = document.sentences()
            size = len(sentences)
            part = sentences[size * turn // turns : size * (turn + 1) // turns]
            start, end = part[0][0].start, part[-1][-1].end
            shift = len(whole.text) - start
            whole.text += document.text[start:end] + "\n\n"
            for sentence in part:
                whole.sentence_starts.append(len(whole.tokens))
                whole.tokens += [Span(a + shift, b + shift) for a, b in sentence]
            for source in (m for m in document.markables if start <= m.start < end):
                chain = (document.name, source.entity)
                markable = Markable(source.start + shift, source.end + shift)
                markable.label = old(latest[chain]) if chain in latest else NEW
                markable.entity = entities.setdefault(chain, len(entities))
                latest[chain] = len(whole.markables)
                whole.markables.append(markable)
    return whole


def play_passages(
    documents: Sequence[Document], players: int, accuracy: float = 1, **settings: object
) -> tuple[Project, Scores]:
    """Passages are the project's only game; its players also take the clues about joins."""
    lend_bundled_stories(["en"])
    project = Project.objects.create(
        slug="passages", name="Passages", games=[Game.GROUP], **settings
    )
    store_documents(project, documents)
    keys = [AnswerKey(document) for document in (*documents, *gold_stories())]
    crowd = [KeyedPlayer(keys, accuracy, seed) for seed in range(players)]
    with in_process_world(project, seconds=60) as world:
        play_out(world, world.seat(crowd, screened=True, games=[Game.GROUP, Game.ANNOTATE]))
        exported = {document.name: document for document in world.documents()}
    return project, sum((score_document(key, exported[key.name]) for key in documents), Scores())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--braid", action="store_true", help="join the files into one document")
    parser.add_argument("--players", type=int, default=8)
    parser.add_argument("--accuracy", type=float, default=1)
    parser.add_argument("--policy", choices=Project.Policy.values, default=Project.Policy.ADAPTIVE)
    options = parser.parse_args()
    documents = [document for path in options.files for document in read_documents(path)]
    if options.braid:
        documents = [braid(documents)]
    project, scores = play_passages(
        documents, options.players, options.accuracy, policy=options.policy
    )
    work = project.submissions.filter(purpose="work")
    stored = project.documents.values_list("token_count", "passages", "completed_at")
    print(
        f"{sum(row[0] for row in stored):,} tokens, {sum(len(row[1]) for row in stored)} passages, "
        f"{sum(row[2] is not None for row in stored)} of {len(stored)} documents complete\n"
        f"{work.filter(game=Game.GROUP).count()} passage answers and "
        f"{work.exclude(game=Game.GROUP).count()} clues\n"
        f"CoNLL F1 {100 * scores.conll:.1f} ({time.process_time():.0f} CPU seconds)"
    )


if __name__ == "__main__":
    main()
