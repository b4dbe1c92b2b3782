"""Release 0.2: documents with structure, stamped cuts, and summaries."""

from pathlib import Path

from pgredline.install.migrate import run_sql_file

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for path in sorted(Path(__file__).with_suffix("").glob("*.sql")):
        run_sql_file(path)
