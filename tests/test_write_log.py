import pytest

from wilddie_widget import Table, WildDieWarning, read_log, write_log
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
