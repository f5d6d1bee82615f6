import codecs

import pytest

from battletable_games.errors import TextFileError
from battletable_games.text_file import decode_text, read_text_file

TEXT = "# Zoë’s rules\nname = 1\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF8 * 2, "utf-8"),
        (b"", "cp1252"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
def test_text_reads_the_same_however_it_was_saved(mark, encoding, newline):
    assert decode_text(mark + TEXT.replace("\n", newline).encode(encoding)) == TEXT


@pytest.mark.parametrize("text", ["6g7Z4d赤5Y🀄赤ebfbZdZ", 'name = "ZZ68ьX6"', "Å’}£;’", "x"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_text_that_is_no_prose_is_read_as_it_was_saved(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("data", [b"PK\3\4\0\0\0\0", b"\x81\x8d", codecs.BOM_UTF16_LE + b"a"])
def test_other_bytes_are_refused(data):
    with pytest.raises(TextFileError, match="not a text file"):
        decode_text(data)


def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path):
    (tmp_path / "full").write_bytes(b"x" * 2048)
    (tmp_path / "over").write_bytes(b"x" * 2049)
    assert len(read_text_file(tmp_path / "full", 2048)) == 2048
    for name, cause in [("over", "limit of 2 KiB"), ("gone", "no such file"), ("", "a folder")]:
        with pytest.raises(TextFileError, match=cause) as raised:
            read_text_file(tmp_path / name, 2048)
        assert str(raised.value).startswith(str(tmp_path / name))
