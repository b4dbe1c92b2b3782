"""Each way of installing the package runs the main job from outside the checkout."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from fixtures.command_line import environment

CHECKOUT = Path(__file__).parents[2]
EXAMPLES = [CHECKOUT / "examples" / f"tariff-{year}.md" for year in (2030, 2031)]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture
def repository(tmp_path):
    """The working tree as a repository, so that uncommitted work is tested too."""
    folder = tmp_path / "repository"
    unwanted = shutil.ignore_patterns(".*", "__pycache__")
    shutil.copytree(CHECKOUT, folder, symlinks=True, ignore=unwanted)
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--message", "Snapshot")
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_diffs_the_examples(source, repository, tmp_path, make_server):
    pip = [sys.executable, "-m", "pip"]
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
        requirement = next(tmp_path.glob("*.whl"))
    else:
        requirement = f"git+file://{repository}"
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    run(*pip, "--python", venv / "bin/python", "install", "--no-deps", requirement)
    shutil.rmtree(repository)
    # Borrows the dependencies. The checkout stays out: a path added so has its .pth files ignored.
    packages = next(venv.glob("lib/python*/site-packages"))
    (packages / "dependencies.pth").write_text(str(Path(typer.__file__).parents[1]))
    outside = {"cwd": tmp_path, "env": environment(PGREDLINE_HOME=make_server(start=False).home)}

    redline = run(venv / "bin/pgredline", "diff", *EXAMPLES, **outside)
    query = "SELECT json_agg(kind ORDER BY kind::text) FROM redline.changes"
    kinds = run(venv / "bin/pgredline", "db", "psql", "-Atc", query, **outside)

    assert "[-shall-]{+may+}" in redline
    assert json.loads(kinds) == ["added", "modified", "modified", "moved"]
