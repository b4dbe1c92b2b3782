"""A program that installs packages from conda-forge in a folder, or prints why it could not."""

from __future__ import annotations

import asyncio
import os
import signal
import sys
from pathlib import Path

import rattler
from rattler import exceptions


async def _install(prefix: Path, packages: list[str]) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        packages,
        gateway=rattler.Gateway(cache_dir=prefix.parent / "repodata"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    megabytes = sum(record.size or 0 for record in records) // 10**6
    print(f"Installing {len(records)} packages ({megabytes} MB) in {prefix}", file=sys.stderr)
    await rattler.install(records, prefix, cache_dir=prefix.parent / "packages")


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # The parent reports Ctrl-C.
    try:
        asyncio.run(_install(Path(sys.argv[1]), sys.argv[2:]))
    except (exceptions.GatewayError, exceptions.SolverError, exceptions.InstallerError) as error:
        print(str(error).strip().partition("\n")[0], flush=True)
        os._exit(1)  # Without waiting for rattler's threads.
    os._exit(0)
