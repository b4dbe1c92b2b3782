"""Which reader a file gets, from its media type, its suffix and its first bytes."""

from __future__ import annotations

import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from pgredline.readers.model import Extract, ReadOptions, Source

# Markup and pictures outweigh the text of even a short document.
_OVERHEAD_BYTES = 64 << 20


@dataclass(frozen=True)
class Format:
    name: str
    module: str
    description: str
    bytes_per_character: int
    overhead: int = 0
    edition: int = 2  # Raised, once in a release, when the same file can give other text.

    def byte_limit(self, options: ReadOptions) -> int:
        """A size past which the file is refused unread."""
        return (options.max_characters + 1) * self.bytes_per_character + self.overhead

    def read(self, source: Source) -> Extract:
        # Imported late: no command should wait for the libraries of formats it does not read.
        reader = import_module(f"pgredline.readers.{self.module}")
        try:
            extract: Extract = reader.read(source)
        except RecursionError:
            raise source.corrupt(self.description, "it is nested too deeply") from None
        except OverflowError as error:
            raise source.corrupt(self.description, error) from None
        except MemoryError:
            raise source.refusal(
                "is too large to read in the memory available", "Split it into several documents."
            ) from None
        return extract


TEXT = Format("text", "plain", "plain text", 4, edition=1)
MARKDOWN = Format("markdown", "plain", "Markdown", 4, edition=1)
CSV = Format("csv", "delimited", "CSV", 4)
TSV = Format("tsv", "delimited", "TSV", 4)
HTML = Format("html", "html", "HTML", 4, _OVERHEAD_BYTES)
XML = Format("xml", "xml", "XML", 4, _OVERHEAD_BYTES)
PDF = Format("pdf", "pdf", "a PDF", 10, _OVERHEAD_BYTES)
DOCX = Format("docx", "word", "a Word document", 10, _OVERHEAD_BYTES)
XLSX = Format("xlsx", "workbook", "an Excel workbook", 10, _OVERHEAD_BYTES)

_BY_SUFFIX = {
    **dict.fromkeys((".txt", ".text"), TEXT),
    **dict.fromkeys((".md", ".markdown"), MARKDOWN),
    **dict.fromkeys((".tsv", ".tab"), TSV),
    **dict.fromkeys((".html", ".htm", ".xhtml"), HTML),
    **dict.fromkeys((".docx", ".docm", ".dotx"), DOCX),
    **dict.fromkeys((".xlsx", ".xlsm"), XLSX),
    ".csv": CSV,
    ".xml": XML,
    ".pdf": PDF,
}
SUFFIXES = frozenset(_BY_SUFFIX)

# text/plain and application/octet-stream are absent: servers send them for anything.
_BY_MEDIA_TYPE = {
    "text/markdown": MARKDOWN,
    "text/csv": CSV,
    "text/tab-separated-values": TSV,
    "text/html": HTML,
    "application/xhtml+xml": HTML,
    "text/xml": XML,
    "application/xml": XML,
    "application/pdf": PDF,
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": DOCX,
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": XLSX,
}

_AS_DOCX = "Save it as .docx or PDF."
_AS_XLSX = "Save it as .xlsx or CSV."
_UNSUPPORTED_SUFFIXES = {
    ".doc": ("a legacy Word document (.doc)", _AS_DOCX),
    ".rtf": ("an RTF document", _AS_DOCX),
    ".wpd": ("a WordPerfect document", _AS_DOCX),
    ".odt": ("an OpenDocument text", _AS_DOCX),
    ".pages": ("a Pages document", _AS_DOCX),
    ".xls": ("a legacy Excel workbook (.xls)", _AS_XLSX),
    ".xlsb": ("a binary Excel workbook", _AS_XLSX),
    ".ods": ("an OpenDocument spreadsheet", _AS_XLSX),
    ".numbers": ("a Numbers spreadsheet", _AS_XLSX),
    ".ppt": ("a presentation", "Save it as PDF."),
    ".pptx": ("a presentation", "Save it as PDF."),
    ".mht": ("a web archive", "Save it as HTML or PDF."),
    ".mhtml": ("a web archive", "Save it as HTML or PDF."),
}
DOCUMENT_SUFFIXES = SUFFIXES | _UNSUPPORTED_SUFFIXES.keys()  # Read, or refused by name.
_UNSUPPORTED_SIGNATURES = (
    (
        rb"\xd0\xcf\x11\xe0",
        "a legacy Office file (.doc, .xls) or an encrypted one",
        "Save it as .docx or .xlsx, without a password.",
    ),
    (rb"\{\\rtf", "an RTF document", _AS_DOCX),
    (rb"\xffWPC", "a WordPerfect document", _AS_DOCX),
    (rb"%!PS", "a PostScript file", "Convert it to PDF."),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*",
        "an image (a binary file)",
        "Save it as a PDF, whose text is then recognized.",
    ),
    (
        rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd",
        "a compressed archive (a binary file)",
        "Unpack it and name the document inside.",
    ),
)
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-\d")
_HTML = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+)?html", re.I)
_XML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<\?xml\s")
# An Office file whose name does not say which kind: only the archive's index can tell.
_OFFICE = Format("office", "archive", "a ZIP archive", 10, _OVERHEAD_BYTES)


def choose_format(source: Source, media_type: str | None = None) -> Format:
    """The format that the file claims to be, provided that its first bytes agree."""
    head = source.data[:4096]
    suffix = _suffix(source.name)
    declared = _BY_MEDIA_TYPE.get((media_type or "").partition(";")[0].strip().lower())
    if not declared and suffix in _UNSUPPORTED_SUFFIXES:
        what, hint = _UNSUPPORTED_SUFFIXES[suffix]
        raise source.refusal(f"is {what}, which is not supported", hint)
    for signature, what, hint in _UNSUPPORTED_SIGNATURES:
        if re.match(signature, head):
            raise source.refusal(f"is {what}, which is not supported", hint)

    named = _BY_SUFFIX.get(suffix)
    found = _sniff(head)
    if media_type and found is PDF:
        return PDF  # servers mislabel downloads more often than a PDF is not one
    # An error page served for a .pdf address must not become a version of that document.
    claimed = named if named in (PDF, DOCX, XLSX) else declared or named
    if claimed is None:
        return _office_format(source) if found is _OFFICE else found or TEXT
    if head and not _agrees(claimed, found, head):
        actual = f"it is {found.description}" if found else "it does not begin like one"
        raise source.refusal(
            f"is not {claimed.description}: {actual}",
            "Give it the suffix of its real format, or download it again.",
        )
    return claimed


def _suffix(name: str) -> str:
    return PurePosixPath(urlsplit(name).path if "://" in name else name).suffix.lower()


def _sniff(head: bytes) -> Format | None:
    if head.startswith(_ZIP):
        return _OFFICE
    for pattern, found in ((_PDF, PDF), (_HTML, HTML), (_XML, XML)):
        if pattern.match(head):
            return found
    return None


def _agrees(claimed: Format, found: Format | None, head: bytes) -> bool:
    if claimed is PDF:
        return b"%PDF-" in head[:1024] and found is not _OFFICE  # viewers allow junk in front
    if claimed in (DOCX, XLSX):
        return found is _OFFICE
    if claimed in (CSV, TSV):
        return found is None
    return found not in (PDF, _OFFICE)


def _office_format(source: Source) -> Format:
    """Member names are stored uncompressed, so they can be searched for."""
    if b"word/document" in source.data:
        return DOCX
    return XLSX if b"xl/workbook" in source.data else _OFFICE
