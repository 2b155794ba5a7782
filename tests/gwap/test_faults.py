"""Things break while a crowd plays, and no acknowledged answer is lost or counted twice."""

import json
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psycopg
import pytest
from websockets.sync.client import connect

from tests.crowd import BOARD_SOCKET, Crowd
from tests.production import SERVICES, Production
from tests.services import Postgres
from tests.site import Site, wait_for

AFTERMATH = "tests.gwap.aftermath"
PAUSE_SECONDS = 0.3


def crowd_for(site, urls):
    site.call("tests.crowd_site.make_crowd_project", "crowd", 6, 100, policy="fixed")
    site.call("games.routing.router.route_changed")
    names = [f"player{number}" for number in range(12)]
    sessions = site.call("tests.crowd_site.graduate_sessions", "crowd", names)
    return Crowd(urls, "crowd", sessions, PAUSE_SECONDS)


def board_socket(url):
    return connect(url.replace("http", "ws") + BOARD_SOCKET, proxy=None, open_timeout=60)


def hears_news(socket):
    with suppress(TimeoutError):
        while True:
            socket.recv(0)
    return json.loads(socket.recv(90))


def wait_for_the_workers(site):
    """Two more ticks reach each worker: the first might have been on its way already."""
    pulses = [site.folder / f"pulses/jobs.tasks.run_{kind}_jobs" for kind in ("quick", "heavy")]
    for _ in range(2):
        now = time.time()
        wait_for(lambda now=now: all(p.exists() and p.stat().st_mtime > now for p in pulses))


def assert_nothing_lost(site, crowd):
    assert site.call(f"{AFTERMATH}.stored_answers") == sorted(crowd.all("acknowledged"))
    wait_for(lambda: site.call(f"{AFTERMATH}.unrouted_answers") == 0, 120)
    assert site.manage("invariants") == "All is in order.\n"


def assert_restores_in_order(backup, crowd):
    restored = Site(backup.parent / "restored")
    restored.manage("restore", backup)
    assert restored.manage("invariants") == "All is in order.\n"
    stored = restored.call(f"{AFTERMATH}.stored_answers")
    assert set() < set(stored) < set(crowd.all("acknowledged"))


def test_production_survives_every_process_and_service_failing(tmp_path, postgres, redis):
    with Production(tmp_path, postgres.url, redis.url) as site, ExitStack() as sockets:
        with crowd_for(site.start(), site.urls) as crowd:
            for name in ("web0", "quick", "heavy", "beat"):
                crowd.play_on(20)
                site.kill(name)
                crowd.play_on(20)
                site.launch(name)
            wait_for(site.is_ready)
            socket = sockets.enter_context(board_socket(site.urls[0]))
            assert hears_news(socket)

            redis.flush()
            wait_for_the_workers(site)
            failures = len(crowd.all("failures"))
            redis.stop()
            crowd.play_on(120)
            assert len(crowd.all("failures")) == failures, "play needs no Redis"
            redis.start()
            wait_for_the_workers(site)
            assert hears_news(socket)

            postgres.stop()
            wait_for(lambda: 503 in crowd.all("failures"))
            postgres.start()
            assert hears_news(socket)

            site.processes["second quick"] = site.spawn("worker", "quick")
            site.call(f"{AFTERMATH}.send_every_duty_twice")
            site.manage("backup", tmp_path / "during-play.zip")
            crowd.play_on(100)

        assert 500 not in crowd.all("failures"), site.log
        assert [name for name, process in site.processes.items() if process.poll()] == []
        assert_nothing_lost(site, crowd)

    assert_restores_in_order(tmp_path / "during-play.zip", crowd)


def test_embedded_site_is_backed_up_during_play(site, tmp_path):
    with crowd_for(site.start(), [site.url]) as crowd:
        crowd.play_on(20)
        site.manage("backup", tmp_path / "during-play.zip")
        crowd.play_on(20)
    assert crowd.all("failures") == []
    assert_restores_in_order(tmp_path / "during-play.zip", crowd)


def test_import_finishes_after_its_worker_is_killed_halfway(tmp_path, postgres, redis):
    files = 150
    with (
        Production(tmp_path, postgres.url, redis.url) as site,
        psycopg.connect(postgres.url, autocommit=True) as database,
    ):
        job_id = site.start().call(f"{AFTERMATH}.upload_files", files)

        def files_done():
            return database.execute("SELECT count(*) FROM curation_fileoutcome").fetchone()[0]

        def job():
            query = "SELECT status, attempt FROM jobs_job WHERE id = %s"
            return database.execute(query, [job_id]).fetchone()

        wait_for(files_done)
        site.kill("heavy")
        assert (files_done() < files, job()) == (True, ("running", 1))
        site.launch("heavy")
        site.call(f"{AFTERMATH}.skip_the_silence", job_id)
        wait_for(lambda: job()[0] not in ("queued", "running"), 120)

        assert (job(), files_done()) == (("done", 2), files), site.log
        imported = site.call(f"{AFTERMATH}.imported_documents")
        assert imported == sorted([str(number), True, 2] for number in range(files))
        for name in ("quick", "heavy", "beat"):
            site.manage(*SERVICES[name]["healthcheck"]["test"][2:])


@pytest.fixture
def small_disk():
    with tempfile.TemporaryDirectory() as folder:
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", folder]).returncode:
            pytest.skip("mounting a small file system needs root")
        yield Path(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)


def play_through_a_full_disk(site, urls, disk):
    with crowd_for(site, urls) as crowd:
        crowd.play_on(20)
        with suppress(OSError), (disk / "ballast").open("wb", buffering=0) as ballast:
            while True:
                ballast.write(bytes(2**20))
        wait_for(lambda: 503 in crowd.all("failures"))
        time.sleep(3)  # for beat and the workers to meet it too
        (disk / "ballast").unlink()
        crowd.play_on(50)
    assert set(crowd.all("failures")) == {503}
    assert_nothing_lost(site, crowd)


def test_embedded_site_waits_out_a_full_disk(small_disk):
    with Site(small_disk) as site:
        site.start()
        play_through_a_full_disk(site, [site.url], small_disk)


def test_production_waits_out_a_full_database_disk(small_disk, tmp_path, redis, monkeypatch):
    monkeypatch.setattr(Postgres, "parent_folder", small_disk)
    with Postgres() as postgres, Production(tmp_path, postgres.url, redis.url) as site:
        play_through_a_full_disk(site.start(), site.urls, small_disk)
