"""How dump.sql.xz was made, and the texts in it.

With release 0.1 installed in VENV: python tests/install/first_release/fill.py VENV/bin/pgredline
"""

import lzma
import os
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

DUMP = Path(__file__).with_name("dump.sql.xz")
WATCHED = "The Company shall give written notice fifteen days before it disconnects service."
TOPICS = ("meters", "deposits", "refunds", "easements", "outages", "credits", "audits", "poles")


def tariff(deposit, notice=WATCHED):
    return (
        "Section 1. Deposits\n\n"
        f"(a) A new customer shall pay a deposit of ${deposit} before service begins.\n\n"
        "(b) The deposit is returned with interest after twelve months of timely payment.\n\n"
        f"Section 2. Disconnection\n\n{notice}\n\nA customer may appeal under Section 1.\n"
    )


def testimony(years):
    """Numbered lines, with a running head and a page number on every page."""
    lines = []
    for topic in TOPICS:
        answer = (
            f"A. I studied the {topic} for {years if topic == 'refunds' else 'two'} years, and I"
            f" found that the cost of the {topic} is borne by those who gain least from them. The"
            f" Commission should ask for a fuller account of the {topic} before it rules."
        )
        lines += [f"Q. What did you find about the {topic}?", *textwrap.wrap(answer, 44), ""]
    return "".join(
        "Direct Testimony, Docket 30-104\n\n"
        + "".join(f"{n:2}  {line}\n" for n, line in enumerate(lines[first : first + 14], 1))
        + f"\nPage {first // 14 + 1}\n\f"
        for first in range(0, len(lines), 14)
    )


def rider(rate):
    """Only its markup says that the short lines are headings."""
    return (
        "<html><body><h1>solar rider, as filed</h1><h2>who may take it, and when.</h2>"
        "<p>Any customer with panels may take this rider.</p><h2>what it pays, and how.</h2>"
        f'<p>The credit is {rate} cents for each kilowatt-hour. See the <a href="/rates">rates</a>.'
        "</p><table><tr><th>Class</th><th>Limit</th></tr><tr><td>Home</td><td>20</td></tr></table>"
        "</body></html>"
    )


FILES = {
    "tariff-1.txt": tariff(40),
    "tariff-2.txt": tariff(45),
    "tariff-3.txt": tariff(99),
    "tariff-4.txt": tariff(50, WATCHED.replace("fifteen", "ten")),
    "testimony-1.txt": testimony("two"),
    "testimony-2.txt": testimony("more than eleven long and very busy"),
    "rider-1.html": rider(7),
    "rider-2.html": rider(9),
    "waiting-1.txt": tariff(10),
    "waiting-2.txt": tariff(20),
}
STATEMENTS = f"""
SELECT redline.review('CHG-1-2-001', 'flagged', 'Ask for the cost study.');
SELECT redline.withdraw(3, 'Filed in the wrong docket');
SELECT redline.watch('{WATCHED}');
SELECT redline.add_source('tariff', 'https://example.com/tariff.txt');
SELECT redline.ingest_and_diff('memo', 'why it matters, in short.' || E'\\n\\n' || words,
                               tenant => 'acme', options => '{{"headings": [[0, 1]]}}')
FROM unnest(ARRAY['It costs $4 a month.', 'It costs $5 a month.']) AS words;
"""


def fill(release, folder):
    env = os.environ | {"PGREDLINE_HOME": str(folder / "home"), "PGREDLINE_PG_VERSION": "15"}

    def run(*command):
        return subprocess.check_output(command, cwd=folder, env=env, text=True).strip()

    for name, text in FILES.items():
        (folder / name).write_text(text)
    try:
        for document in ("tariff", "testimony", "rider", "waiting"):
            queue = ["--queue"] if document == "waiting" else []
            run(release, "ingest", document, *(n for n in FILES if n.startswith(document)), *queue)
        run(release, "db", "psql", "-c", STATEMENTS)
        programs = run(release, "db", "psql", "-Atc", "SELECT setting FROM pg_config LIMIT 1")
        dump = run(f"{programs}/pg_dump", run(release, "db", "url"))
    finally:
        run(release, "db", "stop")
    DUMP.write_bytes(lzma.compress(dump.encode()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o755)
        fill(sys.argv[1], Path(scratch))
