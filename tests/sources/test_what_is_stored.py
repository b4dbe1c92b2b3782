"""A version is stored when the text has changed, and only then."""

import gzip
from email.utils import formatdate

import httpx
import pytest

from pgredline.sources.headers import validators
from pgredline.sources.run import Seen

LONG_AGO = "Mon, 01 Jan 2001 00:00:00 GMT"


@pytest.mark.parametrize(
    ("given", "asked", "value"),
    [("ETag", "If-None-Match", '"one"'), ("Last_Modified", "If-Modified-Since", LONG_AGO)],
)
def test_the_second_request_is_conditional(sources, site, given, asked, value):
    def page(request):
        if request.headers[asked] == value:
            request.answer(status=304)
        else:
            request.answer("The rate is $5.", **{given: value})

    sources.add(tariff=site.route("/t", page))
    assert [sources.poll()["changed"] for _ in range(3)] == [1, 0, 0]
    assert [hit.headers[asked] for hit in site.hits] == [None, value, value]
    assert sources.outcomes() == {"tariff": "unchanged"}


def test_what_a_later_poller_noted_is_passed_over():
    assert Seen.stored({"reader": "pdf", "new": 1}) == Seen(reader="pdf")


def test_a_date_from_the_second_of_sending_is_not_trusted():
    now = formatdate(usegmt=True)
    assert validators(httpx.Headers({"Date": now, "Last-Modified": now})) == {}


def test_a_redirect_that_moves_does_not_carry_the_old_date_along(sources, site):
    def edition(text):
        return lambda request: (
            request.answer(status=304)
            if request.headers["If-Modified-Since"]
            else request.answer(text, Last_Modified=LONG_AGO)
        )

    sources.add(tariff=site.url("/latest"))
    for name in ("first", "second"):
        site.route(f"/{name}", edition(f"The {name} edition."))
        site.serve("/latest", status=302, Location=f"/{name}")
        assert [sources.poll()["changed"] for _ in range(2)] == [1, 0]
    assert sources.bodies() == ["The first edition.", "The second edition."]


def test_other_bytes_with_the_same_text_are_no_version(sources, site):
    sources.add(tariff=site.url("/t"))
    for nonce in range(2):
        site.serve("/t", f"<p id={nonce}>The rate is $5.</p>", Content_Type="text/html")
        sources.poll()
        if nonce == 0:
            sources.db.execute("SELECT redline.ingest('tariff', 'A draft of our own.')")
    assert sources.outcomes() == {"tariff": "unchanged"}
    assert len(sources.bodies()) == 2


def test_text_that_was_ingested_by_hand_is_not_stored_twice(sources, site):
    sources.db.execute("SELECT redline.ingest('tariff', 'One.'), redline.ingest('tariff', 'Two.')")
    sources.add(tariff=site.serve("/t", "Two."))
    assert sources.poll()["unchanged"] == 1
    assert sources.bodies() == ["One.", "Two."]


def test_a_return_to_earlier_text_is_a_version_with_its_own_pair(sources, site):
    sources.add(tariff=site.url("/t"))
    for text in ("One.", "Two.", "One."):
        site.serve("/t", text)
        sources.poll()
    assert sources.bodies() == ["One.", "Two.", "One."]
    assert sources.column("SELECT status FROM redline.pairs WHERE consecutive") == ["queued"] * 2


def test_a_version_dated_in_the_future_gets_its_new_pair_too(sources, site):
    sources.db.execute("SELECT redline.ingest('tariff', 'Past.', filed_on => '2001-01-01')")
    sources.db.execute("SELECT redline.ingest('tariff', 'Future.', filed_on => '2999-01-01')")
    sources.add(tariff=site.serve("/t", "Present."))
    sources.poll()
    pairs = "SELECT ARRAY[before_version, after_version] FROM redline.pairs ORDER BY 1"
    assert sources.column(pairs) == [[1, 3], [3, 2]]
    assert sources.column("SELECT pair_id FROM redline.polls") == [1]


def test_compression_encodings_and_cookies(sources, site):
    site.route("/members", lambda request: request.answer(f"Cookie: {request.headers['Cookie']}"))
    sources.add(
        a=site.serve("/a", gzip.compress(b"Packed."), Content_Encoding="gzip"),
        b=site.serve("/b", status=302, Location="/members", Set_Cookie="seat=7"),
        c=site.url("/members"),
    )
    url = site.serve("/d", "料金".encode("shift_jis"))
    sources.db.execute("SELECT redline.add_source('d', %s, encoding => 'shift_jis')", [url])
    sources.poll()
    assert sources.bodies() == ["Packed.", "Cookie: seat=7", "Cookie: None", "料金"]


def test_a_maintenance_page_does_not_become_a_version(sources, site):
    sources.add(tariff=site.serve("/t", "The rate is $5."))
    sources.poll()
    site.serve("/t", "<html><p>Back soon.</p></html>", Content_Type="text/html")
    assert sources.poll()["failed"] == 1
    assert "used to give text and now gives html" in sources.by_document("reason")["tariff"]
    assert sources.bodies() == ["The rate is $5."]


def test_a_failed_fetch_needs_attention_until_one_succeeds(sources, site):
    url = site.serve("/t", status=500)
    sources.db.execute("SELECT redline.add_source('tariff', %s, proceeding => 'ER31')", [url])
    sources.poll()
    sources.poll()
    [item] = sources.db.execute("TABLE redline.attention").fetchall()
    assert (item["kind"], item["subject"], item["occurrences"]) == ("fetch", url, 2)
    assert "answered 500" in item["reason"]
    assert sources.column("SELECT attention_count FROM redline.proceedings") == [1]
    logged = "SELECT detail ->> 'reason' FROM redline.audit_log WHERE event = 'fetch_failed'"
    assert sources.column(logged) == [item["reason"]] * 2
    assert sources.by_document("checked_at") == {"tariff": None}

    site.serve("/t", "The rate is $5.")
    sources.poll()
    assert sources.column("TABLE redline.attention") == []


def test_text_that_the_database_refuses_is_fetched_again_next_time(sources, site):
    sources.add(tariff=site.serve("/t", "The rate is $5.", ETag='"one"'))
    sources.configure(max_version_characters=5)
    assert sources.poll()["failed"] == 1
    assert "over the limit of 5" in sources.by_document("reason")["tariff"]
    sources.configure(max_version_characters=100)
    assert sources.poll()["changed"] == 1
    assert site.hits[1].headers["If-None-Match"] is None


def test_a_withdrawn_version_does_not_come_back(sources, site):
    sources.add(tariff=site.url("/t"))
    for text in ("The rate is $5.", "Back soon."):
        site.serve("/t", text)
        sources.poll()
    sources.db.execute("SELECT redline.withdraw(2, 'An error page')")
    assert sources.poll()["unchanged"] == 1
    assert sources.column("TABLE redline.attention") == []
    assert sources.column("SELECT * FROM redline.verify()") == []
