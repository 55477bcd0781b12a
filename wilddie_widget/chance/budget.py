"""A cap on the work of an exact answer, counted rather than timed so that refusals repeat."""

from wilddie_widget.errors import WildDieError

# A unit is roughly a microsecond on a laptop.
FULL_BUDGET = 10_000_000
WORK_PER_PATH = 40


class TooMuchWork(WildDieError):
    """The exact answer would take too long."""


class Budget:
    """The work that is left."""

    def __init__(self, units: float) -> None:
        self._units = self._left = units

    def spend(self, units: float) -> None:
        """Count work that is about to be done, or refuse it."""
        self._left -= units
        if self._left < 0:
            self._refuse()

    def foresee(self, paths: int) -> None:
        """Refuse now a rule that has split into so many paths that it could never finish."""
        if paths * WORK_PER_PATH > self._units:
            self._refuse()

    def _refuse(self) -> None:
        raise TooMuchWork(
            "These odds would take too long to work out exactly. Use simulate(...) for an "
            "estimate, or ask about fewer dice or a lower difficulty."
        )
