"""Any input gives a result or a WildDieError, and any text survives an export."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from untidy import INPUTS, as_csv, as_workbook

from wilddie_widget import WildDieError
from wilddie_widget.files import (
    EXPORT_FORMATS,
    export_bytes,
    read_log_file,
    read_party,
    read_throws,
)
from wilddie_widget.results import HISTORY_COLUMNS, Rows, blank_row
from wilddie_widget.rules.checks import validate_traits
from wilddie_widget.variants.registry import BUILT_IN

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

HEADINGS = [
    *HISTORY_COLUMNS,
    "Name",
    "Date",
    "Result",
    "Dexterity",
    "CP",
    "Face",
    "Die",
    "1",
    "2",
    "",
]
VALUES = [
    *[
        "Ann",
        "Dexterity",
        "Name",
        "Total",
        "Easy",
        "Skills:",
        "## Bob",
        "Dodge 4D",
        "d6",
        "d20_wild",
    ],
    *["3D+2", "0D", "5D/4D", "0", "1", "2", "-3", "20", "7,0", "1e99", "9" * 30, "²", "٣", "-", ""],
    *["01/02/2026", "46095", "AS", "{}", '{"double": 1}', "true", '"', "|", "(", "="],
]
values = st.sampled_from(VALUES) | st.text(max_size=4)
tables = st.builds(
    lambda headings, rows, separator: as_csv([headings, *rows], separator).encode(),
    st.tuples(
        st.sampled_from([["Name"], ["Name", "Total"], ["Dice", "Total"], []]),
        st.lists(st.sampled_from(HEADINGS), max_size=4),
    ).map(lambda parts: parts[0] + parts[1]),
    st.lists(st.lists(values, max_size=6), max_size=5),
    st.sampled_from(",;\t|"),
)
prose = st.lists(values | st.sampled_from(["\n", "\n\n", " ", ": ", ", "]), max_size=20).map(
    lambda parts: "".join(parts).encode()
)

ONE_ROLL = Rows([blank_row(id=1, session=1, variant="d6_plain", total=7)], HISTORY_COLUMNS)
SAMPLES = [
    *(path.read_bytes() for path in sorted(INPUTS.iterdir())),
    *(export_bytes(ONE_ROLL, extension) for extension in EXPORT_FORMATS),
    as_workbook(Party=[["Name", "Dodge"], ["Ann", "3D"]]),
]


@st.composite
def damaged_samples(draw):
    data = draw(st.sampled_from(SAMPLES))
    start = draw(st.integers(0, 1000)) * len(data) // 1000
    return data[:start] + draw(st.binary(max_size=4)) + data[start + draw(st.integers(0, 4)) :]


inputs = st.one_of(tables, tables, prose, damaged_samples(), st.binary(max_size=40))


@seeded
@given(inputs)
def test_any_party_that_is_read_can_be_rolled(data):
    try:
        party = read_party(data)
    except WildDieError:
        return
    assert party.characters
    for member in party.characters:
        assert member.name.strip()
        assert all(type(count) is int and count >= 0 for count in member.points.values())
        validate_traits(member.traits)


@seeded
@given(inputs, st.sampled_from([None, *BUILT_IN]))
def test_any_log_that_is_read_has_the_historys_columns(data, variant):
    try:
        rows, _ = read_log_file(data, variant=variant)
    except WildDieError:
        return
    for row in rows:
        assert list(row) == list(HISTORY_COLUMNS)
        for name, kind in HISTORY_COLUMNS.items():
            assert type(row[name]) is kind or (row[name] is None and kind is not str)
    assert read_log_file(export_bytes(rows, "csv"))[0] == rows


@seeded
@given(inputs)
def test_any_throws_that_are_read_are_faces_of_their_die(data):
    with suppress(WildDieError):
        for tally in read_throws(data) or []:
            assert all(1 <= face <= (tally.sides or face) for face in tally.counts)
            assert min(tally.counts.values()) >= 0


awkward = st.lists(st.sampled_from([*"'=+-@;,\"\t\r\n 07e", "_x000D_", "_x005F"]), max_size=6)


@pytest.mark.parametrize("extension", EXPORT_FORMATS)
@settings(seeded, max_examples=20)
@given(st.lists(awkward.map("".join) | st.text(max_size=6), min_size=20, max_size=40))
def test_any_text_survives_an_export(extension, texts):
    rows = Rows(
        [ONE_ROLL[0] | {"character": text, "note": text} for text in texts], HISTORY_COLUMNS
    )
    assert json.dumps(read_log_file(export_bytes(rows, extension))[0]) == json.dumps(rows)
