from itertools import combinations, pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from likeso.ambiguity.properties import Place, check
from likeso.language.tree import Example, Span
from likeso.networks.detector import CODES

LENGTH, POSITION, MATCH, TYPE, REPEAT = CODES


def examples(*rows):
    return [Example(tuple(row[:-1]), row[-1]) for row in rows]


def holding(*rows):
    found = check(examples(*rows))
    assert all(finding.complete for finding in found.values())
    return {code for code, finding in found.items() if finding.holds}


def places(text, cells):
    return [
        (column, at)
        for column, cell in enumerate(cells)
        for at in range(len(cell or ""))
        if cell.startswith(text, at)
    ]


def cuts(text, count):
    for edges in combinations(range(1, len(text)), count - 1):
        yield [text[a:b] for a, b in pairwise((0, *edges, len(text)))]


def properties_of(piece, rows):
    found = [places(text, row[:-1]) for text, row in zip(piece, rows, strict=True)]
    ends = [{(c, at + len(text)) for c, at in f} for text, f in zip(piece, found, strict=True)]
    types = {"a" if c.isalpha() else "0" if c.isdigit() else "-" for c in "".join(piece)}
    truths = (
        len(set(map(len, piece))) == 1,
        set.intersection(*map(set, found)) or set.intersection(*ends),
        len(set(piece)) == 1,
        len(types) == 1,
        all(len(each) > 1 for each in found),
    )
    return {code for code, truth in zip(CODES, truths, strict=True) if truth}


def by_brute_force(rows):
    def copied(piece):
        return all(places(text, row[:-1]) for text, row in zip(piece, rows, strict=True))

    def constant(piece):
        if len(rows) == 1:
            return not any(places(character, rows[0][:-1]) for character in piece[0])
        return len(set(piece)) == 1 and not copied(piece) and not is_copies(piece[0])

    def is_copies(text):
        ends = range(2, len(text) + 1)
        return not text or any(copied([text[:n]] * len(rows)) and is_copies(text[n:]) for n in ends)

    for count in range(1, min(len(row[-1]) for row in rows) + 1):
        every = (list(zip(*c, strict=True)) for c in product(*(cuts(r[-1], count) for r in rows)))
        if valid := [cut for cut in every if all(copied(p) or constant(p) for p in cut)]:
            pieces = {piece for cut in valid for piece in cut if copied(piece)}
            return set().union(*(properties_of(piece, rows) for piece in pieces))
    return set()


@st.composite
def small_rows(draw):
    """Outputs follow one template, or there would rarely be a cut."""
    text = st.text("ab1-", min_size=1, max_size=6)
    template = draw(st.lists(st.none() | st.text("ab1-x", max_size=2), min_size=1, max_size=4))
    rows = []
    more_columns = draw(st.integers(0, 1))
    for _ in range(draw(st.integers(1, 3))):
        cells = [draw(text)] + [draw(st.none() | text) for _ in range(more_columns)]
        source = "".join(filter(None, cells))
        copies = st.builds(
            lambda at, length, source=source: source[at : at + length],
            st.integers(0, len(source) - 1),
            st.integers(1, 3),
        )
        rows.append((*cells, "".join(part or draw(copies) for part in template)[:6]))
    return list(dict.fromkeys(rows))


@st.composite
def rows_with_shared_text(draw):
    """Every input holds the same short texts, and every output starts with them side by side."""
    parts = draw(st.lists(st.text("ab1", min_size=1, max_size=3), min_size=2, max_size=3))
    tail = st.text("ab1x", max_size=1)
    rows = [
        (gap.join(draw(st.permutations(parts))) + draw(tail), ("".join(parts) + draw(tail))[:7])
        for gap in "-+"
    ]
    return list(dict.fromkeys(rows))


@settings(derandomize=True, max_examples=1000, deadline=None)
@given(small_rows() | rows_with_shared_text())
def test_agrees_with_brute_force(rows):
    assert holding(*rows) == by_brute_force(rows)
    for code, finding in check(examples(*rows)).items():
        for piece in finding.pieces:
            texts = [rows[p.example][-1][slice(*p.output)] for p in piece]
            assert texts == [rows[p.example][p.column][slice(*p.input)] for p in piece]
            assert code in properties_of(texts, rows)


@pytest.mark.parametrize(
    ("rows", "codes"),
    [
        ([("a_x1y_b", "x1y"), ("cc_22z_d", "22z")], {LENGTH}),
        ([("Mrs. Ng-1", "Ng-1"), ("Rev. Okafor", "Okafor")], {POSITION}),
        ([("a_v1", "v1"), ("bcd_v1", "v1")], {LENGTH, MATCH}),
        ([("a_12", "12"), ("bcd_345", "345")], {TYPE}),
        ([("a1 a1", "a1"), ("xb22---b22", "b22")], {REPEAT}),
        ([("x a1", "Dr. a1"), ("yyy b22", "Dr. b22")], {}),
        ([("p/NO+q=57", "NO57"), ("rr/NO+st=57", "NO57")], {LENGTH, MATCH, TYPE}),
        ([("p/N+q=5", "N5"), ("rr/N+st=5", "N5")], {}),
        ([("ada", "ADA"), ("bob", "BOB")], {}),
        ([("3 Feb 2024", "2024-02-03"), ("15 Oct 1999", "1999-10-15")], {}),
    ],
)
def test_each_property_alone(rows, codes):
    assert holding(*rows) == set(codes)


@pytest.mark.parametrize("output", ["Lovelace", "Lovelace, Ada", "A.L."])
def test_the_first_three_hold_with_one_example(output):
    row = ("Ada Lovelace", output)
    assert holding(row) == holding(row, row) >= {LENGTH, POSITION, MATCH}


def test_examples_without_output_are_left_out():
    rows = examples(("n/a", None), ("a_12", "12"), ("-", ""), ("bcd_34", "34"))
    assert check(rows)[LENGTH].pieces == (
        (Place(1, Span(0, 2), 0, Span(2, 4)), Place(3, Span(0, 2), 0, Span(4, 6))),
    )
    assert holding(("n/a", None)) == holding() == holding((None, "x")) == set()


def test_a_piece_stays_in_one_cell_and_a_position_in_one_column():
    (first, _), (second, _) = check(examples(("ab", "c", "abc"), ("de", "f", "def")))[TYPE].pieces
    assert (first.column, second.column) == (0, 1)
    assert POSITION not in holding(("ab", None, "ab"), (None, "cd", "cd"))
    assert REPEAT in holding(("ab", "ab", "ab"))


def test_characters_are_grapheme_clusters_and_spans_are_code_points():
    found = check(examples(("👩‍🚀 Zoe\u0308", "Zoe\u0308"), ("# 李小龍", "李小龍")))
    for code in (LENGTH, POSITION, TYPE):
        assert found[code].pieces[0][0] == Place(0, Span(0, 4), 0, Span(4, 8))
    assert holding(("e\u0301", "e")) == set()


def test_fifty_long_examples_are_checked_in_full():
    rows = [(f"{'lorem ' * 330}#{k:03}|{k * 7}", f"No. {k:03} of {k * 7}") for k in range(50)]
    assert holding(*rows) == {LENGTH, POSITION, TYPE}


def test_a_long_shared_piece_takes_little_work():
    page = "https://www.example.com/products/category/outdoor-furniture/items/"
    rows = examples(*((f"{page}{k}?ref=a{k}", f"{page}{k}#a{k}") for k in (7, 38, 615)))
    finding = check(rows, work=5000)[POSITION]
    assert finding.holds
    assert finding.complete


def test_equal_letters():
    assert holding(("a" * 500, "a" * 250), ("a" * 499, "a" * 250)) == set(CODES)


def test_says_when_the_work_runs_out():
    found = check(examples(*(("a" * (500 + k), "a" * (1900 + k)) for k in range(50))))
    assert not found[LENGTH].complete
