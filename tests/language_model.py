"""A stand-in for a model's server on 127.0.0.1, which can also refuse, hang and babble."""

import json
import threading
from contextlib import contextmanager, suppress
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from anaphora.language_model import client, retrying
from anaphora.language_model.endpoint import Endpoint

KEY = "sk-planted-secret"
USAGE = {"prompt_tokens": 1000, "completion_tokens": 100}
# What one answered request costs at the stand-in's prices, in millionths.
COST = 1200


def question_in(body):
    return json.loads(body["messages"][-1]["content"])


def saying(content, usage=USAGE):
    reply = {"choices": [{"message": {"role": "assistant", "content": content}}], "usage": usage}
    return sending(200, json.dumps(reply))


def sending(status, text="", **headers):
    def act(request):
        request.send_response(status)
        for name, value in {"Content_Length": len(text.encode()), **headers}.items():
            request.send_header(name.replace("_", "-"), value)
        request.end_headers()
        request.wfile.write(text.encode())

    return act


def refusing(status, **headers):
    """As real servers do, it repeats the key that it was sent."""
    return sending(status, json.dumps({"error": {"message": f"No, {KEY}"}}), X_Key=KEY, **headers)


def answering(request):
    """A pronoun points at the phrase before it, and all else is new."""
    answers = {
        number: {"label": "old", "points_at": [int(number) - 1]}
        if words.lower() in ("she", "it", "they", "her")
        else {"label": "new", "points_at": []}
        for number, words in question_in(request.body)["ask"].items()
    }
    saying(json.dumps(answers))(request)


def hanging(request):
    """Until the client gives up."""
    request.rfile.read()


def dripping(request):
    """Never silent for long, and never done."""
    request.send_response(200)
    request.end_headers()
    while not request.server.closed.wait(0.01):
        request.wfile.write(b" ")


def hanging_up(request):
    pass


class _Request(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(self)
        with suppress(OSError):
            (self.server.script.pop(0) if self.server.script else self.server.usually)(self)

    def log_message(self, *arguments):
        pass


class StandIn(ThreadingHTTPServer):
    """Each request gets the next act of `script`, and then `usually`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Request)
        self.script, self.usually, self.requests = [], answering, []
        self.closed = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *exception):
        self.closed.set()
        self.shutdown()
        self.server_close()

    def endpoint(self, **fields):
        prices = {"reading_price": Decimal(1), "writing_price": Decimal(2)}
        return Endpoint(**{"url": self.url, "model": "parrot", "key": KEY, **prices, **fields})

    @property
    def questions(self):
        return [question_in(request.body) for request in self.requests]


@contextmanager
def standing_in():
    """A stand-in, and a client that does not pause between attempts."""
    with pytest.MonkeyPatch.context() as patch, StandIn() as server:
        patch.setattr(retrying, "PAUSES", (0, 0, 0))
        patch.setattr(client, "POLL_SECONDS", 0.01)
        yield server
