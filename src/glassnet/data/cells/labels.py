"""Labels and gaps: when two spellings mean the same thing."""

import collections
import re
import unicodedata

# Case matters here: "Na" is sodium, "Nan" is a name, and "None" is an answer.
GAPS = frozenset(
    {"", "NA", "N/A", "n/a", "N/a", "n.a.", "N.A.", "?", "#N/A", "#NA", "<NA>"}
    | {"NaN", "nan", "NaT", "NULL", "null", "\\N"}
)
SYNONYMS = {"true": "yes", "y": "yes", "false": "no", "n": "no"}
UNSEEN = -1  # the code of a label that was not studied

# These stand in for a missing number. Among labels, they are labels.
PLACEHOLDER = re.compile(r"[-–—.…:]+|na|[-+]?inf(?:inity)?|#[a-z/0]+[!?]|#n/?[bdv]|###+", re.IGNORECASE)
INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\ufeff]")  # zero widths and marks of direction

_TRUTHS = {"no": 0, "yes": 1, "0": 0, "1": 1, "f": 0, "t": 1}
_WHOLE_WITH_POINT = re.compile(r"-?\d+\.0+")
_DIGIT_CODE = re.compile(r"0*([0-9]+)(?:(\.[0-9]*[1-9])0*)?")
# ASCII as East Asian keyboards type it, and as word processors "correct" it.
_LOOKALIKES = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans("‘’“”–—", "''\"\"--")


def label(value: object) -> str:
    """Spell a value as a label. Spreadsheets keep 3 as 3.0, and both must be the same label."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e16:
        return str(int(value))
    return str(value)


def tidy(text: str) -> str:
    """Drop what cannot be seen: padding, doubled or no-break spaces, and the way an accent is stored."""
    if text.isascii():
        return " ".join(text.split())
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", text).split()))


def label_key(value: object) -> str:
    """What labels are matched by: ` Paris` is `PARIS`, `3.0` is `3`, and `TRUE` is `yes`."""
    key = tidy(label(value))
    key = (key if key.isascii() else key.translate(_LOOKALIKES)).casefold()
    return key.partition(".")[0] if _WHOLE_WITH_POINT.fullmatch(key) else SYNONYMS.get(key, key)


def without_zeros(key: str) -> str:
    """A code as a spreadsheet leaves it, having taken it for a number: `01067` is `1067`, `008.40` `8.4`."""
    found = _DIGIT_CODE.fullmatch(key) if len(key) < 40 else None
    return "".join(found.groups("")) if found else key


def codes_by_key(codes: dict[str, int]) -> dict[str, int]:
    """A label also answers without single quotes, and a code without zeros unless another would too."""
    unquoted = {label_key(text[1:-1]): code for text, code in codes.items() if text[:1] == text[-1:] == "'"}
    exact = {label_key(text): code for text, code in codes.items()}
    bare = {key: without_zeros(key) for key in exact}
    counts = collections.Counter(bare.values())
    return unquoted | {bare[key]: code for key, code in exact.items() if counts[bare[key]] == 1} | exact


def category_code(text: str, codes: dict[str, int], by_key: dict[str, int]) -> int:
    """The code of the studied label that this text means. A gap is the label ""."""
    if text in codes:
        return codes[text]
    key = "" if text.strip() in GAPS else label_key(text)
    if key not in by_key and key.startswith("0"):
        return codes.get(without_zeros(key), UNSEEN)  # it may be the studied file that lost the zeros
    return by_key.get(key, UNSEEN)


def truth_code(text: str) -> float:
    """1 for yes, 0 for no, and NaN for anything else."""
    return _TRUTHS.get(label_key(text), float("nan"))


def name_key(name: str) -> str:
    """What column names are matched by: `Body Mass`, `body_mass` and `bodyMass` are one name."""
    return re.sub("[ _]+", "", tidy(name).translate(_LOOKALIKES).casefold().strip("'"))
