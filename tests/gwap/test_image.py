"""No test runs Docker, so these check the files and commands that the Dockerfile names."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

from django.core.management import get_commands, load_command_class
from packaging.requirements import Requirement

from tests.production import SERVICES

CHECKOUT = Path(__file__).parent.parent.parent
DOCKERFILE = (CHECKOUT / "Dockerfile").read_text().replace("\\\n", "")
BUILD_STAGE, IMAGE = DOCKERFILE.split("\nFROM ")
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
LOCK = (CHECKOUT / "requirements.lock").read_text()
PINS = dict(re.findall(r"^(\S+)==(\S+)$", LOCK.replace("_", "-"), re.M))


def copy_build_context(target):
    """What `COPY . .` sees. A pattern of .dockerignore counts from the top, unless it has `**`."""
    patterns = (CHECKOUT / ".dockerignore").read_text().split()
    anywhere = {pattern.removeprefix("**/") for pattern in patterns if "**" in pattern}
    at_top = {path.name for p in patterns if "**" not in p for path in CHECKOUT.glob(p)}

    def ignored(folder, names):
        return anywhere | at_top if Path(folder) == CHECKOUT else anywhere

    return shutil.copytree(CHECKOUT, target, ignore=ignored)


def test_build_context_has_what_is_copied_and_makes_the_whole_product(tmp_path):
    context = copy_build_context(tmp_path / "source")
    for source in re.findall(r"^COPY (?!--from)(\S+)", BUILD_STAGE, re.M):
        assert (context / source).exists()
    assert not list(context.glob(".*")), "the operator's .env must stay out"

    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel"]
    subprocess.run(build, cwd=context, check=True)

    packed = set(ZipFile(next(context.glob("dist/*.whl"))).namelist())
    wheel = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
    places = {package: package for package in wheel["packages"]} | wheel["force-include"]
    wanted = {
        str(Path(place) / file.relative_to(CHECKOUT / folder))
        for folder, place in places.items()
        for file in (CHECKOUT / folder).rglob("*.*")
        if file.suffix != ".pyc"
    }
    assert wanted - packed == set()


def test_lock_meets_every_requirement_since_the_image_installs_nothing_else():
    for requirement in map(Requirement, PROJECT["project"]["dependencies"]):
        assert PINS[requirement.name] in requirement.specifier


def test_image_takes_the_cpu_build_of_torch_before_anything_can_ask_for_another():
    first, *_ = re.findall(r"pip install[^&\n]*", BUILD_STAGE)
    assert "--index-url https://download.pytorch.org/whl/cpu" in first
    asked = first[first.index('"') :]
    echoed = subprocess.check_output(f"echo {asked}", shell=True, cwd=CHECKOUT, text=True)
    assert echoed.split() == [f"torch=={PINS['torch']}"]
    assert [name for name in PINS if name.startswith(("nvidia", "cuda", "triton"))] == []


def test_image_runs_as_a_plain_user_who_owns_the_data_volume():
    user = re.findall(r"^USER (\w+)", IMAGE, re.M)[-1]
    data = re.search(r"GWAP_DATA_DIR=(\S+)", IMAGE)[1]
    assert re.search(
        rf"useradd --uid [1-9]\d* .*{user} && install -d -o {user} .*{data}$", IMAGE, re.M
    )
    assert SERVICES["web"]["volumes"] == [f"data:{data}"]


def test_every_command_given_to_the_image_is_one_that_it_has():
    built = [service for service in SERVICES.values() if "build" in service]
    checks = [service["healthcheck"]["test"][1:] for service in built if "healthcheck" in service]
    default = json.loads(re.search(r"^CMD (.*)", IMAGE, re.M)[1])
    commands = [default, *(service["command"] for service in built), *checks]
    for program, name, *arguments in (c for c in commands if c[0] != "python"):
        assert program in PROJECT["project"]["scripts"]
        command = load_command_class(get_commands()[name], name)
        command.create_parser(program, name).parse_args(arguments)
