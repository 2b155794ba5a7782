import resource
import socket
from argparse import SUPPRESS, ArgumentParser
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand

from gwap.collector import relax_collector
from gwap.listening import add_address_options, listen

MOST_OPEN_FILES = 65536


class Command(BaseCommand):
    help = "Run one web server: pages, the API and sockets."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_options(parser)
        parser.add_argument("--fd", type=int, help=SUPPRESS)

    def handle(self, *args: Any, host: str, port: int, fd: int | None, **options: Any) -> None:
        listener = listen(host, port) if fd is None else socket.socket(fileno=fd)
        # Every open page holds a socket, and many systems start a process with room for 1,024.
        _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            wanted = MOST_OPEN_FILES if ceiling < 0 else min(ceiling, MOST_OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
        config = uvicorn.Config(
            "gwap.asgi:application",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            timeout_keep_alive=125,  # longer than a proxy's, so the proxy is the one to hang up
            timeout_graceful_shutdown=3,
            ws_max_size=1024,
            ws_per_message_deflate=False,
        )
        config.load()
        relax_collector()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run(sockets=[listener])
