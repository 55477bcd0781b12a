"""The sample files, and the untidy forms in which people save a table."""

import csv
import io
import unicodedata
from pathlib import Path

import openpyxl

INPUTS = Path(__file__).parent / "inputs"


def as_csv(rows, separator=",", end="\n", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end, **dialect).writerows(rows)
    return text.getvalue()


def as_workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title.replace("_", " "))
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def as_markdown(rows):
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    lines.insert(1, "|" + ":--|" * len(rows[0]))
    return "\n".join(lines)


def _each_cell(change):
    return lambda rows: as_csv([[change(cell) for cell in row] for row in rows])


def _headings(change):
    return lambda rows: as_csv([[change(cell) for cell in rows[0]], *rows[1:]])


def _encoded(encoding):
    return lambda rows: as_csv(rows).encode(encoding)


FORMS = {
    "commas": as_csv,
    "semicolons": lambda rows: as_csv(rows, ";"),
    "tabs": lambda rows: as_csv(rows, "\t"),
    "pipes": lambda rows: as_csv(rows, "|"),
    "a sep= line": lambda rows: "sep=~\r\n" + as_csv(rows, "~"),
    "CRLF": lambda rows: as_csv(rows, end="\r\n"),
    "CR": lambda rows: as_csv(rows, end="\r"),
    "no last line end": lambda rows: as_csv(rows).rstrip(),
    "all quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    "spaces after commas": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "each row in one cell": lambda rows: as_csv([[as_csv([row], end="")] for row in rows], ";"),
    "UTF-8 with a mark": _encoded("utf-8-sig"),
    "UTF-16": _encoded("utf-16"),
    "UTF-16 without a mark": _encoded("utf-16-be"),
    "UTF-32": _encoded("utf-32"),
    "Windows-1252": _encoded("cp1252"),
    "titles": lambda rows: 'The "Friday group, 2026\n# saved; by hand\n\n' + as_csv(rows, ";"),
    "a title that looks like headings": lambda rows: as_csv([["Name", "Fridays"], *rows]),
    "empty rows": lambda rows: as_csv([r for row in rows for r in (row, [], ["", " ", ""])]),
    "empty columns": lambda rows: as_csv([["", row[0], "", *row[1:], ""] for row in rows]),
    "columns reversed": lambda rows: as_csv([row[::-1] for row in rows]),
    "headings repeated": lambda rows: as_csv([*rows[:2], rows[0], *rows[2:]]),
    "capital headings": _headings(str.upper),
    "snake_case headings": _headings(lambda cell: cell.lower().replace(" ", "_")),
    "bold headings": _headings("**{}**".format),
    "no-break spaces": _each_cell(lambda cell: f"\xa0{cell} ".replace(" ", "\xa0")),
    "accents apart": _each_cell(lambda cell: unicodedata.normalize("NFD", cell)),
    "decimal commas": _each_cell(lambda cell: f"{cell},0" if cell.isdigit() else cell),
    "a Markdown table": lambda rows: "# Fridays\n\n" + as_markdown(rows),
    "a code fence": lambda rows: f"```csv\n{as_csv(rows)}```\n",
    "a workbook": lambda rows: as_workbook(
        Sheet1=[["Fridays"], [], *([int(c) if c.isdigit() else c for c in row] for row in rows)]
    ),
}
