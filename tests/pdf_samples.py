"""Small PDF files, written from scratch so that each test states its own input."""

from __future__ import annotations

import textwrap
import zlib

import pypdfium2 as pdfium

from pgredline.readers import ReadOptions, read_bytes

UPWARD = "0 1 -1 0"
PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n"
ROMAN, BOLD, FIXED, OWN = "F1", "F2", "F3", "F4"  # A fixed letter is 0.6 sizes wide.
_FONTS = "".join(
    f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{font} /Encoding /WinAnsiEncoding >>"
    for name, font in ((ROMAN, "Times-Roman"), (BOLD, "Times-Bold"), (FIXED, "Courier"))
)
RESOURCES = f"/Resources << /Font << {_FONTS} /{OWN} 3 0 R >> /XObject << /X 4 0 R >> >>"


def at(x, y, text, size=10, turn="1 0 0 1", font=ROMAN):
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"BT /{font} {size} Tf {turn} {x} {y} Tm ({escaped}) Tj ET\n"


def wrapped(x, y, text, width, size=10):
    """The lines of a paragraph, each as its drawing instruction."""
    lines = enumerate(textwrap.wrap(text, width))
    return [at(x, y - 1.2 * size * row, line, size, font=FIXED) for row, line in lines]


def stroke(x0, y0, x1, y1):
    return f"{x0} {y0} m {x1} {y1} l S\n"


def stream(content, entries=""):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"


def font_of(letters):
    """Options for a file whose own font has these letters at the codes of A, B, C and so on."""
    units = (letter.encode("utf-16-be").hex() for letter in letters)
    pairs = " ".join(f"<{code:02x}> <{unit}>" for code, unit in enumerate(units, ord("A")))
    mapping = f"1 begincodespacerange <00> <ff> endcodespacerange {len(letters)} beginbfchar"
    return {
        "font": "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /ToUnicode 4 0 R >>",
        "extra": stream(f"begincmap {mapping} {pairs} endbfchar endcmap"),
    }


def pdf(*pages, page_entries="", catalog="", trailer="", font="null", extra="null"):
    """Letter-sized pages. The file's own font is object 3, and `extra` is object 4."""
    kids = " ".join(f"{5 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        font,
        extra,
    ]
    for content in pages:
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] {page_entries} "
            f"{RESOURCES} /Contents {len(objects) + 2} 0 R >>"
        )
        objects.append(stream(content))
    body, index = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, item in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{item}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {size}\n{index}{end}".encode("cp1252")


def scanned(content, over="", placing="612 0 0 792 0 0", **options):
    """A page that is a picture of the content."""
    bitmap = pdfium.PdfDocument(pdf(content))[0].render(scale=3, grayscale=True)
    assert bitmap.stride == bitmap.width
    picture = stream(
        zlib.compress(bytes(bitmap.buffer)).hex() + ">",
        f"/Subtype /Image /Width {bitmap.width} /Height {bitmap.height} /BitsPerComponent 8 "
        "/ColorSpace /DeviceGray /Filter [/ASCIIHexDecode /FlateDecode]",
    )
    return pdf(f"q {placing} cm /X Do Q\n{over}", extra=picture, **options)


def read(data, **options):
    return read_bytes(data, "a.pdf", ReadOptions(**options))


def lines(*content, **options):
    return read(pdf("".join(content), **options)).text.removesuffix("\n\f").split("\n")


def blocks(reading, kind):
    found = (block for block in reading.structure.blocks if block.kind == kind)
    return [(reading.text[block.start : block.end], block.attributes) for block in found]


def markup(reading, attribute):
    found = (item for item in reading.structure.markup if item.attribute == attribute)
    return [(reading.text[item.start : item.end], item.value) for item in found]
