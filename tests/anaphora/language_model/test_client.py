import json
import os
import traceback
from contextlib import closing

import pytest

from anaphora.language_model import retrying
from anaphora.language_model.client import MOST_REPLY_BYTES, Client, RequestFailed, Trouble
from anaphora.language_model.prompts import Prompt
from tests.language_model import (
    COST,
    KEY,
    StandIn,
    dripping,
    hanging,
    hanging_up,
    refusing,
    saying,
    sending,
)

PROMPT = Prompt([{"role": "user", "content": '{"ask": {}}'}], {"type": "object"}, 1)


class Purse:
    spent = 0

    def reserve(self, amount):
        self.spent += amount

    def refund(self, amount):
        self.spent -= amount


def ask(server, purse=None, meanwhile=bool, **fields):
    with closing(Client(server.endpoint(**fields))) as client:
        return retrying.ask(client, PROMPT, purse or Purse(), meanwhile)


def most(server):
    return server.endpoint().cost(PROMPT.most_usage(0))


def test_a_request_has_the_key_the_schema_and_a_limit(stand_in):
    assert ask(stand_in, purse := Purse(), thinking_tokens=1000) == "{}"
    [request] = stand_in.requests
    assert (request.path, purse.spent) == ("/v1/chat/completions", COST)
    assert request.headers["Authorization"] == f"Bearer {KEY}"
    schema = {"name": "labels", "strict": True, "schema": PROMPT.schema}
    assert request.body == {
        "model": "parrot",
        "messages": PROMPT.messages,
        "max_tokens": 1080,
        "temperature": 0,
        "response_format": {"type": "json_schema", "json_schema": schema},
    }


def test_settings_meant_for_other_programs_are_ignored(stand_in, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "stray")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Secret: stray\nAuthorization: stray")
    with StandIn() as other:
        monkeypatch.setenv("OPENAI_BASE_URL", other.url)
        ask(stand_in, key="")
    assert other.requests == []
    assert "stray" not in str(stand_in.requests[0].headers)
    assert os.environ["OPENAI_API_KEY"] == "stray"


def test_a_redirect_is_not_followed(stand_in):
    with StandIn() as other, pytest.raises(RequestFailed, match="SETTINGS"):
        stand_in.usually = sending(307, Location=f"{other.url}/chat/completions")
        ask(stand_in)
    assert other.requests == []


@pytest.mark.parametrize(
    ("act", "trouble", "attempts", "charged"),
    [
        (refusing(401), Trouble.SETTINGS, 1, 0),
        (refusing(404), Trouble.SETTINGS, 1, 0),
        (refusing(400), Trouble.PROMPT, 1, 0),
        (refusing(429), Trouble.BUSY, 4, 0),
        (refusing(500), Trouble.BROKEN, 4, 4),
        (hanging_up, Trouble.BROKEN, 4, 4),
        (sending(200, f"<html>{KEY}"), Trouble.BROKEN, 4, 4),
        (sending(200, '{"choices": []}'), Trouble.BROKEN, 4, 4),
        (sending(200, '{"choices": [{"message": 7}]}'), Trouble.BROKEN, 4, 4),
        (sending(200, "junk", Content_Encoding="gzip"), Trouble.BROKEN, 4, 4),
        (saying("x" * MOST_REPLY_BYTES), Trouble.BROKEN, 4, 4),
    ],
)
def test_a_failure_is_retried_if_that_may_help_and_never_tells_the_key(
    stand_in, act, trouble, attempts, charged
):
    stand_in.usually, purse = act, Purse()
    with pytest.raises(RequestFailed) as failed:
        ask(stand_in, purse)
    assert (failed.value.trouble, len(stand_in.requests)) == (trouble, attempts)
    assert purse.spent == charged * most(stand_in)
    assert KEY not in "".join(traceback.format_exception(failed.value)) + repr(stand_in.endpoint())


@pytest.mark.parametrize("act", [hanging, dripping])
def test_a_server_that_never_finishes_is_given_up_on_and_taken_to_have_charged(
    stand_in, monkeypatch, act
):
    monkeypatch.setattr(retrying, "PAUSES", ())
    ask(stand_in)
    stand_in.usually = act
    with pytest.raises(RequestFailed, match="BROKEN"):
        ask(stand_in, purse := Purse(), timeout_seconds=0.5)
    assert purse.spent == most(stand_in)


def test_a_server_that_is_down_costs_nothing(stand_in):
    stand_in.__exit__()
    with pytest.raises(RequestFailed, match="UNREACHABLE"):
        ask(stand_in, purse := Purse())
    assert purse.spent == 0


def test_a_busy_server_is_left_alone_for_as_long_as_it_asks(stand_in, monkeypatch):
    waits = []
    monkeypatch.setattr(retrying, "_wait", lambda seconds, meanwhile: waits.append(seconds))
    stand_in.script = [refusing(429, Retry_After=wait) for wait in ("7", "99999", "soon")]
    assert ask(stand_in) == "{}"
    assert waits == [7, retrying.LONGEST_PAUSE, 0]


def test_the_caller_can_give_up_while_the_server_hangs(stand_in):
    def meanwhile():
        if stand_in.requests:
            raise InterruptedError

    stand_in.usually = hanging
    with pytest.raises(InterruptedError):
        ask(stand_in, meanwhile=meanwhile)


def test_options_that_a_server_refuses_are_dropped_but_the_limit_is_kept(stand_in):
    complaints = (
        "Use 'max_completion_tokens' instead of 'max_tokens'.",
        "'temperature' does not support 0.",
        "This response_format type is unavailable.",
    )
    stand_in.script = [sending(400, json.dumps({"error": {"message": m}})) for m in complaints]
    ask(stand_in, purse := Purse())
    assert stand_in.requests[-1].body.keys() == {"model", "messages", "max_completion_tokens"}
    assert purse.spent == COST


@pytest.mark.parametrize(
    "usage", [None, {}, 7, {"prompt_tokens": -5, "completion_tokens": 1}, {"prompt_tokens": "9"}]
)
def test_a_reply_with_no_believable_count_is_charged_the_most(stand_in, usage):
    stand_in.usually = saying(None, usage)
    assert ask(stand_in, purse := Purse()) == ""
    assert purse.spent == most(stand_in)
