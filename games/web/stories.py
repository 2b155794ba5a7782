"""The shelf of solved stories, and the API that gives each one's ending."""

from typing import cast
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from anaphora.chapters import PART_TOKENS
from corpus.layout import layout_of
from corpus.models import Document, Project, Submission
from games.models import Bookmark
from games.play.comparing import compare_notes
from games.play.endings import leave_document, tell_ending
from games.web.limits import answer_sized

STORIES_ON_A_PAGE = 36


class EndingSerializer(serializers.Serializer):
    after = serializers.IntegerField(min_value=0, required=False)


def _solved(request: HttpRequest | Request) -> QuerySet[Bookmark]:
    player = cast(User, request.user)
    bookmarks = Bookmark.objects.filter(
        standing__player=player,
        standing__project__in=Project.objects.visible_to(player),
        document__is_ready=True,
        solved_at__isnull=False,
    )
    bulky = [f"document__{field}" for field in Document.BULKY]
    bulky += [f"standing__project__{field}" for field in Project.BULKY]
    return bookmarks.select_related("document", "standing__project").defer(*bulky)


@answer_sized
@extend_schema(request=EndingSerializer, responses=OpenApiTypes.OBJECT, tags=["play"])
@api_view(["POST"])
def ending(request: Request, story_id: UUID) -> Response:
    """A solved story's text and finished board. The state then stops naming it as `ending`."""
    # Even if the story has since been deleted.
    cast(User, request.user).standings.filter(ending=story_id).update(ending=None)
    bookmark = get_object_or_404(_solved(request), pk=story_id)
    serializer = EndingSerializer(data=request.data)
    serializer.is_valid(raise_exception=True)
    return Response(tell_ending(bookmark, **serializer.validated_data))


@answer_sized
@extend_schema(request=None, responses=OpenApiTypes.OBJECT, tags=["play"])
@api_view(["POST"])
def notes(request: Request, story_id: UUID) -> Response:
    """Where others settled a solved story's clues differently. Those are never dealt again."""
    return Response(compare_notes(get_object_or_404(_solved(request), pk=story_id)))


@answer_sized
@extend_schema(request=None, responses={204: None}, tags=["play"])
@api_view(["POST"])
def leave(request: Request, story_id: UUID) -> Response:
    """Put a long document aside after this part, so that the next story comes from another."""
    leave_document(get_object_or_404(_solved(request), pk=story_id))
    return Response(status=204)


@never_cache
@login_required
def shelf(request: HttpRequest) -> HttpResponse:
    answers = Submission.objects.filter(
        document=OuterRef("document"),
        player=cast(User, request.user),
        outcome=Submission.Outcome.ANSWERED,
    )
    solved = _solved(request).filter(Exists(answers)).order_by("-solved_at")
    page = Paginator(solved, STORIES_ON_A_PAGE).get_page(request.GET.get("page"))
    books = [(bookmark, _part_number(bookmark), bookmark.pk.int % 10) for bookmark in page]
    return render(request, "games/shelf.html", {"page": page, "books": books})


def _part_number(bookmark: Bookmark) -> int | None:
    """None for a story that is a whole document."""
    if bookmark.document.token_count <= PART_TOKENS:
        return None
    layout = layout_of(bookmark.document)
    return layout.part_at(bookmark.end - 1).number if len(layout.parts) > 1 else None


@never_cache
@login_required
@ensure_csrf_cookie
def solved_story(request: HttpRequest, story_id: UUID) -> HttpResponse:
    bookmark = get_object_or_404(_solved(request), pk=story_id)
    context = {"bookmark": bookmark, "project": bookmark.standing.project}
    return render(request, "games/solved_story.html", context)


urlpatterns = [
    path("api/stories/<uuid:story_id>/ending/", ending, name="story-ending"),
    path("api/stories/<uuid:story_id>/notes/", notes, name="story-notes"),
    path("api/stories/<uuid:story_id>/leave/", leave, name="leave-story"),
    path("shelf/", shelf, name="shelf"),
    path("shelf/<uuid:story_id>/", solved_story, name="solved-story"),
]
