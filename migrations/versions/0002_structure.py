"""Release 0.2: documents with structure, stamped cuts, and summaries."""

from pathlib import Path

from pgredline.install.migrate import run_revision

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    run_revision(Path(__file__).with_suffix(""))
