"""Equations of Word and of MathML, written on one line with their structure."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from lxml.etree import _Element

from pgredline.readers.markers import symbol
from pgredline.readers.runs import one_line
from pgredline.readers.safe_xml import local_name

_ATOM = re.compile(r"[\d.,]*\d|[^\W\d_]+|.?|\([^()]*\)")
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))


def _group(text: str) -> str:
    return text if _ATOM.fullmatch(text := text.strip()) else f"({text})"


def _fraction(numerator: str, denominator: str, bar: str = "/") -> str:
    """Set apart by spaces, so that 2 and a half is not 21/2."""
    return f" {_group(numerator)}{bar}{_group(denominator)} "


def _scripts(below: str, above: str) -> str:
    scripts = "".join(sign + _group(text) for sign, text in (("_", below), ("^", above)) if text)
    return scripts and f"{scripts} "


def _root(radicand: str, degree: str) -> str:
    return f"√({degree and degree + '&'}{radicand.strip()})"


def _matrix(rows: Iterable[Iterable[str]]) -> str:
    return "[" + "; ".join(", ".join(row) for row in rows) + "]"


def office_math(equation: _Element, is_read: Callable[[_Element], bool]) -> str:
    """`is_read` is false for what a tracked change or a strike takes out."""

    def inside(element: _Element) -> str:
        return "".join(write(child) for child in element if is_read(child))

    def write(element: _Element) -> str:
        def parts(name: str, parent: _Element = element) -> list[str]:
            return [inside(child) for child in parent.iterchildren(f"{{*}}{name}")]

        def part(name: str) -> str:
            return "".join(parts(name))

        def setting(name: str, default: str) -> str:
            found = element.find(f"{{*}}{local_name(element)}Pr/{{*}}{name}")
            return default if found is None else next(iter(found.values()), "")

        match local_name(element):
            case "t" | "delText":
                return element.text or ""
            case "sym":
                named = {str(key).rpartition("}")[2]: value for key, value in element.items()}
                return symbol(int(named.get("char", "20")[:4], 16), named.get("font", ""))
            case "phant" if setting("show", "1") in ("0", "off", "false"):
                return ""
            case "f":
                bar = "¦" if setting("type", "") == "noBar" else "/"
                return _fraction(part("num"), part("den"), bar)
            case "d":
                content = setting("sepChr", "|").join(parts("e"))
                return setting("begChr", "(") + content.strip() + setting("endChr", ")")
            case "rad":
                return _root(part("e"), part("deg"))
            case "sSub" | "sSup" | "sSubSup":
                return _group(part("e")) + _scripts(part("sub"), part("sup"))
            case "sPre":
                return _scripts(part("sub"), part("sup")) + _group(part("e"))
            case "nary":
                limits = _scripts(part("sub"), part("sup"))
                return setting("chr", "∫") + limits + _group(part("e"))
            case "limLow":
                return _group(part("e")) + _scripts(part("lim"), "")
            case "limUpp":
                return _group(part("e")) + _scripts("", part("lim"))
            case "func":
                return f"{part('fName')} {_group(part('e'))}"
            case "acc":
                return _group(part("e")) + setting("chr", "\u0302")
            case "bar":
                return ("¯" if setting("pos", "") == "top" else "▁") + _group(part("e"))
            case "groupChr":
                return setting("chr", "⏟") + _group(part("e"))
            case "borderBox":
                return f"▭({part('e')})"
            case "m":
                return _matrix(parts("e", row) for row in element.iterchildren("{*}mr"))
            case "eqArr":
                return "; ".join(parts("e"))
            case name:
                return "" if name.endswith("Pr") else inside(element)

    return one_line(inside(equation))


def mathml(name: str, attributes: Callable[[str], str | None], parts: list[str]) -> str:
    """One element, given what each of its children reads as."""
    first, second, third = (*parts, "", "", "")[:3]
    match name:
        case "mfrac":
            return _fraction(first, second, "¦" if attributes("linethickness") == "0" else "/")
        case "msqrt":
            return _root("".join(parts), "")
        case "mroot":
            return _root(first, second)
        case "msub" | "munder" | "msubsup" | "munderover":
            return _group(first) + _scripts(second, third)
        case "msup" | "mover":
            return _group(first) + _scripts("", second)
        case "mmultiscripts":
            return _group(first) + _matrix([parts[1:]])
        case "mfenced":
            content = (attributes("separators") or ",")[0].join(parts)
            return (attributes("open") or "(") + content + (attributes("close") or ")")
        case "menclose":
            return f"{attributes('notation') or 'longdiv'}({''.join(parts)})"
        case "mtable":
            return _matrix([row] for row in parts)
        case "mtr" | "mlabeledtr":
            return ", ".join(parts)
        case "semantics" | "maction":
            return first
        case "mphantom":
            return ""
        case "mspace":
            return " "
    return "".join(parts).translate(_INVISIBLE_OPERATORS)
