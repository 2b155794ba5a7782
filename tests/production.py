"""The production deployment without Docker: docker-compose.yml's own commands, as processes."""

from contextlib import suppress
from pathlib import Path

import httpx
import yaml

from tests.services import free_port
from tests.site import Site, wait_for

COMPOSE_FILE = Path(__file__).parent.parent / "docker-compose.yml"
SERVICES = yaml.safe_load(COMPOSE_FILE.read_text())["services"]
# What follows `postgres -c` there, for a server that is to behave like production's.
POSTGRES_SETTINGS = SERVICES["postgres"]["command"][2::2]


class Production(Site):
    """Two web servers, the quick and the heavy worker, and beat."""

    def __init__(self, folder, database_url, redis_url, **environment):
        super().__init__(folder, DATABASE_URL=database_url, REDIS_URL=redis_url, **environment)
        self.ports = {f"web{n}": free_port() for n in range(SERVICES["web"]["deploy"]["replicas"])}
        self.urls = [f"http://127.0.0.1:{port}" for port in self.ports.values()]
        self.url = self.urls[0]
        self.processes = {}

    def start(self):
        self.manage(*SERVICES["prepare"]["command"][1:])
        for name in [*self.ports, "quick", "heavy", "beat"]:
            self.launch(name)
        wait_for(self.is_ready)
        return self

    def launch(self, name):
        command = SERVICES[name.rstrip("01")]["command"][1:]
        if name in self.ports:
            command += ["--host", "127.0.0.1", "--port", self.ports[name]]
        self.processes[name] = self.spawn(*command)

    def kill(self, name):
        self.processes[name].kill()
        self.processes[name].wait()

    def is_ready(self):
        with suppress(httpx.TransportError):
            return all(httpx.get(f"{url}/readyz").is_success for url in self.urls)

    def stop(self):
        for name in self.processes:
            self.kill(name)
