import socket
from decimal import Decimal

import pytest
from django.core.exceptions import ImproperlyConfigured

from anaphora.language_model.endpoint import Endpoint
from gwap import language_model
from gwap.management.commands.serve import _children

URL = "http://127.0.0.1:9/v1"
GOOD = {"URL": URL, "MODEL": "parrot", "KEY": "sk-1\n", "PRICES": "0.15, 2", "BUDGET": "50"}


@pytest.fixture
def read(monkeypatch):
    def read(**variables):
        for name, value in (GOOD | variables).items():
            monkeypatch.setenv(f"GWAP_LLM_{name}", value)
        return (endpoint := language_model.endpoint()), language_model.budget(endpoint)

    return read


def test_there_is_no_default_address(read, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", URL)
    assert read(URL="") == (None, 0)


def test_the_variables_are_read_and_empty_ones_keep_their_defaults(read):
    expected = Endpoint(URL, "parrot", "sk-1", Decimal("0.15"), Decimal(2))
    assert read(TIMEOUT="", CURRENCY="") == (expected, 50)


def test_a_free_model_needs_no_budget(read):
    assert read(PRICES="0,0", BUDGET="")[0].is_free


@pytest.mark.parametrize("endpoint", [None, Endpoint(URL, "parrot")])
def test_serve_starts_the_remote_worker_only_for_a_model(settings, endpoint):
    settings.LANGUAGE_MODEL = endpoint
    with socket.socket() as listener:
        commands = [child.command[2:] for child in _children(listener)]
    assert (["worker", "remote"] in commands) == bool(endpoint)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("URL", "http://me:secret@127.0.0.1/v1"),
        ("URL", "http://127.0.0.1/v1?key=secret"),
        ("URL", "http://127.0.0.1:secret/"),
        ("URL", "secret"),
        ("KEY", "secret\nand more"),
        ("MODEL", ""),
        ("PRICES", ""),
        ("PRICES", "-1,2"),
        ("BUDGET", ""),
        ("BUDGET", "inf"),
        ("TIMEOUT", "0"),
    ],
)
def test_a_bad_variable_is_named_but_not_repeated(read, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^GWAP_LLM_{name} must") as refused:
        read(**{name: value})
    assert "secret" not in str(refused.value)
