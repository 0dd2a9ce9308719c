import pytest

from rules.errors import Malformed
from rules.grid.squares import Space, Square, distance, gap, read_area, read_square, read_squares


def names(squares):
    return " ".join(map(str, squares))


def test_every_square_of_the_largest_map_reads_back_from_its_name():
    squares = [Square(column, row) for column in range(99) for row in (0, 9, 98)]
    assert [read_square(str(square)) for square in squares] == squares
    assert names([Square(1, 2), Square(25, 0), Square(26, 0), Square(98, 98)]) == "B3 Z1 AA1 CU99"


@pytest.mark.parametrize(
    "text",
    [
        "B2 C2 D4",
        "b2,c2, d4.",
        "b2-c2–d4",
        "B2 -> C2 → D4",
        "B2 to C2 then D4",
        "b2c2d4",
        "“b 2 c 2 d 4”",
        "Ｂ２\u00a0C02\nD4",
    ],
)
def test_waypoints_are_read_however_they_are_typed(text):
    assert names(read_squares(text)) == "B2 C2 D4"


@pytest.mark.parametrize("text", ["", "B", "3B", "B0", "B100", "B1234", "ZZ1", "door", "A1 " * 401])
def test_what_is_no_square_is_refused(text):
    with pytest.raises(Malformed):
        read_squares(text)


def test_two_squares_are_not_one():
    with pytest.raises(Malformed, match="one square"):
        read_square("B2 C3")


@pytest.mark.parametrize("text", ["B2:C3 A1", "c3-b2, a1 b2", "B3 to C2 and A1"])
def test_an_area_is_rectangles_and_squares(text):
    assert names(read_area(text)) == "B2 C2 B3 C3 A1"


def test_an_area_cannot_be_made_endless():
    with pytest.raises(Malformed, match="Name fewer"):
        read_area("A1:CU99 " * 400)


def test_diagonals_count_one_then_two():
    assert [distance(Square(0, 0), Square(n, n)) for n in range(5)] == [0, 1, 3, 4, 6]


@pytest.mark.parametrize(
    ("at", "apart"), [("D4", 0), ("E5", 1), ("B2", 1), ("F6", 3), ("A4", 2), ("G3", 3)]
)
def test_a_big_creature_is_measured_from_its_nearest_square(at, apart):
    ogre, scout = Space(read_square("C3"), 2), Space(read_square(at))
    assert gap(ogre, scout) == gap(scout, ogre) == apart
