import pytest

import likeso
from likeso.analysis.assists.edits import applied, formatting
from likeso.analysis.assists.menu import actions
from likeso.analysis.assists.menu.programs import names
from likeso.analysis.jobs import run
from likeso.language.formatter import format_source
from likeso.language.parser import parse, parse_expression
from likeso.language.program import Program
from likeso.language.tree import Span
from likeso.result import Obstacle, Result

ORDERS = """\
@example "ORD_2024_123" -> "123"
@example "ORD_2023_535" -> "535"  # the second
transform order_id(reference) = |?  # at the end
"""
DAYS = '@data "t.csv"\n@example "03/03/2024" -> "2024-03-|03"\ntransform iso(day) = ?'
BY_HAND = DAYS.replace("?", 'format_date(date(trim(day), "d/M/y"), "yyyy-MM-dd")')
TABLE = "day\n07/07/2024\n04/11/2024\n04/11/2024\n"


def examples(text):
    return dict(parse(text).transforms[0].examples)


def test_the_first_program_fills_the_hole_and_nothing_else(offered, codes):
    before, after = ORDERS.split("|?")
    found = list(offered(ORDERS, "Use ").values())
    assert len(set(found)) == 3 and found[0].startswith(before)
    for text in found:
        assert text.endswith(after)
        assert not {"unfilled-hole", "example-mismatch", "syntax-error"} & set(codes(text))


def test_choosing_a_program_settles_the_doubt_that_it_answers(offered, analyse):
    for text in DAYS, DAYS.replace("|", "").replace("?", "|?"):
        found = list(offered(text, "Use ", t=TABLE).values())[:2]
        assert {examples(each)["04/11/2024",] for each in found} == {"2024-11-04", "2024-04-11"}
        for each in found:
            assert "04/11/2024" not in " ".join(d.message for d in analyse(each).diagnostics())


def test_an_answer_leaves_a_written_program_alone(offered):
    found = offered(BY_HAND, "Answer: ", t=TABLE)
    assert len(found) >= 2
    for title, text in found.items():
        assert text.splitlines()[-1] == BY_HAND.splitlines()[-1]
        assert title == f"Answer: `04/11/2024` gives `{examples(text)['04/11/2024',]}`"


def test_replacing_a_written_program_says_how_many_rows_change(offered):
    old = parse(BY_HAND.replace("|", "")).transforms[0].program
    found = offered(BY_HAND, "Use ", t=TABLE)
    assert found
    for title, text in found.items():
        new = parse(text).transforms[0].program
        changed = sum(new(day) != old(day) for day in TABLE.split()[1:])
        assert title.endswith(f"(replaces the program, and changes {changed} of 3 rows)")


def test_a_repair_keeps_the_comments_inside_the_program(offered, codes):
    broken = ORDERS.replace("|?", "\n    |upper(  # why\n reference)").replace("\n", "\r\n")
    repaired = next(iter(offered(broken, "Use ").values()))
    assert "example-mismatch" not in codes(repaired)
    assert "# why\r\ntransform" in repaired and repaired.count("#") == 3
    assert repaired.count("\n") == repaired.count("\r\n")


def test_an_answer_turns_its_input_into_the_example(offered):
    text = '@example "03/03/2024" -> "2024-03-03"\n@input "04/11/2024"  # mine\ntransform f(x) = |?'
    found = offered(text, "Answer: ")
    for day in "2024-11-04", "2024-04-11":
        answered = found[f"Answer: `04/11/2024` gives `{day}`"]
        assert f'\n@example "04/11/2024" -> "{day}"  # mine\n' in answered


def test_no_value_can_be_the_answer(offered, codes):
    text = '@data "|t.csv"\n@example "a_b" -> "b"\ntransform f(x) = split(x, "_", 1)'
    answered = offered(text, "Answer: ", t="x\nc_d\nnone\n")["Answer: `none` gives no value"]
    assert answered.endswith('@example "none" -> null\ntransform f(x) = split(x, "_", 1)')
    assert "no-value" not in codes(answered)


@pytest.mark.parametrize("text", [ORDERS, DAYS, BY_HAND])
def test_every_menu_is_short(text, analyse):
    analysis = analyse(text.replace("|", ""), t=TABLE)
    [(block, analysed)] = analysis.placed()
    for at in range(0, len(block.transform.source), 2):
        titles = [each.title for each in actions(analysis.document, block, analysed, Span(at, at))]
        assert len(titles) == len(set(titles)) <= 9 and "hole" not in " ".join(titles)
        assert sum(each.startswith("Type the answer") for each in titles) == 1


def test_the_programs_own_answer_comes_first(offered, analyse):
    title, text = next(iter(offered(BY_HAND, t=TABLE).items()))
    assert title.startswith("Answer: ") and examples(text)["04/11/2024",] == "2024-11-04"


def test_allow_adds_a_line_or_joins_one(offered, codes):
    text = '@input "|c"\ntransform f(x) = split(x, "_", 1)'
    [allowed] = offered(text, "Allow no-value").values()
    assert "@allow no-value\ntransform" in allowed and codes(allowed) == []
    [joined] = offered("@allow exact-position  # fixed\n" + text, "Allow ").values()
    assert joined.startswith("@allow exact-position, no-value  # fixed\n")


def test_an_error_cannot_be_allowed_and_a_broken_transform_gets_no_program(offered):
    assert not offered('@example "a" -> "|b"\ntransform f(x) = x', "Allow ")
    assert not offered(ORDERS.replace(" -> ", " ", 1))


def test_the_menu_stays_short_however_many_rows_fail(offered):
    inputs = "".join(f'@input "x{n}"\n' for n in range(300))
    assert 0 < len(offered(f'{inputs}transform |f(x) = split(x, "_", 1)')) < 5


@pytest.mark.parametrize(("kind", "corrected"), [("typo", 1), ("nowhere", 0), ("unknown", 0)])
def test_only_a_slip_is_corrected(kind, corrected, offered, analyse, monkeypatch):
    obstacle = Obstacle(kind, (1,), Span(2, 3), "535")
    result = Result((), None, None, (), complete=False, obstacle=obstacle)
    monkeypatch.setattr(likeso, "learn", lambda *_, **__: result)
    text = ORDERS.replace("order_id(reference", f"order_id({kind}")
    slipped = text.replace('-> "535', '-> "536')
    [found] = analyse(slipped.replace("|", "")).diagnostics()
    assert (found.code, slipped[slice(*found.span)]) == ("no-program", "6")
    assert list(offered(slipped).values()) == [text.replace("|", "")] * corrected


def test_a_slip_under_a_written_program_can_be_corrected(offered):
    lines = "".join(f'@example "ORD_{n}" -> "{n}"\n' for n in (12345, 53577, 87102, 90412))
    text = lines + 'transform f(x) = split(x, "_", 1)'
    assert list(offered(text.replace('> "90412', '> "|90421'), "Correct").values()) == [text]


def test_either_of_two_conflicting_examples_can_be_removed(offered):
    lines = '@example "a" -> "b"  # old\r\n', '@example "a" -> "c"\r\n', "transform f(x) = ?"
    found = offered("".join(lines).replace('"c"', '"|c"'))
    assert list(found.values()) == [lines[0] + lines[2], lines[1] + lines[2]]


def test_a_wrong_column_is_mended_with_its_uses(offered):
    text = '@data "t.csv"\ntransform f(id, |oder_dat) = id + upper(oder_dat)'
    found = offered(text, t="id,town,Order Date\n1,2,3\n")
    assert list(found) == ["Read the column `Order Date`", "Read the column `town`"]
    assert next(iter(found.values())).endswith("f(id, `Order Date`) = id + upper(`Order Date`)")


def test_a_missing_table_is_found_again_or_removed(offered, codes, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/orders.csv").write_text("x\n1\n")
    text = '@data "|orders.csv"\ntransform f(x) = x'
    found = offered(text, orders_2024="x\n1\n", other="y\n1\n")
    assert sorted(list(found)[:2]) == [
        "Read `data/orders.csv` instead",
        "Read `orders_2024.csv` instead",
    ]
    assert len(found) == 4 and all(codes(each) == [] for each in found.values())


def test_backslashes_can_be_kept(offered, codes):
    mended = next(iter(offered('@input "|C:\\temp\\new.txt"\ntransform f(x) = x').values()))
    assert parse(mended).transforms[0].inputs == (("C:\\temp\\new.txt",),) and not codes(mended)


def test_a_stray_annotation_can_go_either_way(offered, codes):
    up, down, _ = offered('transform f(x) = x\n@in|put "a"\n\ntransform g(x) = x\n').values()
    assert [len(each.inputs) for each in parse(up).transforms] == [1, 0] and not codes(up)
    assert [len(each.inputs) for each in parse(down).transforms] == [0, 1] and not codes(down)


def test_more_alternatives_never_repeat_and_replay_alike(analyse):
    [analysed] = analyse(ORDERS.replace("|", "")).transforms
    found, first = run.alternatives(analysed.job, 0, 9), analysed.outputs[0].alternatives
    assert found[: len(first)] == first
    assert len({each.program for each in found}) == len(found) > len(first)
    run._under_way.clear()
    assert run.alternatives(analysed.job, 0, 9) == found


def test_formatting_touches_only_what_changes():
    text = '# top\n\n@example "a"->"a"\ntransform f(x) = x\n'
    [edit] = formatting(text)
    assert text[slice(*edit.span)] == '@example "a"->"a"\n'
    assert applied(text, [edit]) == format_source(text) and not parse(text).problems
    assert formatting(format_source(text)) == []


def test_names_tell_programs_apart():
    long = f'"{"a" * 200}" + '
    sources = (
        'split(x, "_", -1)',
        'split(x, "-", -1)',
        '" " + x',
        '"  " + x',
        f"{long}x",
        f"{long}trim(x)",
    )
    found = names([Program(("x",), parse_expression(source)) for source in sources])
    assert len({" ".join(each.split()) for each in found}) == len(sources)
