"""A project as the API gives and takes it."""

import hashlib
import json
import math
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from corpus.models import Game, Project
from corpus.resolution.runs import resolver_trouble
from curation.api.fields import LanguageField
from curation.projects.readiness import lacks_of
from curation.projects.setup import totals_of
from games.kinds.registry import KINDS

_WORDS = {
    "name": (_("Name"), ""),
    "description": (_("Description"), _("Players read it on the front page.")),
    "guidelines": (_("Guidelines"), _("In Markdown. Players can open them while they play.")),
    "licence": (_("Licence of the annotations"), ""),
    "is_public": (
        _("Open to everyone"),
        _("Anyone can then read the texts. Otherwise players need your invitation link."),
    ),
    "links_appositions": (
        _("Link appositions"),
        _("Otherwise “a baker” in “Bo, a baker” is predicative, as the bundled gold teaches."),
    ),
    "proposes_zeros": (
        _("Propose dropped pronouns"),
        _(
            "For languages that leave subjects out, such as Spanish. In texts that you add from "
            "now on, each verb with no subject gets a blank for players to link."
        ),
    ),
    "borrows_training": (
        _("Borrow the language pack’s stories"),
        _("For training and for checks, each until the project has gold of its own for it."),
    ),
    "graduation_accuracy": (_("Accuracy to graduate"), _("From 0.5 to 1.")),
    "screening_b3": (_("B³ to pass the passage screening"), _("From 0 to 1.")),
    "fix_confirmations": (_("Players who must agree on a fix"), ""),
    "target_confidence": (
        _("Confidence to stop at"),
        _("From 0.5 to 0.999; blank takes the default. A higher level costs more judgments."),
    ),
    "annotations_per_markable": (_("Annotations a markable"), ""),
    "validations_per_interpretation": (_("Validations an interpretation"), ""),
    "players_per_passage": (_("Players a passage"), ""),
    "vote_threshold": (_("Votes to link (τ)"), _("Blank is a majority.")),
    "resolve_every_hours": (
        _("Run by itself every so many hours"),
        _("0 is never. A scheduled run waits for new answers."),
    ),
}


@extend_schema_field(serializers.ListField(child=serializers.ChoiceField(Game.values)))
class GamesField(serializers.MultipleChoiceField):
    """In the schema, the same values as the play API's."""


class ProjectSerializer(serializers.ModelSerializer):
    language = LanguageField(
        required=False, label=_("Language"), help_text=_("A code, such as en, he or zh.")
    )
    games = GamesField(
        choices=[(game, kind.description) for game, kind in KINDS.items()],
        required=False,
        label=_("Games"),
    )
    policy = serializers.ChoiceField(
        Project.Policy.choices,
        required=False,
        label=_("How many people are asked"),
        help_text=_(
            "With Adaptive, a person checks every label. Doubts needs about a third as many "
            "answers, and leaves most labels to the machine: those are marked as the machine’s, "
            "and keep a document out of Train Complete. Fixed costs the most. You can change "
            "this at any time."
        ),
    )
    aggregator = serializers.ChoiceField(
        [
            (Project.Aggregator.ENTITY, _("By entity, weighing each player’s skill")),
            (Project.Aggregator.MPA, _("MPA (Paun et al. 2018)")),
            (Project.Aggregator.VOTE, _("Threshold voting (ezCoref)")),
        ],
        required=False,
        label=_("Aggregator"),
    )
    encoder = serializers.ChoiceField(
        [("", _("The bundled one")), *settings.RESOLVER_ENCODERS],
        required=False,
        allow_blank=True,
        label=_("Encoder"),
        help_text=_(
            "The bundled one comes trained, for any language. Others learn from your corpus."
        ),
    )
    invitation_url = serializers.SerializerMethodField()
    tutorial_digest = serializers.SerializerMethodField(help_text="Blank for the bundled pack.")

    class Meta:
        model = Project
        fields = [
            *("slug", "state", "language", "games", "policy", "aggregator", "encoder", *_WORDS),
            *("invitation_url", "tutorial_digest", "created_at"),
        ]
        read_only_fields = ["slug"]
        extra_kwargs = {
            name: {"label": label, "help_text": about} for name, (label, about) in _WORDS.items()
        }

    def get_invitation_url(self, project: Project) -> str:
        path = reverse("invited", args=[project.invitation])
        return self.context["request"].build_absolute_uri(path)

    def get_tutorial_digest(self, project: Project) -> str:
        if project.tutorial is None:
            return ""
        return hashlib.sha256(json.dumps(project.tutorial, sort_keys=True).encode()).hexdigest()

    def validate_games(self, games: set[str]) -> list[str]:
        if not any(KINDS[game].gives_labels for game in games):
            raise serializers.ValidationError(_("Keep Annotate or Group: labels come from them."))
        return [game for game in Game.values if game in games]

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        for name, value in data.items():
            if isinstance(value, float) and math.isnan(value):
                raise serializers.ValidationError({name: _("A valid number is required.")})
        return data


class LackSerializer(serializers.Serializer):
    code = serializers.CharField()
    blocks_play = serializers.BooleanField()
    message = serializers.CharField()


class ProjectDetailSerializer(ProjectSerializer):
    totals = serializers.DictField(child=serializers.IntegerField(), read_only=True)
    lacks = LackSerializer(many=True, read_only=True)
    resolver_trouble = serializers.CharField(read_only=True)

    class Meta(ProjectSerializer.Meta):
        fields = [*ProjectSerializer.Meta.fields, "totals", "lacks", "resolver_trouble"]

    def to_representation(self, project: Project) -> dict[str, Any]:
        return super().to_representation(project) | {
            "totals": totals_of(project),
            "lacks": [lack._asdict() for lack in lacks_of(project)],
            "resolver_trouble": resolver_trouble(project),
        }
