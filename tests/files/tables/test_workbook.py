import dataclasses
import io
import zipfile

import pytest
from untidy import as_workbook

from wilddie_widget import WildDieError, fairness
from wilddie_widget.files import read_party
from wilddie_widget.files.tables import LOG_FILE, open_grids

PARTY = [["Name", "Dexterity", "Dodge"], ["Ann", "3D", "=B2"]]
FORMULA = b'<c r="C2"><f>B2</f><v /></c>'


def edited(workbook, old, new):
    """Change the first sheet's XML to what another program would write."""
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as before, zipfile.ZipFile(stream, "w") as after:
        for name in before.namelist():
            content = before.read(name).replace(b"<v></v>", b"<v />").replace(b"<v/>", b"<v />")
            if name.endswith("sheet1.xml"):
                assert old in content
                content = content.replace(old, new)
            after.writestr(name, content)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("cells", "traits"),
    [
        (b'<c r="C2" t="str"><f>B2</f><v>3D</v></c>', {"Dodge": "3D"}),
        (b'<c r="C2" t="str"><f>""</f><v></v></c>', {}),
        (b'<c r="C2" s="0"/>', {}),
        (
            b'<c r="C2" t="str"><f t="shared" si="0">B2#</f><v>3D</v></c><c r="D2"/>',
            {"Dodge": "3D"},
        ),
    ],
    ids=["saved", "saved as empty text", "only styled", "beyond openpyxl's parser"],
)
def test_what_a_spreadsheet_saved_needs_no_note(cells, traits):
    party = read_party(edited(as_workbook(Party=PARTY), FORMULA, cells))
    assert (party.characters[0].traits, party.unused) == ({"Dexterity": "3D", **traits}, [])


def test_unsaved_formulas_are_named_however_far_down_and_on_any_sheet():
    rows = [PARTY[0], *([f"Trooper {n}", "2D"] for n in range(200)), [], ["Bo", "=B2", "=B2"]]
    first, second = read_party(as_workbook(Heroes=PARTY, Troopers=rows)).unused
    assert all(part in first for part in ("'Heroes'", "'C2'"))
    assert all(part in second for part in ("'Troopers'", "'B203 C203'"))


def test_an_unsaved_formula_among_thrown_faces_is_named():
    found = fairness(as_workbook(Throws=[["Face"], [3], ["=A2"], [5]]), sides=6)
    assert found[0]["throws"] == 2
    assert "'A3'" in found.notes[0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'ref="A1:B3"', b'ref="A1:B1048576"'),
        (b'ref="A1:B3"', b'ref="A1"'),
        (b"</sheetData>", b'<row r="1048576" ht="12"/></sheetData>'),
    ],
    ids=["overstated", "understated", "a formatted last row"],
)
def test_only_the_rows_that_a_sheet_has_are_counted(old, new):
    rows = [["Name", "Dodge"], ["Ann", "3D"], ["Bo", "2D"]]
    two_rows = dataclasses.replace(LOG_FILE, max_rows=2)
    with open_grids(edited(as_workbook(Party=rows), old, new), two_rows, len) as grids:
        assert [line.cells for line in next(grids).lines] == rows[1:]


def test_a_sheet_that_understates_its_rows_is_refused_as_they_are_counted():
    book = edited(as_workbook(Party=[["Name"], *[["Ann"]] * 3]), b'ref="A1:A4"', b'ref="A1"')
    two_rows = dataclasses.replace(LOG_FILE, max_rows=2)
    with pytest.raises(WildDieError, match="2 rows"), open_grids(book, two_rows, len) as grids:
        list(next(grids).lines)
