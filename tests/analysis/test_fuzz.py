"""Random edits of a sound file, with every assist tried on what is left."""

import random
from contextlib import suppress
from functools import cache
from pathlib import Path

from likeso.analysis.analysed_file import AnalysedFile
from likeso.analysis.assists import completion, highlighting, names, summary
from likeso.analysis.assists.edits import applied
from likeso.analysis.assists.hover import hover
from likeso.analysis.assists.markup import Markdown
from likeso.analysis.assists.menu import actions
from likeso.analysis.diagnostics.diagnostic import Severity
from likeso.analysis.jobs.run import run_job
from likeso.errors import LikesoError
from likeso.language.parser import parse
from likeso.language.tree import Span

EXAMPLES = Path(__file__).parents[2] / "examples"
# Its searches are quick.
SMALL = """\
# One is written, one is wrong and one is still to be learned.
@allow exact-match
@example "a_b" -> "B"  # the last
@input "c"
transform last(code) =
    let part = split(code, "_", 1) in  # why
    upper(part)

@data "gone.csv", separator = ";"
@example "x-y" -> "y"
transform wrong(`a b`) = `a b`

@example "a 1" -> "a", "1"
@input "b 2 c"
transform parts(x) -> word, n = ?
"""
SEED = "\n".join([SMALL, (EXAMPLES / "orders.likeso").read_text(encoding="utf-8")])
SCRAPS = [
    "", "", "\n", "\n\n", "\r\n", "\r", " ", "\n  ", "#", '"', "`", "(", ")", ",", "=", "?", "@",
    "-", "transform ", "@input ", "x", "😀", "\f", "\u2028", "\ufeff", "stray text\n\n",
    "f(x) = x\n",
]  # fmt: skip


def edits(sound, seed, count):
    dice, text = random.Random(seed), sound
    for step in range(count):
        text = sound if step % 12 == 0 else text
        breaks = [at + 1 for at, character in enumerate(text) if character == "\n"]
        at = dice.choice([dice.randint(0, len(text)), dice.choice([0, *breaks, len(text)])])
        at = max(at - dice.randint(0, 1), 0)
        text = text[:at] + dice.choice(SCRAPS) + text[at + dice.choice([0, 0, 1, 1, 9, 70]) :]
        yield text, at


def test_parsing_from_an_earlier_version_changes_nothing():
    document = parse("")
    for text, _ in edits(SEED, 0, 400):
        document, afresh = parse(text, document), parse(text)
        assert document == afresh
        assert [t.rows for t in document.transforms] == [t.rows for t in afresh.transforms]


def test_no_assist_fails_and_no_action_adds_an_error():
    analysis, run_once = AnalysedFile(SMALL, EXAMPLES), cache(run_job)
    for text, at in edits(SMALL, 1, 200):
        analysis.edit(text)
        document = analysis.finish(run_once).document
        assert all(0 <= d.span.start <= d.span.end <= len(text) for d in analysis.diagnostics())
        completion.completions(document, at, EXAMPLES)
        completion.signature_at(document, at)
        spans = [span for span, _ in highlighting.roles(document)]
        assert spans == sorted(spans)
        with suppress(LikesoError):
            after = parse(applied(text, names.rename(document, at, "new name")))
            assert len(after.problems) <= len(document.problems)
        if placed := analysis.at(at):
            hover(*placed, at, Markdown())
            summary.summary(placed[1])
            for action in actions(document, *placed, Span(at, at)):
                # An answer may well show that the written program is wrong.
                meant = action.title.startswith(("Answer", "Type"))
                assert errors(applied(text, action.edits)) <= errors(text) + meant, action.title


def errors(text):
    return sum(each.severity is Severity.ERROR for each in AnalysedFile(text, None).diagnostics())
