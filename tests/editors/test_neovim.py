"""Real Neovim, its built-in client and its default keys."""

import re
import shutil
import sys

import pytest
from tests.editors import neovim, tools

from likeso.language.parser import parse, parse_expression
from likeso.language.program import Program

ORDERS = """\
@example "ORD_2024_123" -> "123"
@example "ORD_2023_535" -> "535"
@example "ORD_2022_871" -> "871"
transform order_id(reference) = ?
"""
WRITTEN = ORDERS.replace("?", 'split(reference, "_", -1)')
# The example cannot show whether the day or the month comes first.
DATES = """\
@example "03/03/2024" -> "2024-03-03"
@input "04/05/2024"
transform day(placed) = ?
"""


@pytest.fixture(scope="module")
def editor(need, tmp_path_factory):
    need(tools.nvim)
    with neovim.running(tmp_path_factory.mktemp("neovim")) as running:
        yield running


def transform(editor):
    [only] = parse(editor.text).transforms
    return only


def settled(editor, examples):
    """The lens counts the examples and names the rows only once that text has been studied."""
    state = rf"\b{examples} examples?( pass(es)?)? · (not tried on a table|\d+ of \d+ rows?)"
    editor.until(lambda: re.search(state, editor.screen()))


def passing(editor):
    """Choosing a program may have added the example that settles its doubt."""
    examples = len(transform(editor).examples)
    editor.until(lambda: re.search(f"{examples} of {examples} examples? pass", editor.screen()))
    settled(editor, examples)


def test_the_main_job(editor):
    editor.open(ORDERS)
    assert editor.underlined(editor.visit("similar-length")) in ("123", "535", "871")

    hover = editor.floating("K")
    hover = hover[hover.index("similar-length") :]
    witness = re.search(r'input `"(.*)"`', hover)[1]
    (best, output), (rival, other) = re.findall(r'(?m)^(.*\S)  -> (?:"(.*)"|null)  # ', hover)[:2]
    assert output != other
    for source, shown in (best, output), (rival, other):
        program = Program(("reference",), parse_expression(source))
        assert [program(*inputs) for inputs, _ in transform(editor).examples] == [
            wanted for _, wanted in transform(editor).examples
        ]
        assert (program(witness) or "") == shown

    programs = set()
    for index in range(2):
        editor.open(ORDERS)
        editor.visit("similar-length")
        editor.apply(editor.actions("Use ", least=2)[index])
        passing(editor)
        assert editor.at_least("ERROR") == []
        programs.add(str(transform(editor).program))
    assert len(programs) == 2


@pytest.mark.parametrize("text", [ORDERS, WRITTEN], ids=["hole", "written"])
def test_a_longer_example_settles_only_the_length(editor, text):
    editor.open(text)
    editor.visit("similar-length")
    before = editor.codes()
    assert {"exact-position", "similar-token-type"} <= before
    editor.nvim.current.buffer.append('@example "ORD_2021_90412" -> "90412"', 3)
    settled(editor, 4)
    assert editor.codes() == before - {"similar-length"}


@pytest.mark.parametrize(
    ("code", "examples", "settling"),
    [
        (
            "exact-position",
            {"Mr Lovelace": "Lovelace", "Dr King": "King", "Ms Hopper": "Hopper"},
            {"Professor Noether": "Noether"},
        ),
        (
            "exact-match",
            {"a-11-x": "11", "bcd-11-yz": "11", "ef-11-wvu": "11"},
            {"gh-274-t": "274"},
        ),
        (
            "similar-token-type",
            {"a-11-x": "11", "bcd-274-yz": "274", "ef-9-wvu": "9"},
            {"gh-k7q-t": "k7q"},
        ),
        (
            "repeating-characters",
            {"ab/ab.txt": "ab", "core/core.py": "core", "x1z/x1z.c": "x1z"},
            {"tools/main.go": "tools"},
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_property_appears_only_where_it_holds(editor, code, examples, settling):
    for shown, holds in (examples, True), (examples | settling, False):
        lines = (f'@example "{given}" -> "{wanted}"\n' for given, wanted in shown.items())
        editor.open("".join(lines) + "transform part(text) = ?\n")
        settled(editor, len(shown))
        assert (code in editor.codes()) == holds
        assert all(editor.underlined(each) in shown.values() for each in editor.diagnostics(code))


@pytest.mark.parametrize("answer", ["2024-05-04", "2024-04-05"])
def test_an_answer_adds_the_example_and_leaves_the_program(editor, answer):
    editor.open("# Kept.\n" + DATES)
    editor.go("04/05")
    [title] = [each for each in editor.actions("Answer: ", least=2) if answer in each]
    editor.apply(title)
    settled(editor, 2)
    assert editor.text.startswith("# Kept.\n")
    assert (("04/05/2024",), answer) in transform(editor).examples
    assert transform(editor).is_hole
    assert editor.at_least("WARN") == []


def test_an_answer_can_be_typed(editor):
    editor.open(DATES)
    editor.go("04/05")
    editor.apply(editor.actions("Type the answer")[0])
    line = '@example "04/05/2024" -> "'
    editor.until(lambda: tuple(editor.nvim.current.window.cursor) == (2, len(line)))
    editor.keys('ci"2024-04-05<Esc>')
    assert f'{line}2024-04-05"\n' in editor.text


def test_more_alternatives_are_new_and_one_can_be_picked(editor):
    editor.open('@example "ORD_2024_123" -> "123"\ntransform order_id(reference) = ?\n')
    editor.go("?")
    seen = set(editor.actions("Use "))
    for _ in range(2):
        editor.choose(*editor.actions("More alternatives"))
        more = editor.until(editor.menu)
        assert seen.isdisjoint(more)
        seen.update(more)
    editor.apply(more[0])
    passing(editor)


def test_a_failing_program_is_repaired(editor):
    editor.open(ORDERS.replace("?", 'split(reference, "_", 1)  # kept'))
    editor.visit("example-mismatch")
    editor.apply(editor.actions("Use ")[0])
    passing(editor)
    assert editor.at_least("ERROR") == []
    assert editor.text.endswith("# kept\n")


def test_a_doubt_can_be_allowed(editor):
    editor.open(WRITTEN)
    editor.visit("similar-length")
    editor.apply(*editor.actions("Allow similar-length"))
    editor.until(lambda: editor.codes() and "similar-length" not in editor.codes())
    assert "@allow similar-length\n" in editor.text


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_positions_are_right_after_emoji(editor, newline):
    text = ORDERS.replace("ORD", "👩‍👩‍👧é😀").replace("order_id", "`🧾`")
    editor.open(text.replace("\n", newline))
    assert editor.underlined(editor.visit("similar-length")) in ("123", "535", "871")
    assert "similar-length" in editor.floating("K")
    editor.apply(editor.actions("Use ")[0])
    passing(editor)
    *examples, header = text.replace("?", str(transform(editor).program)).splitlines()
    assert (editor.text.splitlines()[:3], editor.text.splitlines()[-1]) == (examples, header)


def test_a_syntax_error_leaves_the_other_transforms_working(editor):
    editor.open('transform broken(a) = split(a, "😀", 0\n\n' + ORDERS)
    assert editor.visit("syntax-error")["lnum"] == 0
    editor.visit("similar-length")


def test_inlay_hints_follow_the_program(editor):
    editor.open('@input "😀_x"\ntransform t(a) = upper(a)\n')
    editor.until(lambda: re.search(r'_x" -> "😀_X"', editor.screen()))
    editor.command('%substitute/upper(a)/split(a, "_", 1)/')
    editor.until(lambda: re.search(r'_x" -> "x"', editor.screen()))


def test_the_lens_follows_the_table(editor):
    table = editor.folder / "orders.csv"
    table.write_text("reference\nORD_2020_456\n")
    editor.open("")
    editor.nvim.current.buffer[:] = ['@data "orders.csv"', *WRITTEN.splitlines()]
    editor.until(lambda: "1 of 1 row" in editor.screen())
    table.write_text("reference\nORD_2020_456\nORD_2020_789\n")
    editor.until(lambda: "2 of 2 rows" in editor.screen())


def test_hover_explains_operators_and_examples(editor):
    editor.open(WRITTEN)
    editor.go("split")
    assert "field between matches" in editor.floating("K")
    editor.go("ORD_2023")
    assert "ORD_2023_[535]" in editor.floating("K")


@pytest.mark.parametrize(
    ("start", "completed"),
    [
        ("transform t(reference) = squ", "squeeze"),
        ("transform t(reference) = upper(refe", "reference"),
        ("transform t(reference) = match(reference, dig", "digits"),
        ('@data "columns.csv"\ntransform t(cus', "customer"),
    ],
)
def test_completion(editor, start, completed):
    (editor.folder / "columns.csv").write_text("id,customer\n1,Ada\n")
    editor.open(start + "\n")
    editor.nvim.input("GA<C-x><C-o>")
    try:
        editor.until(lambda: completed in editor.text)
    finally:
        editor.nvim.input("<Esc>")


def test_signature_help(editor):
    editor.open(WRITTEN)
    editor.go("-1)")
    assert "split(text: text" in editor.floating("<Cmd>lua vim.lsp.buf.signature_help()<CR>")


def test_rename(editor):
    editor.open('transform t(a) = "😀a" + a\n')
    editor.go("a)")
    editor.lua("vim.lsp.buf.rename('Order Date')")
    editor.until(lambda: editor.text == 'transform t(`Order Date`) = "😀a" + `Order Date`\n')


def test_formatting(editor):
    editor.open('transform  t( a )="😀"+a  # kept\n')
    editor.lua("vim.lsp.buf.format({ async = true })")
    editor.until(lambda: editor.text == 'transform t(a) = "😀" + a  # kept\n')


def test_symbols(editor):
    editor.open(WRITTEN + "\n" + DATES)
    editor.keys("gO")
    listed = editor.until(lambda: editor.nvim.funcs.getloclist(0))
    assert [re.search(r"\] (\w+)", each["text"])[1] for each in listed] == ["order_id", "day"]
    editor.command("lclose")


def test_semantic_tokens_tell_a_class_from_a_parameter(editor):
    editor.open('transform t(letters) = "😀" + match(letters, digits, 0)\n')
    for text, kind in ("letters,", "parameter"), ("digits", "type"), ("match", "function"):
        editor.go(text)
        editor.screen()
        [token] = editor.until(lambda: editor.lua("vim.lsp.semantic_tokens.get_at_pos()"))
        assert token["type"] == kind
        assert token["start_col"] == editor.nvim.current.window.cursor[1]


def test_progress_is_shown(editor):
    """Real work may end too soon to be reported, so the report is handed to the client."""
    editor.open(WRITTEN)
    settled(editor, 3)
    for value, shown in (
        ({"kind": "report", "message": "7 left"}, "7 left"),
        ({"kind": "end"}, "done"),
    ):
        editor.nvim.exec_lua(
            """local client = vim.lsp.get_clients({ bufnr = 0 })[1]
            client.handlers['$/progress'](nil, (...), { client_id = client.id })""",
            {"token": "t", "value": value},
        )
        assert f"likeso: {shown}" in editor.screen()


def test_comments(editor):
    editor.edit("transform t(a) = a\n")
    editor.keys("gcc")
    assert editor.text == "# transform t(a) = a\n"


def test_help_opens_and_its_tags_are_current(editor, tmp_path):
    editor.command("help likeso-server")
    assert "*likeso-server*" in editor.nvim.current.line
    editor.command("helpclose")
    shutil.copy(neovim.PLUGIN / "doc" / "likeso.txt", tmp_path)
    editor.command(f"helptags {tmp_path}")
    assert (tmp_path / "tags").read_text() == (neovim.PLUGIN / "doc" / "tags").read_text()


def health(editor):
    editor.command("checkhealth likeso")
    return editor.until(lambda: re.search("OK|ERROR", editor.text) and editor.text)


def test_health(editor):
    report = health(editor)
    assert "The server answers" in report
    assert "ERROR" not in report


def configured(need, folder, config):
    need(tools.nvim)
    return neovim.running(folder, f"lua vim.lsp.config('likeso', {config})")


def test_a_missing_server_is_explained(need, tmp_path):
    with configured(need, tmp_path, "{ cmd = { 'not-installed' } }") as editor:
        editor.edit(ORDERS)
        [note] = editor.until(editor.notes)
        assert "not-installed was not found" in note
        assert "pipx install" in note
        assert "not-installed was not found" in health(editor)


def test_health_notices_a_broken_installation(need, tmp_path):
    command = f"{{ cmd = {{ [[{sys.executable}]], '-c', 'raise SystemExit(1)' }} }}"
    with configured(need, tmp_path, command) as editor:
        assert "does not start" in health(editor)


def test_settings_reach_the_server(need, tmp_path):
    with configured(need, tmp_path, "{ settings = { likeso = { inlayHints = false } } }") as editor:
        editor.open(DATES)
        settled(editor, 1)
        assert editor.lua("vim.lsp.inlay_hint.get({ bufnr = 0 })") == []
