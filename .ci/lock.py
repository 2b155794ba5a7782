"""Write the lock files from pyproject.toml. Pins that exist are kept: delete one to upgrade it."""

import json
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

HEADER = "# Written by `make lock` from pyproject.toml.\n"
# Which of these torch needs depends on the platform, and it pins them itself.
GPU_LIBRARIES = ("cuda-", "nvidia-", "triton")


def resolve(requirements: list[str], pins: set[str]) -> set[str]:
    with tempfile.NamedTemporaryFile("w") as constraints:
        constraints.write("\n".join(pins))
        constraints.flush()
        pip = [sys.executable, "-m", "pip", "install", "--dry-run", "--ignore-installed", "--quiet"]
        options = ["--report=-", f"--constraint={constraints.name}"]
        report = json.loads(subprocess.check_output([*pip, *options, *requirements]))
    packages = [item["metadata"] for item in report["install"]]
    found = {f"{p['name'].lower()}=={p['version'].partition('+')[0]}" for p in packages}
    return {pin for pin in found if not pin.startswith(GPU_LIBRARIES)}


def main() -> None:
    project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
    run_lock, dev_lock = Path("requirements.lock"), Path("requirements-dev.lock")
    kept = {word for word in (run_lock.read_text() + dev_lock.read_text()).split() if "==" in word}
    every = resolve(project["dependencies"] + project["optional-dependencies"]["dev"], kept)
    to_run = resolve(project["dependencies"], every)
    run_lock.write_text(HEADER + "\n".join(sorted(to_run)) + "\n")
    dev_lock.write_text(HEADER + "\n".join([f"-r {run_lock}", *sorted(every - to_run)]) + "\n")


if __name__ == "__main__":
    main()
