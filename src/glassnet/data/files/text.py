"""A file's bytes as UTF-8 text. A large file is handed on as a view, because copying it is slow."""

import codecs
import re
from itertools import pairwise

import charset_normalizer
import numpy as np
from numpy.typing import NDArray

from glassnet.data.cores import on_all_cores
from glassnet.data.files import bits
from glassnet.errors import InputError

CHUNK_BYTES = 2**20  # a scan's temporary arrays then stay in the processor's cache

_LINE_END = re.compile(rb"\n")
_BINARY = re.compile(rb"[\x01-\x08\x0e-\x19]")
_ENCODING_NAMES = {"utf_8": "UTF-8", "cp1252": "Windows-1252"}
_NOT_WESTERN = re.compile(
    rb"[\xc0-\xff]{4}|[\xb0-\xff]{6}|\xc3[\x80-\xbf]|(?:[\x81-\x9f][\x40-\xfc]){3}|[\x87-\x89\x9f][a-z]"
)
_OTHER_FORMATS = {
    "compressed. Unpack it first": re.compile(rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|\(\xb5/\xfd|Rar!\x1a"),
    "a PDF. Copy its table into a spreadsheet": re.compile(rb"%PDF"),
    "JSON. Save it as CSV": re.compile(rb'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*\[\s*["\d]'),
    "HTML or XML. Open it in a spreadsheet, and save it as CSV or .xlsx": re.compile(
        rb"\s*<(?:\?xml|!doctype|html|table[ >]|meta )", re.IGNORECASE
    ),
}


def as_utf8(data: memoryview, encoding: str | None) -> tuple[memoryview, str, list[str]]:
    """Return the text as UTF-8 that ends in a line break, the encoding that it came in, and any notes."""
    for what, start in _OTHER_FORMATS.items():
        if start.match(bytes(data[:1000]).removeprefix(codecs.BOM_UTF8)):
            raise InputError(f"It is {what}.")
    notes: list[str] = []
    if encoding is None and all(on_all_cores(_is_clean_utf8, chunks(data))):
        encoding = "UTF-8"
    else:
        text, encoding, notes = _decode(bytes(data), encoding)
        data = memoryview(text.replace(b"\0", b""))
    data = data[3:] if bytes(data[:3]) == codecs.BOM_UTF8 else data
    data = data[:-1] if bytes(data[-1:]) == b"\x1a" else data  # the end-of-file mark of old programs
    if len(_BINARY.findall(data[:4096])) * 50 > len(data[:4096]):
        raise InputError("It is not a table. Use CSV, TSV, text, Excel, OpenDocument or Parquet.")
    return data if bytes(data[-1:]) == b"\n" else memoryview(b"".join([data, b"\n"])), encoding, notes


def chunks(data: memoryview) -> list[NDArray[np.uint8]]:
    """Runs of whole lines, to share among the cores."""
    cuts = [0]
    while cuts[-1] < len(data):
        line_end = _LINE_END.search(data, cuts[-1] + CHUNK_BYTES)
        cuts.append(line_end.end() if line_end else len(data))
    return [np.frombuffer(data[start:end], np.uint8) for start, end in pairwise(cuts)]


def unix_lines(data: memoryview) -> bytes:
    """Make every line end a \\n. Text that Windows has translated twice ends its lines in \\r\\r\\n."""
    return bytes(data).replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _is_clean_utf8(text: NDArray[np.uint8]) -> bool:
    """Only what is not ASCII needs decoding. The detector would take as long as the whole reading."""
    if text.view(np.int8).min() > 0:
        return True
    foreign = bits.pack(text >= 128)
    try:  # each run keeps the byte after it, so that separate runs stay apart
        places = bits.positions(foreign | bits.after(foreign))
        text[places[places < len(text)]].tobytes().decode()
    except UnicodeDecodeError:
        return False
    return bool(text.min() > 0)  # zeros are a sign of UTF-16


def _decode(data: bytes, encoding: str | None) -> tuple[bytes, str, list[str]]:
    if encoding is not None:
        try:
            return data.decode(encoding).encode(), encoding, []
        except (LookupError, UnicodeError) as error:
            raise InputError(f'It cannot be read as "{encoding}" ({error}). Check --encoding.') from error
    # Left to choose among all code pages, the detector garbles most Windows-1252 files.
    known = ["utf_8", "cp1252", *(["utf_16", "utf_16_le", "utf_16_be"] if b"\0" in data[:10_000] else [])]
    best = charset_normalizer.from_bytes(data, cp_isolation=known, threshold=1.0).best()
    if best is None:
        raise InputError("It is not UTF-8, UTF-16 or Windows-1252 text. If it is text, give its --encoding.")
    notes = []
    if best.encoding == "cp1252" and (odd := _NOT_WESTERN.search(data, endpos=1_000_000)):
        line, seen = data.count(b"\n", 0, odd.start()) + 1, odd[0].decode("cp1252")
        notes.append(f'Read as Windows-1252, line {line} has "{seen}". If it is garbled, use --encoding.')
    return str(best).encode(), _ENCODING_NAMES.get(best.encoding, "UTF-16"), notes
