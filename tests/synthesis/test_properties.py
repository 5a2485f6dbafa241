"""What must hold of every result, on generated tasks and on arbitrary text."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import likeso
from likeso.language import tree
from likeso.language.checker import check
from likeso.language.parser import parse_expression
from likeso.language.program import Program
from likeso.training.tasks import generate_task

quick = settings(
    derandomize=True, deadline=None, max_examples=120, suppress_health_check=list(HealthCheck)
)


def assert_sound(examples, inputs):
    result = likeso.learn(examples, inputs)
    for program in result.programs:
        assert [program(*row) for row, _ in examples] == [output for _, output in examples]
        assert parse_expression(str(program)) == program.body
        assert not check(program.body, program.parameters)
    unlabelled = set(inputs) - {row for row, _ in examples}
    if unlabelled:
        behaviours = [tuple(program(*row) for row in inputs) for program in result.programs]
        assert len(set(behaviours)) == len(behaviours)
    for ambiguity in result.ambiguities:
        assert [ambiguity.rival(*row) for row, _ in examples] == [out for _, out in examples]
        assert ambiguity.rival(*ambiguity.input) != result.best(*ambiguity.input)
        assert ambiguity.real == (ambiguity.input in inputs) == bool(inputs)
        assert ambiguity.span.end <= len(examples[ambiguity.example][1] or "")
    assert result.question is None or result.question in unlabelled
    assert (result.confidence is None) == (not inputs)
    assert (result.best is None) == (result.obstacle is not None)
    return result


@quick
@given(st.integers(0, 10**6), st.integers(1, 3), st.booleans())
def test_results_on_realistic_tasks_are_sound(seed, count, with_inputs):
    rows = generate_task(2 * 10**9 + seed).rows[:12]
    assert_sound(rows[:count], [row.inputs for row in rows[count:]] if with_inputs else [])


FRAGMENTS = [
    *"aB7 0_-.,:/\\\"'()[]$%\n\r\t\0é\u0301ßİǅ٣²½中\u00a0\u200d", "👨‍👩‍👧", "🇫🇷",
    "12", "2024", "Mar", "PM", "1,000", "3.50", "10:30", "04/05/2020", "Ada", "e5",
]  # fmt: skip
fragments = st.lists(st.sampled_from(FRAGMENTS), max_size=7)


@st.composite
def odd_examples(draw, columns):
    cells = [draw(st.none() | fragments | fragments) for _ in range(columns)]
    used = [piece for cell in cells for piece in cell or ()]
    output = draw(st.none() | fragments | st.lists(st.sampled_from(used or ["x"]), max_size=4))
    text = [None if each is None else "".join(each) for each in (*cells, output)]
    return tuple(text[:-1]), text[-1]


@quick
@given(
    st.integers(1, 2).flatmap(lambda n: st.lists(odd_examples(n), min_size=1, max_size=5)),
    st.integers(1, 3),
)
def test_results_on_arbitrary_text_are_sound(rows, count):
    assert_sound(rows[:count], [row for row, _ in rows[count:]])


WORDS = ["maple", "Quartz", "IVY", "dune", "Harbour", "fig", "Lynx", "orchid", "Tundra", "wren"]
ROWS = [
    (f"{WORDS[n]} {WORDS[(3 * n + 1) % 10]}-{17 * n**3 + 104}/{WORDS[(7 * n + 2) % 10]}_{n + 11}",)
    for n in range(10)
]
selections = st.sampled_from([
    'split(text, " ", 0)', 'split(text, "/", -1)', 'split(text, "-", 0)', "match(text, digits, 0)",
    "match(text, digits, -1)", "match(text, letters, 1)", "substring(text, 0, 3)", "text",
    'substring(text, after("-", 0), before("_", 0))', "substring(text, -2, end)",
    'substring(split(text, "/", 1), 0, 2)',
])  # fmt: skip
pieces = st.builds(str.format, st.sampled_from(["{}", "{}", "upper({})", "lower({})"]), selections)
glue = st.sampled_from([' + ", " + ', ' + " | " + ', ' + ":" + '])
programs = st.builds(str.join, glue, st.lists(pieces, min_size=1, max_size=3))


@settings(quick, max_examples=60)
@given(programs)
def test_examples_made_by_a_program_lead_to_one_that_does_not_memorise(source):
    hidden = Program(("text",), parse_expression(source))
    best = assert_sound([(row, hidden(*row)) for row in ROWS[:6]], ROWS[6:]).best
    assert not any(
        isinstance(n, tree.If | tree.Fallback | tree.Table) for n in tree.walk(best.body)
    )
    assert [best(*row) for row in ROWS] == [hidden(*row) for row in ROWS]


@pytest.mark.parametrize("inputs", [[], ["RET_24_7781", "X_9_10"]])
def test_more_never_repeats_a_program(inputs):
    result = likeso.learn([("ORD_2024_123", "123")], inputs)
    later = [program for _, program in zip(range(15), result.more(), strict=False)]
    assert later
    assert len({*later, *result.programs}) == len(later) + len(result.programs)
    assert all(program("ORD_2024_123") == "123" for program in later)
