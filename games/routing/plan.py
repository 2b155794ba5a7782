"""Turns a policy's wants into questions, with who may answer each, and gives each its status."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from anaphora.documents import Span
from anaphora.evidence import Act, Player
from anaphora.labels import Label
from corpus.consensus import Decision
from corpus.layout import Layout
from corpus.models import Consensus, Game, Project, Submission
from games.models import Standing
from games.routing.adaptive import adaptive_wants
from games.routing.fixed import fixed_wants
from games.routing.joins import doubtful_joins
from games.routing.wants import Want
from games.task import clue_span

ACTIVE_FOR = timedelta(minutes=30)
# With more than this many at play, nothing is waiting for lack of players.
MOST_ACTIVE_PLAYERS = 100
MOST_SKIPS = 5


class Ask(NamedTuple):
    """A question as the router wants it; see `Question` for the fields."""

    game: str
    subject: int
    label: str
    span: Span
    needed: int
    barred: set[Player]
    is_hard: bool = False
    brief: dict[str, Any] | None = None


@dataclass(slots=True)
class Plan:
    asks: list[Ask]
    statuses: list[str]
    audited: set[int]


class Crowd(NamedTuple):
    """Those who have been playing lately."""

    # Who can be dealt clues, and who passages.
    graduates: set[int]
    screened: set[int]


def active_crowd(project: Project) -> Crowd:
    active = Standing.objects.filter(
        project=project, last_active_at__gte=timezone.now() - ACTIVE_FOR
    ).values_list("player_id", "in_training", "screened_at")[:MOST_ACTIVE_PLAYERS]
    passages_only = Game.ANNOTATE not in project.games
    return Crowd(
        {player for player, in_training, _ in active if not in_training or passages_only},
        {player for player, _, screened_at in active if screened_at},
    )


def plan_document(project: Project, decision: Decision, standings: dict[int, Standing]) -> Plan:
    layout, known = decision.dossier.layout, decision.dossier.evidence.known
    crowd = active_crowd(project)
    if project.policy == Project.Policy.FIXED:
        wants = fixed_wants(project, decision)
    else:
        wants = adaptive_wants(project, decision, crowd.graduates)
    skipped_markables, skipped_passages = _skips(layout)
    plan = Plan([], [], wants.audited)
    joins = set(doubtful_joins(decision))
    unvouched = _judged_only_in_lapses(decision, standings) - known.keys()

    for number, passage in enumerate(layout.passages):
        markables = layout.starting_in(*passage)
        players_wanted = wants.by_passage[number] if Game.GROUP in project.games else 0
        passage_can_move = False
        if players_wanted:
            barred: set[Player] = set(skipped_passages[number])
            barred.update(j.player for index in markables for j in decision.judgments[index])
            is_blind = markables.start > 0 and not decision.judgments[markables.start - 1]
            plan.asks.append(Ask(Game.GROUP, number, "", passage, players_wanted, barred, is_blind))
            passage_can_move = not crowd.screened <= barred

        for index in markables:
            wanted = wants.by_markable[index]
            is_join = index in joins and not passage_can_move
            needs_another = index in joins or index in unvouched
            if needs_another and not any(want.label is None for want in wanted):
                wanted = [*wanted, Want(1)]
            # When most players can only skip or flag it, it is a curator's.
            passed = len(skipped_markables[index])
            is_given_up = (
                wanted and passed >= MOST_SKIPS and passed > len(decision.judgments[index])
            )
            if is_given_up:
                wanted = []
            # Without the annotate game, clues are asked only where no passage will answer them.
            asks = [
                _ask(decision, index, want, skipped_markables[index], is_join)
                for want in wanted
                if want.label or Game.ANNOTATE in project.games or not players_wanted or is_join
            ]
            plan.asks += asks
            can_move = passage_can_move or any(not crowd.graduates <= ask.barred for ask in asks)
            is_judged = decision.judgments[index] and decision.verdicts[index].label is not None
            if index in known:
                status = Consensus.Status.COMPLETE
            elif is_given_up:
                status = Consensus.Status.UNDECIDED
            elif not is_judged or (wanted and can_move):
                status = Consensus.Status.OPEN
            elif wanted and (index not in wants.sure or needs_another):
                status = Consensus.Status.EXHAUSTED
            elif index in wants.undecided:
                status = Consensus.Status.UNDECIDED
            else:
                status = Consensus.Status.COMPLETE
            plan.statuses.append(status)
    return plan


def _judged_only_in_lapses(decision: Decision, standings: dict[int, Standing]) -> set[int]:
    lapsed = {player: standing for player, standing in standings.items() if standing.lapses}
    doubted: set[int] = set()
    vouched: set[int] = set()
    dossier = decision.dossier
    for judgment, submission_id in zip(
        dossier.evidence.judgments, dossier.submission_ids, strict=True
    ):
        standing = lapsed.get(int(judgment.player))
        (doubted if standing and standing.has_lapsed(submission_id) else vouched).add(
            judgment.markable
        )
    return doubted - vouched


def _ask(decision: Decision, index: int, want: Want, skipped: set[int], is_join: bool) -> Ask:
    layout = decision.dossier.layout
    barred = _barred(decision, index, want.label, is_join) | skipped
    game = Game.VALIDATE if want.label else Game.ANNOTATE
    label = layout.write(want.label) if want.label else ""
    span = clue_span(layout, index)
    return Ask(game, layout.numbers[index], label, span, want.answers, barred, want.is_hard)


def _barred(decision: Decision, index: int, label: Label | None, is_join: bool) -> set[Player]:
    """A player annotates a markable once, and validates each rival once, never their own.

    A doubtful join is a new question even to those who did the passage.
    """
    judgments = decision.judgments[index]
    if label is None:
        return {j.player for j in judgments if not (is_join and j.act is Act.GROUP)}
    return {j.player for j in judgments if decision.entities.agree(j.label, label)}


def _skips(layout: Layout) -> tuple[dict[int, set[int]], dict[int, set[int]]]:
    """Who has skipped or flagged each markable, and each passage."""
    markables, passages = defaultdict(set), defaultdict(set)
    passed = (
        Submission.objects.filter(document_id=layout.document_id, take_back=None)
        .exclude(outcome=Submission.Outcome.ANSWERED)
        .exclude(game=Game.FIX)
    )
    for player, number, start in passed.values_list("player", "markable_number", "window_start"):
        if number is None:
            passages[layout.passage_at(start)].add(player)
        elif layout.is_live(number):
            markables[layout.indices[number]].add(player)
    return markables, passages
