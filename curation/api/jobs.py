from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.judges import language_model
from corpus.judges.language_model.runs import switch_off
from corpus.predictions import queue_judging
from corpus.resolution.measuring import score_on_gold
from corpus.resolution.runs import RESOLUTION, report_of, start_resolution
from curation.access import Refused
from curation.api.base import ProjectView
from curation.api.fields import optional_text
from curation.background import TITLES, jobs_of
from curation.projects.weights import weights_archive
from curation.texts.documents import genres_of
from curation.texts.uploads import discard_finished_uploads
from jobs.models import Job
from jobs.queue import cancel


class JobSerializer(serializers.ModelSerializer):
    finished = serializers.BooleanField()

    class Meta:
        model = Job
        fields = ["id", "kind", "status", "finished", "done", "total", "message", "created_at"]


class Jobs(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectView):
    """Background work, the latest first. Ask again until `finished` is true."""

    topic = "projects"
    queryset = Job.objects.none()
    serializer_class = JobSerializer

    def get_queryset(self) -> QuerySet[Job]:
        return jobs_of(self.project)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, slug: str, pk: str) -> Response:
        """Stop an import, a release or a machine judge. Files already imported stay."""
        job = self.get_object()
        if job.kind not in TITLES:
            raise Refused(gettext("This job keeps the project’s figures right, and must finish."))
        if job.kind == language_model.JOB and not job.finished:
            # Or its timer would start another, and go on sending texts.
            switch_off(self.project)
        cancel(job)
        discard_finished_uploads(self.project)
        return self.reply(job)


class RunChoiceSerializer(serializers.Serializer):
    genre = optional_text(100, label=_("Train on"))


class RunSerializer(JobSerializer):
    genre = serializers.CharField(read_only=True)
    rounds = serializers.ListField(child=serializers.DictField(), read_only=True)
    best = serializers.DictField(read_only=True, allow_null=True)

    class Meta(JobSerializer.Meta):
        fields = [*JobSerializer.Meta.fields, "genre", "rounds", "best"]

    def to_representation(self, job: Job) -> dict[str, Any]:
        report = report_of(job)
        more = {"genre": report.genre, "rounds": report.rounds, "best": report.best}
        return super().to_representation(job) | more


class ResolverScoreSerializer(serializers.Serializer):
    documents = serializers.IntegerField()
    conll = serializers.FloatField()
    conll_without_singletons = serializers.FloatField()
    non_referring = serializers.FloatField()
    on_dev = serializers.BooleanField(help_text="Otherwise each half of the gold judged the other.")


class ResolverRuns(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectView):
    """Runs of resolve-and-aggregate with their reports. Each is a job, and has that job's id."""

    topic = "resolver"
    queryset = Job.objects.none()
    serializer_class = RunSerializer

    def get_queryset(self) -> QuerySet[Job]:
        return jobs_of(self.project).filter(kind=RESOLUTION).defer(None)

    @extend_schema(request=RunChoiceSerializer, responses={202: RunSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Start one, on a genre or on all. If one is under way, that one is returned."""
        genre = self.valid(RunChoiceSerializer).get("genre", "")
        if genre and genre not in genres_of(self.project):
            raise Refused(gettext("No document has that genre."))
        return self.reply(start_resolution(self.project, genre), 202)

    @extend_schema(request=None, responses={202: JobSerializer, 204: None})
    @action(detail=False, methods=["post"])
    def judge(self, request: Request, slug: str) -> Response:
        """Run the resolver on the documents that it has not judged, as after being offline."""
        job = queue_judging(self.project)
        return Response(JobSerializer(job).data, 202) if job else Response(status=204)

    @extend_schema(responses={200: ResolverScoreSerializer, 204: None})
    @action(detail=False)
    def score(self, request: Request, slug: str) -> Response:
        """The resolver that the project uses now, alone, on gold that did not teach it."""
        if (measured := score_on_gold(self.project)) is None:
            return Response(status=204)
        return Response({**measured.scores, "on_dev": measured.on_dev})

    @extend_schema(responses={(200, "application/zip"): bytes})
    @action(detail=False)
    def weights(self, request: Request, slug: str) -> StreamingHttpResponse:
        """The resolver that the project uses now, with its model card."""
        response = StreamingHttpResponse(weights_archive(self.project), "application/zip")
        name = f"{self.project.slug}-resolver.zip"
        response["Content-Disposition"] = str(content_disposition_header(True, name))
        return response
