from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from corpus.changes import change_project
from corpus.models import Project
from curation.access import Refused, projects_of
from curation.api.base import JSON_PARSER, IsCurator, ProjectView
from curation.api.figures import AllowanceSerializer, BudgetSerializer, DashboardSerializer
from curation.api.jobs import JobSerializer
from curation.api.seen import locked
from curation.api.settings import ProjectDetailSerializer, ProjectSerializer
from curation.figures.dashboard import dashboard_of, request_figures
from curation.projects import setup as projects
from curation.projects.budget import allow_further
from curation.projects.contents import contents_of
from curation.projects.removal import remove_project
from games.packs.checking import MOST_BYTES, read_pack
from games.packs.files import BadPack, Pack, as_yaml
from games.packs.lending import add_to_pack, remove_from_pack
from games.packs.library import pack_of
from games.routing.budget import set_budget
from games.tutorial.content import TUTORIAL_KEYS, tutorial_of

YAML = "application/yaml"


class ConfirmationSerializer(serializers.Serializer):
    confirm = serializers.CharField(help_text="The project's slug again.")


class PackFileSerializer(serializers.Serializer):
    file = serializers.FileField(label=_("Pack file, in YAML or JSON"))


class Projects(mixins.ListModelMixin, ProjectView):
    """The projects that you curate."""

    topic = "projects"
    queryset = Project.objects.none()
    lookup_field = "slug"
    lookup_value_regex = r"[-\w]+"

    def get_permissions(self) -> list:
        return [IsCurator()] if "slug" not in self.kwargs else list(super().get_permissions())

    def get_queryset(self) -> QuerySet[Project]:
        return projects_of(self.user).order_by("pk")

    def get_serializer_class(self) -> type[serializers.BaseSerializer]:
        return ProjectSerializer if self.action == "list" else ProjectDetailSerializer

    def present_values(self) -> Mapping[str, Any]:
        if not self.detail:
            return {}
        stored = ProjectSerializer(locked(self.project), context=self.get_serializer_context()).data
        return {**stored, **contents_of(self.project)} if self.action == "destroy" else stored

    def create(self, request: Request) -> Response:
        """Start a project. It is private unless you say `is_public`."""
        return self.reply(projects.create_project(self.user, **self.valid(ProjectSerializer)), 201)

    def retrieve(self, request: Request, slug: str) -> Response:
        """Its settings, its totals, and what it lacks before it can be played."""
        return self.reply(self.project)

    def partial_update(self, request: Request, slug: str) -> Response:
        """Change settings. `state` pauses, archives and resumes it."""
        settings = self.valid(ProjectSerializer, partial=True)
        return self.reply(change_project(self.project, **settings))

    @extend_schema(parameters=[ConfirmationSerializer])
    def destroy(self, request: Request, slug: str) -> Response:
        """Delete its documents, judgments, studies and releases for good."""
        if request.query_params.get("confirm", "").strip() != slug:
            raise Refused(gettext("To delete the project, confirm with “%s”.") % slug)
        remove_project(self.project, self.user)
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def invitation(self, request: Request, slug: str) -> Response:
        """Replace the players' invitation link. Those who have joined stay."""
        return self.reply(projects.renew_invitation(self.project))

    @extend_schema(responses=DashboardSerializer)
    @action(detail=True)
    def dashboard(self, request: Request, slug: str) -> Response:
        """The figures as a worker last computed them. POST here to have them brought up to date."""
        return Response(dashboard_of(self.project))

    @extend_schema(request=None, responses={202: JobSerializer})
    @dashboard.mapping.post
    def update_dashboard(self, request: Request, slug: str) -> Response:
        """Update the dashboard, the list of players and the queue of contradicted gold."""
        return Response(JobSerializer(request_figures(self.project)).data, 202)

    @extend_schema(request=AllowanceSerializer, responses=BudgetSerializer)
    @action(detail=True, methods=["put"])
    def budget(self, request: Request, slug: str) -> Response:
        """Allow this much more real work from now, in place of any earlier budget."""
        allow_further(self.project, **self.valid(AllowanceSerializer))
        return Response(dashboard_of(self.project)["budget"])

    @extend_schema(responses={204: None})
    @budget.mapping.delete
    def lift_budget(self, request: Request, slug: str) -> Response:
        """Let play go on until the policy wants no more."""
        set_budget(self.project, None)
        return Response(status=204)

    @extend_schema(responses=dict)
    @action(detail=True, parser_classes=[MultiPartParser, JSON_PARSER])
    def tutorial(self, request: Request, slug: str) -> Response:
        """The passage game's tutorial: the project's own, or the bundled one."""
        return Response(tutorial_of(self.project))

    @extend_schema(request={MultiPartParser.media_type: PackFileSerializer}, responses=dict)
    @tutorial.mapping.put
    def replace_tutorial(self, request: Request, slug: str) -> Response:
        """Replace it with a file that follows /schemas/pack.json."""
        return Response(self._add_uploaded_pack())

    @extend_schema(responses={204: None})
    @tutorial.mapping.delete
    def restore_tutorial(self, request: Request, slug: str) -> Response:
        """Go back to the bundled one."""
        remove_from_pack(self.project, TUTORIAL_KEYS)
        return Response(status=204)

    @extend_schema(responses={(200, YAML): str})
    @action(detail=True, parser_classes=[MultiPartParser, JSON_PARSER])
    def pack(self, request: Request, slug: str) -> HttpResponse:
        """Its language pack: lessons, tutorial, screening, guide and training stories."""
        headers = {"Content-Disposition": content_disposition_header(True, f"{slug}-pack.yaml")}
        text = as_yaml(pack_of(self.project))
        return HttpResponse(text, f"{YAML}; charset=utf-8", headers=headers)

    @extend_schema(request={MultiPartParser.media_type: PackFileSerializer}, responses=dict)
    @pack.mapping.put
    def replace_pack(self, request: Request, slug: str) -> Response:
        """Replace the parts that the file has. It follows /schemas/pack.json."""
        return Response(self._add_uploaded_pack())

    @extend_schema(responses={204: None})
    @pack.mapping.delete
    def restore_pack(self, request: Request, slug: str) -> Response:
        """Go back to the bundled pack."""
        remove_from_pack(self.project)
        return Response(status=204)

    def _add_uploaded_pack(self) -> Pack:
        file = self.valid(PackFileSerializer)["file"]
        try:
            upload = read_pack(file.read(MOST_BYTES + 1), self.project.language)
        except BadPack as error:
            raise serializers.ValidationError({"file": error.problems}) from None
        add_to_pack(self.project, upload)
        return upload


class CuratorSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    username = serializers.CharField(max_length=150, label=_("Another curator’s user name"))


class Curators(mixins.ListModelMixin, ProjectView):
    """The project's curators. Only somebody whom the operator has made a curator can be added."""

    topic = "projects"
    queryset = User.objects.none()
    serializer_class = CuratorSerializer

    def get_queryset(self) -> QuerySet[User]:
        return self.project.curators.order_by("pk")

    def create(self, request: Request, slug: str) -> Response:
        name = self.valid(CuratorSerializer)["username"]
        return self.reply(projects.add_curator(self.project, name), 201)

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        projects.remove_curator(self.project, get_object_or_404(self.get_queryset(), pk=pk))
        return Response(status=204)
