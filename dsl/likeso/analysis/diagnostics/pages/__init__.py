"""Each code's page, which serves hover, `likeso explain` and docs/diagnostics.md."""

from functools import cache
from pathlib import Path

from likeso.analysis.diagnostics.diagnostic import AMBIGUITIES, CODES, ERRORS, WARNINGS
from likeso.errors import LikesoError
from likeso.language.messages import did_you_mean, quoted


@cache
def sections(code: str) -> dict[str, str]:
    """The Markdown under What, Why, Example and Fix."""
    if code not in CODES:
        hint = did_you_mean(code, CODES) or "; `likeso explain` lists them"
        raise LikesoError(f"no diagnostic is named {quoted(code)}{hint}")
    text = Path(__file__).with_name(f"{code}.md").read_text(encoding="utf-8")
    parts = (part.partition("\n") for part in text.split("### ")[1:])
    return {heading: body.strip() for heading, _, body in parts}


def severity(code: str) -> str:
    if code in AMBIGUITIES:
        return "warning on a real row, information on a made-up one"
    return "error" if code in ERRORS else "warning" if code in WARNINGS else "information"


def page(code: str) -> str:
    parts = (f"### {heading}\n\n{body}" for heading, body in sections(code).items())
    return "\n\n".join([f"## {code}", f"Severity: {severity(code)}.", *parts])
