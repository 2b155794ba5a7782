"""Simulated players that put load on a running site over HTTP, and remember what it acknowledged.

They play generated stories whose answers can be read off the page (see `tests.crowd_site`), so
they pass hidden checks knowing only what the API shows them.
"""

import gzip
import itertools
import json
import random
import threading
import time
from http.client import HTTPConnection, HTTPException

from tests.site import wait_for

CSRF_SECRET = "c" * 32
SKILL = 0.9
BOARD_SOCKET = "/ws/boards/site/week/"


def reading(markable, earlier, text_of):
    """The right answer in a generated story, given the markables before this one."""
    if text_of(markable) == "It":
        return {"label": "NR"}
    if text_of(markable).startswith("a ") and earlier:
        return {"label": "PR", "antecedents": [earlier[-1]["id"]]}
    for other in reversed(earlier):
        if text_of(other) == text_of(markable):
            return {"label": "DO", "antecedents": [other["id"]]}
    return {"label": "DN"}


class Player:
    """Retries until it is answered, as the play page does, moving on to the next web server."""

    def __init__(self, urls, project, session, seed):
        self.project = project
        self.random = random.Random(seed)
        self.hosts = itertools.islice(itertools.cycle(urls), seed % len(urls), None)
        self.connection = self.state = self.excerpt = None
        self.headers = {
            "Accept-Encoding": "gzip",
            "Content-Type": "application/json",
            "Cookie": f"sessionid={session}; csrftoken={CSRF_SECRET}",
            "X-CSRFToken": CSRF_SECRET,
        }
        self.acknowledged, self.seconds, self.failures = [], [], []

    def turn(self):
        """Answer one task. False if the site had none to give."""
        if not (self.state and self.state["task"]):
            self._post(f"/api/projects/{self.project}/next/", {"games": ["annotate", "validate"]})
        if task := self.state["task"]:
            answer = self._answer(task) | {"duration_ms": self.random.randrange(3000, 9000)}
            started = time.perf_counter()
            self._post(f"/api/tasks/{task['id']}/answer/", answer)
            self.seconds.append(time.perf_counter() - started)
            self.acknowledged.append(task["id"])
        return bool(task)

    def _answer(self, task):
        text, offset = self.excerpt["text"], self.excerpt["start"]

        def text_of(markable):
            return (
                markable.get("text") or text[markable["start"] - offset : markable["end"] - offset]
            )

        earlier = [m for m in self.excerpt["markables"] if m["start"] < task["markable"]["start"]]
        own = reading(task["markable"], earlier, text_of)
        if self.random.random() > SKILL:
            slips = [{"label": "DO", "antecedents": [m["id"]]} for m in earlier[-2:]]
            own = self.random.choice([{"label": "DN"}, *slips])
        if task["game"] == "annotate":
            return own
        shown = task["interpretation"]
        mine = [text_of(m) for m in earlier if m["id"] in own.get("antecedents", ())]
        if (shown["label"], list(map(text_of, shown["antecedents"]))) == (own["label"], mine):
            return {"agree": True}
        return {"agree": False, **own}

    def _post(self, path, body):
        deadline = time.monotonic() + 120
        while True:
            try:
                status, content = self._send(path, json.dumps(body).encode())
            except (OSError, HTTPException) as error:
                status, content = type(error).__name__, b""
            if status == 200:
                self.state = json.loads(content)
                self.excerpt = (self.state["case"] or {}).get("excerpt") or self.excerpt
                return
            self.failures.append(status)
            if status in (400, 403, 404) or time.monotonic() > deadline:
                raise RuntimeError(f"{path} {body} gave {status} {content[:300]}")
            self.close()
            time.sleep(0.3)

    def _send(self, path, body):
        self.connection = self.connection or HTTPConnection(next(self.hosts)[7:], timeout=60)
        self.connection.request("POST", path, body, self.headers)
        response = self.connection.getresponse()
        content = response.read()
        zipped = response.getheader("Content-Encoding") == "gzip"
        return response.status, gzip.decompress(content) if zipped else content

    def close(self):
        if self.connection:
            self.connection.close()
            self.connection = None


class Crowd:
    """Players who each answer every `pause` seconds, for the length of a `with` block."""

    def __init__(self, urls, project, sessions, pause):
        self.players = [Player(urls, project, key, seed) for seed, key in enumerate(sessions)]
        self.pause = pause
        self.crashes = []

    def __enter__(self):
        self._stopping = threading.Event()
        self._threads = [threading.Thread(target=self._play, args=[p]) for p in self.players]
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *exception):
        self._stopping.set()
        for thread in self._threads:
            thread.join()
        if self.crashes:
            raise self.crashes[0]

    def _play(self, player):
        due = time.monotonic() + player.random.random() * self.pause
        try:
            while not self._stopping.wait(due - time.monotonic()):
                player.turn()
                due = max(due + self.pause * player.random.uniform(0.5, 1.5), time.monotonic())
        except Exception as error:
            self.crashes.append(error)
        finally:
            player.close()

    def all(self, record):
        """Everyone's `acknowledged` task ids, `seconds` for each answer, or `failures`."""
        return [item for player in self.players for item in getattr(player, record)]

    def play_on(self, answers, seconds=120):
        """Wait until this many more answers have been acknowledged."""
        goal = len(self.all("acknowledged")) + answers
        wait_for(lambda: self.crashes or len(self.all("acknowledged")) >= goal, seconds)
