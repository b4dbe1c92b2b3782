"""A command that compares connects to a running server before it reads its files."""

import os

import psycopg
import pytest

from pgredline.embedded.server import Server
from waiting import until

WARMED = "SELECT pid FROM pg_stat_activity WHERE state = 'idle' AND query ~ 'diff_text'"


@pytest.fixture
def server(server):
    Server(server.home, settings={"fsync": "off"}).start()
    return server


@pytest.mark.parametrize("is_stopped", [False, True])
def test_the_early_connection_may_be_lost_while_a_file_is_read(
    embedded, spawn, server, scratch, is_stopped
):
    before, after = scratch / "before.txt", scratch / "after.txt"
    before.write_text("The fee is $5.")
    os.mkfifo(after)
    assert embedded("log").returncode == 0

    command = spawn("diff", before, after)
    with psycopg.connect(server.dsn(), autocommit=True) as watcher:
        until(lambda: watcher.execute(WARMED).fetchall())
    if is_stopped:
        server.stop()
    after.write_text("The fee is $6.")
    output, errors = command.communicate()

    assert (command.returncode, errors) == (0, "")
    assert "[-$5-]{+$6+}" in output


def test_a_bad_file_is_still_the_only_error(embedded, scratch):
    result = embedded("diff", scratch / "a.txt", scratch / "b.txt")

    assert result.stderr == f"error: {scratch}/a.txt does not exist.\nhint: Check the path.\n"
