from decimal import Decimal
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from curation.api.base import ProjectView
from curation.studies import change_study, studies_of
from games.models import Enrolment, Study
from games.studies.enrolling import private_link
from games.studies.payment import work_csv, work_of
from games.studies.platforms import link_query

_WORDS = {
    "name": (_("Name"), _("Workers see it.")),
    "platform": (_("Platform"), ""),
    "consent": (
        _("Consent form"),
        _("Who you are, what the work is for, and how to reach you or withdraw."),
    ),
    "passages": (_("Passages for each worker"), ""),
    "screening_tries": (_("Tries at the screening"), ""),
    "places": (_("Places"), _("Everyone who consents takes one, whether or not they finish.")),
    "is_open": (_("Open to new workers"), ""),
    "reward": (_("Reward"), _("What the platform pays for a finished submission.")),
    "hourly_rate": (
        _("Hourly rate"),
        _("The bonus brings each worker up to this, in the same currency."),
    ),
    "completion_code": (_("Completion code"), _("From Prolific’s study form.")),
    "screened_out_code": (
        _("Screened-out code"),
        _("Without one, those who fail are asked to return the study."),
    ),
    "screened_out_reward": (
        _("Screened-out reward"),
        _("What Prolific pays for the screened-out code."),
    ),
}


class StudySerializer(serializers.ModelSerializer):
    url = serializers.SerializerMethodField(help_text="The link to give to the platform.")
    places_taken = serializers.IntegerField(read_only=True)

    class Meta:
        model = Study
        fields = ["id", *_WORDS, "url", "places_taken", "created_at"]
        read_only_fields = ["created_at"]
        extra_kwargs: dict[str, dict[str, Any]] = {
            name: {"label": label, "help_text": about} for name, (label, about) in _WORDS.items()
        }
        extra_kwargs["screened_out_reward"]["default"] = Decimal(0)

    def get_url(self, study: Study) -> str:
        path = reverse("study", args=[study.key])
        return self.context["request"].build_absolute_uri(path) + link_query(study)

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        terms = vars(self.instance or Study()) | data
        if terms["platform"] == Study.Platform.PROLIFIC and not terms["completion_code"]:
            problem = _("Prolific needs a completion code.")
            raise serializers.ValidationError({"completion_code": problem})
        return data


class WorkerSerializer(serializers.Serializer):
    """A row of the CSV, with the worker's account and their way back in."""

    player = serializers.IntegerField(source="enrolment.player_id")
    name = serializers.CharField(source="enrolment.player.username")
    worker_id = serializers.CharField(allow_null=True)
    submission_id = serializers.CharField()
    outcome = serializers.ChoiceField(Enrolment.Outcome.values)
    code = serializers.CharField()
    consented_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)
    screening_tries = serializers.IntegerField()
    best_screening_score = serializers.FloatField(allow_null=True)
    passages = serializers.IntegerField()
    phrases = serializers.IntegerField()
    skipped = serializers.IntegerField()
    active_minutes = serializers.FloatField()
    reward = serializers.DecimalField(None, 2)
    bonus = serializers.DecimalField(None, 2)
    feedback = serializers.CharField()
    private_url = serializers.SerializerMethodField(help_text="Null once they have finished.")

    def get_private_url(self, row: dict[str, Any]) -> str | None:
        if row["enrolment"].finished_at:
            return None
        return self.context["request"].build_absolute_uri(private_link(row["enrolment"]))


class Studies(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectView):
    """Paid studies for Prolific and Mechanical Turk, the latest first."""

    topic = "paid studies"
    queryset = Study.objects.none()
    serializer_class = StudySerializer

    def get_queryset(self) -> QuerySet[Study]:
        return studies_of(self.project)

    def create(self, request: Request, slug: str) -> Response:
        """Set one up, and give its `url` to the platform."""
        study = self.project.studies.create(**self.valid(StudySerializer))
        return self.reply(self.get_queryset().get(pk=study.pk), 201)

    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        """Change it, or close it with `is_open`. What a worker has agreed to is fixed."""
        study = self.get_object()
        change_study(study, **self.valid(StudySerializer, partial=True, instance=study))
        return self.reply(self.get_object())

    @extend_schema(responses=WorkerSerializer(many=True))
    @action(detail=True)
    def workers(self, request: Request, slug: str, pk: str) -> Response:
        """What each worker did and is owed, in the order in which they consented."""
        study = self.get_object()
        enrolments = study.enrolments.order_by("pk").values_list("pk", flat=True)
        return self.page(enrolments, WorkerSerializer, lambda ids: work_of(study, pk__in=ids))

    @extend_schema(responses={(200, "text/csv"): bytes})
    @action(detail=True)
    def download(self, request: Request, slug: str, pk: str) -> HttpResponse:
        """The same for every worker, as CSV."""
        study = self.get_object()
        # The byte-order mark is how a spreadsheet knows UTF-8.
        response = HttpResponse(work_csv(study).encode("utf-8-sig"), "text/csv; charset=utf-8")
        name = f"{slugify(study.name) or 'study'}-work.csv"
        response["Content-Disposition"] = str(content_disposition_header(True, name))
        return response
