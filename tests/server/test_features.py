import pytest

ORDERS = """\
@example "ORD_2024_123" -> "123"
@example "ORD_2023_535" -> "535"
@example "ORD_2022_871" -> "871"
transform order_id(reference) = ?
"""
# Emoji before the places that matter, CRLF, and characters at which only Python ends a line.
AWKWARD = (
    '# a\f b\u2028 c\x85\r\n@example "👍🏽é_123" -> "😀123"\r\n@example "👍🏽é_535" -> "😀535"\r\n'
    'transform `😀`(`é😀`) = "😀" + split(`é😀`, "_", -1)\r\n'
)


def test_the_main_job(editor):
    [found] = [d for d in editor.write(ORDERS).diagnostics() if d["code"] == "similar-length"]
    assert (editor.under(found), found["severity"]) == ("123", 3)
    hover = editor.ask("hover", '123"')["contents"]["value"]
    assert "similar-length" in hover and hover.count("  -> ") >= 2
    uses = editor.actions("?", "Use ")
    assert len({str(each["edit"]) for each in uses}) >= 3
    assert all(each["severity"] > 1 for each in editor.apply(uses[1]["edit"]).diagnostics())
    left = editor.write('@example "ORD_2021_90412" -> "90412"\n' + ORDERS).codes()
    assert "similar-length" not in left and "exact-position" in left


@pytest.mark.parametrize(
    ("code", "examples", "settling"),
    [
        ("similar-length", {"A_123": "123", "BC_535": "535"}, {"D_90412": "90412"}),
        ("exact-position", {"AB Leeds": "Leeds", "CD Oxford": "Oxford"}, {"EFGH Ely": "Ely"}),
        ("exact-match", {"A-11-x": "11", "BB-11-yy": "11"}, {"C-42-z": "42"}),
        ("similar-token-type", {"A_12": "12", "BCD_3456": "3456"}, {"EF_7x9": "7x9"}),
        ("repeating-characters", {"12-12": "12", "345-345": "345"}, {"67-8901": "67"}),
    ],
)
def test_each_property_appears_until_it_is_settled(code, examples, settling, editor):
    def codes(pairs):
        lines = "".join(f'@example "{a}" -> "{b}"\n' for a, b in pairs.items())
        return editor.write(lines + "transform f(x) = ?").codes()

    assert code in codes(examples)
    assert code not in codes(examples | settling)


def test_places_are_right_in_both_encodings(either):
    [found] = [d for d in either.write(AWKWARD).diagnostics() if d["code"] == "similar-length"]
    assert either.under(found) == "123"
    assert either.under(either.ask("hover", "plit")) == "split"
    assert either.under({"range": either.ask("prepareRename", "é😀`,")}) == "`é😀`"
    signature = either.ask("signatureHelp", "-1")
    assert signature["activeParameter"] == signature["signatures"][0]["activeParameter"] == 2
    either.apply(either.ask("rename", "é😀`,", newName="x"))
    assert either.text == AWKWARD.replace("`é😀`", "x")
    either.apply(either.actions('123"', "Answer: ")[0]["edit"])
    assert either.text.count("\r\n") == either.text.count("\n") == 5
    assert all(each["severity"] > 1 for each in either.diagnostics())


def test_diagnostics_move_with_their_transform(either):
    line = '@example "😀 5%" -> "b"\ntransform f(x) = x'
    for above in "", "\n\n", "\ufeff", "# 😀\r  ":
        assert [either.under(each) for each in either.write(above + line).diagnostics()] == ['"b"']


def test_a_message_that_names_a_line_follows_it(either):
    source = '@example "a" -> "b"\n@example "a" -> "c"\ntransform f(x) = ?'
    for blank in 0, 2, 1:
        messages = [each["message"] for each in either.write("\n" * blank + source).diagnostics()]
        assert any(message.endswith(f"on line {blank + 1}.") for message in messages)


def test_semantic_tokens_cover_their_text(either):
    data, line, column, texts = either.write(AWKWARD).ask("semanticTokens/full")["data"], 0, 0, []
    for down, right, length in zip(data[::5], data[1::5], data[2::5], strict=True):
        line, column = line + down, right + column * (not down)
        start, end = ({"line": line, "character": column + n} for n in (0, length))
        texts.append(either.under({"range": {"start": start, "end": end}}))
    assert texts[-9:] == ["`😀`", "`é😀`", "=", '"😀"', "+", "split", "`é😀`", '"_"', "-1"]


def test_symbols_and_formatting(either):
    either.write(ORDERS.replace(" -> ", "->"))
    assert [each["name"] for each in either.ask("documentSymbol")] == ["order_id"]
    edits = either.ask("formatting", options={"tabSize": 4, "insertSpaces": True})
    assert either.apply({"changes": {either.uri: edits}}).text == ORDERS


def test_a_refused_rename_says_why(editor):
    params = editor.write("transform f(x, y) = x").params("y", newName="x")
    reply = editor.client.reply(editor.client.ask("textDocument/rename", params))
    assert "already means something else" in reply["error"]["message"]


def test_only_is_honoured(editor):
    def kinds(*only):
        found = editor.ask("codeAction", "transform", context={"diagnostics": [], "only": only})
        return {each["kind"] for each in found}

    editor.write(ORDERS)
    assert (kinds("quickfix"), kinds("refactor"), kinds("source")) == ({"quickfix"}, set(), set())
    quiet = "@allow similar-length, exact-position, similar-token-type, exact-match, ambiguous\n"
    editor.write(quiet + ORDERS.replace("?", 'split(reference, "_", -1)'))
    assert (kinds("quickfix"), kinds("refactor")) == (set(), {"refactor.rewrite"})


def test_more_alternatives_reach_the_user_and_outlast_the_worker(editor):
    first = [each["title"] for each in editor.write(ORDERS).actions("?", "Use ")]
    for worker in editor.workers():
        worker.kill()
    new = editor.run(editor.actions("?", "More alternatives")[0])
    uses = editor.actions("?", "Use ")
    assert new and [each["title"] for each in uses[: len(first)]] == first
    assert len({str(each["edit"]) for each in uses}) == len(first) + len(new)
    question = editor.told("window/showMessageRequest")
    editor.client.send(id=question["id"], result=question["params"]["actions"][0])
    applying = editor.told("workspace/applyEdit")
    editor.client.send(id=applying["id"], result={"applied": True})
    assert editor.apply(applying["params"]["edit"]).text.endswith(f"= {new[0]}\n")


def test_an_answer_to_type_is_selected(editor):
    [action] = editor.write('@input "😀"\ntransform f(x) = x + "1" + split(x, "_", 1)').actions(
        "😀", "Type "
    )
    waiting = editor.client.ask("workspace/executeCommand", action["command"])
    editor.apply(action["edit"])
    selection = editor.told("window/showDocument")["params"]["selection"]
    assert editor.text[: editor.offset(selection["start"])] == '@example "😀" -> "'
    assert "error" not in editor.client.reply(waiting)


def test_a_client_gets_only_what_it_says_it_can_take(fresh):
    editor = fresh(capabilities={"workspace": {"applyEdit": True}}).write(ORDERS)
    [use, *_] = editor.actions("?", "Use ")
    hover = editor.ask("hover", "order_id")["contents"]
    assert hover["kind"] == "plaintext" and "```" not in hover["value"]
    items = editor.ask("completion", "?")["items"]
    assert all(isinstance(each.get("documentation", ""), str) for each in items)
    editor.run({"command": use})
    assert "?" not in editor.apply(editor.told("workspace/applyEdit")["params"]["edit"]).text
    editor.run({"command": use})
    assert "has changed" in editor.told("window/showMessage")["params"]["message"]


def test_a_client_that_cannot_apply_edits_is_never_asked_to(either):
    either.run(either.write(ORDERS).actions("?", "More alternatives")[0])
    told = either.client.wait(lambda m: m.get("method", "").startswith("window/showMessage"))
    assert told["method"].endswith("Request") == (either.codec != "utf-8")


def test_localhost_is_this_machine(editor):
    editor.path.with_name("t.csv").write_text("x\nc\n")
    editor.uri = editor.document["textDocument"]["uri"] = editor.uri.replace("//", "//localhost", 1)
    assert editor.write('@data "t.csv"\ntransform f(x) = split(x, "_", 1)').codes() == {"no-value"}


def test_a_conflict_links_to_the_other_example(editor):
    [found] = editor.write(
        '@example "a" -> "b"\n@example "a" -> "c"\ntransform f(x) = ?'
    ).diagnostics()
    assert editor.under(found["relatedInformation"][0]["location"]) == '@example "a" -> "b"'


def test_a_rename_cannot_change_the_column(editor):
    editor.path.with_name("t.csv").write_text("Order Date,town\n1,2\n")
    editor.write('@data "t.csv"\ntransform f(`Order Date`) = ?')
    refused = editor.client.ask("textDocument/rename", editor.params("Order", newName="town"))
    assert "same column" in editor.client.reply(refused)["error"]["message"]
    assert "f(order_date)" in editor.apply(editor.ask("rename", "Order", newName="order_date")).text


def test_data_follows_a_renamed_table_in_open_and_saved_files(fresh):
    editor = fresh().write('@data "t.csv"\ntransform f(x) = x')
    editor.path.write_text("\n\n" + editor.text)
    (saved := editor.path.with_name("b.likeso")).write_text(editor.text)
    old, new = (editor.path.with_name(name).as_uri() for name in ("t.csv", "u.csv"))
    moves = {"files": [{"oldUri": old, "newUri": new}]}
    edit = editor.client.request("workspace/willRenameFiles", moves)
    assert edit["changes"][saved.as_uri()] == edit["changes"][editor.uri]
    assert editor.apply(edit).text.startswith('@data "u.csv"\n')


def test_a_bracket_or_a_quote_opens_no_list_in_a_program(editor):
    def opened(at, character):
        context = {"triggerKind": 2, "triggerCharacter": character}
        return [each["label"] for each in editor.ask("completion", at, context=context)["items"]]

    editor.path.with_name("t.csv").write_text("x\n1\n")
    editor.write('@data "t"\ntransform f(x) = upper()')
    assert (opened('t"', '"'), opened(")", "(")) == (["t.csv"], [])


def test_hints_and_settings(editor):
    def configure(value):
        settings = {"likeso": {"inlayHints": value, "codeLens": value}}
        editor.client.send(method="workspace/didChangeConfiguration", params={"settings": settings})

    def hints():
        whole = {"start": editor.position(0), "end": {"line": 99, "character": 0}}
        return [each["label"] for each in editor.ask("inlayHint", range=whole)]

    editor.write('@input "ORD_2020_444"\n' + ORDERS).diagnostics()
    assert hints() == ['-> "444"']
    configure(False)
    assert hints() == editor.ask("codeLens") == []
    configure("yes")
    assert "likeso.inlayHints" in editor.told("window/showMessage")["params"]["message"]
    assert hints() and editor.ask("codeLens")


def test_columns_are_completed(editor):
    editor.path.with_name("t.csv").write_text("id,Order Date\n1,2\n")
    found = editor.write('@data "t.csv"\ntransform f(Or) = ?').ask("completion", ")")["items"]
    assert [each["label"] for each in found] == ["id", "`Order Date`"]
    assert editor.under(found[1]["textEdit"]) == "Or"


def test_a_change_to_a_table_is_picked_up(either):
    table = either.path.with_name("t.csv")
    assert either.write('@data "t.csv"\ntransform f(x) = split(x, "_", 1)').codes() == {
        "missing-data"
    }
    table.write_text("x\nc\n")
    either.client.published(either.uri, "no-value")
    table.write_text("x\na_b\n")
    changes = [{"uri": table.as_uri(), "type": 2}]
    either.client.send(method="workspace/didChangeWatchedFiles", params={"changes": changes})
    assert either.codes() == set()


def test_tables_are_watched_and_lenses_refreshed_when_one_changes(fresh):
    editor = fresh().write('@data "t.csv"\ntransform f(x) = x')
    [watched] = editor.told("client/registerCapability")["params"]["registrations"]
    assert "csv" in watched["registerOptions"]["watchers"][0]["globPattern"]
    assert editor.codes() == {"missing-data"}
    editor.path.with_name("t.csv").write_text("x\nc\n")
    editor.told("workspace/codeLens/refresh")
    assert "1 of 1 row" in editor.ask("codeLens")[0]["command"]["title"]


def test_closing_a_file_clears_its_diagnostics(editor):
    assert editor.write(ORDERS).codes()
    editor.client.unread.clear()
    editor.client.send(method="textDocument/didClose", params=editor.document)
    assert editor.client.published(editor.uri)["params"]["diagnostics"] == []


def test_the_rest_of_a_large_table_is_checked_behind_the_first_report(editor):
    rows = "".join(f"{n} {'mg' if n == 20_001 else 'kg'}\n" for n in range(30_000))
    editor.path.with_name("t.csv").write_text("x\n" + rows)
    for name in "fgh":
        editor.write(f'@data "t.csv"\ntransform {name}(x) = match(x, "kg", 0) + "{name}"')
    [found] = editor.client.published(editor.uri, "no-value")["params"]["diagnostics"]
    assert "`20001 mg` (row 20003 " in found["message"]
    assert "29,999 of 30,000 rows have a value" in editor.ask("codeLens")[0]["command"]["title"]
