"""Checks a document's stored rows against each other and against its audit chain.

Nothing read here is trusted: damage must come out as a problem, never as an exception.
"""

from __future__ import annotations

import json
from typing import Any

from ..database import Database
from .chain import check_chain
from .findings import Findings
from .mutable_state import check_endings, check_places, check_reviews
from .pairs import check_pairs
from .versions import Bodies, check_versions


def verify_document(plpy: Any, tenant: str, document_id: int, kept_head: bytes | None) -> str:
    """The problems as a JSON array: Citus sends one value back from a worker."""
    findings = Findings(Database(plpy), tenant, document_id)
    record = check_chain(findings, kept_head)
    bodies = Bodies(findings)
    check_versions(findings, record, bodies)
    check_pairs(findings, record, bodies)
    check_places(findings, record)
    check_reviews(findings)
    check_endings(findings)
    return json.dumps(findings.problems)
