"""Deals a story chapter by chapter, until it is solved.

Real work, a newcomer's sample and a hidden check are all followed in the same way. They differ only
in which markables there are to ask about.
"""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import partial
from itertools import cycle, takewhile
from random import Random
from uuid import UUID

from django.db.models import Max
from django.utils import timezone

from anaphora.chapters import Part
from corpus.gold import gold_documents
from corpus.layout import Layout, cached_layout, layout_of
from corpus.models import Document, Game
from games.cases.mixing import FEWEST_CLUES, mixed, skill_of
from games.cases.picking import (
    CLUES_PER_CASE,
    STRONG_RATING,
    Chapter,
    Run,
    Search,
    find_clues,
    goes_by_value,
    one_for_each_markable,
    open_questions,
    pick_in,
    queued_documents,
    run_of,
)
from games.kinds.asking import QueuedQuestion
from games.kinds.registry import KINDS
from games.models import Bookmark, Standing
from games.trust.checks import resolvers_mistakes, seen_gold
from games.trust.samples import finished_unseen

# Fewer clues than this at the end of a story join the chapter before them.
SHORTEST_LAST_CHAPTER = 3
# A reader goes on from where they stopped through up to this many characters with nothing to ask.
LONGEST_LULL = 6_000
# Where questions go by their value, a chapter's clues are mixed from this many of the best.
MOST_VALUABLE = 13


def next_chapter(search: Search) -> tuple[Run, bool] | None:
    """Of a story that the player has begun, with whether it is gold.

    One that has nothing left to ask is solved, which is noted, unsaved, in the standing.
    """
    standing = search.standing
    begun = standing.bookmarks.filter(solved_at=None, document__is_ready=True)
    bulky = (f"document__{field}" for field in Document.BULKY)
    for bookmark in begun.select_related("document").defer(*bulky).order_by("created_at"):
        layout, role = layout_of(bookmark.document), bookmark.document.role
        if (
            bookmark.reached >= _chapter_ends(layout, bookmark)[-1]
            or role == Document.Role.TRAINING
        ):
            run = None
        elif role == Document.Role.CHECK:
            work = find_story(search) or find_clues(search)
            seen = seen_gold(standing, [bookmark.document])[layout.document_id]
            run = work and _gold_chapter(standing, layout, bookmark, seen, work)
        else:
            run = _sample_or_work(search, layout, bookmark)
        if run:
            return run, role == Document.Role.CHECK
        _solve(search, layout, bookmark)
    return None


def _solve(search: Search, layout: Layout, bookmark: Bookmark) -> None:
    if not bookmark.document.is_gold:
        later = open_questions(search, layout.document_id, bookmark.end - 1)
        bookmark.reads_on = next(later, None) is None
    bookmark.solved_at = timezone.now()
    bookmark.save(update_fields=["reads_on", "solved_at"])
    search.standing.ending = bookmark.pk


def find_story(search: Search) -> Run | None:
    """The first chapter of a story that the player has not read. As `find_clues`, it locks."""
    documents = queued_documents(search)
    read_to = _read_to(search.standing, documents)
    # Only the document in hand is read on before new ones are begun.
    in_hand = None if search.is_detour else search.standing.story
    for document_id in sorted(documents, key=lambda pk: pk in read_to and pk != in_hand):
        after = read_to.get(document_id, 0)
        if run := pick_in(search, document_id, partial(_opening, search, after), after - 1):
            return run
    return None


def _read_to(standing: Standing, documents: Collection[int]) -> dict[int, int]:
    bookmarks = standing.bookmarks.filter(document__in=documents)
    return dict(bookmarks.values_list("document").annotate(Max("end")))


def _opening(search: Search, read_to: int, document_id: int, revision: UUID) -> Run | None:
    if (first := next(open_questions(search, document_id, read_to - 1), None)) is None:
        return None
    layout = cached_layout(document_id, revision)
    bookmark = _unbegun(layout.part_at(first.start), read_to)
    return _work_chapter(search, bookmark, (), document_id, revision)


def _unbegun(part: Part, read_to: int = 0) -> Bookmark:
    """Unsaved."""
    start = read_to if part.start - read_to <= LONGEST_LULL else part.start
    return Bookmark(start=start, end=part.end, reached=start)


def as_story(search: Search, sample: Run) -> Run:
    """The story that a sample of finished work lies in, unless the player has read it."""
    layout = sample.layout
    part = layout.part_at(sample.tasks[0].start)
    read_to = _read_to(search.standing, [layout.document_id]).get(layout.document_id, 0)
    if read_to > part.start:
        return sample
    bookmark = _unbegun(part, read_to)
    bookmark.is_sample = True
    return _sample_or_work(search, layout, bookmark) or sample


def _sample_or_work(search: Search, layout: Layout, bookmark: Bookmark) -> Run | None:
    finished = finished_unseen(search.standing, layout) if bookmark.is_sample else ()
    pick = partial(_work_chapter, search, bookmark, finished)
    if run := pick_in(search, layout.document_id, pick, bookmark.reached - 1):
        return run
    # With no open question there is nothing to lease, and so nothing to lock.
    return _chapter_of_work(search, layout, bookmark, finished, {}) if finished else None


def _work_chapter(
    search: Search, bookmark: Bookmark, finished: Collection[int], document_id: int, revision: UUID
) -> Run | None:
    layout = cached_layout(document_id, revision)
    ahead = open_questions(search, document_id, bookmark.reached - 1)
    within = takewhile(lambda question: question.start < bookmark.end, ahead)
    return _chapter_of_work(
        search, layout, bookmark, finished, one_for_each_markable(layout, within)
    )


def _chapter_of_work(
    search: Search,
    layout: Layout,
    bookmark: Bookmark,
    finished: Collection[int],
    questions: dict[int, QueuedQuestion],
) -> Run | None:
    standing, ahead = search.standing, layout.starting_in(bookmark.reached, bookmark.end)
    candidates = [index for index in ahead if index in finished]
    if len(candidates) < CLUES_PER_CASE:
        candidates = sorted({*candidates, *questions})
    end = _chapter_end(layout, bookmark, candidates)
    here = [index for index in candidates if layout.starts[index] < layout.reach(end)]
    if goes_by_value(search) and not finished:
        here = sorted(here, key=lambda index: -questions[index].value)[:MOST_VALUABLE]
        urgent = here
    else:
        # Questions on which people disagree go first to strong players.
        is_strong = (standing.rating or 0) >= STRONG_RATING
        urgent = [i for i in here if is_strong and i in questions and questions[i].is_hard]
    chosen = mixed(
        layout, here, urgent, _skill(standing), CLUES_PER_CASE, _dice(standing, bookmark)
    )
    asked = run_of(search, layout, [questions[index] for index in chosen if index in questions])
    sampled = [KINDS[Game.ANNOTATE].clue(layout, i) for i in chosen if i not in questions]
    tasks = sorted(
        [*(asked.tasks if asked else ()), *sampled], key=lambda t: layout.indices[t.subject]
    )
    return _with_chapter(Run(layout, tasks), bookmark, candidates, end)


def gold_story(standing: Standing, work: Run) -> Run | None:
    """A check in the shape of `work`. None if the player has read every gold story."""
    documents = list(gold_documents(standing.project, Document.Role.CHECK))
    read_to = _read_to(standing, [document.pk for document in documents])
    # Loose ends come only from a story that has been read, so the first check must be a story.
    if read_to and not work.chapter:
        return None
    seen = seen_gold(standing, documents)
    Random(str(standing.created_at)).shuffle(documents)
    # A long document goes on if the real work would have.
    goes_on = bool(work.chapter and work.chapter.story_start)
    documents.sort(key=lambda document: (document.pk in read_to) != goes_on)
    # Projects share the bundled stories, and one that came round again would be known for gold.
    known = _titles_read_elsewhere(standing)
    for document in sorted(documents, key=lambda document: document.title in known):
        layout = layout_of(document)
        for part in layout.parts:
            if part.start >= read_to.get(document.pk, 0):
                bookmark = _unbegun(part, part.start)
                if run := _gold_chapter(standing, layout, bookmark, seen[document.pk], work):
                    return run
    return None


def _titles_read_elsewhere(standing: Standing) -> set[str]:
    elsewhere = Bookmark.objects.filter(
        standing__player=standing.player_id, document__role=Document.Role.CHECK
    ).exclude(standing=standing)
    return set(elsewhere.values_list("document__title", flat=True))


def _gold_chapter(
    standing: Standing, layout: Layout, bookmark: Bookmark, seen: Collection[int], work: Run
) -> Run | None:
    """It has as much text and as many clues as `work`, in the same games."""
    markables, chance = layout.document.markables, _dice(standing, bookmark)
    ahead = layout.starting_in(bookmark.reached, bookmark.end)
    candidates = [i for i in ahead if markables[i].label and layout.numbers[i] not in seen]
    end = _chapter_end(layout, bookmark, candidates)
    if work.chapter:
        like = bookmark.reached + work.chapter.end - work.chapter.start
        end = max(end, min(_chapter_ends(layout, bookmark), key=lambda at: abs(at - like)))
    here = [index for index in candidates if layout.starts[index] < layout.reach(end)]
    size = max(len(work.tasks), FEWEST_CLUES)
    chosen = mixed(layout, here, list(resolvers_mistakes(layout)), _skill(standing), size, chance)
    models = chance.sample(work.tasks, len(work.tasks))
    tasks = (
        KINDS[model.game].check_task(layout, index, model, standing.player_id, chance)
        for index, model in zip(chosen, cycle(models))
    )
    return _with_chapter(Run(layout, list(filter(None, tasks))), bookmark, candidates, end)


def _chapter_ends(layout: Layout, bookmark: Bookmark) -> list[int]:
    ends = layout.part_at(bookmark.end - 1).chapter_ends
    return [min(end, bookmark.end) for end in ends]


def _chapter_end(layout: Layout, bookmark: Bookmark, candidates: Sequence[int]) -> int:
    """Chapters with little to ask run together, and at last take in the ending too."""
    starts, ends = [layout.starts[index] for index in candidates], _chapter_ends(layout, bookmark)
    before_ending = bisect_left(starts, ends[-1])
    for end in ends:
        count = bisect_left(starts, end)
        if count >= FEWEST_CLUES and not 0 < before_ending - count < SHORTEST_LAST_CHAPTER:
            return end
    return bookmark.end if len(starts) > before_ending else ends[-1]


def _with_chapter(run: Run, bookmark: Bookmark, candidates: Sequence[int], end: int) -> Run | None:
    if not run.tasks:
        return None
    ending = _chapter_ends(run.layout, bookmark)[-1]
    chapter = Chapter(
        story_start=bookmark.start,
        story_end=bookmark.end,
        is_sample=bookmark.is_sample,
        opens_story=bookmark._state.adding,
        number=bookmark.chapters_done + 1,
        start=bookmark.reached,
        end=end,
        is_last=not any(end <= run.layout.starts[index] < ending for index in candidates),
    )
    return run._replace(chapter=chapter)


def _skill(standing: Standing) -> int:
    return skill_of(standing.rating, standing.bookmarks.exclude(solved_at=None).exists())


def _dice(standing: Standing, bookmark: Bookmark) -> Random:
    """Seeded, so that dealing a chapter again gives the same clues."""
    return Random(f"{standing.created_at}:{bookmark.reached}:{bookmark.end}")
