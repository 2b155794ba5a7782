"""The names that players go by on the boards."""

import secrets

from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.validators import MaxLengthValidator, RegexValidator
from django.utils.translation import gettext_lazy

OPERATOR = "curator"
LONGEST = 30

VALIDATORS = [
    UnicodeUsernameValidator(message=gettext_lazy("Use letters, digits and @ . + - _ only.")),
    MaxLengthValidator(LONGEST),
    RegexValidator(
        rf"(?i)^({OPERATOR}$|(guest|worker|deleted|player)-)",
        gettext_lazy("That name is reserved."),
        inverse_match=True,
    ),
]


def made_up_name(prefix: str) -> str:
    return f"{prefix}-{secrets.token_hex(5)}"
