import pytest

from wilddie_widget.files.logs.dates import read_times


@pytest.mark.parametrize(
    "cell",
    [
        "2026-03-14",
        "2026/3/14",
        "14.03.2026",
        "14. 3. 26",
        "14/03/2026",
        "3/14/26",
        "14-Mar-26",
        "Sat, 14 March 2026",
        "March 14th, 2026",
        "46095",
        "3/14/2026 12:00 AM",
        "2026-03-14T01:00:00+01:00",
    ],
)
def test_forms_of_one_day(cell):
    assert read_times([cell], None) == ({cell: "2026-03-14T00:00:00+00:00"}, [])


@pytest.mark.parametrize("cell", ["14.03.2026 19:30", "3/14/2026 7:30:00 PM", "46095.8125"])
def test_forms_of_one_moment(cell):
    assert read_times([cell], None)[0] == {cell: "2026-03-14T19:30:00+00:00"}


@pytest.mark.parametrize(
    ("others", "day_first", "day"),
    [
        (["14/03/2026"], None, "2026-02-01"),
        (["03/14/2026"], None, "2026-01-02"),
        ([], True, "2026-02-01"),
        ([], False, "2026-01-02"),
    ],
)
def test_the_column_or_the_caller_settles_the_order(others, day_first, day):
    times, notes = read_times(["01/02/2026", *others], day_first)
    assert (times["01/02/2026"][:10], notes) == (day, [])


@pytest.mark.parametrize("others", [[], ["14/03/2026", "03/14/2026"]])
def test_a_date_with_two_readings_is_left_empty_and_reported(others):
    times, [note] = read_times(["01/02/2026", *others], None)
    assert times["01/02/2026"] == ""
    assert "two ways" in note


def test_dots_are_read_day_first_but_not_in_silence():
    times, [note] = read_times(["01.02.2026"], None)
    assert times["01.02.2026"].startswith("2026-02-01")
    assert "with the day first" in note


@pytest.mark.parametrize("cell", ["last week", "31/02/2026", "0001-01-01T00:00+05:00"])
def test_what_is_no_date_is_reported(cell):
    times, [note] = read_times([cell, "", "-"], None)
    assert set(times.values()) == {""}
    assert cell in note


@pytest.mark.parametrize(
    ("cells", "day", "end"),
    [
        (["26/03/14", "26/03/21"], "2026-03-14", "first"),
        (["14-03-26", "21-03-26"], "2026-03-14", "last"),
        (["26-03-14"], "2014-03-26", "last"),
    ],
)
def test_a_year_that_could_be_at_either_end_is_not_placed_in_silence(cells, day, end):
    times, [note] = read_times(cells, None)
    assert times[cells[0]].startswith(day)
    assert f"taken to be {end}" in note
    assert read_times(cells, day_first=True)[1] == []
