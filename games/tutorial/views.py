from typing import cast

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, throttle_classes
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import UserRateThrottle

from accounts.models import User
from corpus.models import Project
from games.kinds.group.answers import PassageSerializer
from games.packs import checking
from games.play.dealing import lock_standing
from games.trust.carrying import carry_over_screening
from games.tutorial.pages import guide_entries, tutorial_data
from games.tutorial.screening import screen
from games.web.limits import answer_sized
from games.web.pages import render_guidelines


class ScreeningAnswerSerializer(PassageSerializer):
    attempt = serializers.IntegerField(min_value=0, max_value=999_999)
    passage = serializers.CharField(
        max_length=64, required=False, help_text="As the tutorial's page names it."
    )


class ScreeningResultSerializer(serializers.Serializer):
    score = serializers.FloatField()
    needed = serializers.FloatField()
    is_passed = serializers.BooleanField()


class ScreeningThrottle(UserRateThrottle):
    scope = "screening"
    rate = "20/minute"


@require_safe
@never_cache
@ensure_csrf_cookie
def tutorial(request: HttpRequest, slug: str) -> HttpResponse:
    passages = f"{reverse('play', args=[slug])}?games=group"
    if not isinstance(request.user, User):
        # The play page offers a guest's account, and then leads back here.
        return redirect(passages)
    project = get_object_or_404(Project.objects.visible_to(request.user), slug=slug)
    with transaction.atomic():
        carry_over_screening(lock_standing(project, request.user))
    data = tutorial_data(project, request.user, again=request.path, onward=passages)
    return render(request, "games/tutorial/tutorial.html", {"project": project, "tutorial": data})


@require_safe
def guide(request: HttpRequest, slug: str) -> HttpResponse:
    project = get_object_or_404(Project.objects.visible_to(request.user), slug=slug)
    notes = render_guidelines(project.guidelines)
    context = {"project": project, "entries": guide_entries(project), "notes": notes}
    return render(request, "games/tutorial/guide.html", context)


@answer_sized
@extend_schema(
    request=ScreeningAnswerSerializer, responses=ScreeningResultSerializer, tags=["play"]
)
@api_view(["POST"])
@throttle_classes([ScreeningThrottle])
def screening(request: Request, slug: str) -> Response:
    """Score the screening passage of try number `attempt`, counted from 0."""
    player = cast(User, request.user)
    project = get_object_or_404(Project.objects.visible_to(player), slug=slug)
    serializer = ScreeningAnswerSerializer(data=request.data)
    serializer.is_valid(raise_exception=True)
    answer = serializer.validated_data
    tried = screen(project, player, answer["attempt"], answer)
    return Response(
        {"score": tried.score, "needed": project.screening_b3, "is_passed": tried.is_passed}
    )


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(checking.schema(), json_dumps_params={"indent": 2})
