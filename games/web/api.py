"""The play API; docs/play-api.md describes it."""

import time
from typing import cast
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from corpus.layout import current_layout
from corpus.models import Game, Project, Submission
from games.cases.excerpts import excerpt_before
from games.kinds.answers import BoundedList, markable_id_field
from games.kinds.registry import KINDS
from games.models import Case
from games.play.answering import Outcome, answer_task, take_back
from games.play.dealing import Idle, next_case
from games.play.flagging import flag_phrase
from games.play.reading import EnvelopeSerializer
from games.play.state import play_state
from games.web.limits import answer_sized

# The least time in which a case is dealt, and one for a player who follows stories.
DEALING_SECONDS, FOLLOWING_SECONDS = 0.012, 0.08


class WishesSerializer(serializers.Serializer):
    games = BoundedList(
        child=serializers.ChoiceField(Game.values), max_length=len(Game), required=False
    )
    genre = serializers.CharField(max_length=100, allow_blank=True, required=False)
    stay = serializers.BooleanField(required=False)
    follow = serializers.BooleanField(required=False)


class PhraseFlagSerializer(serializers.Serializer):
    markable = markable_id_field()
    flag = serializers.ChoiceField(Submission.Flag.choices)
    comment = serializers.CharField(max_length=1_000, allow_blank=True, default="")


class EarlierTextSerializer(serializers.Serializer):
    before = serializers.IntegerField(min_value=0)


_ANY_ANSWER = PolymorphicProxySerializer(
    component_name="Answer",
    serializers=[*(kind.answer_serializer for kind in KINDS.values()), EnvelopeSerializer],
    resource_type_field_name=None,
)


@answer_sized
@extend_schema(request=WishesSerializer, responses=OpenApiTypes.OBJECT, tags=["play"])
@api_view(["POST"])
def next_task(request: Request, slug: str) -> Response:
    """The player's state, with a new case if they have none."""
    player = cast(User, request.user)
    project = get_object_or_404(Project.objects.visible_to(player), slug=slug)
    serializer = WishesSerializer(data=request.data)
    serializer.is_valid(raise_exception=True)
    wishes = {name: wish for name, wish in serializer.validated_data.items() if wish}
    began = time.monotonic()
    standing, case = next_case(project, player, wishes)
    state = play_state(standing, case)
    _even_out(began, case)
    return Response(state)


@answer_sized
@extend_schema(request=_ANY_ANSWER, responses=OpenApiTypes.OBJECT, tags=["play"])
@api_view(["POST"])
def answer(request: Request, task_id: UUID) -> Response:
    """Store an answer, once however often it is sent, and return the next task."""
    began = time.monotonic()
    outcome = answer_task(cast(User, request.user), task_id, request.data)
    response = _respond(outcome)
    if outcome.layout is None:
        _even_out(began, outcome.case)
    return response


@answer_sized
@extend_schema(request=PhraseFlagSerializer, responses={204: None}, tags=["play"])
@api_view(["POST"])
def flag(request: Request, task_id: UUID) -> Response:
    """Flag one phrase of a passage, which stays open."""
    serializer = PhraseFlagSerializer(data=request.data)
    serializer.is_valid(raise_exception=True)
    flag_phrase(cast(User, request.user), task_id, **serializer.validated_data)
    return Response(status=204)


@answer_sized
@extend_schema(request=None, responses=OpenApiTypes.OBJECT, tags=["play"])
@api_view(["POST"])
def take_answer_back(request: Request, task_id: UUID) -> Response:
    """Withdraw the latest answer, and deal its task again."""
    return _respond(take_back(cast(User, request.user), task_id))


@answer_sized
@extend_schema(request=None, responses=OpenApiTypes.OBJECT, tags=["play"])
@api_view(["POST"])
def resume_daily_case(request: Request, case_id: UUID) -> Response:
    """The player's state within a daily case or a class's round, which `next` never deals."""
    case = own_case(request, case_id)
    if not case.has_own_page:
        raise Http404
    return Response(play_state(case.standing, case if case.unanswered else Idle.FINISHED))


@extend_schema(parameters=[EarlierTextSerializer], responses=OpenApiTypes.OBJECT, tags=["play"])
@api_view(["GET"])
def earlier_text(request: Request, case_id: UUID) -> Response:
    """The text that ends at `before`."""
    case = own_case(request, case_id)
    serializer = EarlierTextSerializer(data=request.query_params)
    serializer.is_valid(raise_exception=True)
    before = min(serializer.validated_data["before"], case.window_end)
    return Response(excerpt_before(current_layout(case.document_id), before, case.unanswered))


def own_case(request: Request, case_id: UUID) -> Case:
    visible = Project.objects.visible_to(request.user)
    return get_object_or_404(
        Case, pk=case_id, standing__player=request.user, standing__project__in=visible
    )


def _even_out(began: float, dealt: Case | Idle) -> None:
    """A check takes a little longer to deal than real work, and the wait must hide that."""
    follows = isinstance(dealt, Case) and dealt.wishes.get("follow")
    least = FOLLOWING_SECONDS if follows else DEALING_SECONDS
    time.sleep(max(0, began + least - time.monotonic()))


def _respond(outcome: Outcome) -> Response:
    result: dict[str, object] = {
        "points": outcome.points,
        "feedback": outcome.feedback,
        "graduated": outcome.graduated,
    }
    if outcome.is_dropped:
        result["dropped"] = _(
            "You had already answered that one differently, perhaps in another tab. "
            "Your first answer stands."
        )
    return Response(
        {"result": result, **play_state(outcome.standing, outcome.case, outcome.layout)}
    )
