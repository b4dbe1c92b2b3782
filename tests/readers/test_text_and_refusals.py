import hashlib
import io
import random
import subprocess
import sys
from pathlib import Path

import pytest

from pdf_samples import at, pdf
from pgredline.errors import UserError
from pgredline.readers import ReadOptions, read_bytes, read_file
from reader_samples import archive, docx

TEXT = "§ 4. The café pays “$5”.\r\n\fNext page\r\n"


def test_text_passes_through_with_its_provenance(tmp_path):
    path = tmp_path / "tariff.md"
    path.write_bytes(TEXT.encode())
    reading = read_file(path)
    assert (reading.text, reading.reader, reading.file_name) == (TEXT, "markdown", "tariff.md")
    assert reading.sha256 == hashlib.sha256(TEXT.encode()).hexdigest()
    assert reading.warnings == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_other_encodings_give_the_same_text(encoding):
    reading = read_bytes(TEXT.encode(encoding), "a.txt")
    assert reading.text == TEXT
    assert any("--encoding" in warning for warning in reading.warnings) == (encoding == "cp1252")


@pytest.mark.parametrize("encoding", ["utf-16-le", "shift_jis"])
def test_encoding_option(encoding):
    text = "Rate 料金、改定"
    assert read_bytes(text.encode(encoding), "a.txt", ReadOptions(encoding)).text == text


def test_nul_is_replaced_with_a_warning():
    reading = read_bytes(b"ten\0days \x07", "a.txt")
    assert reading.text == "ten\ufffddays \x07"
    assert "1 NUL" in reading.warnings[0]


def test_lone_surrogates_are_replaced():
    assert read_bytes(rb"a \ud800", "a.txt", ReadOptions("unicode_escape")).text == "a \ufffd"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "no words"),
        ("a.txt", b" \f\n--\n", "no words"),
        ("a.html", b"<p> </p>", "no words"),
        ("a.bin", random.Random(1).randbytes(5000), "binary"),
        ("a.txt", "plain words".encode("utf-16-le"), "byte-order mark"),
        ("a.png", b"\x89PNG\r\n", "image"),
        ("a.doc", b"anything", "legacy Word"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1", "encrypted"),
        ("a.txt", rb"{\rtf1 words}", "RTF"),
        ("a.pdf", b"<!DOCTYPE html><p>Not found", "not a PDF: it is HTML"),
        ("a.txt", pdf(at(72, 700, "x")), "it is a PDF"),
        ("a.docx", b"words", "not a Word document"),
        ("a.docx", archive({"notes.txt": "x"}), "not a Word document"),
        ("a.xlsx", docx(""), "not an Excel workbook"),
        ("a.zip", archive({"notes.txt": "x"}), "ZIP archive"),
        ("a.docx", docx("<w:p/>")[:-40], "corrupt"),
        ("a.docx", docx("<w:p>"), "corrupt"),
        ("a.xlsx", archive({"xl/workbook.xml": "<"}), "corrupt"),
        ("a.pdf", b"%PDF-1.7\nand nothing else", "corrupt"),
        ("a.xml", b"<a><b></a>", "corrupt.*line 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_file_and_the_cause(name, data, cause):
    with pytest.raises(UserError, match=cause) as raised:
        read_bytes(data, name)
    assert raised.value.message.startswith(name)
    assert raised.value.hint


@pytest.mark.parametrize(
    ("encoding", "cause"), [("nonesuch", "not a known"), ("ascii", "not valid")]
)
def test_wrong_encoding_option(encoding, cause):
    with pytest.raises(UserError, match=cause):
        read_bytes(TEXT.encode(), "a.txt", ReadOptions(encoding))


def test_missing_file_and_directory(tmp_path):
    with pytest.raises(UserError, match="does not exist"):
        read_file(tmp_path / "absent.txt")
    with pytest.raises(UserError, match="is a directory"):
        read_file(tmp_path)


def test_an_empty_version_can_be_allowed():
    assert read_bytes(b"", "a.txt", ReadOptions(allow_empty=True)).text == ""


def test_the_limit_counts_characters():
    options = ReadOptions(max_characters=5)
    assert read_bytes("ééééé".encode(), "a.txt", options).text == "ééééé"
    with pytest.raises(UserError, match="too large"):
        read_bytes(b"abcdef", "a.txt", options)


def test_a_huge_file_is_refused_unread(tmp_path):
    path = tmp_path / "huge.txt"
    with path.open("wb") as file:
        file.truncate(1 << 36)  # sparse
    with pytest.raises(UserError, match="too large"):
        read_file(path)


def test_an_archive_that_expands_past_the_limit():
    with pytest.raises(UserError, match="expands to"):
        read_bytes(docx(" " * 6_000_000), "a.docx", ReadOptions(max_characters=1000))


@pytest.mark.parametrize(
    ("data", "media_type", "reader"),
    [
        (b"<p>Rate</p>", "text/html; charset=utf-8", "html"),
        (b"<!doctype html><p>Rate</p>", None, "html"),
        (pdf(at(72, 700, "Rate")), "application/octet-stream", "pdf"),
        (docx("<w:p><w:r><w:t>Rate</w:t></w:r></w:p>"), None, "docx"),
        (b"Rate", "text/plain", "text"),
    ],
    ids=range(5),
)
def test_a_download_without_a_suffix(data, media_type, reader):
    reading = read_bytes(data, "https://example.org/get?id=4.1", media_type=media_type)
    assert (reading.reader, reading.text.strip()) == (reader, "Rate")


def test_a_download_declares_its_charset():
    data = "Тариф".encode("cp1251")
    reading = read_bytes(data, "get", media_type="text/plain; charset=windows-1251")
    assert (reading.text, reading.warnings) == ("Тариф", [])


def test_importing_the_readers_loads_no_format_library():
    code = "import sys, pgredline.readers; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"lxml", "pypdfium2", "selectolax", "w3lib"} & set(loaded)


@pytest.mark.parametrize(
    "text", ["£40", "Fee,£40\nRate,£5", "±5 ¾", "£m", "£ 5\n" * 2000, "Größe: 5 µm"], ids=range(6)
)
def test_undeclared_windows_1252_keeps_its_signs(text):
    assert read_bytes(text.encode("cp1252"), "a.txt").text == text


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("gb2312", "gbk", "朱镕基"),
        ("iso-8859-1", "cp1252", "€5 “net”"),
        ("shift_jis", "cp932", "①料金"),
    ],
)
def test_a_declared_charset_means_what_it_does_in_a_browser(label, codec, text):
    reading = read_bytes(f'<meta charset="{label}"><p>{text}'.encode(codec), "a.html")

    assert (reading.text, reading.warnings) == (f"{text}\n", [])


def test_a_stray_byte_spoils_one_character_and_is_announced():
    reading = read_bytes('<meta charset="utf-8"><p>café '.encode() + b"\xa9 2030", "a.html")

    assert reading.text == "café \ufffd 2030\n"
    assert "1 character" in reading.warnings[0]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.html", b"<br>" * 100_001, "100,001 tags"),
        ("a.xml", b"<a>" + b"word " * 50_000 + b"</a>", "200,000 characters"),
        ("a.csv", b"\n" * 100_001, "100,001 lines"),
        ("a.csv", b"1," * 90_000, "200,000 characters"),
        ("a.html", b"<div>" * 30_001, "nested too deeply"),
        ("a.html", b"".join(b"<p><font id=%d>" % n for n in range(1001)), "nested too deeply"),
    ],
    ids=range(6),
)
def test_what_would_exhaust_the_parser_is_refused_by_name(name, data, cause):
    with pytest.raises(UserError, match=cause):
        read_bytes(data, name, ReadOptions(max_characters=200_000))


def test_a_dash_reads_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"<html><p>Rate")))

    reading = read_file(Path("-"))

    assert (reading.text, reading.reader, reading.file_name) == ("Rate\n", "html", "stdin")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.html", b"<table>" + b"<tr><td rowspan=999>a<td>b" * 900, "span far more places"),
        ("a.docx", docx("<w:p/>" * 130_000), "too large: it has 130,004 tags"),
    ],
    ids=["row spans", "Word tags"],
)
def test_a_small_file_of_too_many_parts_is_refused(name, data, cause):
    with pytest.raises(UserError, match=cause):
        read_bytes(data, name, ReadOptions(max_characters=1_000_000))
