"""Seeded version pairs. Where the amendments are planted, the pair says where."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from pgredline.readers import read_file

from .marks import Marks, marks_of

# Surrounds planted text until the pair is built.
OPEN, CLOSE = "\x01", "\x02"


class Case(NamedTuple):
    name: str
    before: str
    after: str
    planted: Marks | None = None


def paragraphs(count: int, seed: int = 1) -> list[str]:
    """Of 120 made-up words each."""
    rng = random.Random(seed)
    words = ["".join(rng.choices("aeioubcdfglmnprst", k=rng.randint(3, 11))) for _ in range(20_000)]
    return [" ".join(rng.choices(words, k=120)).capitalize() + "." for _ in range(count)]


def amended(paragraph: str, rng: random.Random) -> tuple[str, str]:
    old = paragraph.split()
    new = old.copy()
    at = rng.randrange(1, len(old) - 1)
    old[at], new[at] = f"{OPEN}{old[at]}{CLOSE}", f"{OPEN}forthwith{CLOSE}"
    return " ".join(old), " ".join(new)


def _planted(name: str, pairs: list[tuple[str, str]], joint: str = "\n\n") -> Case:
    texts, spans = [], []
    for side in zip(*pairs, strict=True):
        parts = (joint.join(side) + "\n").replace(CLOSE, OPEN).split(OPEN)
        ends = [0]
        for part in parts:
            ends.append(ends[-1] + len(part))
        texts.append("".join(parts))
        spans.append(list(zip(ends[1::2], ends[2::2], strict=False)))
    return Case(name, texts[0], texts[1], marks_of(texts[0], texts[1], spans[0], spans[1]))


def prose(count: int, every: int = 20, name: str = "prose", joint: str = "\n\n") -> Case:
    rng = random.Random(2)
    pairs = [amended(p, rng) if n % every == 0 else (p, p) for n, p in enumerate(paragraphs(count))]
    return _planted(f"{name}, {count:,} passages", pairs, joint)


def identical_lines(count: int) -> Case:
    pairs = [("[Reserved]", "[Reserved]")] * count
    pairs[count // 3] = "[Reserved]", f"[Reserved] {OPEN}for later use{CLOSE}"
    return _planted(f"{count:,} identical lines", pairs)


def rate_table(count: int) -> Case:
    """Few distinct rows in random order, so nothing is unique."""
    rng = random.Random(3)
    rows = [
        (f"Rate R-{n % 8} | Tier {n // 8} | per kWh | ", f"${rng.random():.5f}") for n in range(64)
    ]
    pairs = [
        (f"{key}{OPEN}{value}{CLOSE}", f"{key}{OPEN}$1.00000{CLOSE}")
        if n % 200 == 9
        else (key + value,) * 2
        for n, (key, value) in enumerate(rng.choices(rows, k=count))
    ]
    return _planted(f"rate table, {count:,} rows", [(old, new) for old, new in pairs], "\n")


def unrelated(count: int) -> Case:
    before, after = ("\n\n".join(paragraphs(count, seed)) for seed in (4, 5))
    return Case(f"unrelated, {count:,} passages", before, after)


def shuffled_sections(count: int) -> Case:
    passages = paragraphs(count)
    sections = ["\n\n".join(passages[first : first + 40]) + "\n\n" for first in range(0, count, 40)]
    after = random.Random(6).sample(sections, len(sections))
    return Case(
        f"shuffled sections, {count:,} passages", "".join(sections), "".join(after), Marks([], [])
    )


def generated(scale: float) -> Iterator[Case]:
    """At scale 1 the largest has three million words a side, and most have 768,000."""
    makers: list[tuple[Callable[[int], Case], int]] = [
        *((prose, count) for count in (400, 1_600, 6_400, 25_600)),
        *((identical_lines, count) for count in (500, 16_000, 650_000)),
        (rate_table, 108_000),
        (lambda count: prose(count, 1, "all amended"), 6_400),
        (unrelated, 6_400),
        (shuffled_sections, 6_400),
        (lambda count: prose(count, 20, "one paragraph", " "), 6_400),
    ]
    for make, count in makers:
        yield make(int(count * scale))


def real(folder: Path) -> Case:
    """From a folder with before.* and after.*, in any format that pgredline reads."""
    texts = (read_file(next(folder.glob(f"{side}.*"))).text for side in ("before", "after"))
    return Case(folder.name, next(texts), next(texts))
