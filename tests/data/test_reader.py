"""However a table is saved, it reads as the clean file does, or the reader says why not."""

import csv
import gzip
import io
import re
from datetime import datetime, timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import glassnet as gn
from glassnet.data.columns import column_type
from glassnet.data.files import delimited
from glassnet.data.reader import AmbiguousError, ReadOptions, read

NAMES = ["day", "at", "city", "member", "price", "change", "count", "code", "note"]
TYPES = ["date", "time", "category", "boolean", "number", "number", "number", "category", "category"]
CITIES = ["Zürich", "None", "São Paulo", "Saint-Étienne"]
NOTES = ['said "no", twice', "a;b|c", "two lines", "ok"]

DATES = [
    "%Y-%m-%d",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d.%m.%Y",
    "%d %b %Y",
    "%B %d, %Y",
    "%d-%b-%y",
    "%Y/%m/%d",
    "%m/%d/%y",
]
STYLES = st.fixed_dictionaries(
    {
        "separator": st.sampled_from(",;\t|"),
        "sep_line": st.booleans(),
        "ending": st.sampled_from(["\n", "\r\n", "\r"]),
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "above": st.sampled_from(
            [
                [],
                [[]],
                [["Sales; by city, 2024"]],
                [["Report"], []],
                [["Made", "2024-05-01"], ["Rows", "24"], []],
            ]
        ),
        "blank_rows": st.booleans(),
        "blank_columns": st.booleans(),
        "padding": st.sampled_from(["", " "]),
        "marks": st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), (" ", ","), ("'", ".")]),
        "money": st.sampled_from(["{}", "${}", "{} €", "£{}"]),
        "negative": st.sampled_from(["-{}", "({})", "−{}", "{}-"]),
        "percent": st.sampled_from(["", "%", " %"]),
        "dates": st.sampled_from(DATES),
        "times": st.sampled_from(["%H:%M", "%H:%M:%S", "%I:%M %p"]),
        "gap": st.sampled_from(["", " ", "NA", "N/A", "?", "#N/A"]),
        "answers": st.sampled_from([("no", "yes"), ("FALSE", "True"), ("N", "Y")]),
        "mixed_case": st.booleans(),
        "totals": st.booleans(),
    }
)


def clean_table(seed):
    random = np.random.default_rng(seed)
    rows = range(24)
    return pd.DataFrame(
        {
            "day": [datetime(2024, 1, 1) + timedelta(days=5 * row) for row in rows],
            "at": [timedelta(minutes=int(minute)) for minute in random.integers(0, 1440, 24)],
            "city": [CITIES[row % 4] for row in rows],
            "member": [bool(row % 3) for row in rows],
            "price": [np.nan if row == 3 else round(random.uniform(1, 20_000), 2) for row in rows],
            "change": random.uniform(-9, 9, 24).round(1),
            "count": random.integers(1, 90_000, 24),
            "code": [f"{row % 3:03}" for row in rows],
            "note": [None if row == 5 else NOTES[row % 4] for row in rows],
        }
    )


def saved(table, style, order=NAMES):
    def number(value, decimals, form="{}"):
        text = f"{abs(value):,.{decimals}f}".translate(
            str.maketrans(dict(zip(",.", style["marks"], strict=True)))
        )
        negative = "-{}" if style["encoding"] == "cp1252" and "−" in style["negative"] else style["negative"]
        return (negative if value < 0 else "{}").format(form.format(text))

    spell = {
        "day": lambda day: day.strftime(style["dates"]),
        "at": lambda at: (datetime(2000, 1, 1) + at).strftime(style["times"]),
        "member": lambda answer: style["answers"][answer],
        "price": lambda price: number(price, 2, style["money"]),
        "change": lambda change: number(change, 1, "{}" + style["percent"]),
        "count": lambda count: number(count, 0),
        "note": lambda note: note.replace("two lines", f"two{style['ending']}lines"),
    }
    rows = [list(order)]
    for place, row in enumerate(table[order].astype(object).to_numpy()):
        cells = {
            n: style["gap"] if pd.isna(v) else spell.get(n, str)(v) for n, v in zip(order, row, strict=True)
        }
        if style["mixed_case"] and place in (6, 7):
            cells |= {name: cells[name].swapcase() for name in ("city", "member")}
        rows.append(list(cells.values()))
    if style["totals"] and len(table) > 1:
        sums = {"price": spell["price"](table.price.sum()), "count": spell["count"](table["count"].sum())}
        rows.append(["Total", *(sums.get(name, "") for name in order[1:])])
    rows = [[f"{style['padding']}{cell}{style['padding']}" for cell in row] for row in rows]
    if style["blank_columns"]:
        rows = [["", *row[:2], "", *row[2:], ""] for row in rows]
    if style["blank_rows"]:
        rows = [*rows[:4], [], *rows[4:9], [""] * len(rows[0]), *rows[9:], []]
    text = io.StringIO()
    text.write(f"sep={style['separator']}{style['ending']}" * style["sep_line"])
    dialect = {
        "delimiter": style["separator"],
        "lineterminator": style["ending"],
        "quoting": style["quoting"],
    }
    csv.writer(text, **dialect).writerows(style["above"] + rows)
    return text.getvalue().encode(style["encoding"])


def assert_same(frame, table):
    assert [column_type(frame[name]) for name in NAMES] == TYPES
    assert frame.member.cat.codes.tolist() == table.member.tolist()
    for name in set(NAMES) - {"member"}:
        assert frame[name].isna().tolist() == table[name].isna().tolist()
        assert frame[name].dropna().tolist() == table[name].dropna().tolist()


def read_text(text, **options):
    return read(text.encode(), ReadOptions(**options))


def column(*cells, separator=";", **options):
    lines = [f"name{separator}x", *(f'row{separator}"{cell}"' for cell in cells)]
    return read_text("\n".join(lines), **options).frame.x


@pytest.fixture(params=["small", "large"])
def any_size(request, monkeypatch):
    """Large files take a faster path, which must give the same answers."""
    if request.param == "large":
        monkeypatch.setattr(delimited, "SMALL_FILE_BYTES", 0)


@settings(max_examples=100)
@given(STYLES, st.integers(0, 99), st.booleans())
def test_any_mix_of_ways_to_save_a_table_gives_the_clean_table(style, seed, large):
    table = clean_table(seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delimited, "SMALL_FILE_BYTES", 0 if large else 10**6)
        frame = read(saved(table, style)).frame
    assert list(frame) == NAMES
    assert_same(frame, table)


@settings(max_examples=50)
@given(STYLES, st.permutations(NAMES), st.sampled_from([3, 4, 5, 6, 12]))
def test_one_row_is_read_with_a_models_types(style, order, row):
    table = clean_table(0).iloc[[row]].reset_index(drop=True)
    table["day"] = datetime(2024, 3, 25)
    assert_same(read(saved(table, style, order), expected=dict(zip(NAMES, TYPES, strict=True))).frame, table)


@settings(max_examples=200)
@given(st.binary(max_size=60) | st.text("a1,;\t\"'\n\r .-/:%0", max_size=60).map(str.encode))
def test_any_bytes_give_a_table_or_a_clear_error(data):
    try:
        reading = read(data)
    except gn.InputError as error:
        assert str(error).startswith(("Cannot read", "Column"))
    else:
        assert len(reading.frame) == len(reading.lines) > 0
        assert len(read(data, expected={}).written.rows(slice(None))) == len(reading.frame)


def test_a_name_with_brackets_is_not_a_pattern(tmp_path):
    (tmp_path / "márks [1].csv").write_text("a,b\n1,2\n")
    (tmp_path / "márks 1.csv").write_text("a,b\n8,9\n")
    assert gn.read_table(tmp_path / "márks [1].csv").to_numpy().tolist() == [[1, 2]]


def test_other_code_pages_are_read_by_option():
    data = "город,x\nКиев,1\n".encode("cp1251")
    assert read(data, ReadOptions(encoding="cp1251")).frame["город"][0] == "Киев"
    with pytest.raises(gn.InputError, match="--encoding"):
        read(data, ReadOptions(encoding="utf-8"))


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (" a ,a,,b\n1,2,3,4\n5,6,7,8\n", ["a", "a (2)", "column 3", "b"], 2),
        (",value\n0,3.5\n1,4.5\n", ["column 1", "value"], 2),
        ("Title,,\nx,y,z\n1,2,3\n", ["x", "y", "z"], 1),
        ("Sales, north\nx,y\n1,2\n3,4\n5,7\n".replace("north\n", "north\n\n"), ["x", "y"], 3),
        ("Made,2024-01-31\nRows,3\n\ncity,y\na,2\nb,4\nc,7\n", ["city", "y"], 3),
        ("Sales, north, by week, 2024\nx,y\n1,2\n3,4\n5,7\n", ["x", "y"], 3),
        ("Birds\nname,colour\nrook,black\njay,blue\n", ["name", "colour"], 2),
        ("Birds, by colour\n\nname,colour\nrook,black\njay,blue\n", ["name", "colour"], 2),
        ("Prices\n\nprice\n1,5\n2,5\n3,25\n", ["price"], 3),
        ("price\n1,5\n2,5\n", ["price"], 2),
        ("city\nNew York\nParis\nSan Juan\n", ["city"], 3),
        ("when\n2024-01-31 10:00\n2024-02-01 11:00\n", ["when"], 2),
        ("Weight, kg;Height, m\n70,5;1,8\n81,5;1,7\n", ["Weight, kg", "Height, m"], 2),
        ("id,tags\n1,a|b|c\n2,d|e|f\n3,g|h|i\n", ["id", "tags"], 3),
        ("country,2019,2020\nChad,1.5,2.5\nPeru,3.5,4.5\n", ["country", "2019", "2020"], 2),
        ("0,1,2\n0.5,7,3\n0.1,9,4\n", ["0", "1", "2"], 2),
        ("5.1,3.5,setosa\n4.9,3.0,setosa\n", ["column 1", "column 2", "column 3"], 2),
        ("mass,length\n(kg),(m)\n1,2\n3,4\n", ["mass", "length"], 2),
        ("  x   y  kind\n  1  2.5  a\n 10  3.5  b\n", ["x", "y", "kind"], 2),
        ("a b c\n5 162 60\n2 110 60\n12 101 101\n4 101 42\n", ["a", "b", "c"], 4),
        ("yearly price\n1 200\n12 500\n3 400\n", ["yearly price"], 3),
        ("| x | y |\n|---|---|\n| 1 | 2 |\n", ["x", "y"], 1),
        ("# made by hand, v2\n# rows: 2\na,b\n1,2\n3,4\n", ["a", "b"], 2),
        ("a,,\n1,2,3\n4,5,6\n", ["a", "column 2", "column 3"], 2),
        ("first name,city\n\nann,rome\nbob,oslo\n", ["first name", "city"], 2),
        ("Name      Age  City\nAnn Lee   30   New York\nBob       41   Rome\n", ["Name", "Age", "City"], 2),
        ('"a" "b"\n"1" 3 4\n"2" 5 6\n', ["column 1", "a", "b"], 2),
        ('"a,b"\n"1,""x,y"""\n"3,z"\n', ["a", "b"], 2),
        ("a,b\r\r\n1,2\r\r\n3,4\r\r\n", ["a", "b"], 2),
        ("x,y\n1,2\nx,y\n3,4\n", ["x", "y"], 2),
        ("x,y\n1,2\n3,4\n\nSource: the census\n", ["x", "y"], 2),
        ('part,y\n5" pipe,2\n"a\nb",4\n', ["part", "y"], 2),
    ],
)
def test_the_table_is_found_in_the_file(text, names, rows, any_size):
    frame = read_text(text).frame
    assert (list(frame), len(frame)) == (names, rows)


def test_the_header_can_be_given():
    assert list(read_text("7,3\n1,2\n5,6\n", header=1).frame) == ["7", "3"]
    assert len(read_text("a,b\nc,d\n", header=0).frame) == 2


@pytest.mark.parametrize(
    ("cells", "option", "choice", "first"),
    [
        (["03/04/2024", "05/06/2024"], "dates", "day-first", pd.Timestamp("2024-04-03")),
        (["03/04/2024", "05/06/2024"], "dates", "month-first", pd.Timestamp("2024-03-04")),
        (["24-03-15", "24-03-28", "24-04-02"], "dates", "year-first", pd.Timestamp("2024-03-15")),
        (["13/04/2024", "04/14/2024", "05/06/2024"], "dates", "day-first", pd.Timestamp("2024-04-13")),
        (["1,234", "5,678"], "decimal", "point", 1234),
        (["1,234", "5,678"], "decimal", "comma", 1.234),
        (["1.234", "5.678"], "decimal", "comma", 1234),
    ],
)
def test_an_ambiguous_column_names_the_option_that_settles_it(cells, option, choice, first, any_size):
    with pytest.raises(AmbiguousError, match=f'"x".*--{option} {choice}'):
        column(*cells)
    assert column(*cells, **{option: choice})[0] == first


def test_other_columns_settle_an_ambiguous_one(any_size):
    frame = read_text("a;b;c;d\n1,234;03/04/2024;0,5;04/25/2024\n").frame
    assert (frame.a[0], frame.b[0]) == (1.234, pd.Timestamp("2024-03-04"))
    assert read_text('a,b\n"1,234",0.5\n').frame.a[0] == 1234
    assert read_text('a,b\n1.234,"0,5"\n').frame.a[0] == 1234
    assert read_text("a,b\n1.234,5\n").frame.a[0] == 1.234


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["None", "Some", "None"], "category"),
        (["Na", "K", "Nan"], "category"),
        (["01234", "98765"], "category"),
        (["123456789012345678", "123456789012345679"], "category"),
        (["0", "1", "2", "3+"] * 10, "category"),
        (["1st", "2nd", "3rd"], "category"),
        (["1.2.10", "1.3.11"], "category"),
        (["10-20", "20-30"], "category"),
        (["0", "1"], "number"),
        (["12 kg", "7.5 kg"], "number"),
        (["1e3", "-2.5E-2"], "number"),
        (["Yes", "yes"], "boolean"),
        (["6pm", "12:05 AM"], "time"),
        (["Mon, 1st April 2024", "3 März 2024"], "date"),
        ([f"id-{row}" for row in range(60)], "text"),
    ],
)
def test_types(cells, kind, any_size):
    typed = column(*cells)
    assert (column_type(typed), typed.isna().sum()) == (kind, 0)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["$1,234", "($5,678)", "-$4", "$-"], [1234, -5678, -4, 0]),
        (["1\u202f234,5", "−2\xa0000,25"], [1234.5, -2000.25]),
        (["12,34,567.5", "１２"], [1234567.5, 12]),
        (["6.30 pm", "12:00 a.m."], [pd.Timedelta("18:30:00"), pd.Timedelta(0)]),
        (["01/2024", "2024-02"], [pd.Timestamp("2024-01-01"), pd.Timestamp("2024-02-01")]),
        (["it's", "It’s", "ＩＴ'Ｓ "], ["it's"] * 3),
    ],
)
def test_values(cells, values, any_size):
    assert column(*cells).tolist() == values


@pytest.mark.parametrize(
    ("cells", "note"),
    [
        (["5%", "0.07", "8%"], "mixes percentages and fractions"),
        (["1.5", "2.5", "3,5"], "mixes decimal marks"),
        (["$1", "$2", "$3", "€4"], '"€4" on line 5'),
        (["1/13/67", "2/14/88"], "was read as 2067"),
        (["Paris", "Paris.", "Rome"], '"Paris." on line 3'),
    ],
)
def test_a_doubtful_cell_is_pointed_out(cells, note):
    assert note in read_text("\n".join(["k;x", *(f"row;{cell}" for cell in cells)])).notes[0]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (gzip.compress(b"a,b\n1,2\n"), "compressed"),
        (b'[{"a": 1, "b": 2}]', "JSON"),
        (b"<html><table><tr><td>1", "HTML"),
        (b"a,b\n", "no rows"),
    ],
)
def test_other_kinds_of_file_are_named(data, message):
    with pytest.raises(gn.InputError, match=message):
        read(data)


def test_a_likely_wrong_code_page_is_pointed_out():
    data = "city,population\nMoscow,13\nКиев,3\nRome,3\n".encode("cp1251")
    assert re.search("line 3.*--encoding", read(data).notes[0])


def test_zoned_times_are_the_same_instant():
    assert column("2024-07-01T12:00:00Z", "2024-07-01T08:00:00-04:00").nunique() == 1
    assert column("1 Jul 2024 12:00 UTC", "1 Jul 2024 5:30 PM +0530").nunique() == 1
    assert column("2024-07-01 08:00 EDT", "2024-07-01 14:00 CEST").nunique() == 1


def test_a_stray_word_is_a_gap_and_its_line_is_named(any_size):
    reading = read_text('Title\n\nx,note\n1,"a\nb"\n\n2,c\noops,d\n4,e\n')
    assert reading.frame.x.isna().tolist() == [False, False, True, False]
    assert '"oops" on line 8' in reading.notes[-1]


def test_a_column_that_stray_words_turn_into_labels_says_so():
    assert '"3+" on lines 5, 9' in read_text("x\n" + "0\n1\n2\n3+\n" * 10).notes[0]


@pytest.mark.parametrize(
    ("late", "kind", "value"),
    [("007", "category", "007"), ('"1,500"', "number", 1500), ("2.5", "number", 2.5), ("$4", "number", 4)],
)
def test_a_late_cell_counts_as_much_as_an_early_one(late, kind, value):
    rows = "1000000,0.25\n" * 50_000
    frame = read_text(f"x,y\n{rows}{late},0.5\n3,0.5\n").frame
    assert (column_type(frame.x), frame.x[50_000]) == (kind, value)


def test_lines_are_counted_through_a_large_file_with_line_breaks_in_cells():
    rows = '1.5,"a\nb"\n' * 60_000
    assert '"oops" on line 120002' in read_text(f"x,y\n{rows}oops,c\n").notes[0]


def test_ragged_rows_are_named(any_size):
    with pytest.raises(gn.InputError, match="too many cells on line 3"):
        read_text("a,b\n1,2\n3,4,5\n6,7\n")
    with pytest.raises(gn.InputError, match="too many cells on line 3"):
        read_text("a,b,\n1,2,\n3,4,5,\n6,7,\n")
    assert "too few cells on line 3" in read_text("a,b,c\n1,2,3\n4,5\n6,7,8\n").notes[0]
    with pytest.raises(gn.InputError, match=r'too few cells on line 3.*"no" under "b"'):
        read_text("a,b,c\nx,1,yes\ny,no\nz,3,no\n")


@pytest.mark.parametrize("rest", ['3,"d"\n', "3,d\n", ""])
def test_an_unclosed_quote_does_not_swallow_rows(rest):
    with pytest.raises(gn.InputError, match="line 3"):
        read_text(f'x,y\n1,a\n2,"b\n{rest}')


@pytest.mark.parametrize(
    "last", ["Total,10,100", "TOTAL:,,99", ",10,100", "All shops,10,100", "Average,2.5,25"]
)
def test_a_totals_row_is_left_out_and_named(last, any_size):
    reading = read_text(f"shop,a,b\np,1,10\nq,2,20\nr,3,30\ns,4,40\n{last}\n")
    assert (len(reading.frame), reading.notes) == (4, ["Left out line 6: a totals row."])


@pytest.mark.parametrize(
    "rows",
    [
        "p,1 q,2 Subtotal,3 r,3 s,4 Subtotal,7 Total,10",
        "p,1 q,2 North_Total,3 r,3 s,4 South_Total,7 Grand_Total,10",
        "Total,10 p,1 q,2 r,3 s,4",
        "p,1 q,2 r,3 s,4 Total,10 Mean,2.5 Max,4",
        "p,1 q,2 r,3 s,4 Total,",
    ],
)
def test_subtotals_and_summaries_are_left_out(rows, any_size):
    reading = read_text("shop,a\n" + rows.replace(" ", "\n").replace("_", " "))
    assert reading.frame.shop.tolist() == list("pqrs")


@pytest.mark.parametrize("last", ["Total Recall,7,70", "Average,3,20", "t,10,5"])
def test_a_row_that_only_resembles_a_total_stays(last):
    assert len(read_text(f"film,a,b\np,1,10\nq,2,20\nr,3,30\ns,4,40\n{last}\n").frame) == 5


def test_a_models_columns_are_found_under_other_spellings_and_the_rest_are_left_alone():
    reading = read(
        b"Body Mass ,ZIP,when\n3.50,12,03/04/2024\n", expected={"body_mass": "number", "zip": "category"}
    )
    assert reading.frame.iloc[0].tolist() == [3.5, "12", "03/04/2024"]
    assert reading.written.names == ["Body Mass", "ZIP", "when"]
    assert reading.written.rows(slice(None)) == ["3.50,12,03/04/2024"]


@pytest.mark.parametrize(
    "text", ["k,7\na,1\nTotal,1\n", "k,7\n(name),(kg)\na,1\n", "Shops, by size\nk,7\na,1\n", "k,7\na,1\n"]
)
def test_one_row_is_found_among_titles_units_and_totals(text):
    frame = read(text.encode(), expected={"k": "category", "7": "number"}).frame
    assert frame.to_dict("list") == {"k": ["a"], "7": [1]}


def test_types_can_be_given():
    frame = read_text("a,b,c\n007,45382,1\n", types={"a": "number", "b": "date", "c": "boolean"}).frame
    assert (frame.a[0], frame.b[0], frame.c.cat.codes[0]) == (7, pd.Timestamp("2024-03-31"), 1)
    with pytest.raises(gn.InputError, match='Did you mean "price"'):
        read_text("price\n1\n", types={"prise": "number"})
    with pytest.raises(gn.InputError, match='should hold numbers, but has "red" on line 2'):
        read_text("price,b\nred,1\n", types={"price": "number"})


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "parquet"])
def test_workbooks_and_parquet_read_as_the_text_does(suffix, tmp_path):
    table, path = clean_table(1), tmp_path / f"table.{suffix}"
    clocks = table.assign(at=[(datetime(2000, 1, 1) + at).time() for at in table["at"]])
    if suffix == "parquet":
        clocks.to_parquet(path)
    else:
        clocks.to_excel(path, index=False, startrow=2, startcol=1)
    assert_same(gn.read_table(path), table)
    with pytest.raises(gn.InputError, match="damaged"):
        read(path.read_bytes()[:-40])


@pytest.mark.parametrize("name", ["merged.xlsx", "merged.ods"])
def test_a_label_merged_down_several_rows_belongs_to_each(name, tmp_path):
    index = pd.MultiIndex.from_product([["north", "south"], ["p", "q"]], names=["region", "shop"])
    pd.DataFrame({"sales": [1, 5, 2, 9]}, index).to_excel(tmp_path / name)
    assert gn.read_table(tmp_path / name).region.tolist() == ["north", "north", "south", "south"]


def test_parquet_lists_and_infinities_do_not_stop_the_reading():
    frame = read(pd.DataFrame({"tags": [[1], [2, 3]], "x": [1.5, np.inf]}).to_parquet()).frame
    assert (column_type(frame.tags), frame.x.isna().tolist()) == ("category", [False, True])


def test_the_sheet_with_a_table_is_read_unless_another_is_asked_for(tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.DataFrame({"Read me": ["Made by the shop"]}).to_excel(book, sheet_name="Notes", index=False)
        pd.DataFrame({"a": [1.234, "oops", "2,5"], "b": [1, "#DIV/0!", 3]}).to_excel(
            book, sheet_name="May", index=False
        )
        pd.DataFrame({"c": [9]}).to_excel(book, sheet_name="June", index=False)
    reading = read(tmp_path / "book.xlsx")
    assert reading.frame.a.dropna().tolist() == [1.234, 2.5]
    assert all(
        word in " ".join(reading.notes) for word in ("--sheet", '"oops" on row 3', '"#DIV/0!" on row 3')
    )
    assert list(gn.read_table(tmp_path / "book.xlsx", sheet="june")) == ["c"]
    with pytest.raises(gn.InputError, match='Did you mean "June"'):
        gn.read_table(tmp_path / "book.xlsx", sheet="Jnue")
