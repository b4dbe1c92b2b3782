import contextlib
import os
import pty
import re
from dataclasses import replace

import pytest

import report_samples as samples
from pgredline.reports.text import TextOptions, render_text
from report_samples import AFTER, BEFORE, report_of

STYLE = re.compile(r"\x1b\[[\d;]*m")


def text_of(report, **options):
    return render_text(report, TextOptions(**options)).decode()


@pytest.fixture
def on_terminal(cli):
    """What `show tariff` writes to a terminal. It must fit the terminal's buffer."""

    def run(*options, **variables):
        screen, device = pty.openpty()
        defaults = {"TERM": "xterm", "COLUMNS": 50, "LINES": 500, "NO_COLOR": "", "MANPAGER": ""}
        result = cli(
            "show", "tariff", *options, stdin=device, stdout=device, env=defaults | variables
        )
        os.close(device)
        output = b""
        with os.fdopen(screen, "rb", buffering=0) as file, contextlib.suppress(OSError):
            while more := file.read(1 << 16):
                output += more
        return output.decode().replace("\r\n", "\n") + result.stderr

    return run


def test_a_wrapped_key_change_stays_clear_of_its_tag(db, on_terminal):
    samples.store(db, BEFORE, AFTER)

    screen = on_terminal("--brief", NO_COLOR="1")

    lines = screen.partition("Key changes\n")[2].partition("\n\n")[0].splitlines()
    assert lines and all(re.fullmatch("  [a-z]* +", line[:13]) for line in lines)


def test_a_word_that_a_line_end_broke_is_whole_in_a_section_s_name(db):
    before = "SEC. 4. PRE-\nAND POST-SALE INTEL-\nLIGENCE.\n\nThe fee is $5 a month.\n"

    report = report_of(db, before, before.replace("$5", "$6"))

    stored = db.execute("SELECT section FROM redline.changes").fetchone()["section"]
    assert stored == "SEC. 4. PRE- AND POST-SALE INTELLIGENCE"
    assert f"== {stored}\n" in text_of(report)


def test_numbered_and_outer_provisions_are_named_first(db):
    before = "# 1. Books\n\nThe clerk keeps the books.\n\n"
    notes = "# Remarks\n\nThe board thanks all who sent in their views.\n\n"
    rules = "# 2. Tolls\n\nAll pay.\n\n## 2.1 Carts\n\nCarts pay half.\n\n# 3. Lamps\n\nAll burn."

    text = text_of(report_of(db, before, before + notes + rules))

    assert "{+2. Tolls+}; {+3. Lamps+}; {+2.1 Carts+}; {+Remarks+}" in text


def test_counts_and_key_changes_come_before_the_redline(db):
    opening = text_of(report_of(db, BEFORE, AFTER)).partition("\n==")[0]

    assert "6 changes: 3 modified, 1 added, 1 removed, 1 moved" in opening
    assert re.search(
        r"\[-\$11.50-]\{\+\$13.80\+} for each meter.\n +Amount rose by \$2.30", opening
    )
    assert "[-shall-]{+may+}" in opening


def test_a_key_change_gives_its_count_and_its_first_place(db):
    report = report_of(db, samples.testimony("Brown"), samples.testimony("Cane Run"))
    first, place = text_of(report).partition("Key changes")[2].splitlines()[1:3]

    assert "[-Brown-]{+Cane Run+}" in first
    assert place.endswith("2 times, first at p. 2, line 1 (CHG-1-2-001)")


def test_repeats_and_spacing_are_folded_but_can_be_opened(db):
    rules = "".join(f"Rule {name} is kept by the Agency.\n\n" for name in "ABCDEFGH")
    report = report_of(db, BEFORE + "\n" + rules, AFTER + "\n" + rules.replace("Agency", "Board"))
    folded, opened = (
        text_of(r).partition("\n==")[2]
        for r in (report, replace(report, unfolded=("repeated", "spacing")))
    )

    assert folded.count("kept by the [-Agency-]") == 1 and "workdays" not in folded
    assert "8 times in all: [-Agency-]{+Board+}" in folded
    assert folded.endswith("8 changes folded: 7 repeated, 1 spacing. --all shows them.\n")
    assert opened.count("kept by the [-Agency-]") == 8 and "workdays" in opened


def test_context_is_trimmed_and_stat_has_no_redline(db):
    words = " ".join(f"word{n}" for n in range(100))
    report = report_of(db, f"# Terms\n\n{words}", f"# Terms\n\n{words.replace('word50', 'other')}")

    assert text_of(report, context=14).endswith(
        "    … word48 word49 [-word50-]{+other+} word51 word52 …\n"
    )
    assert text_of(report, stat=True).endswith("By section\n       1  Terms\n")


def test_a_broken_word_is_mended_only_on_evidence(db):
    before = "The Commission rules.\n\nThe Com-\nmission sets a low-\nincome rate today.\n"
    text = text_of(report_of(db, before, before.replace("today", "yearly")))

    assert "The Commission sets a low-income rate [-today-]{+yearly+}." in text


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("The Commission sits. The Com-\nmission has a per-\nmit.", "terrorist"),
        ("It rules.", "ter-rorist"),
    ],
)
def test_a_word_that_is_only_seen_broken_is_mended_if_the_document_hyphenates(db, other, expected):
    before = f"{other}\n\nA self test is made.\n\nNo ter-\nrorist has a self-\nmade permit today.\n"
    text = text_of(report_of(db, before, before.replace("today", "yet")))

    assert f"    No {expected} has a self-made permit [-today-]" in text


def test_a_terminal_gets_colour_and_wrapping(on_terminal, tariff):
    output = on_terminal()

    assert "\x1b[9;31mshall\x1b[0m\x1b[4;32mmay\x1b[0m" in output
    assert max(map(len, STYLE.sub("", output).splitlines())) <= 50


def test_no_color_brings_back_the_brackets(on_terminal, tariff):
    output = on_terminal(NO_COLOR="1")

    assert "\x1b" not in output and "[-shall-]{+may+}" in output


def test_only_long_output_is_paged(on_terminal, tariff):
    pager = {"PAGER": "sed s/^/paged:/", "NO_COLOR": "1"}

    assert on_terminal(LINES=10, **pager).startswith("paged:old → new")
    assert on_terminal(**pager).startswith("old → new")
    assert on_terminal("--no-pager", LINES=10, **pager).startswith("old → new")


def test_a_terminal_is_not_sent_a_binary_format(on_terminal, tariff):
    assert on_terminal("--format", "xlsx").startswith("error: A terminal cannot show")


@pytest.mark.parametrize("name", ["text", "csv", "json"])
def test_no_escape_sequence_reaches_a_terminal(on_terminal, db, name):
    db.execute("SELECT redline.ingest('tariff', 'Plain words.', %s)", ["old\x1b[2J"])
    after = f"Plain words.\n\n# {samples.HOSTILE[-1]}\n\n{samples.HOSTILE[2]}"
    db.execute("SELECT redline.ingest_and_diff('tariff', %s)", [after])
    db.execute("SELECT redline.review('CHG-1-2-001', 'flagged', %s)", [samples.HOSTILE[-1]])
    output = STYLE.sub("", on_terminal("--format", name, COLUMNS=200))

    assert "[bold red]markup[/]" in output
    assert not re.search("[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f\u202e]", output)
