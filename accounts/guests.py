"""Playing without an account."""

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.authentication import SessionAuthentication
from rest_framework.decorators import api_view, permission_classes, throttle_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import AnonRateThrottle

from accounts.models import User
from accounts.names import made_up_name

# Long, because the session is a guest's only way back to their progress.
GUEST_SESSION_SECONDS = 180 * 24 * 3600


def new_guest() -> User:
    return User.objects.create_user(
        made_up_name("guest"), kind=User.Kind.GUEST, consented_at=timezone.now()
    )


def sign_in_guest(request: HttpRequest, guest: User) -> None:
    login(request, guest)
    request.session.set_expiry(GUEST_SESSION_SECONDS)


class GuestThrottle(AnonRateThrottle):
    scope = "guest"

    def get_rate(self) -> str:
        return settings.GUESTS_PER_ADDRESS


@extend_schema(request=None, responses={204: None}, tags=["play"])
@api_view(["POST"])
@permission_classes([AllowAny])
@throttle_classes([GuestThrottle])
def become_guest(request: Request) -> Response:
    """Start a session as a guest, unless there is one already. Needs the CSRF token."""
    if not request.user.is_authenticated:
        # Otherwise another site could swap a member's session for a guest's.
        SessionAuthentication().enforce_csrf(request)
        sign_in_guest(request._request, new_guest())
    return Response(status=204)
