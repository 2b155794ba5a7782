"""Renaming, banning and erasing accounts."""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.db import transaction
from django.dispatch import Signal
from rest_framework.authtoken.models import Token

from accounts.models import User, new_pseudonym
from accounts.names import made_up_name

# Sent with the `user`, so that packages above this one can delete what they hold about them.
erasing = Signal()


def rename(user: User, name: str = "") -> None:
    """Give them `name`, or a made-up one. Raises `ValidationError` if it is invalid or taken."""
    user.username = get_adapter().clean_username(name) if name else made_up_name("player")
    user.save(update_fields=["username"])


def set_banned(user: User, is_banned: bool) -> None:
    """A ban ends their sessions and tokens at once, and takes them off the boards."""
    if user.kind not in (User.Kind.DELETED, User.Kind.IMPORTED):
        user.is_active = not is_banned
        user.save(update_fields=["is_active"])


@transaction.atomic
def erase(user: User) -> None:
    """Blank the account and give it a new pseudonym. The row stays, for its judgments' sake."""
    erasing.send(User, user=user)
    for model in (EmailAddress, SocialAccount, Token):
        model.objects.filter(user=user).delete()
    blank = User(
        pk=user.pk,
        username=made_up_name("deleted"),
        pseudonym=new_pseudonym(),
        kind=User.Kind.DELETED,
        is_active=False,
        consented_at=user.consented_at,
    )
    blank.set_unusable_password()
    blank.save(force_update=True)
