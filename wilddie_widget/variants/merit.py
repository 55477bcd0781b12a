"""Which of two results of a roll against a goal is the better."""

from wilddie_widget.rules import Result

_RANKS = {
    "terrible_botch": 0,
    "embarrassing_botch": 1,
    "botch": 1,
    "failure": 2,
    "tainted_success": 3,
    "success": 4,
    "critical": 5,
    "blessed_critical": 6,
}


def outcome_rank(outcome: str, success: bool | None) -> int:
    """Return 0 for the worst up to 6 for the best. A house rule's own go by their success."""
    return _RANKS.get(outcome, _RANKS["success" if success else "failure"])


def merit(result: Result, total: int = 0) -> tuple[int, ...]:
    """Return a key that is greater for a better result. The total, if given, breaks ties."""
    rank = outcome_rank(result.outcome, result.success)
    return bool(result.success), result.victory_points or 0, total, rank
