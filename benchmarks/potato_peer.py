"""Potato's loop, for `benchmarks.loop` to measure beside ours: save a label, get the next item."""

import json
import re
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.services import free_port
from tests.site import wait_for

CONFIG = {
    "annotation_task_name": "Loop",
    "task_dir": ".",
    "output_annotation_dir": "answers",
    "data_files": ["items.jsonl"],
    "item_properties": {"id_key": "id", "text_key": "text"},
    "user_config": {"allow_all_users": True},
    "annotation_telemetry": {"enabled": False},
    "annotation_schemes": [
        {"annotation_type": "radio", "name": "seen", "description": "?", "labels": ["new", "old"]}
    ],
}
ITEM_ID = re.compile(r'id="instance_id"[^>]*value="(item-\d+)"')


@contextmanager
def potato(program: Path, folder: Path, tasks: int) -> Iterator[tuple[int, Callable[[], None]]]:
    """Start Potato on loopback with `tasks` items; give its process id and its loop."""
    folder.mkdir()
    (folder / "config.yaml").write_text(json.dumps(CONFIG))
    items = (
        {"id": f"item-{n}", "text": f"Ann met Bo at mill {n}. [She] left."} for n in range(tasks)
    )
    (folder / "items.jsonl").write_text("\n".join(map(json.dumps, items)))
    port = free_port()
    command = [str(program), "start", "config.yaml", "--host", "127.0.0.1", "-p", str(port)]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, cwd=folder, stdout=log, stderr=log) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", follow_redirects=True, timeout=60) as web,
    ):
        try:
            wait_for(lambda: _is_up(web), 300)
            web.post("/register", data={"email": "ann", "pass": "a long password"})
            shown = ITEM_ID.findall(web.get("/annotate").text)[:1]

            def turn() -> None:
                answer = {"instance_id": shown[-1], "annotations": {"seen:new": "new"}}
                saved = web.post("/updateinstance", json=answer).json()
                page = web.post("/annotate", json={"action": "next_instance"}).text
                shown.append(ITEM_ID.findall(page)[0])
                if saved["status"] != "success" or shown[-1] == shown[-2]:
                    raise RuntimeError(f"Potato did not store the answer and move on: {saved}")

            yield server.pid, turn
        finally:
            server.kill()


def _is_up(web: httpx.Client) -> bool:
    with suppress(httpx.TransportError):
        return web.get("/").is_success
    return False
