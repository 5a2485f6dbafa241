"""The grid as a buffer in real Neovim. No test depends on which row is asked."""

import os

import pytest
from tests.editors import neovim, tools

from likeso.language.parser import parse

DAYS = "placed\n03/03/2024\n11/11/2023\n04/05/2024\n06/07/2024\nsoon\n"
OPEN_DAYS = '@data "days.csv"\n@example "03/03/2024" -> "2024-03-03"\ntransform day(placed) = ?\n'


@pytest.fixture(scope="module")
def editor(need, tmp_path_factory):
    need(tools.nvim)
    with neovim.running(tmp_path_factory.mktemp("neovim")) as running:
        yield running


def rows(editor):
    lines = (line for line in editor.text.splitlines() if not line.startswith("#"))
    return [tuple(cell.strip() for cell in line.split("│")[1:-1]) for line in lines]


def current(editor, condition=lambda: True):
    """Waits until the grid is drawn in full and not out of date, and meets a condition."""

    def is_current():
        marks = (
            "vim.api.nvim_buf_get_extmarks(0, vim.api.nvim_get_namespaces()[...] or 0, 0, -1, {})"
        )
        if "# row" not in editor.text or editor.lua(marks, "likeso.stale"):
            return False
        return "…" not in editor.text.splitlines()[0] and condition()

    editor.until(is_current)


def has(editor, *cells):
    current(editor, lambda: cells in rows(editor))


def put(editor, given, *outputs):
    """Types over the last cells of the row that has a text."""
    buffer = editor.nvim.current.buffer
    at = next(at for at, line in enumerate(buffer) if given in line and line[0] != "#")
    buffer[at] = "│".join([*buffer[at].split("│")[: -len(outputs) - 1], *outputs, ""])


def test_from_a_table_to_a_finished_file(editor):
    table = 'id,who\n1,n/a\n2,Ada Lovelace\n3,Alan Turing\n4,"Grace │\nX Hopper"\n'
    (editor.folder / "people.csv").write_text(table, encoding="utf-8")
    source, target = editor.folder / "people.likeso", editor.folder / "people-clean.csv"
    editor.command("edit people.csv | LikesoGrid")
    editor.pick("who")
    editor.enter("last")
    has(editor, r'"Grace \u2502\nX Hopper"', "")

    editor.keys("jiLovelace<Esc>:write<CR>")
    has(editor, "Alan Turing", "Turing")
    put(editor, "n/a", "null")
    put(editor, "Grace", "Hopper")
    editor.command("write")
    has(editor, "n/a", "null")
    assert parse(source.read_text(encoding="utf-8")).transforms[0].examples[0][1] == "Lovelace"
    assert '@example "n/a" -> null\n' in source.read_text(encoding="utf-8")
    editor.keys("u")
    assert source.read_text(encoding="utf-8").count("@example") == 1
    editor.keys("<C-r>")
    has(editor, "n/a", "null")

    put(editor, "Alan", "Alan Turin", "Turing")
    editor.command("write")
    editor.note("changes an input")
    editor.command("edit!")
    has(editor, "Alan Turing", "Turing")

    editor.command("LikesoColumn")
    editor.pick("Several")
    for name in "id", "who", "Done":
        editor.pick(name)
    editor.enter("key, first")
    has(editor, "Alan Turing", "Turing", "3", "", "")
    put(editor, "Ada", "P2", "Ada")
    put(editor, "n/a", "P1", "n/a")
    editor.command("write")
    has(editor, "Alan Turing", "Turing", "3", "P3", "Alan")

    target.write_text("mine")
    editor.command("LikesoApply")
    editor.pick("Cancel")
    editor.command("LikesoApply")
    editor.until(editor.menu)
    assert target.read_text() == "mine"
    editor.pick("Replace")
    editor.note("Wrote 4 rows to people-clean.csv")
    assert "3,Alan Turing,Turing,P3,Alan\n" in target.read_text(encoding="utf-8")
    assert all(each.programs for each in parse(source.read_text(encoding="utf-8")).transforms)


def test_the_lens_opens_a_grid_that_asks_traces_and_follows(editor):
    table = editor.folder / "days.csv"
    table.write_text(DAYS)
    editor.open(OPEN_DAYS)
    source = editor.nvim.current.buffer
    editor.until(lambda: "confidence" in editor.screen())
    editor.go("transform")
    editor.keys("grx")
    current(editor, lambda: "What should `day` be" in editor.text)
    assert rows(editor)[0][0] in editor.text.split("# row")[0]
    assert "Question" in editor.screen()

    editor.keys("]v")
    current(editor, lambda: "[All 5]" in editor.text)
    editor.go("2023-11-11")
    editor.command("doautocmd CursorMoved")
    pieces = "vim.api.nvim_buf_get_extmarks(0, vim.api.nvim_get_namespaces()[...], 0, -1, {})"
    editor.until(lambda: len(editor.lua(pieces, "likeso.pieces")) >= 2)
    editor.keys("<CR>")
    editor.until(lambda: '@example "11/11/2023" -> "2023-11-11"' in source[:])
    current(editor, lambda: "What should" in editor.text)

    editor.keys("2]v")
    current(editor, lambda: rows(editor) == [("soon", "null")])
    editor.keys("gra")
    editor.pick("Answer: ")
    editor.until(lambda: sum(line.startswith("@example") for line in source) == 3)
    editor.keys("u")
    current(editor, lambda: "What should" in editor.text)
    editor.keys("gra")
    editor.pick("Use ")
    editor.until(lambda: not source[-1].endswith("?"))

    editor.keys("[v[v")
    table.write_text("placed\n" + "".join(f"01/01/{year}\n" for year in range(1800, 2100)))
    current(editor, lambda: "[All 300]" in editor.text)
    editor.keys("]p")
    current(editor, lambda: "201-300 of 300" in editor.text)
    assert rows(editor)[-1][0] == "01/01/2099"

    # What is typed is kept while the file changes, and the grid says that it is behind.
    put(editor, "01/01/2099", "typed")
    source[:] = ['@data "days.csv"', "transform day(placed) = placed"]
    editor.until(lambda: "out of date until :w" in editor.screen() or editor.keys("gg"))
    assert rows(editor)[-1] == ("01/01/2099", "typed")
    editor.command("write")
    has(editor, "01/01/2098", "01/01/2098")
    assert '@example "01/01/2099" -> "typed"' in source[:]


def test_applying_shows_progress_and_can_be_cancelled(editor):
    (editor.folder / "big").mkdir()
    table = "".join(f"{number} a b c d e f g h\n" for number in range(40_000))
    (editor.folder / "big" / "t.csv").write_text(f"text\n{table}")
    body = 'join([upper(part) for part in parts(text, " ")], "")'
    editor.open(f'@data "big/t.csv"\ntransform t(text) = {body}\n')
    # The key is pressed from within Neovim, since the work may end before this test hears of it.
    editor.nvim.exec_lua("""vim.api.nvim_create_autocmd('LspProgress', { callback = function(event)
        local news = event.data.params.value
        if (news.percentage or 0) > 0 then
          vim.api.nvim_feedkeys(vim.keycode('<C-c>'), 'mtx', false)
          return true
        end
    end })""")
    editor.command("LikesoApply")
    editor.note("cancelled")
    editor.until(lambda: os.listdir(editor.folder / "big") == ["t.csv"])
