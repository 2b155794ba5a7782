from collections.abc import Mapping
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.models import Exclusion, Hold
from curation.api.base import ProjectView
from curation.api.fields import NoteSerializer, SearchSerializer, optional_text
from curation.api.seen import locked
from curation.models import PlayerFigures
from curation.people import players
from curation.people.trust import answers_of, in_words, report_on, vouch, withdraw_word


class PlayerSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="player_id")
    name = serializers.CharField()
    kind = serializers.CharField()
    judgments = serializers.IntegerField()
    skills = serializers.DictField(
        child=serializers.FloatField(), help_text="The chance of the right label, by its kind."
    )
    rating = serializers.FloatField(allow_null=True, help_text="On hidden checks.")
    checks = serializers.IntegerField(help_text="How many answers the rating rests on.")
    trust = serializers.CharField(help_text="`unproven`, `trusted` or `doubted`.")
    in_training = serializers.BooleanField(allow_null=True)
    is_excluded = serializers.BooleanField()


class NewNameSerializer(serializers.Serializer):
    name = optional_text(150, label=_("New name"), help_text=_("Blank gives a neutral one."))


class ExclusionSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="player.name")
    curator = serializers.CharField(source="curator.username")
    undone_by = serializers.CharField(source="undone_by.username", allow_null=True)

    class Meta:
        model = Exclusion
        fields = ["id", "player", "name", "note", "curator", "created_at", "undone_by", "undone_at"]


class WitnessSerializer(serializers.Serializer):
    name = serializers.CharField(help_text="`machine`, `people` or `wording`.")
    new = serializers.IntegerField(help_text="Compared answers where it said “new”.")
    new_matched = serializers.IntegerField()
    other = serializers.IntegerField(help_text="Compared answers where it said anything else.")
    other_matched = serializers.IntegerField()
    vouches = serializers.BooleanField()
    objects = serializers.BooleanField()


class LapseSerializer(serializers.Serializer):
    reason = serializers.CharField(help_text="`checks` or `work`.")
    answers = serializers.IntegerField(allow_null=True)
    created_at = serializers.DateTimeField()


class TrustSerializer(serializers.Serializer):
    level = serializers.CharField(help_text="`unproven`, `trusted` or `doubted`.")
    reason = serializers.CharField()
    vouched_by = serializers.CharField(allow_null=True)
    witnesses = WitnessSerializer(many=True)
    lapses = LapseSerializer(many=True, help_text="Stretches of answers that are set aside.")


class GivenAnswerSerializer(serializers.Serializer):
    document = serializers.IntegerField()
    markable = serializers.IntegerField(source="number", allow_null=True)
    text = serializers.CharField()
    game = serializers.CharField()
    act = serializers.CharField(allow_null=True)
    label = serializers.CharField(allow_null=True)  # type: ignore[assignment]
    answer = serializers.CharField(help_text="In words.")
    consensus_agrees = serializers.BooleanField(allow_null=True)
    resolver_agrees = serializers.BooleanField(allow_null=True)
    is_set_aside = serializers.BooleanField()
    is_taken_back = serializers.BooleanField()
    created_at = serializers.DateTimeField()


class Players(ProjectView):
    topic = "players"
    queryset = PlayerFigures.objects.none()
    serializer_class = PlayerSerializer

    def present_values(self) -> Mapping[str, Any]:
        return {"name": locked(players.player_in(self.project, int(self.kwargs["pk"]))).name}

    @extend_schema(parameters=[SearchSerializer])
    def list(self, request: Request, slug: str) -> Response:
        """Each player's reliability by kind of label, as last computed. The busiest come first."""
        rows = players.players_of(self.project, **self.asked(SearchSerializer))
        return self.page(rows, PlayerSerializer, partial(players.with_details, self.project))

    @extend_schema(responses=GivenAnswerSerializer(many=True))
    @action(detail=True)
    def answers(self, request: Request, slug: str, pk: str) -> Response:
        """Their answers on real work, the latest first."""
        rows = answers_of(self.project, players.player_in(self.project, int(pk)))
        return self.page(rows, GivenAnswerSerializer, in_words)

    @extend_schema(responses=TrustSerializer)
    @action(detail=True)
    def trust(self, request: Request, slug: str, pk: str) -> Response:
        """Why they are trusted or not."""
        report = report_on(self.project, players.player_in(self.project, int(pk)))
        return Response(TrustSerializer(report).data)

    @extend_schema(request=None, responses=TrustSerializer)
    @trust.mapping.post
    def vouch(self, request: Request, slug: str, pk: str) -> Response:
        """Trust them whatever their work shows, end their holds, and count all their answers."""
        vouch(self.project, players.player_in(self.project, int(pk)), self.user)
        return self.trust(request, slug, pk)

    @extend_schema(responses={204: None})
    @trust.mapping.delete
    def stop_vouching(self, request: Request, slug: str, pk: str) -> Response:
        """Judge them by their work again."""
        withdraw_word(self.project, players.player_in(self.project, int(pk)))
        return Response(status=204)

    @extend_schema(request=NoteSerializer, responses=ExclusionSerializer)
    @action(detail=True, methods=["post"])
    def exclusion(self, request: Request, slug: str, pk: str) -> Response:
        """Stop counting their judgments, and decide everything again. Nothing is deleted."""
        player = players.player_in(self.project, int(pk))
        exclusion = players.exclude(self.project, player, self.user, **self.valid(NoteSerializer))
        return Response(ExclusionSerializer(exclusion).data)

    @extend_schema(responses={204: None})
    @exclusion.mapping.delete
    def readmit(self, request: Request, slug: str, pk: str) -> Response:
        """Count their judgments again."""
        players.readmit(self.project, players.player_in(self.project, int(pk)), self.user)
        return Response(status=204)

    @extend_schema(request=NewNameSerializer, responses=NewNameSerializer)
    @action(detail=True, methods=["post"])
    def rename(self, request: Request, slug: str, pk: str) -> Response:
        """Replace an offensive name, on the whole site."""
        player = players.player_in(self.project, int(pk))
        players.rename(player, self.user, **self.valid(NewNameSerializer))
        return Response({"name": player.name})


class Exclusions(mixins.ListModelMixin, ProjectView):
    """The log of exclusions, the latest first."""

    topic = "players"
    queryset = Exclusion.objects.none()
    serializer_class = ExclusionSerializer

    def get_queryset(self) -> QuerySet[Exclusion]:
        return players.exclusions_of(self.project)


class HoldSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="player.name")

    class Meta:
        model = Hold
        fields = ["id", "player", "name", "reason", "evidence", "created_at"]


class Holds(mixins.ListModelMixin, ProjectView):
    """Players held for speed, as a ring or for copying the resolver. Clear or exclude them."""

    topic = "players"
    queryset = Hold.objects.none()
    serializer_class = HoldSerializer

    def get_queryset(self) -> QuerySet[Hold]:
        return players.open_holds(self.project)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def clear(self, request: Request, slug: str, pk: str) -> Response:
        """Put them back on the boards. They are not held again for the same reason."""
        players.clear_holds(self.project.holds.filter(pk=self.get_object().pk), self.user)
        return Response(status=204)
