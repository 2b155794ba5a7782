from django.http import Http404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from anaphora.formats.records import JUDGE_NAME
from curation.api.base import ProjectView
from curation.api.figures import ShareSerializer
from curation.figures.judges import judges_of, remove_judge


class AccuraciesSerializer(serializers.Serializer):
    """How often it is right, by each kind of label that it had no part in."""

    gold = ShareSerializer(allow_null=True)
    audit = ShareSerializer(allow_null=True, help_text="People's labels in the random audit.")
    settled = ShareSerializer(allow_null=True, help_text="All labels that people are sure of.")


class JudgeSerializer(AccuraciesSerializer):
    name = serializers.CharField()
    documents = serializers.IntegerField()
    heard = serializers.ChoiceField(["everywhere", "without_resolver", "nowhere"])


@extend_schema_serializer(many=False)
class JudgesSerializer(serializers.Serializer):
    measured_at = serializers.DateTimeField(allow_null=True)
    is_updating = serializers.BooleanField()
    judges = JudgeSerializer(many=True)
    crowd = AccuraciesSerializer(help_text="The players together, with no machine.")
    player = AccuraciesSerializer(help_text="A single answer.")


class Judges(ProjectView):
    """Machine judges. To add a system's output, make an upload with a `judge`."""

    topic = "resolver"
    lookup_value_regex = JUDGE_NAME
    pagination_class = None  # type: ignore[assignment]

    @extend_schema(responses=JudgesSerializer)
    def list(self, request: Request, slug: str) -> Response:
        """Each judge's accuracy, and the players'. Ask again while `is_updating`."""
        return Response(JudgesSerializer(judges_of(self.project)).data)

    @extend_schema(
        parameters=[OpenApiParameter("id", OpenApiTypes.STR, "path", description="Its name.")],
        responses={204: None},
    )
    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Remove all that a judge has said. The language model is also switched off."""
        if not remove_judge(self.project, pk):
            raise Http404
        return Response(status=204)
