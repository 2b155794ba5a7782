"""What the demo lacks for every page to have something to show. This runs inside `Site.call`."""

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from accounts.models import User
from corpus.models import Document, Project
from curation.models import Invitation
from scoring.models import Team
from tests.addresses import every_address
from tests.crowd_site import graduate_sessions, session_key
from tests.stories import solved_bookmark
from tests.workers import make_study


def set_scene():
    """Every address, with the demo's ids in it, a team's code, and a session for each role."""
    demo = Project.objects.get(purpose=Project.Purpose.DEMO)
    player = User.objects.create_user("marple", password="a long red thread")
    [session] = graduate_sessions(demo.slug, ["marple"])
    player.standings.update(screened_at=timezone.now())
    address = EmailAddress.objects.create(user=player, email="marple@example.org")
    team = Team.objects.create(name="5B", founder=player)
    team.members.add(player)
    study = make_study(demo, documents=0, passages=1)
    gold = {"pk": demo.documents.filter(role=Document.Role.TRAINING).earliest("pk").pk}
    story = demo.documents.filter(role=Document.Role.WORK).earliest("pk")
    ids = {
        "story_id": solved_bookmark(player.standings.get(), story).pk,
        "slug": demo.slug,
        "key": f"project.{demo.slug}",
        "span": "week",
        "code": team.code,
        "pk": demo.documents.filter(role=Document.Role.WORK).earliest("pk").pk,
        "of_editor": gold,
        "of_explanations": gold,
        "of_player": {"pk": demo.submissions.earliest("pk").player_id},
        "of_study": {"pk": study.pk, "key": study.key},
        "of_upload": {"pk": _upload(demo)},
        "of_welcome": {"key": Invitation.objects.create().key},
        "of_invited": {"key": demo.invitation},
        "of_account_confirm_email": {"key": EmailConfirmationHMAC(address).key},
    }
    sessions = {"player": session, "curator": session_key(User.objects.get(is_superuser=True))}
    return every_address(ids), team.code, sessions


def _upload(project):
    client = Client(HTTP_HOST="localhost")
    client.force_login(User.objects.get(is_superuser=True))
    empty = SimpleUploadedFile("empty.txt", b"")
    return client.post(f"/api/desk/projects/{project.slug}/uploads/", {"files": empty}).json()["id"]
