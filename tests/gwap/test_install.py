"""The product as pip installs it, run far from the checkout on this environment's libraries."""

import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.site import Site

CHECKOUT = Path(__file__).parent.parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet"]
ALONE = ["--no-deps", "--no-build-isolation"]


def built_wheel(folder):
    subprocess.run([*PIP, "wheel", *ALONE, "--wheel-dir", folder, CHECKOUT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this copy is not a git repository")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize(("source", "command"), [(built_wheel, "demo"), (git_url, "serve")])
def test_installed_command_runs_the_whole_product(tmp_path, monkeypatch, source, command):
    target = tmp_path / "installed"
    subprocess.run([*PIP, "install", *ALONE, "--target", target, source(tmp_path)], check=True)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "celery.py").write_text("raise SystemExit('the working directory was imported')")

    with Site(tmp_path / "site", [str(target / "bin/gwap")], PYTHONPATH=str(target)) as site:
        site.start(command)
        with httpx.Client(base_url=site.url, follow_redirects=True) as browser:
            pages = [browser.get("/"), browser.get(site.curator_url)]
            files = {path for page in pages for path in re.findall(r'"(/static/[^"]+)"', page.text)}
            assert "Tu primera pista" in browser.get("/", headers={"Accept-Language": "es"}).text
            assert {page.status_code for page in pages} == {200}
            assert {browser.get(path).status_code for path in files} == {200}
        assert site.shell("import gwap; print(gwap.__file__)").startswith(str(target))

    assert "Traceback" not in site.log
    assert list(target.glob("anaphora/resolver/bundled/*.safetensors"))
