"""Small Word files and workbooks, written from scratch so that each test states its own input."""

from __future__ import annotations

import io
import zipfile

from pgredline.readers import ReadOptions, read_bytes

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
R = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
X = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
REJECT = ReadOptions(markup="reject")
NAMESPACES = (
    f'xmlns:w="{W}" xmlns:r="{R}" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def archive(members: dict[str, str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return data.getvalue()


def docx(body: str, **parts: str) -> bytes:
    """Each part's name is its kind and its relationship id too."""
    links = "".join(f'<Relationship Id="{k}" Type="{R}/{k}" Target="{k}.xml"/>' for k in parts)
    return archive(
        {
            "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": f"<Relationships>{links}</Relationships>",
            **{f"word/{k}.xml": f"<w:{k} {NAMESPACES}>{xml}</w:{k}>" for k, xml in parts.items()},
        }
    )


def heading_levels(reading):
    blocks = reading.structure.blocks
    return [(b.start, b.attributes["level"]) for b in blocks if b.kind == "heading"]


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def p(*content, properties=""):
    inner = "".join(part if part.startswith("<") else run(part) for part in content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{inner}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{cell}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def field(instruction, result=None):
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    code = f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    shown = "" if result is None else mark("separate") + run(result)
    return mark("begin") + code + shown + mark("end")


def xlsx(rows, after="", styles="", **parts):
    """One sheet, named Rates. Each other part's name is its kind and its relationship id too."""
    links = "".join(f'<Relationship Id="{k}" Type="{R}/{k}" Target="{k}.xml"/>' for k in parts)
    names = f'xmlns="{X}" xmlns:r="{R}"'
    return archive(
        {
            "xl/workbook.xml": f'<workbook {names}><sheets><sheet name="Rates" r:id="s"/></sheets>'
            "</workbook>",
            "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="s" Target="s.xml"/>'
            "</Relationships>",
            "xl/s.xml": f"<worksheet {names}><sheetData>{rows}</sheetData>{after}</worksheet>",
            "xl/_rels/s.xml.rels": f"<Relationships>{links}</Relationships>",
            "xl/styles.xml": f"<styleSheet {names}>{styles}</styleSheet>",
            **{f"xl/{k}.xml": f"<{k} {names}>{xml}</{k}>" for k, xml in parts.items()},
        }
    )


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as zipped:
        return {name: zipped.read(name).decode() for name in zipped.namelist()}


def blocks(reading, *kinds):
    """The text and the attributes of each block of these kinds."""
    found = (block for block in reading.structure.blocks if block.kind in kinds)
    return [(reading.text[block.start : block.end], block.attributes) for block in found]


def markup(reading, *attributes):
    """(attribute, value, text) of all markup, or of that with these attributes."""
    return [
        (item.attribute, item.value, reading.text[item.start : item.end])
        for item in reading.structure.markup
        if item.attribute in attributes or not attributes
    ]


def paragraphs(content, name):
    return read_bytes(content.encode(), name).text.removesuffix("\n").split("\n\n")


def headings(content, name):
    reading = read_bytes(content.encode(), name)
    return [
        (reading.text[start:].partition("\n")[0], level) for start, level in heading_levels(reading)
    ]
