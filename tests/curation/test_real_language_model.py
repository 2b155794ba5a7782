"""A real model behind a real server. It is too small to judge well, so this tests the plumbing."""

import subprocess
import sys
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

import httpx
import pytest

from anaphora.language_model.endpoint import Endpoint
from corpus.judges.language_model import NAME
from corpus.models import ModelReply, Prediction
from jobs.running import run_job
from tests.desk import Desk
from tests.factories import make_document
from tests.services import free_port
from tests.site import wait_for

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def served(tmp_path):
    port, log = free_port(), tmp_path / "log"
    command = [Path(sys.executable).with_name("transformers"), "serve", MODEL]
    options = ["--host=127.0.0.1", f"--port={port}", "--device=cpu", "--dtype=float32"]
    with log.open("w") as output:
        server = subprocess.Popen([*command, *options], stdout=output, stderr=output)

    def is_up():
        assert server.poll() is None, log.read_text()
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success

    try:
        wait_for(is_up, 600)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


@pytest.mark.slow
@pytest.mark.django_db
def test_a_real_server_is_asked_and_paid_what_it_counts(served, settings):
    # At this price, what is spent is the number of tokens that the server read.
    settings.LANGUAGE_MODEL = Endpoint(served, MODEL, reading_price=Decimal(10**6))
    settings.LANGUAGE_MODEL_BUDGET = Decimal(10_000)
    desk = Desk(borrows_training=False)
    document = make_document(desk.project, "[Ann] sat.")
    estimate = desk.get("language-model/estimate/")
    choice = {"terms": estimate["terms"], "agrees": True, "doubts_only": False, "cap": 10_000}
    run_job(desk.put("language-model/", **choice)["job"]["id"])

    state = desk.get("language-model/")
    assert (state["job"]["status"], state["replies"]) == ("done", 1)
    assert 0.5 < float(state["spent"]) / float(estimate["choices"][1]["cost"]) < 1.5
    judged = Prediction.objects.get(document=document, judge=NAME).distributions
    assert judged.keys() == (set() if ModelReply.objects.get().is_bad else {"0"})
