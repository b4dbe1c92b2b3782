"""Stored data depends on these values, so no release may change them.

Release 0.1 gave all but the last two. Its version hash is frozen by the dump in tests/install.
"""

from hashlib import sha256

import pytest

from pgredline.engine.portfolio.keys import _edit_key
from pgredline.engine.server.versions.hashes import cut_hash, version_hash
from pgredline.engine.server.versions.margins import take_out
from pgredline.engine.text.normalize import normalize
from queries import column, rows, value

EVERY = [*map(chr, range(1, 0xD800)), *map(chr, range(0xE000, 0x110000))]
NORMALIZED = {
    "7bb4d8fef2243e072c2d44cb143f173d": " ".join(EVERY),
    "e249a7f74c35dec6fb4e2fee4527031a": " ".join(f"a{c}\u0301" for c in EVERY[:0x3000]),
    "937a55287a0360eb6d8c5bdaf6aded54": " ".join(f"a{c}\nb {c}-\n{c}" for c in EVERY[:0x3000]),
}
NOTICE = "The Company shall give notice before it disconnects."
CLAUSE_KEYS = {
    f"(b)(1) {NOTICE}": -2307728240375619017,
    f"Section 4.2 {NOTICE}": -2307728240375619017,
    f"• 4.2 {NOTICE}": -2081998232874998782,
    "(a) [Reserved]": 8796846034781625424,
}
DEPOSIT = "(a) A new customer shall pay a deposit of ${} before service begins."


@pytest.mark.parametrize("digest", NORMALIZED)
def test_every_character_normalizes_alike_here_and_in_the_servers_python(db, digest):
    text = NORMALIZED[digest]
    for words in (normalize(text), value(db, "SELECT redline_private.wording(%s)", text)):
        assert sha256(words.encode()).hexdigest()[:32] == digest


def test_clause_keys_and_the_generated_column(db):
    for text, key in CLAUSE_KEYS.items():
        assert value(db, "SELECT redline.clause_key(%s)", text) == key
    db.execute(
        "SELECT redline.ingest('one', %s)", ["The “ﬁnal” cus-\n  tomer’s rate —\xa0$5¹…\n\n"]
    )
    db.execute("SELECT redline.ingest('other', %s)", [f"(b)(1) {NOTICE}"])

    hashes = column(db, "SELECT norm_hash FROM redline.passages WHERE document = 'one'")
    assert hashes == ["3b362bb15d140607b90542e583862116"]
    keys = column(db, "SELECT clause_key FROM redline.clause_usage WHERE document = 'other'")
    assert keys == [-2307728240375619017]


def test_fingerprints_and_edit_keys(db):
    found = rows(db, "SELECT * FROM redline.diff_text(%s, %s)", *map(DEPOSIT.format, (40, 45)))
    assert [change["fingerprint"] for change in found] == ["c538e5dbdffd7544a76d6559344cadb2"]
    assert _edit_key("“shall”", "may") == -9111086295627306579


def test_the_hashes_of_a_version_and_of_a_cut():
    cut = {"rules": 2, "passage_ids": b"1", "value_ids": b"2", "starts": b"3", "page_starts": b"4"}
    cut |= {"outline": "[é]", "blocks": "[]", "margins": b"5"}

    class Version(dict):
        def __missing__(self, name):
            return f"the {name}"

    assert cut_hash(cut).hex()[:32] == "1064ec3dab3c9f91231f33076f6eb3bf"
    assert (
        version_hash(Version(body_sha256=b"6"), cut).hex()[:32]
        == "ba167ed17f6f7e224d478774b6a56611"
    )


def test_the_form_of_a_margin():
    assert take_out(" 9  pay the de-\n10  posit\n", (1, 2, 0, 16, 18, 0)) == (
        "pay the de-\nposit\n",
        b"\0".join(b" ,0,,0,9,  ,11,\n,0,10,  ,5,\n,-1,".split(b",")),
    )
