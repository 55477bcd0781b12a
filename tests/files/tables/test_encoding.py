import random

import pytest
from untidy import as_workbook

from wilddie_widget import WildDieError, fairness, luck, read_log
from wilddie_widget.files import read_party, read_throws


def party_of(*names):
    return "Name,Dodge\n" + "".join(f"{name},3D\n" for name in names)


def read(source, **options):
    party = read_party(source, **options)
    return [member.name for member in party.characters], party.unused


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
)
@pytest.mark.parametrize("name", ["Ann", "Zoë", "Muñoz", "Иван", "李"])
def test_unicode_needs_no_note(name, encoding):
    assert read(party_of(name).encode(encoding)) == ([name], [])


def test_nor_does_ascii_with_a_control_character():
    assert read(party_of("Ann" + " " * 200 + "\x1b[0m").encode()) == (["Ann"], [])


@pytest.mark.parametrize(
    ("name", "encoding", "word"),
    [
        ("Иван Петров", "cp1251", "Иван"),
        ("Michał Wałęsa", "cp1250", "Wałęsa"),
        ("Jürgen Müßig", "mac-roman", "Jürgen"),
        ("O’Brien", "cp1252", "O’Brien"),
        ("Françoise d’Été", "cp1252", "d’Été"),
        ("Þórður", "cp1252", "Þórður"),
        ("Conceição", "cp1252", "Conceição"),
        ("“Ace” Müßig", "cp1252", "Müßig"),
    ],
)
def test_a_code_page_is_read_with_a_note(name, encoding, word):
    names, [note] = read(party_of(name).encode(encoding))
    assert names == [name]
    assert all(part in note for part in ("not Unicode", encoding, f"'{word}'", "encoding="))


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Zoë", "Muñoz"], "cp1252"),
        (["Zoë"], "mac_roman"),
        (["山田"], "shift_jis"),
        (["李小龙"], "gbk"),
    ],
)
def test_a_wrong_guess_shows_in_the_note_and_can_be_overridden(names, encoding):
    data = party_of(*names).encode(encoding)
    guessed, [note] = read(data)
    assert all(repr(name) in note for name in guessed)
    assert read(data, encoding=encoding) == (names, [])


def test_mixed_encodings_show_in_the_note():
    names, [note] = read(party_of("José").encode("cp1252") + "Zoë,2D\n".encode())
    assert all(repr(name) in note for name in names)


@pytest.mark.parametrize(("encoding", "notes"), [("utf-8", 0), ("cp1252", 1)])
def test_an_accent_far_down_a_log_is_read_without_a_warning(encoding, notes):
    text = "Name,Total,Notes\n" + f"Ann,9,{'a' * 400}\n" * 1000 + "Zoë,7,\n"
    rows = read_log(text.encode(encoding), variant="d6_plain")
    assert rows[-1]["character"] == "Zoë"
    assert ["'Zoë'" in note for note in rows.notes] == [True] * notes


def test_a_log_takes_an_encoding():
    data = "Name,Total\n山田,9\n".encode("shift_jis")
    rows = read_log(data, variant="d6_plain", encoding="shift_jis")
    assert (rows[0]["character"], list(rows.notes)) == ("山田", [])


def test_the_analyses_repeat_the_note():
    counts = "Name,Die,1,2,3,4\nZoë,d4,9,8,7,9\n".encode("cp1252")
    assert "'Zoë'" in fairness(counts, by="character").notes[0]
    log = "Name,Dice,Total\nZoë,3D,9\n".encode("cp1252")
    assert any("'Zoë'" in note for note in luck(log, variant="d6_plain").notes)


@pytest.mark.parametrize(
    ("source", "encoding"),
    [
        (party_of("Zoë"), "cp1251"),
        (as_workbook(Party=[["Name", "Dodge"], ["Zoë", "3D"]]), "cp1251"),
        (party_of("Zoë").encode("utf-8-sig"), "utf-8"),
        (party_of("Zoë").encode("utf-16"), "UTF-16"),
    ],
    ids=["pasted", "workbook", "UTF-8 with a mark", "UTF-16"],
)
def test_an_encoding_does_not_spoil_what_is_text_already_or_has_a_mark(source, encoding):
    assert read(source, encoding=encoding) == (["Zoë"], [])


def test_text_that_starts_like_a_font_file_can_be_pasted_or_named():
    text = "OTTO\nDodge 3D\n"
    assert read(text) == read(text.encode(), encoding="utf-8") == (["OTTO"], [])


@pytest.mark.parametrize(
    "encoding",
    ["klingon", "", "base64", "rot13", "undefined", "a\0", 8, b"ascii", "utf-8", "utf-16"],
)
@pytest.mark.parametrize("reader", [read_party, read_log])
def test_an_encoding_that_cannot_read_the_file_is_refused(reader, encoding):
    with pytest.raises(WildDieError, match="encoding") as refusal:
        reader(party_of("Zoë").encode("cp1252"), encoding=encoding)
    assert refusal.value.field == "encoding"


@pytest.mark.parametrize("reader", [read_party, read_log, read_throws])
@pytest.mark.parametrize("size", [200, 5_000, 500_000])
def test_binary_junk_is_refused(reader, size):
    with pytest.raises(WildDieError, match="neither text"):
        reader(random.Random(size).randbytes(size))
