"""The styles of each element, from the page's own style sheets and its style attribute."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from pgredline.readers.model import Source
from pgredline.readers.tagged import Style, declarations

# A style sheet's display: none is kept apart, since a script mostly shows such text on a click.
CONCEALED = "concealed"
_RELEVANT = re.compile(
    "display|visibility|opacity|color|content|font(?:-weight|-style|-size)?"
    "|text-(?:decoration.*|transform)|vertical-align|white-space|list-style(?:-type)?"
    "|(?:page-)?break-(?:before|after)"
)
# As on a wide screen.
_ON_SCREEN = re.compile(r"(?:(?:only )?(?:all|screen)|not print|\(min-width:[^()]*\)| and )*")
_ATTRIBUTE = "\0"  # Stands around the name of an attribute in generated text.
_GENERATED = re.compile(r"::?(before|after|marker)$")
_IMPORTANT = re.compile(r"!\s*important$", re.I)
# Each selector is tried on each element. This many trials take a few seconds.
_MOST_TRIALS = 100_000_000
_NO_STYLE: Style = {}


class _Rule(NamedTuple):
    is_important: bool
    specificity: tuple[int, int, int]
    selector: str
    style: Style


class Cascade:
    def __init__(self, tree: LexborHTMLParser, source: Source) -> None:
        self._usual: defaultdict[int, dict[str, str]] = defaultdict(dict)
        self._important: defaultdict[int, dict[str, str]] = defaultdict(dict)
        self._attributes: dict[str, Style] = {}
        sheets = (node for node in tree.css("style") if _is_on_screen(node.attributes.get("media")))
        try:
            rules = [rule for sheet in sheets for rule in _rules(sheet.text())]
        except ValueError as error:
            raise source.corrupt("HTML", "a number in its style sheet is too long") from error
        if len(rules) > (most := _MOST_TRIALS // (source.data.count(b"<") + 1)):
            source.warn("The page's style sheets are too long, and only part of them was applied.")
            rules = sorted(rules, key=lambda rule: "line-through" not in str(rule.style))[:most]
        for rule in sorted(rules, key=lambda rule: rule.specificity):
            self._apply(rule, tree)

    def style(self, node: LexborNode, attribute: str | None) -> Style:
        """Generated text is under the names "before", "after" and "marker"."""
        own = _NO_STYLE
        if attribute:
            if attribute not in self._attributes:
                parsed = declarations(attribute.lower()).items()
                self._attributes[attribute] = {name: _value(value) for name, value in parsed}
            own = self._attributes[attribute]
        if (key := node.mem_id) not in self._usual and key not in self._important:
            return own
        return {**self._usual.get(key, {}), **own, **self._important.get(key, {})}

    def _apply(self, rule: _Rule, tree: LexborHTMLParser) -> None:
        selector, style = rule.selector, dict(rule.style)
        if generated := _GENERATED.search(selector):
            selector = selector[: generated.start()] or "*"
            style = {generated[1]: style["content"]} if "content" in style else {}
        elif "display" in style:
            style[CONCEALED] = style.pop("display") if style["display"] == "none" else ""
        try:
            nodes = tree.css(selector) if style else []
        except SelectolaxError:
            return  # A browser, too, skips a selector that it does not know.
        for node in nodes:
            (self._important if rule.is_important else self._usual)[node.mem_id].update(style)


def generated_text(style: Style, place: str, attributes: Mapping[str, str | None]) -> str:
    if place not in style:
        return ""
    parts = style[place].split(_ATTRIBUTE)
    parts[1::2] = [attributes.get(name) or "" for name in parts[1::2]]
    return "".join(parts)


def _is_on_screen(media: str | None) -> bool:
    return any(_ON_SCREEN.fullmatch(query.strip().lower()) for query in (media or "").split(","))


def _value(text: str) -> str:
    return _IMPORTANT.sub("", text).strip()


def _rules(sheet: str) -> Iterator[_Rule]:
    import tinycss2  # Filings, which are most of the pages read, have no style sheet.

    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "at-rule" and rule.content:
            condition = tinycss2.serialize(rule.prelude)
            holds = {
                "layer": True,
                "media": _is_on_screen(condition),
                "supports": not condition.strip().startswith("not"),
            }
            if holds.get(rule.lower_at_keyword):
                yield from _rules(tinycss2.serialize(rule.content))
        elif rule.type == "qualified-rule":
            styles: defaultdict[bool, dict[str, str]] = defaultdict(dict)
            for item in tinycss2.parse_blocks_contents(rule.content):
                if item.type == "declaration" and _RELEVANT.fullmatch(item.lower_name):
                    value = tinycss2.serialize(item.value).strip().lower()
                    is_text = item.lower_name == "content"
                    styles[item.important][item.lower_name] = (
                        _text(item.value) if is_text else value
                    )
            for tokens in _selectors(rule.prelude):
                selector = tinycss2.serialize(tokens).strip()
                for is_important, style in styles.items():
                    yield _Rule(is_important, _specificity(tokens), selector, style)


def _text(content: list[Any]) -> str:
    """Generated words and signs. Counters and the glyphs of icon fonts are left out."""
    text = ""
    for token in content:
        if token.type == "string":
            text += token.value.replace(_ATTRIBUTE, "")
        elif token.type == "function" and token.lower_name == "attr":
            names = [word.lower_value for word in token.arguments if word.type == "ident"]
            text += _ATTRIBUTE + "".join(names[:1]) + _ATTRIBUTE
        elif token.type == "function":
            return ""
    return text if re.search(r"[\w$€£¥%§()+−☐☑☒✓✗]|^-$", text) else ""


def _selectors(prelude: Iterable[Any]) -> list[list[Any]]:
    selectors: list[list[Any]] = [[]]
    for token in prelude:
        if token == ",":
            selectors.append([])
        else:
            selectors[-1].append(token)
    return selectors


def _specificity(tokens: list[Any]) -> tuple[int, int, int]:
    kinds = [token.type for token in tokens]
    classes = sum(token in (".", ":") for token in tokens)
    return kinds.count("hash"), classes + kinds.count("[] block"), kinds.count("ident") - classes
