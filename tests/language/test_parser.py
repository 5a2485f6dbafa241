import pytest

from likeso.errors import LikesoError
from likeso.language import limits
from likeso.language.parser import parse, parse_expression
from likeso.language.tokens import tokenize

FILE = """\
# Orders.
@data "orders.csv"
@example "ORD_1", null -> "1"  # first
@input "RET_2", "x"
@allow similar-length, ambiguous
transform order_id(reference, `Order Date`) =
    # the tail
    split(reference, "_", -1)

transform other(x) = ?
"""


def summary(text):
    document = parse(text)
    assert not document.problems
    return [(t.name, t.parameters, t.body, t.examples, t.inputs) for t in document.transforms]


def only_problem(text):
    [problem] = parse(text).problems
    return problem.code, text[problem.span.start : problem.span.end], problem.message


def test_everything_has_its_span():
    block, other = parse(FILE).blocks
    transform = block.transform

    def text(*spans):
        return [FILE[slice(*block.at(span))] for span in spans]

    [labelled], [unlabelled] = transform.labelled, transform.unlabelled
    assert labelled.example == (("ORD_1", None), "1")
    assert text(*labelled.input_spans, labelled.output_span) == ['"ORD_1"', "null", '"1"']
    assert text(unlabelled.span) == ['@input "RET_2", "x"']
    assert text(transform.name_span, *transform.parameter_spans) == [
        "order_id",
        "reference",
        "`Order Date`",
    ]
    assert text(transform.header_span) == ["transform order_id(reference, `Order Date`)"]
    assert text(transform.body_span, transform.body.span) == ['split(reference, "_", -1)'] * 2
    assert [word.value for word in transform.data] == ["orders.csv"]
    assert [word.value for word in transform.allowed] == ["similar-length", "ambiguous"]
    assert other.transform.is_hole and other.transform.program is None
    assert parse(FILE).block_at(FILE.index("tail")) == block
    assert parse(FILE).block_at(0) is None


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + FILE,
        FILE.replace("\n", "\r\n"),
        FILE.replace("\n", "\r"),
        FILE.replace("    ", "\t").replace(" -> ", "\t->\t"),
        FILE.replace(", ", ",\u00a0").replace("transform ", "\u00a0transform\u00a0"),
        FILE.rstrip(),
        FILE.replace("\n", "  \n\n").replace("@", "  @"),
    ],
)
def test_files_as_people_save_them(saved):
    assert summary(saved) == summary(FILE)


def test_an_edit_leaves_other_transforms_the_same_objects():
    before = parse(FILE)
    after = parse("# more\n" + FILE.replace("?", "x"), before)
    assert after.transforms[0] is before.transforms[0]
    assert after.blocks[0].offset == before.blocks[0].offset + 7
    assert after.transforms[1] != before.transforms[1]


@pytest.mark.parametrize(
    ("line", "place", "words"),
    [
        ('@example "a" "b"', '@example "a" "b"', "this example has no `->`"),
        ('@example "a"', '@example "a"', "this example has no `->`"),
        ('@example "a" => "b"', "=>", "write `->`"),
        ('@example "a" → "b"', "→", "write `->`"),
        ("@example “a” -> “b”", "“a”", "curly quotes"),
        ('@example "a” -> “b”', '"a” -> “b”', "curly"),
        ("@example 'a' -> 'b'", "'a'", "double quotes"),
        ('@example "a" -> "b', '"b', "no closing"),
        ('@example "a -> "b"', '"', "no closing"),
        ('@example "a" -> 12', "12", "double quotes"),
        ('@example "a" -> None', "None", "`null`"),
        ('@example "a" ->', "->", "no output"),
        ('@example "a" -> "b" "c"', '"c"', "between these outputs"),
        ('@example "a" -> "b" -> "c"', "->", "one `->`"),
        ('@data "a.xlsx" sheet "May"', "sheet", 'sheet = "May"'),
        ('@example "a" "b" -> "c"', '"b"', "comma"),
        ('@example "say "hi"" -> "c"', "hi", '`\\"`'),
        ('@example "C:\\data" -> "c"', "\\d", "backslash"),
        ('@example "\\ud800" -> "c"', '"\\ud800"', "surrogate"),
        ('@exmaple "a" -> "b"', "@exmaple", "did you mean `@example`?"),
        ('example "a" -> "b"', "example", "`@example`"),
        ('@input "a" -> "b"', "->", "`@example`"),
        ("@data orders.csv", "orders", "double quotes"),
        ('@allow "ambiguous"', '"ambiguous"', "without quotes"),
        ('@input "a" @input "b"', "@input", "line of its own"),
        ("// note", "// note", "`#`"),
    ],
)
def test_a_broken_annotation_stops_only_its_transform(line, place, words):
    text = f"transform f(x) = x\n\n{line}\ntransform g(x) = x\ntransform h(x) = x\n"
    code, found, message = only_problem(text)
    assert (code, found) == ("syntax-error", place) and words in message
    assert [t.name for t in parse(text).transforms if t.program] == ["f", "h"]


@pytest.mark.parametrize(
    ("line", "place", "words"),
    [
        ("transform g(x) =", "=", "nothing follows"),
        ("transform g(x)", ")", "`= ?`"),
        ("transform g = ?", "=", "transform name(column)"),
        ("transform g() = ?", ")", "parameter"),
        ("transform g(Order Date) = ?", "Date", "backticks"),
        ("transform g(end) = ?", "end", "keyword"),
        ("transform my-name(x) = ?", "my-name", "backticks"),
        ("transfrom g(x) = ?", "transfrom", "did you mean `transform`?"),
        ("transfrom g(`Order Date`) = ?", "transfrom", "did you mean `transform`?"),
        ("Transform `g h`(x) -> a, b =\n    x, x", "Transform", "did you mean `transform`?"),
        ("tranform g(x)\n    = x", "tranform", "did you mean `transform`?"),
        ("transfrom g = ?", "transfrom", "did you mean `transform`?"),
        ("def g(x) = x", "def", "transform name(column)"),
        ("g(`a b`) -> a, b = ?", "g", "transform name(column)"),
        ("transform g(x) -> = ?", "=", "-> a, b"),
        ("transform g(x) -> a b = ?", "b", "between outputs"),
        ("transform g(x) -> end = ?", "end", "keyword"),
        ("transform g(x) -> `` = ?", "``", "needs a name"),
        ("g(x) = ?", "g", "transform name(column)"),
        ("transform g(x) = upper(x", "(", "no `)`"),
        ("transform g(x) = upper(x))", ")", "complete"),
        ("transform g(x) = x +", "+", "value is missing"),
        ('transform g(x) = x "a"', '"a"', "`+` is missing"),
        ("transform g(x) = if is_blank(x) then x", "then", "no `else`"),
        ("transform g(x) = x + if is_blank(x) then x else x", "if", "brackets"),
        ("transform g(x) = let a = x", "let", "no `in`"),
        ("transform g(x) = match(x, /a, 0)", "/a, 0)", "no closing `/`"),
        ("transform g(x) = match(x, /(/, 0)", "/(/", "not valid"),
        ('transform g(x) = lookup(x, {"a": x})', "x", "table"),
        ("transform g(x) = upper(?)", "?", "whole body"),
    ],
)
def test_a_broken_transform_keeps_its_own_examples(line, place, words):
    text = f'transform f(x) = x\n@example "a" -> "b"\n{line}\ntransform h(x) = x\n'
    code, found, message = only_problem(text)
    assert (code, found) == ("syntax-error", place) and words in message
    working = [(t.name, t.examples) for t in parse(text).transforms if t.program]
    assert working == [("f", ()), ("h", ())]


def test_stray_text_between_transforms_breaks_neither():
    text = "transform f(x) = x\n\nsome words\n\ntransform g(x) = x\n"
    assert only_problem(text)[1] == "some"
    assert all(transform.program for transform in parse(text).transforms)


def test_an_annotation_needs_a_transform_below():
    assert "no transform below" in only_problem('transform f(x) = x\n@input "a"\n')[2]


@pytest.mark.parametrize(
    ("body", "code", "place", "words"),
    [
        ("uper(text)", "unknown-name", "uper", "did you mean `upper`?"),
        ("Text", "unknown-name", "Text", "did you mean `text`?"),
        ("match(text, digit, 0)", "unknown-name", "digit", "did you mean `digits`?"),
        ("(let a = text in a) + a", "unknown-name", "a", "no parameter"),
        ('split(text, "_")', "type-error", 'split(text, "_")', "n: integer"),
        ("date(text)", "type-error", "date(text)", "formats"),
        ('split(text, "_", 0.5)', "type-error", "0.5", "an integer"),
        ("number(text)", "type-error", "number(text)", "format_number"),
        ("text + 1", "type-error", "1", "double quotes"),
        ('substring(text, "a", end)', "type-error", '"a"', "before("),
        ("if text then text else null", "type-error", "text", "condition"),
        ("text or 1", "type-error", "1", "the other is text"),
        ('format_number(add(1, days(1)), "0")', "type-error", "days(1)", "a number"),
        ('format_date(add(date(text, "y"), 1), "y")', "type-error", "1", "days("),
        ('format_date(date(text, "y"), "y at")', "type-error", '"y at"', "single quotes"),
        ('format_date(date(text, "F"), "y")', "type-error", '"F"', "not read"),
        ('format_date(date(text, "y"), "y", "zz")', "type-error", '"zz"', "language"),
        ('format_number(1, "x")', "type-error", '"x"', "number format"),
        ('pad_left(text, 3, "ab")', "type-error", '"ab"', "one character"),
        ('lookup(text, {"a": "", "a": ""})', "duplicate-name", '{"a": "", "a": ""}', "`a`"),
        ("remove(text, /(a{9999}){9999}/)", "too-large", "/(a{9999}){9999}/", "repeats"),
        ("remove(text, /a|(?R)/)", "too-large", "/a|(?R)/", "call itself"),
        ("remove(text, /(?x)a{9 999 999}/)", "too-large", "/(?x)a{9 999 999}/", "repeats"),
    ],
)
def test_the_checker_names_the_fault(body, code, place, words):
    found = only_problem(f"transform f(text) = {body}")
    assert found[:2] == (code, place) and words in found[2]


def test_or_does_not_join_conditions():
    text = 'transform f(x) = if is(x, "a") or is(x, "b") then x else null'
    assert "else if" in only_problem(text)[2]


def test_regexes_with_many_small_counts_are_allowed():
    assert summary("transform f(x) = remove(x, /" + r"\d{4} {2}(?:-\w){1,9}" * 30 + "/)")


def test_inputs_match_parameters_and_names_are_distinct():
    assert only_problem('@input "a", "b"\ntransform f(x) = x')[:2] == ("type-error", '"a", "b"')
    assert only_problem("transform f(x, x) = x")[0] == "duplicate-name"
    first, second = parse("transform f(x) = x\ntransform f(x) = x").blocks
    assert not first.problems and second.problems[0].code == "duplicate-name"


def test_a_variable_hides_a_parameter_which_hides_a_class():
    [one, two] = parse(
        'transform f(x, digits) = remove(x, digits)\ntransform g(x) = let x = "v" in x'
    ).transforms
    assert one.program("a1b", "b") == "a1" and two.program("p") == "v"


def nested(depth):
    return "transform f(x) = " + "upper(" * (depth - 1) + "x" + ")" * (depth - 1)


def test_nesting_up_to_the_limit_runs():
    assert parse(nested(limits.DEEPEST_NESTING)).transforms[0].program("a") == "A"


@pytest.mark.parametrize(
    "text",
    [
        nested(limits.DEEPEST_NESTING + 1),
        nested(5000),
        "transform f(x) = " + "(" * 50_000,
        "transform f(x) = " + "join([" * 4 + "x" + ' for a in [x]], "")' * 4,
        f'transform f(x) = format_number({"9" * 5000}, "0")',
        f"transform f(x) = remove(x, /{'(' * 2000}{')' * 2000}/)",
        f"transform f(x) = remove(x, /{'(' * 30}a{'[(])+' * 30}/)",
        "a\n\n" * (limits.MOST_BLOCKS + 1),
        "-" * 200_000,
        "#" * (limits.LARGEST_FILE + 1),
    ],
    ids=range(10),
)
def test_past_a_limit_is_refused(text):
    assert only_problem(text)[0] == "too-large"


def test_tokens_of_broken_text():
    kinds = [token.kind for token in tokenize('@ex "a # b\nif f(/#/, -1 # c')]
    assert kinds == [
        *("annotation", "error", "keyword", "name", "punctuation"),
        *("regex", "punctuation", "number", "comment"),
    ]


@pytest.mark.parametrize("source", ["", "a +", "@input"])
def test_a_broken_expression_raises(source):
    with pytest.raises(LikesoError):
        parse_expression(source)
