"""Single sign-on against a stand-in provider on the loopback address."""

import json
import runpy
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from accounts.models import User

pytestmark = pytest.mark.django_db


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        base = f"http://127.0.0.1:{self.server.server_port}"
        endpoints = {
            f"{name}_endpoint": f"{base}/{name}" for name in ("authorization", "token", "userinfo")
        }
        replies = {"/token": {"access_token": "granted"}, "/userinfo": {"sub": "42"}}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(replies.get(self.path, endpoints)).encode())

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()

    def log_message(self, *args):
        pass


@pytest.fixture
def provider(settings, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Provider) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("GWAP_OIDC_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("GWAP_OIDC_CLIENT_ID", "red-thread")
        configured = runpy.run_path("accounts/settings.py")
        settings.SOCIALACCOUNT_PROVIDERS = configured["SOCIALACCOUNT_PROVIDERS"]
        yield
        server.shutdown()


def go_to_the_provider_and_back(client):
    sent_to = client.post("/accounts/oidc/sso/login/").url
    state = parse_qs(urlsplit(sent_to).query)["state"][0]
    return client.get("/accounts/oidc/sso/login/callback/", {"code": "ok", "state": state})


def test_a_guest_signs_up_through_the_provider_and_comes_back_through_it(provider, client):
    client.post("/api/guest/")
    guest = User.objects.get()
    assert b"Continue with Single sign-on" in client.get("/accounts/signup/").content
    form_url = go_to_the_provider_and_back(client).url
    client.post(form_url, {"username": "marple", "consent": "on"})
    assert list(User.objects.values_list("pk", "username", "kind")) == [
        (guest.pk, "marple", "member")
    ]

    later = Client()
    go_to_the_provider_and_back(later)
    assert later.session["_auth_user_id"] == str(guest.pk)


def test_without_a_provider_none_is_offered(client):
    assert b"Continue with" not in client.get("/accounts/login/").content
    assert client.post("/accounts/oidc/sso/login/").status_code == 404
