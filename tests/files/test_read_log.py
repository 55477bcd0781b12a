import pytest
from untidy import INPUTS

from wilddie_widget import Table, WildDieError, WildDieWarning, read_log
from wilddie_widget.files import EXPORT_FORMATS


def test_a_row_that_is_left_out_warns_at_the_callers_line():
    with pytest.warns(WildDieWarning, match="Line 6.*not a number") as caught:
        rows = read_log(INPUTS / "hand-kept-log.csv", variant="d20_wild")
    assert [row["total"] for row in rows] == [19, 8, 24]
    assert (caught[0].filename, "\n- ".join(rows.notes)) == (__file__, str(caught[0].message))


def test_a_hand_kept_log_has_odds():
    rows = read_log("Dice,Difficulty,Total\n2D,Easy,8\n", variant="d6_plain").with_odds()
    assert rows[0]["p_success"] == pytest.approx(6 / 36)


def test_an_ambiguous_date_warns_unless_its_order_is_given():
    text = "Date,Total\n01/02/2026,8\n"
    with pytest.warns(WildDieWarning, match="two ways"):
        assert read_log(text, variant="d6_plain")[0]["time"] == ""
    assert read_log(text, variant="d6_plain", day_first=True)[0]["time"].startswith("2026-02-01")
    with pytest.raises(WildDieError, match="day_first"):
        read_log(text, variant="d6_plain", day_first="yes")


@pytest.mark.parametrize("extension", EXPORT_FORMATS)
def test_a_campaign_and_its_export_give_its_history(tmp_path, extension):
    campaign, export = tmp_path / "campaign.wilddie", tmp_path / f"rolls.{extension}"
    with Table("card_chart", path=campaign, seed=1) as table:
        table.add_character("007", {"Dodge": "4D"}, fate_points=1)
        table.roll("Dodge", "Easy", character="007", double=True, label="=1+1\nagain")
        table.roll_many(20, "3D", 2)
        table.closing_draw("007")
        table.export(export)
        history = table.history
    before = campaign.read_bytes()
    assert read_log(campaign) == read_log(export) == history
    assert campaign.read_bytes() == before
