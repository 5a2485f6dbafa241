"""The grid's requests, as a client sends them. No test depends on which row is asked."""

import csv
import os

import openpyxl
import pytest
from tests.editors.waiting import until

from likeso.language.parser import parse

ORDERS = "id,reference\n1,ORD_2024_123\n2,RET_24_7781\n3,\n4,none\n5,ORD_2024_123\n"
LAST = "transform number(reference) = match(reference, digits, -1)\n"
DAYS = "placed\n03/03/2024\n11/11/2023\n04/05/2024\n06/07/2024\n04/05/2024\n"
OPEN_DAYS = '@data "t.csv"\n@example "03/03/2024" -> "2024-03-03"\ntransform day(placed) = ?\n'


class Grid:
    def __init__(self, editor):
        self.editor, self.client, self.folder = editor, editor.client, editor.path.parent
        self.place = {"uri": editor.uri}

    def open(self, source, table=None):
        if table is not None:
            (self.folder / "t.csv").write_text(table, encoding="utf-8")
        self.editor.write(source)
        return self.ready()

    def ask(self, name, **params):
        return self.client.request(f"likeso/{name}", self.place | params)

    def refusal(self, name, **params):
        return self.client.reply(self.client.ask(f"likeso/{name}", self.place | params))["error"]

    def until(self, condition, grid=None):
        grid = grid or self.ask("grid")
        while not condition(grid):
            grid = self.ask("grid", seen=grid["stamp"])
        return grid

    def ready(self):
        def is_counted(grid):
            counting = any("Counting" in each["effect"] for each in grid["choices"])
            return grid["phase"] in ("open", "settled") and not counting

        return self.until(is_counted)

    def rows(self, view="all", start=0, count=100):
        return self.ask("rows", view=view, start=start, count=count)["rows"]

    def numbers(self, view):
        return [row["number"] for row in self.rows(view)]

    def column(self, index, field="text", view="all"):
        return [row["cells"][index][field] for row in self.rows(view)]

    def edit(self, name, **params):
        self.editor.apply(self.ask(name, **params))
        return self.ready()

    def type(self, transform, inputs, outputs, typed=(0,)):
        example = {"transform": transform, "inputs": inputs, "outputs": outputs, "typed": typed}
        return self.edit("setExamples", examples=[example])

    def add(self, inputs, outputs, table="t.csv", sheet=None):
        source = (self.folder / table).as_uri()
        added = self.ask("addColumn", source=source, sheet=sheet, inputs=inputs, outputs=outputs)
        self.editor.apply(added["edit"])
        self.place["transform"] = added["transform"]
        return self.ready()

    def apply(self, name, *confirmed, **more):
        return self.ask("apply", target=(self.folder / name).as_uri(), confirmed=confirmed, **more)


@pytest.fixture
def grid(editor):
    return Grid(editor)


def counts(shown):
    return {view["name"]: view["count"] for view in shown["views"]}


def test_a_column_is_added_typed_and_applied(grid):
    assert (
        grid.open("# Mine.\r\n", "who\nAda Lovelace\nAlan Turing\nGrace Hopper\n")["table"] is None
    )
    shown = grid.add(["who"], [" last name "])
    assert [column["name"] for column in shown["columns"]] == ["who", "last name"]
    assert "Type what `last name` should be" in shown["status"]
    assert grid.column(1, "state") == ["empty"] * 3
    assert "no program yet" in grid.refusal("apply", target=grid.editor.uri + ".csv")["message"]

    grid.type("last name", ["Alan Turing"], ["Turing"])
    grid.type("last name", ["Ada Lovelace"], ["Lovelace"])
    assert grid.column(1) == ["Lovelace", "Turing", "Hopper"]
    assert grid.editor.text == (
        '# Mine.\r\n\r\n@data "t.csv"\r\n@example "Alan Turing" -> "Turing"\r\n'
        '@example "Ada Lovelace" -> "Lovelace"\r\ntransform `last name`(who) = ?\r\n'
    )

    assert grid.apply(shown["source"]["target"])["message"] == "Wrote 3 rows to t-clean.csv."
    assert (grid.folder / "t-clean.csv").read_text().endswith("Grace Hopper,Hopper\n")
    grid.edit("writePrograms")
    assert parse(grid.editor.text).transforms[0].program("Emmy Noether") == "Noether"


def test_each_view_has_its_rows_and_the_last_edit_is_known(grid):
    shown = grid.open(f'@data "t.csv"\n{LAST}', ORDERS)
    assert grid.column(1) == ["123", "7781", None, None, "123"]
    assert counts(shown) == {"review": 0, "all": 5, "doubtful": 0, "failed": 1, "changed": 0}
    [failed] = grid.rows("failed")
    assert (failed["number"], bool(failed["note"]), shown["phase"]) == (5, True, "open")

    grid.open(grid.editor.text.replace("-1", "-1,,"))
    assert grid.column(1, "state") == ["stale"] * 5
    assert (
        "has an error"
        in grid.refusal("setExamples", examples=[{"transform": "number", "inputs": ["a"]}])[
            "message"
        ]
    )
    assert counts(grid.open(grid.editor.text.replace("-1,,", "0")))["changed"] == 3
    assert grid.column(1, view="changed") == ["2024", "24", "2024"]

    shown = grid.type("number", ["none"], [None])
    assert '@example "none" -> null\n' in grid.editor.text
    assert (counts(shown)["failed"], counts(shown)["changed"]) == (0, 0)


def test_it_leads_with_the_question_whose_answer_settles_its_rows(grid):
    shown = grid.open(OPEN_DAYS, DAYS)
    question, [first, *_] = shown["question"], grid.rows("review")
    assert (first["asks"], [first["cells"][0]["text"]]) == ("day", question["inputs"])
    assert set(grid.numbers("doubtful")) >= {4, 5, 6}
    assert len({answer["outputs"][0] for answer in question["answers"]}) >= 2
    assert shown["phase"] == "open"
    assert "still open" in grid.apply("out.csv")["doubts"][-1]

    for given, wanted in ("04/05/2024", "2024-05-04"), ("11/11/2023", "2023-11-11"):
        shown = grid.type("day", [given], [wanted])
    assert grid.column(1)[2:] == ["2024-05-04", "2024-07-06", "2024-05-04"]
    assert (shown["question"], shown["phase"], grid.rows("doubtful")) == (None, "settled", [])


def test_an_alternative_changes_just_the_rows_that_it_says(grid):
    offered = grid.open(OPEN_DAYS, DAYS)["choices"]
    grid.ask("more")
    assert len(grid.ready()["choices"]) > len(offered)

    choice = next(each for each in offered if grid.rows(each["view"]))
    numbers = grid.numbers(choice["view"])
    assert choice["effect"].startswith(f"Changes {len(numbers)} of 5 rows")
    grid.edit("choose", view=choice["view"])
    assert grid.numbers("changed") == numbers
    assert "changed in the meantime" in grid.refusal("choose", view="day/0/gone")["message"]


def test_a_written_program_stays_until_it_is_replaced(grid):
    source = '@data "t.csv"\ntransform up(word) = lower(word)\n'
    grid.open(source, "word\nAb\nCde\n12\n")
    grid.type("up", ["Ab"], ["AB"])
    shown = grid.type("up", ["Cde"], ["CDE"])
    assert grid.editor.text.endswith("= lower(word)\n")
    assert grid.column(1, "state") == ["unmet", "unmet", "filled"]
    assert grid.refusal("apply", target=(grid.folder / "out.csv").as_uri())
    assert not (grid.folder / "out.csv").exists()

    [repair] = [choice for choice in shown["choices"] if choice["needed"]]
    assert repair["effect"] == "Changes 2 of 3 rows."
    assert not grid.edit("choose", view=repair["view"])["problems"]
    assert grid.editor.text.endswith("= ?\n")


def test_several_outputs_share_a_row_and_a_log_is_a_table(grid):
    (grid.folder / "a.log").write_text("10.0.0.1 GET /a\n10.0.0.22 POST /b/c\n10.9.0.3 PUT /d\n")
    grid.open("")
    shown = grid.add(["line"], ["ip", "verb"], "a.log")
    assert shown["columns"][2] == {
        "name": "verb", "transform": "parts", "inputs": [0], "outputs": [1, 2]
    }  # fmt: skip
    grid.type("parts", ["10.0.0.1 GET /a"], ["10.0.0.1", None], [0])
    grid.type("parts", ["10.0.0.1 GET /a"], ["not typed", "GET"], [1])
    grid.type("parts", ["10.0.0.22 POST /b/c"], ["10.0.0.22", "POST"], [0, 1])
    assert '@example "10.0.0.1 GET /a" -> "10.0.0.1", "GET"\n' in grid.editor.text
    assert (grid.column(1)[2], grid.column(2)[2]) == ("10.9.0.3", "PUT")

    grid.apply(shown["source"]["target"])
    with (grid.folder / "a-clean.csv").open() as written:
        assert list(csv.reader(written))[-1] == ["10.9.0.3 PUT /d", "10.9.0.3", "PUT"]
    source = (grid.folder / "a.log").as_uri()
    taken = grid.refusal("addColumn", source=source, inputs=["line"], outputs=["IP"])
    assert "already" in taken["message"]


def test_pieces_are_traced_to_their_inputs(either):
    grid = Grid(either)
    body = 'split(b, " ", 1) + "-" + a'
    grid.open(f'@input "x", "😀 yz"\ntransform t(a, b) = {body}\n')

    def marked(runs):
        return [(run["text"], run["piece"]) for run in runs]

    trace = grid.ask("trace", column=2, inputs=["x", "😀 yz"])
    assert marked(trace["output"]) == [("yz", 0), ("-", None), ("x", 1)]
    assert list(map(marked, trace["inputs"])) == [[("x", 1)], [("😀 ", None), ("yz", 0)]]

    before = either.text
    grid.type("t", ["x", "😀 yz"], ["yz-x"])
    assert grid.column(2, "state") == ["example"]
    grid.type("t", ["x", "😀 yz"], None)
    assert either.text == before


def test_a_waiting_client_hears_that_the_table_has_changed(grid):
    shown = grid.open(f'@data "t.csv"\n{LAST}', ORDERS)
    (grid.folder / "t.csv").write_text("reference\nA_1\n")
    grid.until(lambda later: counts(later)["all"] == 1, shown)
    assert grid.column(1) == ["1"]

    (grid.folder / "t.csv").unlink()
    shown = grid.until(lambda later: later["phase"] == "open" and later["problems"])
    assert ("t.csv" in shown["problems"][0], grid.rows()) == (True, [])


def test_a_transform_with_a_wrong_column_leaves_the_others(grid):
    shown = grid.open(f'@data "t.csv"\ntransform a(nope) = nope\n\n@data "./t.csv"\n{LAST}', ORDERS)
    assert (shown["tables"], len(shown["problems"])) == (["t.csv"], 1)
    assert (grid.column(1, "state")[0], grid.column(3)[0]) == ("empty", "123")


def test_a_row_far_down_is_checked_before_anything_is_settled(grid):
    rows = "".join(f"A_{number}\n" for number in range(30_000))
    (grid.folder / "t.csv").write_text(f"reference\n{rows}none\n")
    grid.editor.write(f'@data "t.csv"\n@example "A_0" -> "0"\n{LAST}')
    shown = grid.until(lambda later: later["phase"] not in ("learning", "checking"))
    assert (shown["phase"], counts(shown)["failed"]) == ("open", 1)
    assert [row["number"] for row in grid.rows(start=29_999)] == [30_001, 30_002]


def test_nothing_is_replaced_unasked(grid):
    grid.open('@data "t.csv"\ntransform reference(reference) = lower(reference)\n', ORDERS)
    keys = []
    while confirm := grid.apply("t.csv", *keys)["confirm"]:
        assert (grid.folder / "t.csv").read_text() == ORDERS
        keys.append(confirm["key"])
    assert keys == ["file", "columns"]
    assert (grid.folder / "t.csv").read_text() == ORDERS.lower()


def test_applying_tells_its_progress_and_leaves_nothing_if_cancelled(grid):
    slow = 'join([upper(part) for part in parts(text, " ")], "")'
    table = "text\n" + "".join(f"{number} a b c d e f g h\n" for number in range(60_000))
    (grid.folder / "t.csv").write_text(table)
    grid.editor.write(f'@data "t.csv"\ntransform t(text) = {slow}\n')
    params = {"target": (grid.folder / "out.csv").as_uri(), "workDoneToken": "own"}
    request = grid.client.ask("likeso/apply", grid.place | params)

    def progress(message):
        given = message.get("params") or {}
        return given.get("token") == "own" and given["value"].get("percentage")

    grid.client.wait(progress)
    grid.client.send(method="$/cancelRequest", params={"id": request})
    assert grid.client.reply(request)["error"]["code"] == -32800
    until(lambda: os.listdir(grid.folder) == ["t.csv"])


def test_a_table_leads_to_its_file_and_offers_each_sheet(grid):
    book = openpyxl.Workbook()
    book.active.append(["a"])
    book.create_sheet("Empty")
    for row in ["Full name", "n"], [None, 1], ["Ada", 2]:
        (book["Feb"] if "Feb" in book else book.create_sheet("Feb")).append(row)
    book.save(path := grid.folder / "book.xlsx")

    def start():
        return grid.client.request("likeso/table", {"uri": path.as_uri()})

    found = start()
    assert (found["file"], found["transform"]) == (path.with_suffix(".likeso").as_uri(), None)
    assert found["sheets"][-1]["columns"][0] == {
        "name": "Full name", "first": "Ada", "output": "clean_full_name"
    }  # fmt: skip
    (grid.folder / "other.likeso").write_text('@data "book.xlsx"\ntransform t(a) = a\n')
    assert (start()["file"].endswith("other.likeso"), start()["transform"]) == (True, "t")

    grid.open("")
    assert grid.add(["Full name"], ["x"], "book.xlsx", "Feb")["table"] == "book.xlsx, sheet Feb"
    assert grid.column(0)[-1] == "Ada"
    assert start()["file"] == grid.editor.uri


@pytest.mark.parametrize(
    ("name", "params", "code"),
    [
        ("rows", {"view": "all"}, -32602),
        ("rows", {"view": "all", "start": "x", "count": 1}, -32602),
        ("grid", {"uri": "file:///not-open.likeso"}, -32803),
        ("table", {"uri": "untitled:a"}, -32803),
        ("setExamples", {"examples": [{"transform": "t", "inputs": [], "outputs": []}]}, -32803),
        ("addColumn", {"source": "file:///t.csv", "inputs": ["a"], "outputs": [" "]}, -32803),
    ],
)
def test_a_bad_request_is_refused(grid, name, params, code):
    grid.editor.write("transform t(a) = a\n")
    assert grid.refusal(name, **params)["code"] == code


def test_the_review_has_a_row_for_each_kind_with_its_count(grid):
    rows = [f"${number}" for number in range(100, 140)] + ["-$7", "-$8", "-$9"]
    source = '@data "t.csv"\n@example "$100" -> "100"\ntransform n(a) = match(a, digits, 0)\n'
    shown = grid.open(source, "\n".join(["a", *rows, ""]))
    leading = grid.rows("review")[: counts(shown)["review"]]
    [signed] = [row for row in leading if row["cells"][0]["text"].startswith("-")]
    assert (signed["size"], signed["cells"][1]["state"]) == ("3 rows", "doubtful")
    assert "is in doubt in 3 rows" in grid.apply("out.csv")["doubts"][0]
