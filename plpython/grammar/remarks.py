"""The words that announce a remark, which is set like a caption but heads nothing."""

from ..text.raw import lazy

_REMARK = lazy(
    r"(?i)(?:notes?|see|sources?|examples?|instructions?|whereas|now, therefore)\b"
    r"|(?:warning|caution|important(?: notice)?)(?![ \w])"
)


def is_remark(text: str) -> bool:
    return _REMARK().match(text) is not None
