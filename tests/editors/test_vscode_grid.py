"""The grid in real VS Code, by keyboard and mouse. No test depends on which row is asked."""

import os

import openpyxl
import pytest
from tests.editors import vscode
from tests.editors.vscode_grid import Grid

from likeso.language.parser import parse

MARKUP = "<img src=x onerror=document.write(1)> Bold"
PEOPLE = f"""\
who,phone
n/a,415.555.0100
Ada Lovelace,212.555.0199
Grace Hopper,310.555.0123
{MARKUP},646.555.0142
"""
DAYS = "placed\n03/03/2024\n11/11/2023\n04/05/2024\n06/07/2024\nsoon\n"
OPEN_DAYS = '@data "days.csv"\n@example "03/03/2024" -> "2024-03-03"\ntransform day(placed) = ?\n'


@pytest.fixture(scope="module")
def editor(need, tmp_path_factory):
    need(*vscode.NEEDS)
    with vscode.running(tmp_path_factory.mktemp("vscode")) as running:
        yield running


def name_column(editor, source, names):
    editor.page.get_by_placeholder("Which column").wait_for()
    editor.page.keyboard.type(source)
    editor.page.keyboard.press("Enter")
    editor.answer("Name the new column", names)


def test_from_a_table_to_a_finished_file_by_keyboard(editor):
    refused = []
    editor.page.on("console", lambda message: refused.append(message.text))
    editor.open("people.csv", PEOPLE)
    editor.command("likeso: Open Grid")
    name_column(editor, "who", "last")
    grid = Grid(editor)
    grid.until(lambda: grid.cursor() == [0, 1])
    grid.keyboard.press("ArrowDown")
    grid.type("Lovelace")
    grid.has("Grace Hopper", "Hopper")

    assert MARKUP in [row[0] for row in grid.rows()]
    assert not grid.page.locator("img").count()
    assert not [text for text in refused if "Content Security Policy" in text]
    inline = "body.append(Object.assign(document.createElement('script'), {text: 'ran = true'}))"
    assert not grid.page.locator("body").evaluate(f"body => ({inline}, window.ran)")

    grid.show("all")
    grid.cell("n/a", 1).click()
    for keys, shown in ("Control+Delete", True), ("Control+z", False), ("Control+Shift+z", True):
        grid.keyboard.press(keys)
        grid.until(lambda shown=shown: grid.page.locator(".example").count() == 1 + shown)
        grid.current()
    grid.has("n/a", "no value")

    editor.command("likeso: Add Column")
    name_column(editor, "phone", "area, line")
    grid.until(lambda: grid.cursor() == [0, 3])
    grid.type("415", then="Tab")
    grid.type("0100")
    grid.has("Grace Hopper", "Hopper", "310.555.0123", "310", "0123")

    target = editor.project / "people-clean.csv"
    target.write_text("mine")
    for button in "Cancel", "Replace":
        assert target.read_text() == "mine"
        editor.command("likeso: Apply to Table")
        editor.answer("Write the finished table")
        editor.dialog("people-clean.csv is there already", button)
    editor.dialog("Wrote 4 rows", "Open")
    editor.until(lambda: editor.tab() == "people-clean.csv")
    assert "Grace Hopper,310.555.0123,Hopper,310,0123\n" in target.read_text()
    last, parts = parse((editor.project / "people.likeso").read_text()).transforms
    assert last.examples == ((("Ada Lovelace",), "Lovelace"), (("n/a",), None))
    assert parts.programs("303.555.0177") == ("303", "0177")


def test_the_lens_opens_a_grid_that_asks_traces_and_follows(editor):
    table = editor.project / "days.csv"
    table.write_text(DAYS)
    editor.open("days.likeso", OPEN_DAYS)
    editor.lenses().filter(has_text="confidence").click()
    grid = Grid(editor)
    assert f"be for {grid.rows()[0][0]}?" in grid.lead.inner_text()
    assert "Question" in grid.page.locator(".note.asks").inner_text()

    grid.cell("11/11/2023", 1).click()
    grid.until(lambda: len(grid.marked()) >= 2)
    assert grid.page.locator("#row .cell").inner_text() == "11/11/2023"
    grid.show("failed")
    assert grid.rows() == [["soon", "no value"]]
    grid.show("doubtful")
    assert {"04/05/2024", "06/07/2024"} <= {row[0] for row in grid.rows()}

    choices = grid.programs.locator(".choice")
    offered = choices.count()
    grid.button("More alternatives").click()
    grid.until(lambda: choices.count() > offered)
    grid.button("Show rows").click()
    grid.until(lambda: grid.page.locator(".note", has_text="would be").count())
    grid.current()
    changing = [row[0] for row in grid.rows()]
    assert f"Changes {len(changing)} of 5 rows" in choices.first.inner_text()
    grid.button("Use").click()
    grid.until(lambda: grid.count("changed") == len(changing))
    grid.show("changed")
    assert [row[0] for row in grid.rows()] == changing
    grid.keyboard.press("Control+z")
    grid.lead.get_by_role("button").first.click()
    grid.show("all")
    grid.until(lambda: grid.page.locator(".example").count() == 2)

    # The file and the table are changed from outside, and the grid follows both.
    editor.command("File: Save")
    editor.page.locator(".tab.dirty").first.wait_for(state="detached")
    (editor.project / "days.likeso").write_text(
        '@data "days.csv"\ntransform day(placed) = placed\n'
    )
    grid.has("soon", "soon")
    table.write_text("placed\nnow\nlater\n")
    grid.has("later", "later")

    editor.command("likeso: Restart Server")
    table.write_text("placed\nnow\nagain\n")
    grid.has("again", "again")

    grid.cell("now", 1).click()
    grid.type("NOW")
    grid.until(lambda: "Changes 2 of 2 rows" in grid.lead.inner_text())
    grid.has("again", "again")
    grid.button("Replace the Program").click()
    grid.has("again", "AGAIN")

    colours = set()
    for theme in "Dark Modern", "Light Modern":
        with editor.settings({"workbench.colorTheme": theme}):
            grid.page.locator(f"body.vscode-{theme.split()[0].lower()}").wait_for()
            colours.add(grid.cell("now", 0).evaluate("cell => getComputedStyle(cell).color"))
    assert len(colours) == 2
    assert editor.saved().endswith('@example "now" -> "NOW"\ntransform day(placed) = ?\n')


def test_a_second_sheet_joins_the_tables_own_file(editor):
    book = openpyxl.Workbook()
    book.active.title = "Jan"
    book.create_sheet("Feb")
    for sheet in book:
        for row in ["code"], [f"{sheet.title}-1"]:
            sheet.append(row)
    book.save(editor.project / "book.xlsx")
    mine = '@data "book.xlsx", sheet = "Jan"\ntransform a(code) = code\n'
    editor.open("mine.likeso", mine)
    editor.files.get_by_text("book.xlsx").click()
    editor.until(lambda: editor.tab() == "book.xlsx")
    editor.files.get_by_text("book.xlsx").click(button="right")
    editor.click(editor.page.get_by_role("menuitem", name="New Transform from Column"))
    editor.pick("Feb")
    editor.answer("Name the new column")
    Grid(editor).has("Feb-1", "")
    added = '\n@data "book.xlsx", sheet = "Feb"\ntransform clean_code(code) = ?\n'
    assert (editor.project / "mine.likeso").read_text() == mine + added


def test_a_million_rows_scroll_and_applying_can_be_cancelled(editor):
    (folder := editor.project / "big").mkdir()
    rows = "".join(f"a{number % 1000}\n" for number in range(999_999))
    (folder / "t.csv").write_text(f"code\n{rows}last\n")
    editor.open("big.likeso", '@data "big/t.csv"\ntransform up(code) = upper(code)\n')
    editor.command("likeso: Open Grid")
    grid = Grid(editor)
    grid.show("all")
    assert grid.count("all") == 1_000_000
    grid.cell("a0", 1).click()
    grid.keyboard.press("Control+ArrowDown")
    grid.has("last", "LAST")
    assert grid.page.get_by_text("1,000,001", exact=True).is_visible()
    assert len(grid.rows()) < 100

    editor.command("likeso: Apply to Table")
    editor.answer("Write the finished table", "t.xlsx")
    progress = editor.page.locator(".notification-toast", has_text="%")
    progress.get_by_role("button", name="Cancel").click()
    editor.until(lambda: os.listdir(folder) == ["t.csv"])
