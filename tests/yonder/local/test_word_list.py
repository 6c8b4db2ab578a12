import pytest

from yonder.local import word_list
from yonder.local.errors import CommandError


@pytest.mark.parametrize(
    "content",
    [
        b"cat\ndog\n",
        b"\xef\xbb\xbfCAT\r\n\r\n  Dog",
        "cat\r\ndog\r\n".encode("utf-16"),
        b"cat\rdog\r",
        b'"cat",12\n"dog",7\n',
        b"# pets\ncat\ta feline\ndog a canine\ncaf\xe9\n",
    ],
)
def test_a_list_is_read_as_people_save_it(tmp_path, content):
    (tmp_path / "words").write_bytes(content)
    assert word_list.read(tmp_path / "words") == ["cat", "dog"]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (None, "cannot be read"),
        (b"", "not a word list"),
        (b"\x1f\x8b\n\0\1", "not a word list"),
        (21, "20 MB"),
    ],
)
def test_what_is_no_list_is_refused(tmp_path, content, why):
    if content is not None:
        (tmp_path / "words").write_bytes(bytes(content << 20) if isinstance(content, int) else content)
    with pytest.raises(CommandError, match=why):
        word_list.read(tmp_path / "words")
