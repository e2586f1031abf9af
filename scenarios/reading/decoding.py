"""Bytes to text, in the encodings that Korean and English Windows, macOS and spreadsheets save."""

import codecs
import re
import unicodedata

from scenarios.reading.bad_file import BadFile, check_size

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}


def decode(data: bytes) -> str:
    """The text of a file, with no byte-order mark and with `\\n` for every line end."""
    check_size(len(data))
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise BadFile.because("problem.encoding", ("line", line)) from None
    # Programs that stopped short leave padding, and DOS left an end-of-file mark.
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        raise BadFile.because("problem.not_text")
    if not text.strip():
        raise BadFile.because("problem.empty")
    return _unfenced(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"))


def _unfenced(text: str) -> str:
    """Text copied from a chat may still be inside its code block."""
    opening = re.match(r"\s*+```\w*+ *\n", text)
    return text[opening.end() :].rstrip().removesuffix("```") if opening else text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    head = data[:2000].rstrip(b"\0")
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    if _reads_as(data, "utf-8") or _is_damaged_utf8(data):
        return "utf-8"
    return "cp1252" if _is_western(data) else "cp949"


def _reads_as(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _is_damaged_utf8(data: bytes) -> bool:
    """Read in an older encoding, such a file would garble every name to spare one byte."""
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    intact = len(text) - len(text.encode("ascii", "ignore")) - damaged
    return intact >= damaged and not _reads_as(data, "cp949")


def _is_western(data: bytes) -> bool:
    """Western text has lone accents and quotes among its letters; Korean has runs of high bytes."""
    if re.search(rb"[\x80-\xff]{4}", data) or not _reads_as(data, "cp1252"):
        return False
    if not _reads_as(data, "cp949"):
        return True
    # Both are possible: the end of "Warden’s" is also a rare Hangul syllable.
    korean = data.decode("cp949")
    common_syllable = re.search(rb"[\xb0-\xc8][\xa1-\xfe]", data)
    return not common_syllable and bool(re.search("[A-Za-z][가-힣一-鿿]|[가-힣一-鿿][A-Za-z]", korean))


_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]"
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")


def clean_text(text: str) -> str:
    """Composed Hangul and plain line ends, without the control characters that could steer a terminal."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", _LINE_END.sub("\n", _INVISIBLE.sub("", _COLOUR_CODE.sub("", text))))


def clean_line(text: str) -> str:
    """A name or a title: clean text on one line."""
    return clean_text(text).replace("\n", " ").replace("\t", " ").replace("\xa0", " ").strip()
