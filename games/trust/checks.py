"""Hidden checks: a run of gold, shaped like the real work that it stands in for."""

import random
from collections import defaultdict
from datetime import datetime
from functools import lru_cache
from uuid import UUID

from anaphora.labels import Label
from corpus.evidence import machine_judgments
from corpus.gold import gold_documents
from corpus.layout import Layout, cached_layout, layout_of
from corpus.models import Document, Prediction, Submission
from database.prepared import Rows, prepared
from games.cases.picking import CLUES_PER_CASE, LONGEST_STRETCH, Run
from games.kinds.registry import KINDS, PASSAGE_GAMES
from games.models import Standing
from games.models.tasks import Task

# A real case can be a single clue, and that would test nothing.
FEWEST_CLUES = 6
# Up to this share of a check's clues are ones that the resolver gets wrong, so that copying a
# model shows.
SHARE_OF_TRAPS = 1 / 3


def check_run(standing: Standing, work: Run) -> Run | None:
    """None if there is no gold to check with. Nothing is repeated while unseen gold remains."""
    documents = list(gold_documents(standing.project, Document.Role.CHECK))
    if not documents:
        return None
    seen = seen_gold(standing, documents)
    # Seeded by the player's progress, so that dealing again gives the same tasks, as it does for
    # real work.
    progress = standing.vouched_through, sum(map(len, seen.values()))
    chance = random.Random(f"{standing.created_at}:{progress}")
    # A story that has been begun goes on, as in real work.
    chance.shuffle(documents)
    documents.sort(key=lambda document: document.pk not in seen)
    for document in documents:
        layout = layout_of(document)
        if tasks := _tasks(layout, work.tasks, standing, seen[document.pk], chance):
            return Run(layout, tasks)

    layout = layout_of(chance.choice(documents))
    is_passage = work.tasks[0].game in PASSAGE_GAMES
    skipped = 0 if is_passage else chance.randrange(max(1, len(layout.numbers) - CLUES_PER_CASE))
    tasks = _tasks(layout, work.tasks, standing, set(layout.numbers[:skipped]), chance)
    for task in tasks:
        task.is_repeat = True
    return Run(layout, tasks) if tasks else None


def seen_gold(standing: Standing, documents: list[Document]) -> dict[int, set[int]]:
    """For each document's id, the numbers of the markables that the player has been asked."""
    seen = defaultdict(set)
    shown = Submission.objects.filter(player=standing.player_id, document__in=documents)
    # A flag on one phrase leaves its passage unanswered.
    shown = shown.exclude(game__in=PASSAGE_GAMES, markable_number__isnull=False)
    columns = ("document_id", "markable_number", "judgments__markable__number")
    for document_id, *numbers in shown.values_list(*columns).distinct():
        seen[document_id].update(numbers)
    return seen


def resolvers_mistakes(layout: Layout) -> dict[int, Label]:
    """The resolver's wrong guesses in a gold document, by index. Cached, so do not modify."""
    stamps = _prediction_stamps(layout.document_id)
    return _mistakes(layout.document_id, *stamps[0]) if stamps else {}


@prepared
def _prediction_stamps(document_id: int) -> Rows:
    return Prediction.heard(document_id).values_list("document__revision", "created_at")


@lru_cache(maxsize=128)
def _mistakes(document_id: int, revision: UUID, predicted_at: datetime) -> dict[int, Label]:
    """Cached, because a check that was slow to deal would give itself away."""
    layout = cached_layout(document_id, revision)
    return {
        index: guess
        for index, guesses in enumerate(machine_judgments(layout) or ())
        if guesses and (gold := layout.gold.labels[index])
        if not layout.gold.agree(guess := max(guesses, key=guesses.__getitem__), gold)
    }


def _unseen(layout: Layout, seen: set[int], size: int) -> list[int]:
    """The gold markables that the player has not seen, with a few traps first."""
    markables = layout.document.markables
    unseen = [i for i, n in enumerate(layout.numbers) if n not in seen and markables[i].label]
    mistakes = resolvers_mistakes(layout) if unseen else {}
    near = (i for i in unseen if layout.starts[i] - layout.starts[unseen[0]] < LONGEST_STRETCH)
    traps = [i for i in near if i in mistakes][: int(SHARE_OF_TRAPS * size)]
    return [*traps, *(i for i in unseen if i not in traps)]


def _tasks(
    layout: Layout, models: list[Task], standing: Standing, seen: set[int], chance: random.Random
) -> list[Task]:
    player = standing.player_id
    if (kind := KINDS[models[0].game]).is_passage:
        for number, passage in enumerate(layout.passages):
            markables = layout.starting_in(*passage)
            is_new = markables and seen.isdisjoint(layout.numbers[i] for i in markables)
            if is_new and (task := kind.check_task(layout, number, models[0], player, chance)):
                return [task]
        return []
    tasks: list[Task] = []
    size = max(len(models), FEWEST_CLUES)
    for index in _unseen(layout, seen, size):
        model = models[len(tasks) % len(models)]
        if task := KINDS[model.game].check_task(layout, index, model, player, chance):
            tasks.append(task)
        if len(tasks) == size:
            break
    return sorted(tasks, key=lambda task: layout.indices[task.subject])
