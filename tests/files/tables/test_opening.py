import dataclasses
import io
import zipfile
from contextlib import contextmanager

import pandas as pd
import pytest
from untidy import as_csv, as_workbook

from wilddie_widget import WildDieError, limits
from wilddie_widget.files import read_log_file, read_party
from wilddie_widget.files.tables import LOG_FILE, open_grids

THREE_ROWS = dataclasses.replace(LOG_FILE, max_rows=3)


def has_name(cells):
    return int("Name" in cells)


def cells_of(source, allowance=LOG_FILE):
    with open_grids(source, allowance, has_name) as grids:
        return [list(line.cells) for grid in grids for line in grid.lines]


def frame_of(rows):
    return pd.DataFrame(rows[1:], columns=rows[0])


@pytest.mark.parametrize(
    "save",
    [
        as_csv,
        lambda rows: as_csv(rows, end="\r", quoting=1),
        lambda rows: as_csv(rows).rstrip(),
        lambda rows: as_csv(rows).encode("utf-16"),
        lambda rows: as_workbook(Sheet=rows),
        frame_of,
        lambda rows: frame_of(rows).to_parquet(),
        lambda rows: frame_of(rows).to_json(orient="records", lines=True),
    ],
)
def test_the_row_limit_is_exact_and_comes_before_any_row_is_read(save):
    rows = [["Name", "Note"], *[["Ċ", 'say "a"\nor b']] * 4]
    assert cells_of(save(rows[:4]), THREE_ROWS) == rows[1:4]
    with pytest.raises(WildDieError, match="3 rows"), open_grids(save(rows), THREE_ROWS, has_name):
        pytest.fail("it opened")


@pytest.mark.parametrize("kind", ["workbook", "text"])
def test_the_count_of_a_large_file_is_exact_too(monkeypatch, kind):
    monkeypatch.setattr("wilddie_widget.files.tables.workbook._BYTES_OF_A_LONG_SHEET", 0)
    rows = [["Name", "Note"], *[["Ann", "a\r\nb"]] * 4]

    def save(rows):
        return as_csv(rows, end="\r\n") if kind == "text" else as_workbook(Sheet=rows)

    assert len(cells_of(save(rows[:4]), THREE_ROWS)) == 3
    with pytest.raises(WildDieError, match="3 rows"), open_grids(save(rows), THREE_ROWS, has_name):
        pytest.fail("it opened")


@pytest.mark.parametrize("top", ["Name,Dodge", '{"Name": "Ann"}', "No headings"])
def test_empty_lines_count_as_rows(top):
    with pytest.raises(WildDieError, match="3 rows"):
        cells_of(top + "\n" * 5, THREE_ROWS)


def test_the_row_limit_holds_when_a_stray_quote_misleads_the_count():
    with pytest.raises(WildDieError, match="3 rows"):
        cells_of('Name,Height\nAnn,6"\n' + "Bob,5\n" * 3, THREE_ROWS)


@pytest.mark.parametrize(
    ("read", "size"), [(read_party, limits.MAX_PARTY_BYTES), (read_log_file, limits.MAX_LOG_BYTES)]
)
def test_the_size_limits(tmp_path, read, size):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(size + 1)
    with pytest.raises(WildDieError, match=f"{size // 10**6} MB"):
        read(tmp_path / "large.csv")


def test_a_workbook_counts_unpacked():
    stream = io.BytesIO(as_workbook(Party=[["Name", "Dodge"], ["Ann", "3D"]]))
    with zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/map.bmp", bytes(limits.MAX_PARTY_BYTES))
    with pytest.raises(WildDieError, match=r"10 MB.*unpacked"):
        read_party(stream.getvalue())


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("no-such-file.csv", "no file"),
        ("rolls of 3D.csv", "no file"),
        (".", "folder"),
        ("x" * 5000, "Cannot read|no file"),
        (7, "not int"),
        (b"SQLite format 3\x00", "campaign"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"\.xls "),
        (b"PK\x03\x04 cut short", "damaged"),
        (b'[{"Name": "Ann"}]', "not JSON Lines"),
        (b"PAR1 cut short", "damaged"),
        (bytes(range(32)) * 9, "neither text"),
        (b"\xef\xbb\xbfName\nZo\xeb\n", "mixes encodings"),
        (b"Name,Dodge\n" + b"," * 1_000_001, "Line 2 is longer"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_cannot_be_read_is_refused_with_the_cause(source, cause):
    with pytest.raises(WildDieError, match=cause):
        cells_of(source)


def test_reading_reports_its_progress(monkeypatch):
    steps = []

    @contextmanager
    def record(total, label):
        steps.append(total)
        yield steps.append

    monkeypatch.setattr("wilddie_widget.files.tables.opening.progress", record)
    cells_of("Name,Dodge\n" + "Ann,3D\n" * 2000)
    total, *advances = steps
    assert len(advances) > 1
    assert total == sum(advances) == 2000
