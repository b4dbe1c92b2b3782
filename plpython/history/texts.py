"""A version's passages by index, fetched when first wanted."""

from __future__ import annotations

from ..model.versions import Version
from ..text.normalize import mask

# Passages that need reading come in stretches, so a miss fetches those that follow too.
_READ_AHEAD = 200


class Texts:
    def __init__(self, version: Version) -> None:
        self.cut, self._fetch = version.cut, version.fetch
        self._blanked: dict[int, str] = {}

    def __len__(self) -> int:
        return len(self.cut.passage_ids)

    def __getitem__(self, index: int) -> str:
        """With page furniture blanked, so that offsets still hold."""
        ids = self.cut.passage_ids
        if ids[index] not in self._blanked:
            wanted = set(ids[index : index + _READ_AHEAD]).difference(self._blanked)
            for passage_id, passage in self._fetch(wanted).items():
                self._blanked[passage_id] = mask(*passage)
        return self._blanked[ids[index]]
