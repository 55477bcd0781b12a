import csv
import errno
import io
import json
import os
import sqlite3
import sys
from contextlib import closing

import openpyxl
import pandas as pd
import polars as pl
import pytest
from untidy import as_csv, as_workbook

from wilddie_widget import Table, WildDieError, WildDieWarning, limits
from wilddie_widget.files import EXPORT_FORMATS, export_bytes, export_rows, read_log_file
from wilddie_widget.files.tables.source import Allowance
from wilddie_widget.results import HISTORY_COLUMNS

every_format = pytest.mark.parametrize("extension", EXPORT_FORMATS)


def csv_cells(rows):
    text = export_bytes(rows, "csv").decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline="")))


@every_format
@pytest.mark.parametrize("count", [0, 1, 36])
def test_the_same_rows_come_back(history, tmp_path, extension, count):
    path = export_rows(history[:count], tmp_path / f"rolls.{extension.upper()}")
    rows, warning = read_log_file(path)
    # As JSON, since True == 1 and 1.0 == 1 in Python.
    assert json.dumps(rows) == json.dumps(history[:count])
    assert (rows.columns, rows.notes, warning) == (HISTORY_COLUMNS, (), "")
    assert list(tmp_path.iterdir()) == [path]


@every_format
def test_a_download_holds_the_same_rows(history, extension):
    assert read_log_file(export_bytes(history, extension))[0] == history


def test_other_programs_read_the_same_values(history):
    assert pl.read_parquet(export_bytes(history, "parquet")).equals(history.to_polars())
    assert list(map(json.loads, export_bytes(history, "jsonl").splitlines())) == history
    frame = pd.read_csv(io.BytesIO(export_bytes(history, "csv")))
    assert frame["total"].tolist() == [row["total"] for row in history]


def test_no_cell_of_a_workbook_is_a_formula_or_an_error(history):
    sheet = openpyxl.load_workbook(io.BytesIO(export_bytes(history, "xlsx"))).active
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n", "b"}
    assert {"007", "=1+1", "#N/A"} <= {cell.value for cell in sheet["E"]}


def test_a_csv_file_has_what_excel_needs(history):
    data = export_bytes(history, "csv")
    assert data.startswith(b"\xef\xbb\xbfid,time,")
    names = {row[4] for row in csv_cells(history)}
    assert {"'007", "'=1+1", "'@x", "'TRUE", "'1-2", "'1e5", "NA", "Zoë", "'quoted"} <= names
    assert b";=" not in data


@pytest.mark.parametrize(
    ("separator", "truths", "encoding"),
    [
        (",", "TRUE FALSE", "utf-8-sig"),
        (";", "WAHR FALSCH", "cp1252"),
        ("\t", "VRAI FAUX", "utf-16"),
    ],
)
def test_our_csv_after_excel_saved_it_again(history, separator, truths, encoding):
    history[:] = [row for row in history if row["character"] != "李"]
    saved = dict(zip(["true", "false"], truths.split(), strict=True))
    cells = [[saved.get(cell, cell) for cell in row] + ["", ""] for row in csv_cells(history)]
    text = as_csv([*cells, [""] * len(cells[0])], separator, "\r\n")
    assert read_log_file(text.encode(encoding)) == (history, "")


def test_our_csv_saved_as_a_workbook(history):
    for row in history:
        row["label"] = "=1+1"
    assert read_log_file(as_workbook(rolls=csv_cells(history))) == (history, "")


def test_json_lines_pasted_with_a_fence_a_comment_and_commas(history):
    text = export_bytes(history, "jsonl").decode().replace("\n", ",\n")
    assert read_log_file(f"```json\n// Friday\n{text}```\n") == (history, "")


SUMS_AND_REMARKS = [
    {"total": 44},
    {"total": 14.67},
    {"id": 3, "total": 44},
    {"id": "Total", "total": 44},
    {"variant": "Summe", "total": 44},
    {"variant": "d20_wild", "total": 44},
    {"character": "What a night"},
    {"variant": "d20_wild", "check": "Sum", "total": 44},
    {"variant": "d20_wild", "character": "Ann", "code": "3D", "note": "Average", "total": 14},
    {"character": "Ann", "difficulty": 30, "physical": 0, "total": 44},
    {"time": "Played at Ann's", "note": "bring dice"},
    dict.fromkeys(HISTORY_COLUMNS, 0) | {"id": 12, "total": 44},
]


@pytest.mark.parametrize("added", SUMS_AND_REMARKS, ids=lambda added: " ".join(added)[:20])
@pytest.mark.parametrize("form", ["xlsx", "csv", "frame"])
def test_a_sum_or_a_remark_under_an_export_is_no_roll(history, form, added):
    book = openpyxl.load_workbook(io.BytesIO(export_bytes(history[:3], "xlsx")))
    cells = [added.get(name) for name in HISTORY_COLUMNS]
    book.active.append(cells)
    book.save(saved := io.BytesIO())
    source = {
        "xlsx": saved.getvalue(),
        "csv": as_csv([*csv_cells(history[:3]), cells]),
        "frame": pd.DataFrame([*history[:3], added], dtype=object),
    }[form]
    rows, warning = read_log_file(source)
    assert rows == history[:3]
    assert warning.startswith("Read 3 of 3 rolls.\n")
    assert "was left out: it looks like a sum or a remark" in rows.notes[1]


@pytest.mark.parametrize(
    "added",
    [
        {"variant": "d20_wild", "code": "3D"},
        {"character": "Bo", "code": "3D"},
        {"character": "Bo", "difficulty": "10"},
        {"id": "4", "variant": "d20_wild", "character": "Bo"},
        {"code": "3D"},
    ],
    ids=" ".join,
)
def test_a_roll_typed_in_under_an_export_is_kept(history, added):
    typed = [(added | {"total": "9"}).get(name, "") for name in HISTORY_COLUMNS]
    book = as_workbook(rolls=[*csv_cells(history[:3]), typed])
    rows, warning = read_log_file(book, variant="d20_wild")
    assert (rows[3]["variant"], rows[3]["total"], warning) == ("d20_wild", 9, "")


def test_a_tables_own_roll_may_be_labelled_as_a_sum_is(history):
    history[0] |= {"label": "Total", "character": "Average"}
    assert read_log_file(export_bytes(history, "csv")) == (history, "")


@pytest.mark.parametrize("added", [",,28", "Summe,,28", "Ann,Total,19", "Ann,Average,9"])
def test_a_sum_under_a_few_columns_of_an_export_is_no_roll(added):
    log = f"character,code,total\nAnn,3D,12\nAnn,3D,7\nBo,3D,9\n{added}\n"
    rows, warning = read_log_file(log, variant="d20_wild")
    assert [row["total"] for row in rows] == [12, 7, 9]
    assert "Line 5 was left out: it looks like a sum" in warning


@pytest.mark.parametrize("added", ["Ann,3D,19,", "Ann,3D,10,average", ",,11,"])
def test_but_a_roll_there_is_kept(added):
    log = f"character,code,total,note\nAnn,3D,12,\nAnn,3D,7,\n{added}\n"
    assert len(read_log_file(log, variant="d20_wild")[0]) == 3


def test_an_export_that_was_cut_short_or_mistyped_is_reported(history):
    for row in history:
        row["label"] = ""
    cells = csv_cells(history[:4])
    cells[2][list(HISTORY_COLUMNS).index("total")] = "#REF!"
    rows, warning = read_log_file(as_csv([*cells[:4], cells[4][:12]]))
    assert rows == [history[0], history[2]]
    assert "Line 3 was left out: its total '#REF!' is not a number." in warning
    assert "Line 5 was left out" in warning
    rows, warning = read_log_file(export_bytes(history[:4], "jsonl")[:-30])
    assert (rows, "Line 4 was left out" in warning) == (history[:3], True)


@every_format
@pytest.mark.parametrize(
    ("failure", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "Disk full"), WildDieError)],
)
def test_a_failure_halfway_leaves_the_earlier_file_whole(
    history, tmp_path, monkeypatch, extension, failure, raised
):
    def half_of_the_rows(rows, advance):
        yield rows[:10]
        raise failure

    path = export_rows(history, tmp_path / f"rolls.{extension}")
    before = path.read_bytes()
    monkeypatch.setattr("wilddie_widget.files.export._batches", half_of_the_rows)
    with pytest.raises(raised):
        export_rows(history, path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


@every_format
def test_no_database_is_overwritten_whatever_its_name(history, tmp_path, extension):
    path = tmp_path / f"campaign.{extension}"
    with closing(sqlite3.connect(path)) as database:
        database.execute("create table rolls (id)")
    before = path.read_bytes()
    with pytest.raises(WildDieError, match="campaign or another database"):
        export_rows(history, path)
    assert path.read_bytes() == before


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_a_link_is_followed_and_the_mode_kept(history, tmp_path):
    path, link = tmp_path / "rolls.csv", tmp_path / "link.csv"
    path.touch(0o600)
    link.symlink_to(path)
    export_rows(history, link)
    assert link.is_symlink()
    assert (read_log_file(path)[0], path.stat().st_mode & 0o777) == (history, 0o600)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("rolls.txt", r"\.csv, \.xlsx, \.jsonl, \.parquet"),
        ("rolls", r"End the name"),
        ("missing/rolls.csv", r"no folder"),
        ("folder.csv", r"is a folder"),
        ("nul\0.csv", r"Cannot write"),
    ],
)
def test_a_bad_path_is_refused(history, tmp_path, name, cause):
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(WildDieError, match=cause):
        export_rows(history, tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["folder.csv"]


@pytest.mark.parametrize(("extension", "library"), [("parquet", "pyarrow"), ("xlsx", "openpyxl")])
def test_a_missing_library_is_named(history, monkeypatch, extension, library):
    data = export_bytes(history, extension)
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(WildDieError, match=f"pip install {library}"):
        export_bytes(history, extension)
    with pytest.raises(WildDieError, match=f"pip install {library}"):
        read_log_file(data)


@every_format
@pytest.mark.parametrize("limit", ["rows", "bytes"])
def test_an_export_warns_if_it_will_not_read_back(history, tmp_path, monkeypatch, extension, limit):
    def allow(size, rows):
        for module in ("export", "logs.reading"):
            allowance = Allowance("log file", size, rows)
            monkeypatch.setattr(f"wilddie_widget.files.{module}.LOG_FILE", allowance)

    for number, row in enumerate(history):
        row["note"] = f"{number} {'packs well ' * 400}"
    path = tmp_path / f"rolls.{extension}"
    allow(10**6, len(history))
    assert read_log_file(export_rows(history, path))[0] == history
    allow(*{"rows": (10**6, len(history) - 1), "bytes": (10**5, len(history))}[limit])
    with pytest.warns(WildDieWarning, match="read_log will refuse") as caught:
        export_rows(history, path)
    assert caught[0].filename == __file__
    with pytest.warns(WildDieWarning, match="read_log will refuse"):
        export_bytes(history, extension)
    with pytest.raises(WildDieError, match="The limit"):
        read_log_file(path)


@pytest.mark.parametrize("extension", ["csv", "jsonl"])
def test_an_export_of_the_most_rows_is_small_enough_to_read_back(extension):
    table = Table("hero_points", seed=7)
    table.add_character("Zoë Marr", {"Blaster": "9D+1"})
    table.set_conditions("Zoë Marr", {"Wounded": "-1D"})
    rows = table.roll_many(200, "Blaster", 15, character="Zoë Marr", label="Shoot the lock")
    size = len(export_bytes(rows, extension)) / len(rows) * limits.MAX_LOG_ROWS
    assert size < limits.MAX_LOG_BYTES
