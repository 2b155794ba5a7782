import signal
import socket
import time
from contextlib import closing
from http.client import HTTPConnection

import httpx
import psutil
import pytest

from tests.site import Site, wait_for


def children(site):
    return psutil.Process(site.process.pid).children(recursive=True)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site.start()


def test_serve_prints_a_way_in_that_works_once(running):
    assert [httpx.get(running.curator_url).status_code for _ in range(2)] == [302, 404]


def test_serve_keeps_its_key_from_other_users(running):
    assert (running.folder / "secret_key").stat().st_mode & 0o077 == 0


def test_serve_sends_static_files_compressed(running):
    response = httpx.get(f"{running.url}/static/js/socket.js")
    assert (response.status_code, response.headers["content-encoding"]) == (200, "gzip")


@pytest.mark.parametrize(("path", "megabytes"), [("/api/guest/", 10), ("/api/desk/projects/", 200)])
def test_body_past_the_stated_limit_is_refused_unread(running, path, megabytes):
    with closing(HTTPConnection(running.url.removeprefix("http://"), timeout=30)) as web:
        web.request("POST", path, headers={"Content-Length": megabytes * 2**20 + 1})
        assert web.getresponse().read() == b"The request is over the limit of %d MB." % megabytes


def test_web_server_never_loads_torch(running):
    httpx.get(running.url)
    [web] = [child for child in children(running) if "web" in child.cmdline()]
    assert not [mapped.path for mapped in web.memory_maps() if "torch" in mapped.path]


def test_second_serve_on_the_same_data_is_refused(running):
    assert "already running" in running.run("serve", "--port", 0).stderr


def test_killed_children_are_replaced_and_do_their_duties(running):
    old = children(running)
    for child in old:
        child.kill()
    wait_for(lambda: all(map(is_gone, old)))
    killed_at = time.time()

    assert httpx.get(f"{running.url}/readyz", timeout=60).status_code == 200
    for worker in ("quick", "heavy"):
        pulse = running.folder / f"pulses/jobs.tasks.run_{worker}_jobs"
        wait_for(lambda pulse=pulse: pulse.exists() and pulse.stat().st_mtime > killed_at)
    assert len(children(running)) == 4


def test_busy_port_is_named_with_a_way_out(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ended = site.run("serve", "--port", port)
    assert ended.returncode == 1
    assert f"Port {port} is in use" in ended.stderr
    assert "Traceback" not in ended.stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_serve_leaves_no_orphans(running, how):
    if running.process.poll() is not None:
        running.start()
    started = children(running)
    running.process.send_signal(how)

    assert running.process.wait(30) == (-how if how == signal.SIGKILL else 0)
    wait_for(lambda: all(map(is_gone, started)), 30)
    assert len(started) == 4
    assert "Traceback" not in running.log
