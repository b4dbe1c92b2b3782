"""What a poll tells its user."""

from __future__ import annotations

from psycopg.rows import DictRow

from pgredline.commands.shared.listing import one_line


def outcome_line(poll: DictRow) -> str:
    if poll["outcome"] == "failed":
        said = f"FAILED: {poll['reason']}"
    elif poll["outcome"] == "unchanged":
        said = "unchanged"
    elif poll["pair_id"] is None:
        said = f"stored as version {poll['version_id']}, its first"
    elif poll["pair_status"] == "refused":
        said = f"stored as version {poll['version_id']}, NOT COMPARED: {poll['pair_reason']}"
    else:
        said = f"stored as version {poll['version_id']}, pair {poll['pair_id']} queued"
    return one_line(f"{poll['document']}: {said}")


def summary_lines(run: DictRow) -> list[str]:
    counts = [f"{run[outcome]:,} {outcome}" for outcome in ("changed", "unchanged", "failed")]
    lines = [
        f"Run {run['run_id']}: {', '.join(counts)};"
        f" {run['requests']:,} of {run['budget']:,} requests used."
    ]
    if run["not_reached"]:
        lines.append(f"The budget is spent: {run['not_reached']:,} source(s) NOT CHECKED.")
    if run["uncompared"]:
        lines.append(f"{run['uncompared']:,} pair(s) NOT COMPARED: see `pgredline status`.")
    if run["queued"]:
        lines.append(f"{run['queued']:,} pair(s) queued: `pgredline worker --drain` compares them.")
    return lines


def went_well(run: DictRow) -> bool:
    return not (run["failed"] or run["not_reached"] or run["uncompared"])
