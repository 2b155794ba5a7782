"""Decides what a player does next: training, real work, or a hidden check."""

import random
from enum import StrEnum

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from corpus.models import Document, Exclusion, Project
from database.prepared import prepared, update
from games.cases.lifecycle import open_case, set_aside, start_case
from games.cases.modes import Mode, Source, Wishes, mode_of
from games.cases.picking import Run, Search, find_clues
from games.kinds.registry import PASSAGE_GAMES, are_passages
from games.models import Case, Standing
from games.play.following import as_story, find_story, gold_story, next_chapter
from games.routing.budget import bars_to_try, is_spent
from games.routing.crowd import ACTIVE_FOR
from games.routing.stalls import stall_of
from games.trust import training
from games.trust.carrying import carry_over_screening
from games.trust.checks import check_run
from games.trust.samples import find_sample

# Until a check has been graded, the next is at least this many cases away.
CASES_WHILE_GRADING = 3
# Of the last cases before a check, the share that come from another story.
DETOUR_SHARE = 0.25
# Of a story follower's detours, the share that go back to the story that they have just solved.
LOOSE_END_SHARE = 0.5


class Idle(StrEnum):
    FINISHED = "finished"
    WAITING = "waiting"
    # Nobody who is playing can move the project on: it needs its curator, or more players.
    STALLED = "stalled"
    PAUSED = "paused"
    SCREENING = "screening"
    RESTING = "resting"
    # The curator's budget is used up.
    SPENT = "spent"


def lock_standing(project: Project, player: User) -> Standing:
    standings = Standing.objects.select_for_update()
    standing, is_new = standings.get_or_create(project=project, player=player)
    standing.project, standing.player = project, player
    if is_new:
        carry_over_screening(standing)
    return standing


@transaction.atomic
def next_case(project: Project, player: User, wishes: Wishes) -> tuple[Standing, Case | Idle]:
    """The player's open case or, if they have none or now wish for something else, a new one."""
    standing = lock_standing(project, player)
    if case := open_case(standing):
        if _still_suits(case, wishes) and project.state == Project.State.ACTIVE:
            if case.wishes != wishes:
                case.wishes = wishes
                case.save(update_fields=["wishes"])
            return standing, case
        set_aside(case)
    return standing, deal(standing, wishes, case or standing.cases.order_by("created_at").last())


def _still_suits(case: Case, wishes: Wishes) -> bool:
    is_live = case.expires_at is not None and case.expires_at > timezone.now()
    shaping = ("games", "genre", "follow")
    return is_live and all(case.wishes.get(key) == wishes.get(key) for key in shaping)


def deal(standing: Standing, wishes: Wishes, previous: Case | None) -> Case | Idle:
    """The caller holds the standing's lock, and the player has no open case."""
    project = standing.project
    if project.state != Project.State.ACTIVE or not project.admits(standing.player):
        return Idle.PAUSED
    if standing.rests_until and standing.rests_until > timezone.now():
        return Idle.RESTING
    if not (bars := bars_to_try(project, standing.player)):
        return _why_idle(standing)
    mode = mode_of(project, standing.player)
    games = mode.games(standing, wishes)
    if are_passages(games):
        if not standing.screened_at:
            return Idle.SCREENING
    elif standing.in_training and (lesson := _lesson_or_graduation(standing)):
        return start_case(standing, lesson, Case.Purpose.TRAINING, wishes)
    dealt = _case_of_work(standing, mode, games, wishes, previous, bars) or _why_idle(standing)
    update(standing)
    return dealt


def _lesson_or_graduation(standing: Standing) -> Run | None:
    is_excused = standing.graduated_at is None and training.carry_over_training(standing)
    if not is_excused and (lesson := training.training_run(standing)):
        return lesson
    training.graduate(standing)
    return None


def _case_of_work(
    standing: Standing,
    mode: Mode,
    games: set[str],
    wishes: Wishes,
    previous: Case | None,
    bars: list[float],
) -> Case | None:
    """Real work, or the check that stands in for it. It changes the standing without saving it."""
    if _exclusions(standing.player_id, standing.project_id):
        return None
    follows = mode.follows_stories(games, wishes)
    stays = follows or wishes.get("stay", False)
    search = Search(
        standing, games - PASSAGE_GAMES, wishes.get("genre", ""), previous, stays, False, bars[0]
    )
    if follows and (going_on := next_chapter(search)):
        chapter, is_gold = going_on
        purpose = Case.Purpose.CHECK if is_gold else Case.Purpose.WORK
        case = start_case(standing, chapter, purpose, wishes)
    elif work := _real_work(search, mode, games, wishes, bars):
        case = _work_or_check(standing, mode, work, wishes, follows)
    else:
        return None
    if mode.is_awaited:
        standing.last_active_at = timezone.now()
    return case


def _real_work(
    search: Search, mode: Mode, games: set[str], wishes: Wishes, bars: list[float]
) -> Run | None:
    """Also notes, unsaved, the player's story."""
    standing, follows = search.standing, mode.follows_stories(games, wishes)
    # Real work leaves the story now and then, so that a change of story does not mark a check.
    is_detour = (
        not are_passages(games)
        and 0 < standing.cases_until_check <= CASES_WHILE_GRADING
        and random.random() < DETOUR_SHARE
    )
    # Once a player has read every gold story, a check is the loose ends of one.
    ties_loose_ends = (
        follows and is_detour and random.random() < LOOSE_END_SHARE and _has_read_story(standing)
    )
    sources = mode.sources(standing, games, wishes)
    if follows and not ties_loose_ends:
        at = [source.find for source in sources].index(find_clues)
        sources.insert(at, sources[at]._replace(find=find_story))
    tries = [(bar, source) for bar in bars for source in sources]
    if mode.is_checked and mode.is_awaited:
        sample = (bars[0], Source(find_sample, games))
        tries.insert(0 if standing.samples_left else len(tries), sample)
    search = search._replace(is_detour=is_detour and not ties_loose_ends)
    for bar, (find, among) in tries:
        if run := find(search._replace(games=among, least_value=bar)):
            if follows and find is find_sample:
                run = as_story(search, run)
            if not is_detour and (run.chapter or find is not find_sample):
                standing.story = run.layout.document_id
            return run
    return None


def _has_read_story(standing: Standing) -> bool:
    """The story in hand may be one that was dealt and given back unread."""
    return standing.bookmarks.filter(document=standing.story, solved_at__isnull=False).exists()


@prepared
def _exclusions(player_id: int, project_id: int) -> QuerySet[Exclusion]:
    return Exclusion.objects.filter(player=player_id, project=project_id, undone_at=None)


def _work_or_check(
    standing: Standing, mode: Mode, work: Run, wishes: Wishes, follows: bool
) -> Case:
    """A whole story counts as one case, and as all of a newcomer's samples."""
    if mode.is_checked and standing.cases_until_check <= 0:
        standing.cases_until_check = CASES_WHILE_GRADING
        is_story = follows and work.tasks[0].game not in PASSAGE_GAMES
        if check := (is_story and gold_story(standing, work)) or check_run(standing, work):
            return start_case(standing, check, Case.Purpose.CHECK, wishes)
    standing.cases_until_check = max(0, standing.cases_until_check - 1)
    standing.samples_left = 0 if work.chapter else max(0, standing.samples_left - 1)
    return start_case(standing, work, Case.Purpose.WORK, wishes)


def _why_idle(standing: Standing) -> Idle:
    project = standing.project
    work = project.documents.filter(role=Document.Role.WORK, is_ready=True)
    if work.exists() and not work.filter(completed_at=None).exists():
        return Idle.FINISHED
    if is_spent(project):
        return Idle.SPENT
    active = project.standings.filter(
        Q(pk=standing.pk) | Q(last_active_at__gte=timezone.now() - ACTIVE_FOR)
    )
    return Idle.STALLED if stall_of(project, active) else Idle.WAITING
