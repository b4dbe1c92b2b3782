"""Tells the caption of a heading from a sentence, a table row or a line of contents."""

from ...grammar.cells import is_barred
from ...grammar.divisions import cited_division
from ...text.raw import collapse, lazy, word_set
from ...text.unwrap import words as one_line

# Headings in testimony are whole findings: "IV. THE COMMISSION SHOULD REJECT ...".
MOST_WORDS = 28
# Without capitals to tell by, only something short is a caption.
MOST_WORDS_IN_SENTENCE_CASE = 10
MOST_WORDS_IN_RUN_IN = 4
LONGEST_CAPTION = 320
LONGEST_TITLE = 80

_MINOR_WORDS = word_set(
    """
    a an the and or nor but of to in on at by for from with without under upon into over as per via
    vs that than between among against about after before during within through other not its
    this these their your our such any all each certain
    und oder der die das des den dem von für zu zur zum im de du la le les et el los las del y
    """
)
VERBS = word_set(
    """
    shall must may will should can is are was were has have had does do means applies
    ist sind wird werden gilt gelten hat kann est sont doit peut es son debe podrá
    """
)
# Leaders, or a wide gap before a number.
_TABULAR = lazy(
    r"\.\.\.|\. \. |…|  \d{1,3}\s*+\Z|(?:   |\t)[$(]?\d[\d.,/%)-]*+(?:  |[ \t\r]*+(?:\n|$))"
)
_CLAUSE = lazy(r"\d++[.(]\w")  # As in "Section 1.1 survives", which is a sentence.
_CONTINUED = lazy(r"(?i) \(cont(?:inued|['’]?d)?\.?\)$")
_RUN_IN_END = lazy(r"(?<!\b[A-Z])(?<!\b(?:No|NO|St|ST))[.:](?:\s|—|–|--| -)|—")


def title_of(text: str) -> str:
    """A heading as a section's path shows it."""
    title = one_line(text.lstrip()[: 2 * LONGEST_CAPTION]).rstrip("_ ") or "_"
    if title[-1] == ")":
        title = _CONTINUED().sub("", title)
    if len(title) <= LONGEST_TITLE:
        return title
    cut = title.rfind(" ", LONGEST_TITLE // 2, LONGEST_TITLE)
    return title[: cut if cut > 0 else LONGEST_TITLE - 1].rstrip(",;:") + "…"


def is_tabular(text: str) -> bool:
    return is_barred(text) or _TABULAR().search(text) is not None


def caption_of(rest: str, trusted: bool) -> str | None:
    """The caption at the start of what follows a label.

    A `trusted` label, such as "§ 5" or "4.2", seldom starts a list item, so less is asked of it.
    """
    first_line, _, later_lines = rest.partition("\n")
    if is_tabular(first_line):
        return None
    whole = one_line(rest)
    run_in = _RUN_IN_END().search(whole)
    # "Rates: Homes and Shops" is one caption.
    is_subtitled = run_in and run_in[0][0] == ":" and _is_caption(whole, 0) and "\n\n" not in rest
    if run_in and run_in.start() and not is_subtitled:
        caption = whole[: run_in.start()]
        limit = MOST_WORDS_IN_RUN_IN if trusted or run_in[0][0] == "." else 0
        if _is_caption(caption, limit) and not is_tabular(rest[: 2 * len(caption) + 8]):
            return caption
    starts_paragraph = later_lines.lstrip()[:1].isupper() or later_lines.lstrip().startswith("(")
    if len(rest) < LONGEST_CAPTION and not is_tabular(rest):
        caption = whole.removesuffix(".").removesuffix(":")
        limit = MOST_WORDS if trusted else MOST_WORDS_IN_SENTENCE_CASE
        if caption != whole:
            limit = MOST_WORDS_IN_RUN_IN if trusted else 0
        if _is_caption(caption, limit):
            return caption
    caption = collapse(first_line)
    if starts_paragraph and _is_caption(caption, MOST_WORDS_IN_RUN_IN):
        return caption
    return None


def is_title_case(words: list[str]) -> bool:
    return not any(word[0].islower() and word not in _MINOR_WORDS for word in words)


def ends_in_mid_phrase(words: list[str]) -> bool:
    last = words[-1]
    return last[-1] in ",;-?" or (last.lower() in _MINOR_WORDS and last not in ("A", "Other"))


def _is_caption(caption: str, sentence_case_limit: int) -> bool:
    words = caption.split()
    if not words or len(words) > MOST_WORDS or ends_in_mid_phrase(words):
        return False
    if not caption.lstrip("[(\"“'*123456789")[:1].isupper() or caption.endswith("."):
        return False
    if caption.count("[") != caption.count("]"):
        return False
    if is_title_case(words):
        return True
    cites = cited_division(words[0]) and _CLAUSE().match("".join(words[1:2]))
    return len(words) <= sentence_case_limit and VERBS.isdisjoint(words) and not cites
