import pandas as pd
import pytest

from wilddie_widget import Table, WildDieError, WildDieWarning, read_log, write_log
from wilddie_widget.files import EXPORT_FORMATS


@pytest.fixture
def history():
    with Table(seed=1) as table:
        return table.roll_many(5, "3D", 10, label="=1+1")


@pytest.mark.parametrize("extension", EXPORT_FORMATS)
@pytest.mark.parametrize("form", ["copy", "with_odds", "to_pandas", "to_polars"])
def test_what_is_written_reads_back(history, tmp_path, form, extension):
    assert read_log(write_log(getattr(history, form)(), tmp_path / f"a.{extension}")) == history


def test_a_row_that_cannot_be_written_is_reported(history, tmp_path):
    frame = history.to_pandas().assign(total=[1, 2, 3.5, 4, 5])
    with pytest.warns(WildDieWarning, match="Row 3 was left out"):
        assert len(read_log(write_log(frame, tmp_path / "a.csv"))) == 4


def refused(history, path, values, cause):
    before = write_log(history, path).read_bytes()
    with pytest.raises(WildDieError, match=rf"Row 2 \(id 2\) cannot be written: .*{cause}"):
        write_log([history[0], history[1] | values], path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("extension", EXPORT_FORMATS)
def test_half_a_character_in_any_text_leaves_the_earlier_file(history, tmp_path, extension):
    for name in (name for name, kind in history.columns.items() if kind is str):
        refused(
            history, tmp_path / f"a.{extension}", {name: "a\ud83c"}, f"{name} holds .* not text"
        )


@pytest.mark.parametrize("extension", EXPORT_FORMATS)
@pytest.mark.parametrize("total", [10**15, -(2**70)])
def test_a_number_that_would_not_read_back_is_refused(history, tmp_path, extension, total):
    refused(history, tmp_path / f"a.{extension}", {"total": total}, "total has more than 15 digits")


@pytest.mark.parametrize(
    ("extension", "character", "most"),
    [
        ("xlsx", "x", 32_767),  # Excel's own limit
        ("xlsx", "🎲", 32_767 // 2),
        ("xlsx", "\x07", 32_767 // len("_x0007_")),
        ("csv", "x", 131_072),  # that of Python's csv module
    ],
)
def test_the_longest_text_reads_back_and_no_longer_one_is_cut(
    history, tmp_path, extension, character, most
):
    path, longest = tmp_path / f"a.{extension}", [history[0] | {"note": character * most}]
    assert read_log(write_log(longest, path)) == longest
    refused(history, path, {"note": character * (most + 1)}, "note takes .* write .parquet")


@pytest.mark.parametrize("extension", ["csv", "jsonl"])
def test_a_line_too_long_to_read_is_refused_and_parquet_takes_it(history, tmp_path, extension):
    values = dict.fromkeys(["character", "label", "note", "check"], "x" + '"' * 130_000)
    refused(history, tmp_path / f"a.{extension}", values, "limit for a line")
    rows = [history[0] | values]
    assert read_log(write_log(rows, tmp_path / "a.parquet")) == rows


def test_rolls_added_to_a_frame_are_kept_and_a_sum_is_not(history, tmp_path):
    roll = {"variant": "d20_wild", "character": "B", "total": 9, "skill": "Dodge", "difficulty": 10}
    frame = pd.concat([history.to_pandas(), pd.DataFrame([roll, {"total": 99}])])
    for columns in (frame.columns, ["variant", "code", "total"]):
        with pytest.warns(WildDieWarning, match="Row 7 was left out: it looks like a sum"):
            path = write_log(frame[columns], tmp_path / "a.csv")
        assert [row["total"] for row in read_log(path)[5:]] == [9]
