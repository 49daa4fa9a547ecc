"""Files as banks, surveys, databases and hand-kept spreadsheets really write them."""

import csv
import io

import openpyxl
import pandas as pd
import pytest

import glassnet as gn
from glassnet.data.columns import column_type
from glassnet.data.files import delimited
from glassnet.data.reader import AmbiguousError, ReadOptions, read

SHOPS = "shop,a,b\np,1,2\nq,3,4\nr,5,7\ns,2,9\n"
CLEAN = {"shop": list("pqrs"), "a": [1, 3, 5, 2], "b": [2, 4, 7, 9]}


@pytest.fixture(autouse=True, params=["small", "large"])
def any_size(request, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(delimited, "SMALL_FILE_BYTES", 0)


def column(*cells):
    return read("\n".join(["k;x", *(f"row;{cell}" for cell in cells)]).encode()).frame.x


def workbook(*sheets, merged=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "ending",
    [
        "Source: the census,,",
        "(4 rows)",
        "\nConfidential",
        "\nNotes:\n1. Prices exclude tax, delivery and fees\nSource: the census",
        "\nNote: prices exclude tax, delivery, fees, and tips",
        ",,\nExported by,the shop,\nExported on,2024-01-31,",
        "\nSummary,,\nRegion,Count,Budget\nN,12,100\nS,13,200",
        "\nDay,Views\n1/1/24,10\n1/2/24,20",
        "Total,11,22\n\nProvisional figures",
        ",11,5.1",
        "Razem,11,",
        "Average,2.8,5.5",
        "Total,11 kg,22 kg",
    ],
)
@pytest.mark.parametrize("kind", ["text", "workbook"])
def test_what_lies_under_the_table_is_left_out_and_named(ending, kind):
    text = f"{SHOPS}{ending}\n"
    rows = [line.split(",")[:3] for line in text.splitlines()]
    if kind == "workbook" and "Day" in ending:
        rows[6].append("Rate")  # a sheet has no short rows, so only new names over numbers show a new table
    if kind == "workbook" and "Note:" in ending:
        rows[-1] = [ending.strip()]
    reading = read(text.encode() if kind == "text" else workbook(rows))
    assert reading.frame.to_dict("list") == CLEAN
    assert reading.notes[0].startswith("Left out")


def test_the_note_on_another_table_says_how_to_read_it():
    data = f"{SHOPS}\nRegion,Count,Budget\nN,12,100\nS,13,200\n".encode()
    assert "--header 7" in read(data).notes[0]
    assert read(data, ReadOptions(header=7)).frame.Budget.tolist() == [100, 200]


@pytest.mark.parametrize(
    "ending", ["New shop,,", "\nt,NA,4", "\nt,oops,5", "\nt,closed,closed\nu,1,1", '"t\nt",1,1\nNew shop,,']
)
def test_a_last_row_with_gaps_is_still_data(ending):
    assert len(read(f"{SHOPS}{ending}\n".encode()).frame) == 4 + ending.count(",") // 2


@pytest.mark.parametrize(
    "rows", ["p,10,0 q,20,1 r,15,1 ,33,2", "#a,1,2 #b,3,4 #c,5,6 #d,,", "A,1,2 B,3,4 C,5,6 (none),,"]
)
def test_a_last_row_that_only_resembles_a_total_or_a_remark_stays(rows):
    assert len(read(f"k,a,b {rows}".replace(" ", "\n").encode()).frame) == 4


@pytest.mark.parametrize(
    "text",
    [
        "shop,a,b\np,1,2\nq,3,4\nTotal North,4,6\nr,5,7\ns,2,9\nTotal South,7,16\nTotal,11,22\n",
        "shop,a,b\np,1,2\nq,3,4\n,4,6\nr,5,7\ns,2,9\n,7,16\n",
        "shop,a,b\np,1,2\n# restarted\nq,3,4\nr,5,7\ns,2,9\n",
        "\ufeffshop,a,b\np,1,2\nq,3,4\n\ufeffshop,a,b\nr,5,7\nShop,A,B\ns,2,9\n",
        SHOPS.replace("\n", ";;\n"),
        SHOPS.replace("\n", "\nWhich shop?,How many?,How much?\n{id1},{id2},{id3}\n", 1),
        SHOPS.replace("\n", "\n-,$,-\n", 1),
        "# made by hand\n# " + SHOPS.replace(",", " "),
    ],
)
def test_the_clean_table_is_found(text):
    assert read(text.encode()).frame.to_dict("list") == CLEAN


def test_joined_files_with_their_columns_in_another_order_are_refused():
    with pytest.raises(gn.InputError, match="line 6, in another order"):
        read(f"{SHOPS}shop,b,a\nt,1,2\n".encode())


@pytest.mark.parametrize("first", ["-,-", "unknown,unknown", "tbd,n.d."])
def test_a_first_row_of_stand_ins_is_not_a_row_of_units(first):
    assert len(read(SHOPS.replace("1,2", first).encode()).frame) == 4


@pytest.mark.parametrize(
    ("top", "names"),
    [
        ("shop,Sales,,Cost,\n,Q1,Q2,Q1,Q2", "shop,Sales Q1,Sales Q2,Cost Q1,Cost Q2"),
        (",2023,,2024,\nshop,in,out,in,out", "shop,2023 in,2023 out,2024 in,2024 out"),
        ("shop,x,x,y,y\n,mean,sd,mean,sd", "shop,x mean,x sd,y mean,y sd"),
        ("Sales, north, by week\nshop,a,a,b,c", "shop,a,a (2),b,c"),
    ],
)
def test_two_rows_of_names_are_joined(top, names):
    frame = read(f"{top}\np,1,2,3,4\nq,5,6,7,8\nr,2,2,9,1\n".encode()).frame
    assert (",".join(frame), len(frame)) == (names, 3)


def test_a_surveys_row_of_choices_is_not_an_answer():
    data = b"id,Fruit?,,,Rating\n,Apple,Pear,Plum,Response\n1,Apple,,Plum,Good\n2,,Pear,,Bad\n3,Apple,,,Bad\n"
    assert list(read(data).frame) == ["id", "Fruit? Apple", "Fruit? Pear", "Fruit? Plum", "Rating"]
    assert read(data, expected={"Rating": "category"}).frame.Rating.tolist() == ["Good", "Bad", "Bad"]


def test_a_gap_in_a_lined_up_table_keeps_its_place():
    frame = read(b"name     age   score\nAnn Lee  30    1.5\nBob            2.5\nCy       41    3.5\n").frame
    assert (frame.age.isna().tolist(), frame.score.tolist()) == ([False, True, False], [1.5, 2.5, 3.5])


def test_a_printed_frame_is_read():
    frame = pd.DataFrame(CLEAN)
    assert read(frame.to_string().encode()).frame[list(CLEAN)].to_dict("list") == CLEAN


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["CHF 1'200.–", "CHF 45.50", "CHF -5.-"], [1200, 45.5, -5]),
        ([f"{count},- €" for count in range(10, 20)], list(range(10, 20))),
        (["\u200e-1.5", "\u202a2.5\u202c"], [-1.5, 2.5]),
        (['="007"', '="120"'], ["007", "120"]),
        (["2-door", "4-door"], ["2-door", "4-door"]),
        (["2009-10", "2010-11", "2011-12"], ["2009-10", "2010-11", "2011-12"]),
        (["59:30", "1:02:10"], [pd.Timedelta("00:59:30"), pd.Timedelta("01:02:10")]),
        (["18:30", "9:02:10"], [pd.Timedelta("18:30:00"), pd.Timedelta("09:02:10")]),
    ],
)
def test_values(cells, values):
    assert column(*cells).tolist() == values


@pytest.mark.parametrize(
    "cell",
    [
        "Oct-24",
        "Dienstag, 1. Oktober 2024",
        "mardi 1er octobre 2024",
        "2024. 10. 01.",
        "2024年10月1日",
        "01.10.2024, 0:00 Uhr",
        "1 Oct 2024 - 00:00",
        "Tue Oct 01 2024 02:00:00 GMT+0200 (Central European Summer Time)",
    ],
)
def test_dates(cell):
    assert column(cell).tolist() == [pd.Timestamp("2024-10-01")]


def test_days_that_look_like_years_are_pointed_out():
    assert "without a year" in read(b"day,x\nJan-15,1\nJan-16,2\n").notes[0]


def test_statistical_offices_marks_are_gaps():
    assert column_type(column("..", "1.5", ":", "…", "#NV", "2.5")) == "number"


def test_thousands_with_points_are_not_taken_for_decimals_in_a_file_with_commas():
    with pytest.raises(AmbiguousError, match="--decimal"):
        read(b"a,b\n1.200,x\n950,y\n12.500,z\n")
    assert read(b"a,b\n1.234,x\n950,y\n").frame.a.tolist() == [1.234, 950]


def test_a_cover_sheet_is_passed_over():
    cover = [["Title", "Sales"], ["Author", "The shop"], ["Year", 2024]]
    table = [line.split(",") for line in SHOPS.splitlines()]
    assert read(workbook(cover, table)).frame.to_dict("list") == CLEAN


def test_a_csv_file_in_one_column_of_a_sheet_is_split():
    assert read(workbook([[line] for line in SHOPS.splitlines()])).frame.to_dict("list") == CLEAN


def test_merged_names_are_joined():
    rows = [
        ["Shop", "Sales", None, "Cost"],
        [None, "Q1", "Q2", "Q1", "Q2"],
        ["p", 1, 2, 3, 4],
        ["q", 5, 6, 7, 9],
    ]
    frame = read(workbook(rows, merged=["A1:A2", "B1:C1", "D1:E1"])).frame
    assert list(frame) == ["Shop", "Sales Q1", "Sales Q2", "Cost Q1", "Cost Q2"]


PEOPLE = [["name", "city", "age"], ["O'Brien", "Cork, IE", 31], ['Al "Bo"', "Rome", 4.5], ["Li", "a\nb", ""]]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC, csv.QUOTE_MINIMAL])
@pytest.mark.parametrize("escapes", [{}, {"doublequote": False, "escapechar": "\\"}])
def test_single_quotes_give_what_double_quotes_do(separator, quoting, escapes):
    if escapes and quoting == csv.QUOTE_MINIMAL:
        escapes = {}  # it would leave O\'Brien outside any quotes
    clean, single, rows = io.StringIO(), io.StringIO(), [*PEOPLE, *PEOPLE[1:]]
    csv.writer(clean).writerows(rows)
    csv.writer(single, delimiter=separator, quoting=quoting, quotechar="'", **escapes).writerows(rows)
    found = read(single.getvalue().encode())
    pd.testing.assert_frame_equal(found.frame, read(clean.getvalue().encode()).frame)
    assert (found.frame.name[0], found.notes) == ("O'Brien", [])


def test_one_late_cell_in_single_quotes_keeps_its_separator():
    frame = read(b"city,n\n" + b"Rome,1\n" * 20_000 + b"'Cork, IE',2\n").frame
    assert frame.iloc[-1].tolist() == ["Cork, IE", 2]


@pytest.mark.parametrize(
    "rows", [["'90s,5'", "'80s,6'", "now,7'", "'70s,tall"], ["'Heroes',a", "Low,b", "Lodger,c", "Tonight,d"]]
)
def test_apostrophes_are_not_taken_for_quotes(rows):
    frame = read("\n".join(["title,size", *rows]).encode(), ReadOptions(header=1)).frame
    assert [",".join(row) for row in frame.to_numpy()] == rows


@pytest.mark.parametrize(
    ("before", "after"),
    [([], ["'Hello, Dolly',9"]), (["'Heroes',1"] * 5, []), (["'Heroes',1"] * 20_000, [])],
    ids=["a quoted separator", "some quoted cells", "past the first rows"],
)
def test_two_apostrophes_do_not_swallow_the_rows_between_them(before, after):
    rows = [*before, "'Til Tuesday,2", "Low,3", "Lodger,4", "Truckin',5", *after]
    frame = read("\n".join(["title,n", *rows]).encode()).frame
    assert len(frame) == len(rows)
    assert list(frame.title[len(before) :][:4]) == ["'Til Tuesday", "Low", "Lodger", "Truckin'"]


def test_a_lone_apostrophe_is_a_cell():
    frame = read(b"name,n\n" + b"Smith,1\n',2\n',3\n" * 10).frame
    assert list(frame.n) == [1, 2, 3] * 10


def test_apostrophes_in_neighbouring_cells_do_not_join_them():
    frame = read(b"decade,height,share\n" + b"'90s,5',0.1\n'80s,6',0.2\n" * 10).frame
    assert frame.shape == (20, 3) and list(frame.share[:2]) == [0.1, 0.2]
