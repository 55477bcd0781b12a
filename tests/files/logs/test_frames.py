import json

import pandas as pd
import polars as pl
import pytest

from wilddie_widget import WildDieError
from wilddie_widget.files import history_from_frame
from wilddie_widget.results import blank_row


@pytest.mark.parametrize(
    "frame_of",
    [
        pd.DataFrame,
        lambda rows: rows.to_pandas(),
        lambda rows: rows.to_polars(),
        lambda rows: rows.to_polars().lazy(),
        lambda rows: rows.to_polars().to_arrow(),
        lambda rows: rows.to_polars().with_columns(pl.col("time").str.to_datetime(time_zone="UTC")),
        lambda rows: rows.to_pandas().set_index("id"),
        lambda rows: pd.DataFrame(rows).convert_dtypes(dtype_backend="pyarrow"),
        lambda rows: pd.DataFrame(rows).astype({"character": "category", "difficulty": "category"}),
        lambda rows: pd.DataFrame(rows).mask(pd.DataFrame(rows) == ""),
        lambda rows: pd.DataFrame(rows).assign(mine=[[1]] * len(rows)),
        lambda rows: pd.DataFrame(rows).assign(
            time=lambda frame: pd.to_datetime(frame["time"]).dt.tz_convert("Asia/Tokyo")
        ),
    ],
)
def test_any_frame_of_a_history_gives_its_rows(history, frame_of):
    rows = history_from_frame(frame_of(history))
    assert (json.dumps(rows), rows.notes) == (json.dumps(history), ())


def test_missing_columns_are_blank():
    rows = history_from_frame(pd.DataFrame({"total": [7.0, None], "character": [7, 8]}))
    assert rows == [blank_row(total=7, character="7"), blank_row(character="8")]


def test_a_value_of_the_wrong_type_is_reported():
    rows = history_from_frame(pd.DataFrame({"total": [7, 7.5]}))
    assert rows == [blank_row(total=7)]
    assert rows.notes[1:] == ("Row 2 was left out: its total '7.5' is not a whole number.",)


@pytest.mark.parametrize(
    "frame",
    [pd.DataFrame({"a": [1]}), pd.DataFrame(), pd.DataFrame([[1, 2]], columns=["id", "id"])],
)
def test_a_frame_that_is_no_history_is_refused(frame):
    with pytest.raises(WildDieError, match="DataFrame"):
        history_from_frame(frame)
