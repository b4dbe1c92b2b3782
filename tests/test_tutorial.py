"""The tutorial's commands work as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_tutorial_runs(make_server, tmp_path):
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S))
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    env = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "PGREDLINE_HOME": str(make_server(start=False).home),
        "PGREDLINE_DSN": "",
    }

    done = subprocess.run(
        ["sh", "-ec", script], cwd=tmp_path, env=env, capture_output=True, text=True
    )

    assert done.returncode == 0, done.stderr
    assert re.search(r"First 600 kWh +\| Rate +\| +0.1184 \| +0.1261 \| +6.50", done.stdout)
    assert "Check against the order." in done.stdout
    assert "no problems" in done.stdout
    assert (tmp_path / "redline.html").exists()
