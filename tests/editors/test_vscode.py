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
    lens(editor, "no real rows")
    piece = editor.text_at(0, '"123"')
    editor.until(lambda: editor.underlined("info") >= {"123", "?"})

    hover = editor.hover(piece, "similar-length").inner_text()
    assert "differ on the made-up input" in hover
    assert len(re.findall(r"->\s", hover)) >= 2

    offered = editor.actions(piece, "Use ")
    assert len(set(offered.all_text_contents())) >= 3
    editor.choose(offered.nth(1))
    lens(editor, "3 of 3 examples pass")
    assert editor.underlined("error") == set()
    assert saved_transform(editor).program("😀ORD_2024_123") == "123"


def test_more_alternatives_come_as_a_list(editor):
    editor.open("more.likeso", '@example "ORD_2024_123" -> "123"\ntransform t(reference) = ?\n')
    editor.click(editor.actions(editor.text_at(1, "?"), "More alternatives").first)
    editor.page.get_by_placeholder("More programs").wait_for()
    editor.page.keyboard.press("Enter")
    lens(editor, "1 of 1 example passes")
    assert saved_transform(editor).program("ORD_2024_123") == "123"


def test_answer(editor):
    editor.open(
        "days.likeso",
        '@example "03/03/2024" -> "2024-03-03"\n@input "04/05/2024"\ntransform day(placed) = ?\n',
    )
    editor.until(lambda: editor.underlined("warning"))
    editor.until(lambda: re.search(r'^@input "04/05/2024".?-> "2024-0', editor.lines()[1]))
    answers = editor.actions(editor.text_at(1, "04/05"), "Answer: ")
    editor.choose(answers.filter(has_text="2024-04-05"))
    lens(editor, "2 of 2 examples pass")
    editor.until(lambda: not editor.underlined("warning"))
    transform = saved_transform(editor)
    assert (("04/05/2024",), "2024-04-05") in transform.examples
    assert transform.program("04/05/2024") == "2024-04-05"


def test_a_transform_starts_from_a_column_and_previews_its_rows(editor):
    taken = editor.project / "people.likeso"
    taken.write_text("# mine\n")
    editor.open("people.csv", 'id;Full name\n1;"Lovelace; Ada"\n2;"Hopper; Grace"\n')
    editor.command("likeso: New Transform from Column")
    editor.pick("Full name")
    editor.page.get_by_text('What should "Lovelace; Ada" become?').wait_for()
    editor.page.locator(".quick-input-box input").fill("Ada")
    editor.page.keyboard.press("Enter")

    editor.until(lambda: editor.tab() == "people-2.likeso")
    assert taken.read_text() == "# mine\n"
    transform = saved_transform(editor)
    assert transform.parameters == ("Full name",)
    assert transform.examples == ((("Lovelace; Ada",), "Ada"),)

    lens(editor, "2 of 2 rows").click()
    editor.until(lambda: any(re.search('"Hopper; Grace" +"Grace"', s) for s in editor.lines()))


def test_a_setting_turns_the_lens_off(editor):
    editor.open("quiet.likeso", ORDERS)
    lens(editor, "3 examples")
    with editor.settings({"likeso.codeLens": False}):
        editor.until(lambda: not editor.lenses().count())
    lens(editor, "3 examples")


def test_a_missing_server_is_explained_and_highlighting_needs_none(editor):
    (editor.project / ".venv" / "bin").unlink()
    editor.command("likeso: Restart Server")
    message = editor.page.locator(".notification-toast", has_text="likeso-lsp was not found")
    assert "pipx install" in message.inner_text()

    editor.open("plain.likeso", 'transform t(a) = match(a, /"#/, 7) + "if"  # note\n')
    kinds = "transform", "match", "7", '"if"', "# note"
    editor.until(lambda: len({editor.colour(0, text) for text in kinds}) == len(kinds))

    with editor.settings({"likeso.serverPath": str(SCRIPTS / "likeso-lsp")}):
        lens(editor, "no real rows")
