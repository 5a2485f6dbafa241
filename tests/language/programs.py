"""Random programs and rows. Calls come from the operators' own types, so new ones are covered."""

from decimal import Decimal
from inspect import Parameter

from likeso.language import tree
from likeso.language.operators import CLASSES, OPERATORS
from likeso.language.types import Type, fits, parameter_type, result_type

TEXTS = [
    *("", " ", "_", ",", "a", "0", "-", "a b  c", "ORD_2024_123", "x,y,,z", "ßİǅ", "\x00\x1b[2J"),
    *('"', "'", '"""', "'''", "\\", "\\n", 'a\\"b', "`", "#", "/", "\n", "a\r\nb", "\n>>> 1", "\t"),
    *("e\u0301", "é", "👩‍👩‍👧 🇩🇪", "\u00a0", "\u2028", "\ufeff", "٣٤", "１２", "²", "{x}", "%s"),
    *("12", "-1,234.50", "(7)", "1e99", "1.234,5", ".5", "9" * 99, "camelCaseName", "a@b.co"),
    *("2024-02-29", "3 Feb 2024 5:07 pm", "9999-12-31", "0001-01-01", "25/03/99", "23:59"),
]
REGEXES = [
    r"\d+",
    "/",
    r"\/",
    r"\\",
    r"\\/",
    "",
    "\n",
    "\\\n",
    '["#`]',
    r"\s*",
    "(?r).",
    "^|$",
    "é",
]
NUMBERS = ["0.5", "-0.05", "100.0", "1000000001", "9" * 60, "0." + "0" * 60 + "1"]
INTEGERS = [
    "0",
    "0",
    "1",
    "1",
    "-1",
    "-1",
    "2",
    "-3",
    "7",
    "2.0",
    "-0",
    "-1000000000",
    "1000000000",
]
DATES = ["yyyy-MM-dd", "d MMM yyyy", "dd/MM/yy", "H:mm", "h:mm a", "yyyy", "yyyyDDD", "MMMM do"]
CONSTANTS = {
    ("date", "formats"): DATES,
    ("format_date", "format"): [*DATES, "EEEE 'week' w YYYY Q F", "''"],
    ("format_date", "language"): ["en", "de", "pt-BR"],
    ("in_zone", "zone"): ["UTC", "-03:30", "Asia/Tokyo"],
    ("in_zone", "source"): ["CET", "America/New_York"],
    ("start_of", "period"): ["week", "quarter"],
    ("end_of", "period"): ["week", "month", "year"],
    ("from_timestamp", "scale"): ["milliseconds", "spreadsheet"],
    ("timestamp", "scale"): ["nanoseconds", "spreadsheet"],
    ("duration", "clock"): ["h:mm"],
    ("duration_in", "unit"): ["days", "seconds"],
    ("format_duration", "format"): ["ISO", "[h:]m:ss.SS", "[d 'day(s)'], [h'h']"],
    ("format_duration", "rounding"): ["nearest", "up"],
    ("format_number", "format"): ["0", "#,##0.00", "0.*", "??0.??", "$0.#;(0.#)"],
    ("number", "point"): [".", ","],
    ("quantity", "unit"): ["", "$", "kg", "%"],
    ("quantity", "point"): [".", ","],
    ("convert", "source"): ["km", "in"],
    ("convert", "target"): ["mi", "cm"],
    ("format_scaled", "formats"): ["0", "0.0K"],
    ("format_compound", "formats"): ["0'", "0.#E+0;(0)"],
    ("numeral", "notation"): ["hex", "roman", "letters"],
    ("format_numeral", "notation"): ["binary", "words", "character"],
    ("pad_left", "fill"): ["0", "e\u0301"],
    ("pad_right", "fill"): [" ", "\\"],
}
NAMES = [
    *("x", "y", "digits", "number", "split", "len", "str", "op", "class", "None", "end", "if", "_"),
    *("Order Date", "Order_Date", "a`b", 'a"\\', "a\nb", "1st", "ﬁ", "fi", "__debug__", "é", "re"),
    *("regex", "Failure", "Pattern", "_operators", "isinstance", "Exception", "property", "dict"),
]
NARROW = [kind for kind in Type if kind not in (Type.NULL, Type.QUANTITY, Type.AMOUNT)]


def row(rng, parameters):
    return tuple(None if rng.random() < 0.1 else rng.choice(TEXTS) for _ in parameters)


def program(rng, depth=4, sloppy=0.0):
    """Parameters and a body. It is well typed, except that each part is wrong with `sloppy`."""
    parameters = tuple(rng.sample(NAMES, rng.randint(1, 3)))

    def make(wanted, scope, depth):
        if rng.random() < sloppy:
            wanted = rng.choice(NARROW)
        kind = rng.choice([each for each in NARROW if fits(each, wanted)])
        roll, below = rng.random(), depth - 1
        if roll < 0.02:
            return tree.Null()
        if depth > 0 and roll < 0.1:
            condition = make(Type.CONDITION, scope, below)
            return tree.If(condition, exact(kind, scope, below), exact(kind, scope, below))
        if depth > 0 and roll < 0.2 and kind is not Type.CONDITION:
            return tree.Fallback((exact(kind, scope, below), exact(kind, scope, below)))
        if depth > 0 and roll < 0.28:
            name, held = rng.choice(NAMES), rng.choice(NARROW)
            body = exact(kind, {**scope, name: held}, below)
            return tree.Let(name, exact(held, scope, below), body)
        return exact(kind, scope, depth)

    def call(operator, kind, scope, depth):
        arguments = []
        for each in operator.parameters:
            if each.default is not Parameter.empty and rng.random() < 0.6:
                break
            wanted = parameter_type(each)
            if wanted is Type.QUANTITY:
                wanted = kind
            if wanted is Type.AMOUNT:
                wanted = Type.DURATION if kind is Type.DATE else Type.NUMBER
            if constants := CONSTANTS.get((operator.name, each.name)):
                constant = tree.Text(rng.choice(constants))
                arguments.append(constant if rng.random() < 0.9 else tree.Name(text_name(scope)))
            else:
                arguments.append(make(wanted, scope, depth - 1))
        return tree.Call(operator.name, tuple(arguments))

    def text_name(scope):
        return rng.choice([name for name in scope if scope[name] is Type.TEXT] or ["unknown"])

    def exact(kind, scope, depth):
        names = [name for name in scope if scope[name] is kind]
        givers = [
            operator
            for operator in OPERATORS.values()
            if result_type(operator) is kind
            or (result_type(operator) is Type.QUANTITY and depth > 0 and fits(kind, Type.QUANTITY))
        ]
        roll = rng.random()
        if names and roll < (0.15 if depth > 0 else 0.7):
            return tree.Name(rng.choice(names))
        if givers and kind is not Type.INTEGER and depth > 0 and roll < 0.8:
            return call(rng.choice(givers), kind, scope, depth)
        match kind:
            case Type.TEXT if depth > 0:
                return tree.Concat(tuple(make(kind, scope, depth - 1) for _ in range(2)))
            case Type.TEXT:
                return tree.Text(rng.choice(TEXTS))
            case Type.PATTERN:
                classes = [tree.Name(name) for name in CLASSES if name not in scope]
                return rng.choice(classes + [tree.Regex(source) for source in REGEXES])
            case Type.INTEGER | Type.NUMBER:
                return tree.Number(
                    Decimal(rng.choice(NUMBERS if kind is Type.NUMBER else INTEGERS))
                )
            case Type.POSITION:
                return tree.End()
            case Type.TABLE:
                return tree.Table(tuple((k, *row(rng, "v")) for k in rng.sample(TEXTS, 9)))
            case Type.LIST if depth > 0:
                name = rng.choice(NAMES)
                body = make(Type.TEXT, {**scope, name: Type.TEXT}, depth - 1)
                return tree.Each(name, make(kind, scope, depth - 1), body)
            case Type.LIST:
                return tree.Items(
                    tuple(make(Type.TEXT, scope, 0) for _ in range(rng.randint(0, 3)))
                )
        return call(rng.choice(givers), kind, scope, 0)

    return parameters, make(Type.TEXT, dict.fromkeys(parameters, Type.TEXT), depth)
