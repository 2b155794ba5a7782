"""Deals newcomers some finished work, so that they can overturn earlier players' labels."""

import random

from corpus.layout import Layout, current_layout
from corpus.models import Consensus, Document, Game, Submission, Trust
from games.cases.picking import CLUES_PER_CASE, LONGEST_STRETCH, Run, Search
from games.kinds.group.cast import passage_task
from games.kinds.registry import KINDS
from games.models import Standing
from games.models.tasks import Task

DOCUMENTS_TRIED = 3


def find_sample(search: Search) -> Run | None:
    """Each complete markable is about as likely to be in it as any other.

    Besides their first cases, newcomers get samples when there is no other way to earn trust.
    """
    standing, is_passage = search.standing, Game.ANNOTATE not in search.games
    if is_passage and not (Game.GROUP in search.games and standing.screened_at):
        return None
    if not standing.samples_left and _has_been_weighed(standing):
        return None
    work = Document.objects.filter(
        project=standing.project_id, role=Document.Role.WORK, is_ready=True, complete_count__gt=0
    )
    sizes = dict(work.values_list("pk", "complete_count"))
    drawn = random.choices(list(sizes), list(sizes.values()), k=DOCUMENTS_TRIED) if sizes else []
    for document_id in dict.fromkeys(drawn):
        layout = current_layout(document_id)
        seen = _seen(standing, layout)
        finished = sorted(_finished(layout) - seen)
        if finished and is_passage:
            number = layout.passage_at(layout.starts[random.choice(finished)])
            if seen.isdisjoint(layout.starting_in(*layout.passages[number])):
                return Run(layout, [passage_task(layout, number, standing.player_id)])
        elif finished:
            return Run(layout, _clues(layout, finished))
    return None


def finished_unseen(standing: Standing, layout: Layout) -> set[int]:
    """The indices of the markables that a sample may ask this player."""
    return _finished(layout) - _seen(standing, layout)


def _has_been_weighed(standing: Standing) -> bool:
    trusts = Trust.objects.filter(project=standing.project_id, player=standing.player_id)
    return trusts.exclude(level=Trust.Level.UNPROVEN).exists()


def _finished(layout: Layout) -> set[int]:
    """The machine's labels too: its doubts alone are too hard to earn trust on."""
    finished = (Consensus.Status.COMPLETE, Consensus.Status.MACHINE)
    rows = Consensus.objects.filter(document=layout.document_id, status__in=finished)
    by_players = rows.exclude(backing=Consensus.Backing.CURATOR).values_list("markable", flat=True)
    return {layout.judged_as[pk] for pk in by_players if pk in layout.judged_as}


def _seen(standing: Standing, layout: Layout) -> set[int]:
    seen: set[int] = set()
    own = Submission.objects.filter(document=layout.document_id, player=standing.player_id)
    for number, start, end in own.values_list("markable_number", "window_start", "window_end"):
        if number is None:
            seen.update(layout.starting_in(start, end))
        elif number in layout.indices:
            seen.add(layout.indices[number])
    return seen


def _clues(layout: Layout, finished: list[int]) -> list[Task]:
    # Draw from before the start too, or the first markables would hardly ever be chosen.
    first = random.randrange(1 - CLUES_PER_CASE, len(finished))
    first = max(0, min(first, len(finished) - CLUES_PER_CASE))
    reach = layout.starts[finished[first]] + LONGEST_STRETCH
    chosen = [i for i in finished[first : first + CLUES_PER_CASE] if layout.starts[i] < reach]
    return [KINDS[Game.ANNOTATE].clue(layout, index) for index in chosen]
