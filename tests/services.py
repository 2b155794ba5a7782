"""Private PostgreSQL and Redis servers on loopback, for tests and benchmarks.

`python -m tests.services COMMAND...` runs a command with DATABASE_URL set to such a server.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from tests.site import wait_for


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def postgres_programs():
    """The folder of PostgreSQL's server programs, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return Path(found).parent if found else None


def services_installed():
    return bool(postgres_programs() and shutil.which("redis-server"))


class Service:
    """A server in a temporary folder, running for the length of a `with` block."""

    parent_folder = None

    def __enter__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="gwap-service-", dir=self.parent_folder))
        self.create()
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def create(self):
        pass


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_for(self._answers)

    def _answers(self):
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()

    def flush(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()

    def stop(self):
        self.process.kill()
        self.process.wait()


class Postgres(Service):
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None

    def __init__(self, *settings):
        self.settings = settings

    @property
    def url(self):
        return self.url_of("postgres")

    def url_of(self, database):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    @property
    def pid(self):
        return int((self.folder / "postmaster.pid").read_text().split()[0])

    def new_database(self, name):
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url_of(name)

    def create(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--no-sync", "--auth=trust", "-Upostgres", "-EUTF8", "--locale=C")

    def start(self):
        settings = (f"port={self.port}", "unix_socket_directories=", *self.settings)
        options = " ".join(f"-c {setting}" for setting in settings)
        self._run("pg_ctl", "start", "--log=log", f"--options=-h 127.0.0.1 {options}")

    def stop(self):
        """Without a checkpoint, as in a crash."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program, *arguments):
        command = [postgres_programs() / program, f"--pgdata={self.folder}", *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )


if __name__ == "__main__":
    with Postgres("fsync=off") as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url}))
