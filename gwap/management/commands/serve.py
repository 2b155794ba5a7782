import fcntl
import socket
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from accounts.entry import curator_entry_path
from gwap.listening import add_address_options, listen
from gwap.supervisor import Child, supervise


class Command(BaseCommand):
    help = "Run the whole site: web server, workers and beat. Ctrl-C stops it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_options(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # We hold the port, so requests wait in line while a dead web server is replaced.
        with listen(host, port) as listener, _sole_use_of_data(), suppress(KeyboardInterrupt):
            self.prepare()
            entry = curator_entry_path()
            connection.close()
            host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
            address = f"{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
            supervise(
                _children(listener),
                is_ready=lambda: _answers(address),
                greet=lambda: self.greet(settings.PUBLIC_URL or f"http://{address}", entry),
            )

    def prepare(self) -> None:
        self.stdout.write(f"Preparing the site in {settings.DATA_DIR}")
        call_command("prepare", verbosity=0)

    def greet(self, site: str, entry: str) -> None:
        self.stdout.write(
            f"\nRed Thread is running at {site}/\n"
            f"The curator's way in, good for one visit: {site}{entry}\n"
            "Ctrl-C stops it.\n"
        )
        self.stdout.flush()


def _children(listener: socket.socket) -> list[Child]:
    gwap = [sys.executable, sys.argv[0]]
    workers = ["quick", "heavy", *(["remote"] if settings.LANGUAGE_MODEL else [])]
    return [
        Child("web server", [*gwap, "web", f"--fd={listener.fileno()}"], (listener.fileno(),)),
        *(Child(f"{kind} worker", [*gwap, "worker", kind]) for kind in workers),
        Child("scheduler", [*gwap, "beat"]),
    ]


def _answers(address: str) -> bool:
    try:
        with closing(HTTPConnection(address, timeout=1)) as web:
            web.request("GET", "/readyz")
            return web.getresponse().status == 200
    except (OSError, HTTPException):
        return False


@contextmanager
def _sole_use_of_data() -> Iterator[None]:
    with (settings.DATA_DIR / "serve.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(
                f"Red Thread is already running with the data in {settings.DATA_DIR}. "
                "Stop it first, or set GWAP_DATA_DIR to another folder."
            ) from None
        yield
