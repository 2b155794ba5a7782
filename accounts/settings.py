"""Settings for django-allauth, which `gwap.settings` imports."""

import os
from urllib.parse import urlsplit

from django.utils.translation import gettext_lazy

ACCOUNT_ADAPTER = "accounts.adapters.AccountAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_SIGNUP_FORM_CLASS = "accounts.consent.ConsentForm"
ACCOUNT_FORMS = {"reset_password": "accounts.resetting.ResetForm"}
ACCOUNT_LOGIN_METHODS = {"username"}
# The address is optional, and only for resetting a password.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Red Thread: "
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.VALIDATORS"
ACCOUNT_SESSION_REMEMBER = True
# A guest is signed in, and must still reach the pages for signing up and in.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
# A classroom shares one address, so the tight limits are by account.
ACCOUNT_RATE_LIMITS = {
    "signup": "300/m/ip",
    "login": "600/m/ip",
    "login_failed": "200/m/ip,5/5m/key",
    "reset_password": "100/m/ip,3/m/key",
    "reset_password_from_key": "100/m/ip",
}
GUESTS_PER_ADDRESS = "600/hour"
WRONG_CODES_PER_ADDRESS = "200/minute"

SOCIALACCOUNT_ADAPTER = "accounts.adapters.SocialAccountAdapter"
# Always show the sign-up form, where they choose a name and give their consent.
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_PROVIDERS: dict[str, object] = {}
# Where the sign-in form may lead, for the content security policy.
OIDC_ORIGINS: list[str] = []
if _server := os.environ.get("GWAP_OIDC_URL"):
    OIDC_ORIGINS.append("://".join(urlsplit(_server)[:2]))
    SOCIALACCOUNT_PROVIDERS["openid_connect"] = {
        "OAUTH_PKCE_ENABLED": True,
        "APPS": [
            {
                "provider_id": "sso",
                "name": os.environ.get("GWAP_OIDC_NAME") or gettext_lazy("Single sign-on"),
                "client_id": os.environ.get("GWAP_OIDC_CLIENT_ID", ""),
                "secret": os.environ.get("GWAP_OIDC_SECRET", ""),
                "settings": {"server_url": _server},
            }
        ],
    }
