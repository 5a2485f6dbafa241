import builtins
import doctest
import subprocess
import sys
from collections import defaultdict
from random import Random
from types import ModuleType

import pytest
from tests.language.programs import NAMES, program, row
from typer.testing import CliRunner

from likeso.cli.app import app
from likeso.errors import LikesoError
from likeso.export import export
from likeso.export.python.library import definitions, needed
from likeso.language.checker import check
from likeso.language.limits import DEEPEST_NESTING
from likeso.language.operators import OPERATORS
from likeso.language.parser import parse
from likeso.language.printer import show, show_name, show_value
from likeso.language.program import Program

ORDERS = '@example "ORD_1" -> "1"\ntransform order_id(reference) = split(reference, "_", -1)\n'


def imported(text):
    module = ModuleType("exported")
    exec(export(parse(text), 'a"""\\.likeso'), vars(module))
    return module


def written(name, runnable, rows):
    lines = [
        f"@example {', '.join(map(show_value, each))} -> {show_value(runnable.output(each))}"
        for each in rows
    ]
    parameters = ", ".join(map(show_name, runnable.parameters))
    return "\n".join([*lines, f"transform {show_name(name)}({parameters}) = {runnable}\n"])


@pytest.mark.parametrize("seed", range(40))
def test_an_exported_module_does_what_running_does(seed):
    rng = Random(seed)
    drawn = [program(rng, rng.randint(1, 5)) for _ in range(rng.choice([2, 30]))]
    sound = [Program(names, body) for names, body in drawn if not check(body, names)]
    sound.append(Program(("x",), parse(ORDERS.replace("reference", "x")).transforms[0].body))
    text = "".join(
        written(name, each, [row(rng, each.parameters) for _ in range(2)])
        for name, each in zip(rng.sample(NAMES, len(sound)), sound, strict=True)
    )
    module = imported(text)
    for name, runnable in zip(module.__all__, sound, strict=True):
        for inputs in (row(rng, runnable.parameters) for _ in range(12)):
            assert getattr(module, name)(*inputs) == runnable(*inputs), show(runnable.body)
    assert doctest.testmod(module, verbose=False) == (0, 2 * len(sound))


def test_several_outputs_fail_apart_and_share_no_variable():
    module = imported(
        '@example "a" -> "aa", null, "a"\n'
        'transform f(x) -> x, op, `a b` = let x = x + x in x, split(x, " ", 1), x'
    )
    assert module.f("a b") == ("a ba b", "b", "a b")
    assert doctest.testmod(module, verbose=False) == (0, 1)


def test_names_stay_where_python_allows_them():
    names = ["`a b`", "a_b", "class", "split", "len"]
    module = imported("".join(f'transform {name}(op) = split(op, "_", 0)\n' for name in names))
    assert module.__all__ == ["a_b_", "a_b", "class_", "split", "len"]
    assert module.len("a_b") == module.split("a_b") == "a"


@pytest.mark.parametrize("form", ["upper({})", "(let a = {} in a)", "({} or x)"])
def test_the_deepest_program_exports(form):
    body = "upper(x)"
    for _ in range(DEEPEST_NESTING - 2):
        body = form.format(body)
    assert imported(f"transform f(x) = {body}").f("a") == "A"


def test_it_holds_only_the_operators_that_it_needs():
    source = export(parse(ORDERS), "orders.likeso")
    held = {name for name, each in OPERATORS.items() if f"def {each.function.__name__}(" in source}
    assert held == {"split"} and "babel" not in source


def test_no_operator_brings_along_its_sql_or_its_learning():
    wanted = needed(each.function.__name__ for each in OPERATORS.values())
    names = {each.name for each in wanted}
    unknown = {name for each in wanted for name in each.uses} - names - set(dir(builtins))
    assert unknown == set() and [name for name in names if name.endswith("_sql")] == []


def test_the_header_names_what_it_needs():
    needs = 'transform f(x) = format_date(date(decode(x, "mojibake"), "y"), "y")'
    assert "It needs the packages babel, ftfy and regex." in imported(needs).__doc__
    assert "It needs the package regex." in imported(ORDERS).__doc__


def test_the_operators_modules_can_share_one_namespace():
    meanings = defaultdict(set)
    for each in definitions():
        meanings[each.name].add((each.source, each.imported_from))
    assert [name for name in meanings if len(meanings[name]) > 1] == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (ORDERS + "transform f(x) = ?", "no program yet"),
        (ORDERS.replace("-1", "0"), 'gives "ORD"'),
        (ORDERS.replace("-1", "5"), "only 2 fields"),
        (ORDERS + "@input", "must follow"),
        ("# nothing\n", "no transform"),
    ],
)
def test_it_refuses_what_cannot_be_trusted(text, words):
    with pytest.raises(LikesoError, match=words):
        export(parse(text), "a.likeso")


def test_the_command_writes_a_module_that_needs_no_likeso(tmp_path):
    source, module = tmp_path / "orders.likeso", tmp_path / "orders.py"
    source.write_text(ORDERS)
    runner = CliRunner()
    assert runner.invoke(app, ["export", str(source), "-o", str(module)]).exit_code == 0
    assert runner.invoke(app, ["export", str(source)]).stdout == module.read_text("utf-8")
    script = (
        "import sys; sys.modules['likeso'] = None; import orders; print(orders.order_id('a_7'))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.stdout.strip() == b"7"
    assert runner.invoke(app, ["export", str(source), "-o", str(source)]).exit_code == 1
    assert source.read_text() == ORDERS
