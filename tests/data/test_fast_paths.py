"""What makes large files quick must agree with the plain way of doing the same thing."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glassnet.data import columns
from glassnet.data.cells.dates import parse_date
from glassnet.data.cells.numbers import parse_number
from glassnet.data.cells.shapes import parse_dates, parse_numbers
from glassnet.data.files import body, delimited, outline
from glassnet.data.reader import ReadOptions, read
from glassnet.data.writing import csv_rows

NUMBERS = ["#", "#.###", "#,###", "(£#,###.##)", "-#.###.###,#", "## ###,## €", "#e-#", "#,#E+#", "## m2"]
NUMBERS += ["Rs. ##.#", "##-", ".##%", "#." + "#" * 17, "#'###", "#.#.#", "−#,##", "#１", "#,##,###", "#e###"]
DATES = ["1#/0#/20##", "#/#/## #:## PM", "20##-0#-1#T0#:1#:2#.###+0#:00", "2# May 19##", "0#.0#.20## 1#:3#"]


def filled_in(patterns, seed):
    random = np.random.default_rng(seed)
    return ["".join(str(random.integers(10)) if mark == "#" else mark for mark in p) for p in patterns * 60]


@pytest.mark.parametrize("seed", range(3))
def test_cells_read_by_shape_are_those_read_one_by_one(seed):
    texts = filled_in(NUMBERS, seed)
    together, alone = parse_numbers(texts), [parse_number(text) for text in texts]
    np.testing.assert_array_equal(np.c_[together.point, together.comma], [number[:2] for number in alone])
    assert together.units.tolist() == [number.unit for number in alone]
    texts = filled_in(DATES, seed)
    np.testing.assert_array_equal(parse_dates(texts), [parse_date(text) for text in texts])


CELLS = st.text('a0,"\n 7', max_size=30).map("x{}".format) | st.sampled_from(["007", "0.5", "10"])


@settings(max_examples=100)
@given(
    st.lists(st.lists(CELLS, min_size=1, max_size=4), min_size=1, max_size=20),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([16, 100, 10_000]),
)
def test_the_outline_is_what_a_csv_parser_finds(rows, ending, chunk):
    text = io.StringIO()
    csv.writer(text, lineterminator=ending).writerows(rows)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("glassnet.data.files.text.CHUNK_BYTES", chunk)
        view, found = outline.outline(memoryview(text.getvalue().encode()), ",")
    data = bytes(view)
    assert found.widths.tolist() == [len(row) for row in rows]
    assert found.lines.tolist() == [data.count(b"\n", 0, offset) + 1 for offset in found.offsets]
    assert [next(csv.reader(io.StringIO(data[offset:].decode()))) for offset in found.offsets] == rows
    assert found.padded >= {place for row in rows for place, cell in enumerate(row) if cell == "007"}


@pytest.fixture(scope="module")
def orders():
    """Large enough for every fast path, with each surprise far down its column."""
    rows, random = 60_000, np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "id": [f" C-{row}" for row in range(rows)],
            "placed": pd.date_range("2020-01-01", periods=rows, freq="97s").astype(str),
            "shipped": pd.date_range("2020-01-01", periods=rows, freq="89s").astype(str),
            "price": [f"{value:.2f}" for value in random.uniform(0, 900, rows)],
            "weight": [f"{value:.2f}" for value in random.uniform(0, 900, rows)],
            "count": random.integers(0, 999, rows).astype(str),
            "code": random.integers(1, 99, rows).astype(str),
            "kind": ["A1"] * 2_000 + ["01"] * (rows - 2_000),
        },
        dtype=object,
    )
    table.loc[50_000] = ["NA", "N/A", "soon", "NA", "heavy", "", "07", "True"]
    return table


def test_a_large_file_reads_as_it_would_cell_by_cell(orders, monkeypatch):
    data = orders.to_csv(index=False, lineterminator="\r\n").encode()
    monkeypatch.setattr(body, "BLOCK_BYTES", 1)
    quick = read(data)
    monkeypatch.setattr(delimited, "SMALL_FILE_BYTES", len(data))
    monkeypatch.setattr(columns, "convert_in_bulk", lambda *_: None)
    plain = read(data)
    pd.testing.assert_frame_equal(quick.frame, plain.frame)
    assert quick.notes == plain.notes
    assert [note.count("line 50002") for note in quick.notes] == [1, 1, 1]
    assert quick.frame.kind.cat.categories.tolist() == ["01", "A1", "True"]


def test_rows_that_will_be_written_back_keep_their_spelling(orders):
    reading = read(orders.to_csv(index=False).encode() + b"\nTotal\n", expected={"price": "number"})
    assert reading.written.rows(slice(None)) == orders.to_csv(index=False).splitlines()[1:]


AWKWARD = st.text('=+-@1a ,;"\n\u00a0＝é', max_size=4)


@settings(max_examples=150)
@given(
    st.lists(st.tuples(AWKWARD, st.sampled_from(["-1.50", "", "2e3", "NA"]), AWKWARD), max_size=8),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
)
def test_rows_copied_as_bytes_are_those_written_cell_by_cell(rows, separator, quoting, ending):
    text = io.StringIO()
    table = [("a", "n", "b"), *[("x", "0.25", "y")] * 12, *rows, ("x", "0.5", "y")]
    table = [(first, number, "k", "m", last) for first, number, last in table]  # so that none is a heading
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=ending).writerows(table)
    data, options = text.getvalue().encode(), ReadOptions(separator=separator, header=1)
    plain = read(data, options, expected={}).written
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delimited, "SMALL_FILE_BYTES", 0)
        quick = read(data, options, expected={}).written
    assert quick.rows(slice(0, 13)) + quick.rows(slice(10, None))[3:] == plain.rows(slice(None))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_floats_are_written_with_the_digits_that_str_gives(dtype):
    random = np.random.default_rng(0)
    numbers = random.normal(size=20_000) * 10.0 ** random.integers(-44, 37, 20_000)
    numbers = np.r_[numbers, np.arange(1000) / 100, -np.inf, np.inf].astype(dtype)
    written = csv_rows(pd.DataFrame({"a": numbers, "b": np.nan}))
    assert [float(row.removesuffix(",")) for row in written] == [float(str(number)) for number in numbers]


@pytest.mark.parametrize("zone", ["", "Z", "+05:30"])
def test_many_timestamps_keep_their_zone(orders, zone):
    frame = read((orders.placed.drop(50_000) + zone).to_csv().encode()).frame
    assert frame.placed[0] == pd.Timestamp(f"2020-01-01 00:00{zone}").to_datetime64()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_one_late_accent_decides_the_encoding(encoding, monkeypatch):
    monkeypatch.setattr("glassnet.data.files.text.CHUNK_BYTES", 1000)
    frame = read(("city,n\n" + "Rome,1\n" * 5000 + "Zürich,2\nBogotá").encode(encoding)).frame
    assert (list(frame), frame.city[5000:].tolist()) == (["city", "n"], ["Zürich", "Bogotá"])


def test_a_late_thousand_is_not_read_as_one():
    data = ("a;b\n" + "999;12345\n" * 60_000 + "1.000;1\n").encode()
    with pytest.raises(ValueError, match="--decimal"):
        read(data)
