"""A cap on the work of an exact answer, counted rather than timed so that refusals repeat."""

from wilddie_widget.errors import WildDieError

# A unit is roughly a microsecond on a laptop.
FULL_BUDGET = 10_000_000


class TooMuchWork(WildDieError):
    """The exact answer would take too long."""


class Budget:
    """The work that is left."""

    def __init__(self, units: float) -> None:
        self._units = self._left = units
        self.paths_alike = 1

    def spend(self, units: float) -> None:
        """Count work that is about to be done on one of `paths_alike` paths, or refuse it.

        The others will cost about as much, so what could never finish is refused before it starts.
        """
        self._left -= units
        if self._left < 0 or units * self.paths_alike > self._units:
            raise TooMuchWork(
                "These odds would take too long to work out exactly. Use simulate(...) for an "
                "estimate, or ask about fewer dice. In a rule of your own, each look at faces "
                "multiplies the work, while adding dice does not."
            )
