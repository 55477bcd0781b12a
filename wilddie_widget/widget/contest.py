"""An opposed check, whose first side may still change after the second has rolled."""

from typing import NamedTuple

from wilddie_widget.errors import WildDieError
from wilddie_widget.results import Roll, wording_of
from wilddie_widget.results.wording import number_text
from wilddie_widget.table.lens import Lens


class Contest(NamedTuple):
    """Two rolls, as they stood when `answer` took the total of `opponent` as its difficulty."""

    opponent: Roll
    answer: Roll

    def appeal(self, lens: Lens) -> dict[str, object] | None:
        """Offer to judge the answer again, if the total that it had to meet has changed."""
        try:
            opponent, answer = lens.roll(self.opponent.id), lens.roll(self.answer.id)
        except WildDieError:  # undone or voided
            return None
        is_same = (opponent.time, answer.time) == (self.opponent.time, self.answer.time)
        if not is_same or opponent.total in (None, answer.difficulty):
            return None
        if not lens.can_amend(answer.id):
            return None
        return {
            "words": f"{wording_of(opponent).roller} now has {number_text(opponent.total)}, but "
            f"{wording_of(answer).roller} was judged against {number_text(answer.difficulty)}.",
            "roll": answer.id,
            "difficulty": opponent.total,
        }
