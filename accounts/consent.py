from django import forms
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.models import User


class ConsentForm(forms.Form):
    """What allauth adds to each of its sign-up forms."""

    consent = forms.BooleanField(
        label=gettext_lazy(
            "My answers may be published, without my name, under each project’s licence."
        )
    )

    field_order = ["username", "email", "password1", "consent"]

    def signup(self, request: HttpRequest, user: User) -> None:
        user.consented_at = timezone.now()
        user.save()
