"""Statistics on past rolls: who has been lucky, and whether the dice are fair."""

from .fairness import Fairness, fairness
from .luck import Luck, luck

__all__ = ["Fairness", "Luck", "fairness", "luck"]
