"""Documents and helpers that the report tests share."""

import io
import subprocess
import zipfile

from lxml import etree

from pgredline.reports.loading import load_report
from pgredline.reports.request import Needs

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

MOVED = "A Customer may have the meter tested free of charge once every two years, on request."
BEFORE = f"""# 1. Rates

The monthly charge is $11.50 for each meter.

Bills are rendered monthly.

Bills show the reading.

Bills show the rate.

Bills show the tax.

Bills show the balance.

# 2. Billing

The Company shall waive the late payment charge once a year.

{MOVED}

Payments go first to the oldest unpaid balance.

Receipts are given at the counter.

Paper statements are posted to every household in spring.

# 3. Metering

The Company owns and maintains the meter, and keeps its seals intact.

The Customer provides a safe place for the meter and keeps the way to it clear.

Readings are taken on work days by uniformed staff.
"""
AFTER = (
    BEFORE.replace("$11.50", "$13.80")
    .replace("shall waive", "may waive")
    .replace(f"{MOVED}\n\n", "")
    .replace("Readings are", f"{MOVED}\n\nReadings are")
    .replace("Paper statements are posted to every household in spring.\n\n", "")
    .replace("work days", "workdays")
    + "\nSmart devices report remotely.\n"
)
# What each format must carry as plain text.
HOSTILE = [
    "<script>document.title='run'</script><img src=x onerror=\"document.title='run'\">",
    '=HYPERLINK("x","click") and more',
    "@SUM(1) and [bold red]markup[/] {{ 7*7 }}",
    "<r><t>rich</t></r>",
    "Clear \x1b[2J\x1b]0;title\x07 the \x9b31m screen \x08\x01\ufffe\uffff \u202egnp.exe",
]

RESOLVE = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
    script:language="StarBasic">
Sub Resolve(url)
  Dim hidden(0) As New com.sun.star.beans.PropertyValue
  Dim asText(0) As New com.sun.star.beans.PropertyValue
  hidden(0).Name = "Hidden" : hidden(0).Value = True
  asText(0).Name = "FilterName" : asText(0).Value = "Text"
  dispatcher = createUnoService("com.sun.star.frame.DispatchHelper")
  For Each verb In Array("Accept", "Reject")
    doc = StarDesktop.loadComponentFromURL(url, "_blank", 0, hidden())
    command = ".uno:" + verb + "AllTrackedChanges"
    dispatcher.executeDispatch(doc.CurrentController.Frame, command, "", 0, Array())
    doc.storeToURL(url + "." + verb, asText())
    doc.close(True)
  Next
End Sub
</script:module>
"""


def hostile_pair():
    return "Plain words stay.\n", "\n\n".join(["Plain words stay.", *HOSTILE])


def testimony(word):
    """Numbered lines on three pages, with a running head. One sentence spans a page break."""
    subjects = "rates costs plants wires meters taxes loans fuels crews storms poles dams"
    pages = []
    for page in range(3):
        lines = [
            f"{name}, says witness {'abc'[page]}, and then moves on to" for name in subjects.split()
        ]
        if page == 1:
            lines[0] = f"the {word} battery, which the parties dispute, and"
            lines[6] = f"the cost of building at {word} in winter, and to"
        numbered = "".join(f"{number:>2}   {line}\n" for number, line in enumerate(lines, 1))
        pages.append(f"Direct Testimony of the Staff\n\n{numbered}\n          Page {page + 1}\n")
    return "\f".join(pages)


def store(db, before, after, document="tariff"):
    """Returns the pair's row."""
    db.execute("SELECT redline.ingest(%s, %s, 'old')", (document, before))
    query = "SELECT * FROM redline.ingest_and_diff(%s, %s, 'new')"
    return db.execute(query, (document, after)).fetchone()


def loaded(db, pair):
    return load_report(db, "default", pair["pair_id"], Needs(whole=True, files=True))


def report_of(db, before, after, document="tariff"):
    return loaded(db, store(db, before, after, document))


def written(write, report, *arguments, **options):
    write(report, *arguments, stream := io.BytesIO(), **options)
    return stream.getvalue()


def reviews(db):
    query = "SELECT * FROM redline.changes WHERE review_status <> 'unreviewed'"
    return {r["change_id"]: (r["review_status"], r["review_note"]) for r in db.execute(query)}


def visible(page, selector, attribute="innerText"):
    script = f"all => all.filter(e => e.checkVisibility()).map(e => e.{attribute})"
    return page.locator(selector).evaluate_all(script)


def numbers(page, selector=".change"):
    return [int(name.split("-")[3]) for name in visible(page, selector, "id")]


def part_of(package, name):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(package)).read(name))


def resolved(package, *, accept):
    """The paragraphs of a DOCX once every tracked change is accepted, or every one rejected."""
    gone = {W + tag for tag in (("del", "moveFrom") if accept else ("ins", "moveTo"))}
    text = []
    for paragraph in part_of(package, "word/document.xml").iter(W + "p"):
        for element in paragraph.iter(W + "t", W + "delText"):
            if gone.isdisjoint(parent.tag for parent in element.iterancestors()):
                text.append(element.text)
        if gone.isdisjoint(mark.tag for mark in paragraph.iterfind(f"{W}pPr/{W}rPr/*")):
            text.append("\n")
    return [line for line in "".join(text).split("\n") if line]


def resolved_in_libreoffice(package, folder):
    """The text of a DOCX once LibreOffice accepts every change, and once it rejects every one."""
    redline, profile = folder / "redline.docx", folder / "profile"
    redline.write_bytes(package)
    office = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless", "--norestore"]
    if not profile.exists():
        subprocess.run([*office, "--terminate_after_init"], check=True, timeout=300)
    (profile / "user/basic/Standard/Module1.xba").write_text(RESOLVE)
    macro = f'macro:///Standard.Module1.Resolve("{redline.as_uri()}")'
    subprocess.run([*office, macro], check=True, timeout=300)
    return tuple(
        (folder / f"redline.docx.{v}").read_text("utf-8-sig") for v in ("Accept", "Reject")
    )
