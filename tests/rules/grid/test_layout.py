import random

import pytest

from rules.errors import Malformed
from rules.grid.layout import read_layout, read_size
from rules.grid.squares import Square, column_name, read_area, read_squares

PASTES = {
    "slashes": ".#.K/~.g./..#.",
    "spaced slashes": '" .#.K / ~.g. / ..#. /"',
    "windows": "\ufeff.#.K\r\n~.g.\r\n..#.\r\n\r\n",
    "breaks turned to spaces": ".#.K ~.g. ..#.",
    "ragged": ".#.K\n~.g\n..#",
    "fenced": "```text\n.#.K\n~.g.\n..#.\n```",
    "first line trimmed": ".#.K\n    ~.g.\n    ..#.",
    "spaced and ragged": ". # . K\n~ . g\n. . #",
    "axes": "  ABCD\n1 .#.K\n2 ~.g.\n3 ..#.",
    "axes all round": "  a b c d\n1 . # . K 1\n2 ~ . g . 2\n3 . . # . 3\n  a b c d",
    "axes on one line": "ABCD/1 .#.K/2 ~.g./3 ..#.",
    "numbered columns": " 1234\n1.#.K\n2~.g.\n3..#.",
    "framed": "+----+\n|.#.K|\n|~.g.|\n|..#.|\n+----+",
    "framed with axes": "   ABCD\n  ┌────┐\n1 │.#.K│\n2 │~.g.│\n3 │..#.│\n  └────┘",
    "markdown": "| |A|B|C|D|\n|-|-|-|-|-|\n|1| |#| |K|\n|2|~| |g| |\n|3| | |#| |",
    "spreadsheet": "\t#\t\tK\n~\t\tg\t\n\t\t#\t",
    "csv": ",A,B,C,D,\n1,,#,,K,\n,,,,,\n2,~,,g,,\n3,,,#,,",
    "blocks": "·█·K\n≈·g·\n··█·",
    "spaces for floor": " # K\n~ g\n  #",
}


@pytest.mark.parametrize("text", PASTES.values(), ids=PASTES)
def test_a_map_is_the_same_however_it_is_pasted(text):
    board, marks = read_layout(text)
    assert board.rows == (".#..", "~...", "..#.")
    assert marks == {"K": [Square(3, 0)], "g": [Square(2, 1)]}


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("…../.#…", (".....", ".#...")),
        ("#####\n#   #\n#####", ("#####", "#...#", "#####")),
        ("# # #\n#   #\n# # #", ("###", "#.#", "###")),
        ("  ###\n###.#\n#...#", ("#####", "###.#", "#...#")),
        ("#.#\n #.#\n  #.#", ("#.#..", "##.#.", "###.#")),
        ("#\t\n\t\n\t#", ("#.", "..", ".#")),
        (".gggg./.KMOP.", ("......", "......")),
    ],
)
def test_rooms_keep_their_shape(text, rows):
    assert read_layout(text).board.rows == rows


def test_the_largest_map_reads_with_its_axes():
    heading = "   " + "".join(column_name(column).ljust(3) for column in range(99))
    rows = [f"{row:>2} " + ".  " * 98 + "#" for row in range(1, 100)]
    assert read_layout("\n".join([heading, *rows])).board.rows == ("." * 98 + "#",) * 99


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no squares"),
        ("..../.+..", "“\\+” at B2"),
        ("#/##\n....", "“/” at B1"),
        ("The old mill\n....", "Leave out any words"),
        ("....\nK = Kestrel", "Leave out any words"),
        ("3 ...\n2 ...\n1 ...", "from 1 at the top"),
        ("1 ...\n3 ...", "numbered 3 where 2"),
        (".....\n.. ..", "Row 2 has a space"),
        (". . # . . .", "Put a /"),
        ("." * 100, "100 by 1"),
        ("./" * 100, "1 by 100"),
        ("." * 200_000, "the most is 100,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_doubtful_map_is_refused_with_its_cause(text, cause):
    with pytest.raises(Malformed, match=cause):
        read_layout(text)


@pytest.mark.parametrize("text", ["10x8", " 10 X 8 ", "10×8", "10 by 8", "10*8", "10, 8"])
def test_a_size_gives_columns_first(text):
    board = read_size(text)
    assert (board.width, board.height) == (10, 8)


@pytest.mark.parametrize("text", ["", "0x5", "100x5", "-3x4", "2.5x4", "3x4x5", "9" * 5000])
def test_a_bad_size_is_refused(text):
    with pytest.raises(Malformed):
        read_size(text)


@pytest.mark.parametrize("read", [read_layout, read_size, read_squares, read_area])
def test_any_text_gives_a_value_or_a_refusal(read):
    rng = random.Random(6)
    noise = [*'.#~/\n\t ,;|:-+`"aB019x²٣é\0…\u200b', "```", "\r\n", "99"]
    outcomes = set()
    for _ in range(800):
        text = list(rng.choice([*PASTES.values(), "10x8", "B2:C3 D4", ""]))
        for _ in range(rng.randrange(6)):
            at = rng.randrange(len(text) + 1)
            text[at : at + rng.randrange(3)] = rng.choice(noise)
        try:
            read("".join(text))
            outcomes.add("value")
        except Malformed:
            outcomes.add("refusal")
    assert outcomes == {"value", "refusal"}
