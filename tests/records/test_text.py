import io
import tracemalloc

import pytest

from records.formats import text
from records.formats.choices import Assumed
from records.formats.record import Unreadable


def lines(content):
    return list(text.lines_of(io.BytesIO(content)))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-be", "utf-32"])
def test_short_names_are_not_garbled(encoding):
    assert lines("Muñoz\r\nLefèvre\rŠimon’s".encode(encoding)) == ["Muñoz\n", "Lefèvre\n", "Šimon’s"]


def test_bytes_that_windows_1252_lacks_start_no_guess():
    saved = "Ђорђевић, Ђорђе из Београда".encode("cp1251")
    assert lines(saved) == [saved.decode("latin-1")]


def test_utf_16_that_is_cut_short_keeps_its_lines():
    assert lines("one\ntwo".encode("utf-16")[:-1]) == ["one\n", "tw\ufffd"]


def test_the_longest_line_is_counted_in_bytes(monkeypatch):
    monkeypatch.setattr(text, "LONGEST_LINE", 8)
    assert lines("éééé".encode()) == ["éééé"]
    with pytest.raises(Unreadable, match="a line of more than"):
        lines("éééé.".encode())


def test_a_large_file_is_read_in_flat_memory():
    file = io.BytesIO(("é" * 1000 + "\n").encode("cp1252") * 2000)
    tracemalloc.start()
    count = sum(1 for _ in text.lines_of(file))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (count, peak < 500_000) == (2000, True)


def test_a_guess_is_reported_and_a_name_replaces_it():
    def decoded(content, name=""):
        assumed = Assumed()
        [line] = text.lines_of(io.BytesIO(content), name, assumed)
        return line, assumed.encoding, assumed.is_encoding_guessed

    assert decoded("Иванов".encode("cp1251")) == ("Èâàíîâ", "windows-1252", True)
    assert decoded("Иванов".encode("cp1251"), "cp1251") == ("Иванов", "cp1251", False)
    assert decoded("Иванов".encode()) == ("Иванов", "utf-8", False)
    assert decoded("Иванов".encode("utf-8-sig"), "cp1251") == ("Иванов", "utf-8", False)


@pytest.mark.parametrize("name", ["utf-8", "ascii", "utf-16", "utf-32"])
def test_a_file_that_is_not_in_the_named_encoding_is_refused(name):
    with pytest.raises(Unreadable, match=f"not in the encoding {name}"):
        list(text.lines_of(io.BytesIO("one\nИванов".encode("cp1251")), name))


@pytest.mark.parametrize("name", ["klingon", "zip", "rot13", "punycode", "undefined", "a\0"])
def test_a_name_that_is_no_encoding(name):
    with pytest.raises(ValueError, match="no encoding called"):
        text.checked_encoding(name)
