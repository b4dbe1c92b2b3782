import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pgredline
from fixtures.command_line import environment


class OtherRelease:
    """A copy of the package, to be edited into another release and run."""

    def __init__(self, folder):
        self.folder = folder
        self.package = folder / "pgredline"
        shutil.copytree(Path(pgredline.__file__).parent, self.package)

    def write(self, name, text):
        (self.package / name).write_text(text)

    def append(self, name, text):
        self.write(name, (self.package / name).read_text() + text)

    def set_version(self, version):
        info = self.folder / "pgredline-other.dist-info"
        info.mkdir(exist_ok=True)
        (info / "METADATA").write_text(f"Name: pgredline\nVersion: {version}\n")

    def run(self, *arguments):
        return subprocess.run(
            [sys.executable, "-m", "pgredline", *arguments],
            env=environment(PYTHONPATH=self.folder),
            capture_output=True,
            text=True,
        )

    def install(self, dsn):
        result = self.run("install", "--dsn", dsn)
        assert result.returncode == 0, result.stderr


@pytest.fixture
def other_release(tmp_path):
    return OtherRelease(tmp_path / "other")


@pytest.fixture
def schema_of(cluster):
    def dump(dsn):
        text = subprocess.check_output([cluster.bin / "pg_dump", "--schema-only", dsn], text=True)
        # Some lines hold a random key, and equal code can have unequal bytecode.
        return re.sub(r"(?m)^(\\(un)?restrict|# pgredline_engine_\S+\.py) .*", "", text)

    return dump
