from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from anaphora.language_model.endpoint import MILLION
from corpus.judges.language_model.plans import terms_of
from corpus.judges.language_model.runs import switch_off, switch_on
from curation.access import Refused
from curation.api.base import ProjectView
from curation.api.jobs import JobSerializer
from curation.api.seen import locked
from curation.projects.language_model import NO_MODEL, estimates_of, state_of


def money(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(None, 6, normalize_output=True, **options)


class ModelOfferSerializer(serializers.Serializer):
    model = serializers.CharField()
    host = serializers.CharField()
    currency = serializers.CharField()
    is_free = serializers.BooleanField()
    site_budget_left = money()


class ModelStateSerializer(serializers.Serializer):
    offer = ModelOfferSerializer(allow_null=True, help_text="Null if the site has no model.")
    is_on = serializers.BooleanField()
    stopped_because = serializers.CharField(allow_blank=True)
    doubts_only = serializers.BooleanField()
    cap = money()
    spent = money()
    replies = serializers.IntegerField()
    bad_replies = serializers.IntegerField()
    job = JobSerializer(allow_null=True, help_text="The latest.")


class ModelChoiceSerializer(serializers.Serializer):
    doubts_only = serializers.BooleanField()
    markables = serializers.IntegerField()
    requests = serializers.IntegerField()
    model_tokens = serializers.IntegerField()
    cost = money()
    unread_documents = serializers.IntegerField(
        help_text="The resolver has yet to read these, so all of their markables are counted."
    )


class ModelEstimateSerializer(serializers.Serializer):
    notice = serializers.CharField()
    terms = serializers.CharField(
        allow_blank=True, help_text="Send it back to switch the model on."
    )
    choices = ModelChoiceSerializer(many=True)


class ModelSwitchSerializer(serializers.Serializer):
    terms = serializers.CharField(help_text="From the estimate.")
    agrees = serializers.BooleanField(label=_("These texts may be sent there"))
    doubts_only = serializers.BooleanField(
        default=True,
        label=_("Ask only about what the resolver doubts"),
        help_text=_("Some gold and a tenth of the rest are asked too, to measure the model."),
    )
    cap = money(
        allow_null=True,
        required=False,
        min_value=Decimal(0),
        max_value=Decimal(10**9),
        label=_("Spending cap"),
        help_text=_("For this project, counting what it has already spent."),
    )
    asks_again = serializers.BooleanField(
        default=False,
        label=_("Ask again where the reply was bad"),
        help_text=_("The estimate leaves these out."),
    )

    def validate_agrees(self, agrees: bool) -> bool:
        if not agrees:
            raise serializers.ValidationError(gettext("The model cannot judge unless you agree."))
        return agrees


class LanguageModel(ProjectView):
    """The operator's language model, as a judge of this project."""

    topic = "resolver"
    serializer_class = ModelStateSerializer
    pagination_class = None  # type: ignore[assignment]

    def present_values(self) -> Mapping[str, Any]:
        return ModelStateSerializer(state_of(locked(self.project))).data

    @action(detail=False, url_path="language-model")
    def state(self, request: Request, slug: str) -> Response:
        """Whether it is on, what it has spent, and why it stopped."""
        return self.reply(state_of(self.project))

    @extend_schema(request=ModelSwitchSerializer)
    @state.mapping.put
    def start(self, request: Request, slug: str) -> Response:
        """Switch it on, resume it or change its cap. The project's texts then leave the site."""
        if (endpoint := settings.LANGUAGE_MODEL) is None:
            raise Refused(NO_MODEL)
        given = self.valid(ModelSwitchSerializer)
        if given["terms"] != terms_of(endpoint):
            raise Refused(gettext("These are not the present terms. Read the estimate again."))
        if given.get("cap") is None and not endpoint.is_free:
            raise serializers.ValidationError({"cap": [gettext("Set a spending cap.")]})
        cap = int((given.get("cap") or 0) * MILLION)
        switch_on(self.project, given["doubts_only"], cap, given["asks_again"])
        return self.reply(state_of(self.project))

    @extend_schema(responses={200: ModelStateSerializer})
    @state.mapping.delete
    def stop(self, request: Request, slug: str) -> Response:
        """Switch it off. Its judgments stay."""
        switch_off(self.project)
        return self.reply(state_of(self.project))

    @extend_schema(responses=ModelEstimateSerializer)
    @action(detail=False, url_path="language-model/estimate")
    def estimate(self, request: Request, slug: str) -> Response:
        """Where the texts would go, and the cost of what has not been asked yet. Sends nothing."""
        return Response(ModelEstimateSerializer(estimates_of(self.project)).data)
