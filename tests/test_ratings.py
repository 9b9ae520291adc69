import csv
import io

import pandas as pd
import pytest

from extsum.errors import ExtsumError
from extsum.evaluation.ratings import Item, agreement, read_ratings, write_kit
from extsum.report.ratings import ratings_table

ITEMS = [
    Item(f"d{at}", system, "Title; naïve", "An abstract.", f'={at}+{len(system)} is, they say; "odd"')
    for at in range(8)
    for system in ("oracle", "ib-beam")
]


@pytest.fixture
def filled(tmp_path):
    """The sheet's rows, rated 5 for one system and 2 for the other."""
    with (write_kit(ITEMS, tmp_path / "kits", 0) / "sheet.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    return [header, *([*row[:5], *["5" if "+6" in row[4] else "2"] * 4] for row in rows)]


def read(tmp_path, rows, encoding="utf-8", name="ann.csv", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    (tmp_path / name).write_bytes(text.getvalue().encode(encoding))
    return read_ratings([tmp_path / name], tmp_path / "kits")


def test_the_sheet_is_blind_shuffled_and_free_of_formulas(filled):
    assert "oracle" not in str(filled)
    assert all(row[4].startswith("'=") for row in filled[1:])
    assert len({row[5] for row in filled[1::2]}) == 2, "no system always comes first"


def test_ratings_return_to_their_systems(tmp_path, filled):
    ratings = read(tmp_path, filled) + read(tmp_path, filled, name="bo.csv")
    assert {(one.system, one.value) for one in ratings} == {("oracle", 5), ("ib-beam", 2)}
    assert ratings_table(pd.DataFrame(ratings)).frame.fluency.tolist() == [
        "2.00 [2.00, 2.00]",
        "5.00 [5.00, 5.00]",
        "1.00",
    ]
    assert "No one has rated" in ratings_table(pd.DataFrame([]))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_sheet_that_went_through_a_spreadsheet_reads_the_same(tmp_path, filled, encoding, delimiter):
    header, *rows = filled
    rows = [[*row[:5], f" {row[5]}", f"{row[6]},0", f"{row[7]}.0", row[8], ""] for row in rows]
    mangled = [["My ratings"], [], [name.title() for name in header], *rows[:2], [""] * 9, *rows[2:], []]
    assert read(tmp_path, mangled, encoding, delimiter=delimiter) == read(tmp_path, filled)


@pytest.mark.parametrize(
    ("column", "cell", "message"),
    [
        (6, "6", "row 4: faithfulness is '6'"),
        (5, "3.5", "row 4: fluency is '3.5'"),
        (0, "item-x", "row 4: item 'item-x' is in no key"),
    ],
)
def test_a_bad_cell_names_its_row(tmp_path, filled, column, cell, message):
    filled[3][column] = cell
    with pytest.raises(ExtsumError, match=message):
        read(tmp_path, filled)


def test_an_item_rated_twice_and_a_workbook_are_refused(tmp_path, filled):
    with pytest.raises(ExtsumError, match="rated twice"):
        read(tmp_path, [*filled, filled[1]])
    with pytest.raises(ExtsumError, match="save the sheet as CSV"):
        read(tmp_path, filled, name="ann.xlsx")


def test_regenerating_keeps_a_filled_sheet_and_its_key(tmp_path, filled):
    sheet = write_kit(ITEMS, tmp_path / "kits", 0) / "sheet.csv"
    sheet.write_text("half done")
    write_kit(ITEMS, tmp_path / "kits", 0)
    assert write_kit(ITEMS[:2], tmp_path / "kits", 1) != sheet.parent
    assert sheet.read_text() == "half done"
    assert len(read(tmp_path, filled)) == 4 * len(ITEMS)


def test_agreement_by_hand():
    # Observed disagreement is 2/4; expected is 22/12 over the values 1, 2, 3, 3. The lone 5 pairs with nothing.
    assert agreement([[1, 2], [3, 3], [5]]) == pytest.approx(1 - (2 / 4) / (22 / 12))
