"""The History tab, with rolls of other dice than d6s."""

from widget_page import Page

from wilddie_widget import WildDieWidget


def test_the_history_lists_finds_and_sums_up_any_dice():
    page = Page(WildDieWidget("dice", seed=7))
    page.widget.roll("d4+d8", 7, faces=[3, 7])
    page.widget.roll("d8", faces=[2], wild=3, variant="savage_worlds")
    page.widget.choose("benny", wild=[8, 1, 4])
    lines = page.ask("history_page", wanted={})["lines"]
    assert [line["thrown"] for line in lines] == ["d8: 2 ★3 then 8 1 4", "d4+d8: 3 7"]
    for text, found in [("d4+", 1), ("raise", 2)]:
        (line,) = page.ask("history_page", wanted={"text": text})["lines"]
        assert line["id"] == found
    summary = page.ask("history_summary", wanted={}, asked=True)
    throws = {die["name"]: sum(die["counts"]) for die in summary["faces"]["dice"]}
    assert throws == {"Real d4": 1, "Real d6": 2, "Real d8": 4}
