import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("*.test.mjs")), ids=lambda file: file.name
)
def test_the_scripts_logic_passes_in_node(file):
    if not shutil.which("node"):
        pytest.skip("Node is not on the PATH")
    ended = subprocess.run(["node", file], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
