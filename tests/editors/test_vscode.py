"""Real VS Code with the packaged extension, by mouse and keyboard."""

import re

import pytest
from tests.editors import vscode
from tests.editors.waiting import SCRIPTS

from likeso.language.parser import parse

ORDERS = """\
@example "😀ORD_2024_123" -> "123"
@example "😀ORD_2023_535" -> "535"
@example "😀ORD_2022_871" -> "871"
transform order_id(reference) = ?
"""
DAYS = '@example "03/03/2024" -> "2024-03-03"\n@input "04/05/2024"\ntransform day(placed) = ?\n'


@pytest.fixture(scope="module")
def editor(need, tmp_path_factory):
    need(*vscode.NEEDS)
    with vscode.running(tmp_path_factory.mktemp("vscode")) as running:
        yield running


def saved_transform(editor):
    [only] = parse(editor.saved()).transforms
    return only


def lens(editor, text):
    found = editor.lenses().filter(has_text=text)
    editor.until(found.count)
    return found


def test_diagnostic_hover_and_alternative(editor):
    editor.open("orders.likeso", ORDERS)
    lens(editor, "not tried on a table")
    piece = editor.text_at(0, '"123"')
    editor.until(lambda: editor.underlined("info") >= {"123", "?"})

    hover = editor.hover(piece, "similar-length").inner_text()
    assert "differ on the made-up input" in hover
    assert len(re.findall(r"->\s", hover)) >= 2

    offered = editor.actions(piece, "Use ")
    assert len(set(offered.all_text_contents())) >= 2
    editor.choose(offered.nth(1))
    lens(editor, "examples pass")
    assert editor.underlined("error") == set()
    assert saved_transform(editor).program("😀ORD_2024_123") == "123"


def test_more_alternatives_come_as_a_list(editor):
    editor.open("more.likeso", '@example "ORD_2024_123" -> "123"\ntransform t(reference) = ?\n')
    editor.click(editor.actions(editor.text_at(1, "?"), "More alternatives").first)
    editor.page.get_by_placeholder("More programs").wait_for()
    editor.page.keyboard.press("Enter")
    lens(editor, " pass")
    assert saved_transform(editor).program("ORD_2024_123") == "123"


def test_answer(editor):
    editor.open("days.likeso", DAYS)
    editor.until(lambda: editor.underlined("warning"))
    editor.until(lambda: re.search(r'^@input "04/05/2024".?-> "2024-0', editor.lines()[1]))
    answers = editor.actions(editor.text_at(1, "04/05"), "Answer: ")
    editor.choose(answers.filter(has_text="2024-04-05"))
    lens(editor, "2 examples")
    editor.until(lambda: not editor.underlined("warning"))
    transform = saved_transform(editor)
    assert (("04/05/2024",), "2024-04-05") in transform.examples
    assert transform.is_hole


def test_an_answer_can_be_typed(editor):
    editor.open("typed.likeso", DAYS)
    editor.until(lambda: editor.underlined("warning"))
    editor.choose(editor.actions(editor.text_at(1, "04/05"), "Type the answer").first)
    editor.page.locator(".statusbar", has_text="10 selected").wait_for()
    editor.page.keyboard.type("2024-04-05")
    assert saved_transform(editor).examples[-1] == (("04/05/2024",), "2024-04-05")


def test_enter_starts_a_line_while_completion_is_open(editor):
    editor.open("enter.likeso", "transform t(input) =")
    lens(editor, "")
    editor.page.keyboard.press("End")
    editor.page.keyboard.type(" let a = input in")
    editor.page.keyboard.press("Control+Space")
    editor.page.locator(".suggest-widget .monaco-list-row.focused").wait_for()
    editor.page.keyboard.press("Enter")
    assert editor.saved().startswith("transform t(input) = let a = input in\n")


def test_data_follows_a_table_that_is_renamed(editor):
    editor.open("follows.likeso", '@data "old.csv"\ntransform t(a) = a\n')
    lens(editor, "")
    editor.open("old.csv", "a\n1\n")
    editor.files.get_by_text("old.csv").click()
    editor.page.keyboard.press("F2")
    editor.files.locator("input").fill("new.csv")
    editor.page.keyboard.press("Enter")
    editor.dialog("wants to make refactoring changes", "OK")
    editor.page.locator(".tab.dirty", has_text="follows.likeso").click()
    assert editor.saved().startswith('@data "new.csv"\n')


def test_a_setting_turns_the_lens_off(editor):
    editor.open("quiet.likeso", ORDERS)
    lens(editor, "3 examples")
    with editor.settings({"likeso.codeLens": False}):
        editor.until(lambda: not editor.lenses().count())
    lens(editor, "3 examples")


def test_a_missing_or_wrong_server_is_explained_and_highlighting_needs_none(editor):
    (editor.project / ".venv" / "bin").unlink()
    editor.command("likeso: Restart Server")
    message = editor.page.locator(".notification-toast", has_text="likeso-lsp was not found")
    assert "pipx install" in message.inner_text()

    editor.open("plain.likeso", 'transform t(a) = match(a, /"#/, 7) + "if"  # note\n')
    kinds = "transform", "match", "7", '"if"', "# note"
    editor.until(lambda: len({editor.colour(0, text) for text in kinds}) == len(kinds))

    editor.open("named.likeso", '@data "a", sheet = "b"\ntransform t(input) -> one = input\n')
    editor.until(lambda: editor.colour(0, "sheet") != editor.colour(0, '"b"'))
    assert editor.colour(1, "one") == editor.colour(1, " t(") != editor.colour(1, "input")

    for program in "python", "likeso":
        editor.command("Notifications: Clear All Notifications")
        with editor.settings({"likeso.serverPath": str(SCRIPTS / program)}):
            toast = editor.page.locator(".notification-toast", has_text="likeso.serverPath names")
            toast.wait_for()
        editor.page.locator(".notification-toast", has_text="was not found").wait_for()
    editor.command("Notifications: Clear All Notifications")
    with editor.settings({"likeso.serverPath": str(SCRIPTS / "likeso-lsp")}):
        lens(editor, "example")
        assert not editor.page.locator(".notification-toast").count()
