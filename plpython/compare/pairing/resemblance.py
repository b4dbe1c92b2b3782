"""How much two passages resemble each other, by the rarer words and word pairs that they share."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import chain, pairwise
from math import log

from ...text.normalize import unbroken
from ...text.tokens import bare_words
from ...work import Work
from ..side import Side

# Only this much of a word counts, so that most endings do not.
STEM = 6
# A passage is looked up by this many of its rarest features, none in more passages than this.
KEYS = 16
MOST_HOLDERS = 24
CANDIDATES = 4
CHANCE_FEATURES = 1.5


class Resemblance:
    """Of some passages of each side. Weights are integers, so the order of adding is no matter."""

    def __init__(
        self, sides: tuple[Side, Side], olds: Sequence[int], news: Sequence[int], work: Work
    ) -> None:
        self._work = work
        self._olds = {i: _features(sides[0].text(i), work) for i in olds}
        self._news = {j: _features(sides[1].text(j), work) for j in news}
        counts: Counter[str] = Counter()
        for features in work.each(chain(self._olds.values(), self._news.values()), 8):
            counts.update(features)
        total = len(olds) + len(news)
        by_count = {count: int(100 * log(1 + total / count)) for count in set(counts.values())}
        # What only one passage has would weigh most, yet says least about which is its successor.
        by_count[1] = by_count.get(1, 0) // 2
        self._weight = {
            feature: by_count[n] for feature, n in work.each(counts.items())
        }.__getitem__
        self._sizes = [
            {index: sum(map(self._weight, own)) for index, own in work.each(side.items(), 8)}
            for side in (self._olds, self._news)
        ]

    def of(self, i: int, j: int) -> float:
        """Up to 1, less what short passages share by chance."""
        shared = self._olds[i] & self._news[j]
        self._work.spend(3 + len(shared) // 8)
        if not shared:
            return 0.0
        size: float = (self._sizes[0][i] * self._sizes[1][j]) ** 0.5
        chance = CHANCE_FEATURES / min(len(self._olds[i]), len(self._news[j]))
        return sum(map(self._weight, shared)) / size - chance

    def rest_on_same_words(self, *pairs: tuple[int, int]) -> bool:
        """Whether most of what one pair shares is shared by the other too."""
        first, second = (self._olds[i] & self._news[j] for i, j in pairs)
        self._work.spend(3 + len(first) // 4)
        return 2 * sum(map(self._weight, first & second)) >= sum(map(self._weight, first))

    def candidates(self) -> Iterator[tuple[int, int]]:
        """For each before passage, the few after passages that are worth scoring."""
        holders: defaultdict[str, list[int]] = defaultdict(list)
        wanted = frozenset().union(*self._olds.values())
        for j, features in self._work.each(self._news.items(), 20):
            for feature in features & wanted:
                holders[feature].append(j)
        rarity = {key: len(own) for key, own in holders.items() if len(own) <= MOST_HOLDERS}
        for i, features in self._work.each(self._olds.items(), 40):
            keys = sorted(sorted(rarity.keys() & features), key=rarity.__getitem__)[:KEYS]
            votes = Counter(chain.from_iterable(map(holders.__getitem__, keys)))
            yield from ((i, j) for j in nlargest(CANDIDATES, votes, key=votes.__getitem__))


def _features(text: str, work: Work) -> frozenset[str]:
    stems = [word[:STEM] for word in bare_words(unbroken(text)) if word[0].isalpha()]
    work.spend(5 + len(stems))
    return frozenset(chain(stems, map(" ".join, pairwise(stems))))
