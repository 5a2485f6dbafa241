"""`likeso check`"""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from likeso.errors import LikesoError

if TYPE_CHECKING:
    from likeso.cli.diagnostics import Located


def check(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", exists=True, dir_okay=False, help=".likeso files."),
    ],
    format_: Annotated[
        Literal["text", "json", "github"],
        typer.Option("--format", help="github names @data rows by number, and shows no values."),
    ] = "text",
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 on warnings too.")] = False,
) -> None:
    """Show the editor's diagnostics, for a terminal or CI.

    Exits 1 on errors, and 2 on a wrong call.

    \b
    Examples:
      likeso check orders.likeso
      likeso check --strict --format github *.likeso
    """
    from likeso.analysis.diagnostics.diagnostic import Severity
    from likeso.cli.diagnostics import as_github, as_json, as_text, echo
    from likeso.language.messages import counted

    found = [each for path in dict.fromkeys(files) for each in _check(path)]
    counts = Counter(each.diagnostic.severity for each in found)
    errors, warnings, notes = (counts[severity] for severity in Severity)
    if format_ == "json":
        echo(as_json(found))
    else:
        for each in found:
            echo(as_text(each) if format_ == "text" else as_github(each))
    if format_ == "text":
        tally = (
            f"{counted(errors, 'error')}, {counted(warnings, 'warning')}, {counted(notes, 'note')}"
        )
        echo(f"{tally}. `likeso explain CODE` says more." if found else "Nothing to report.")
    raise typer.Exit(1 if errors or (strict and warnings) else 0)


def _check(path: Path) -> "list[Located]":
    from likeso.analysis.analysed_file import AnalysedFile
    from likeso.analysis.diagnostics.diagnostic import Diagnostic
    from likeso.analysis.jobs.run import run_job
    from likeso.analysis.wording import sentence
    from likeso.cli.diagnostics import Located
    from likeso.language.lines import Lines
    from likeso.language.loading import UnreadableSource, read_source
    from likeso.language.tree import Span

    try:
        text = read_source(path)
    except UnreadableSource as error:
        problem = Diagnostic(error.code, sentence(error.cause), Span(*[len(error.before)] * 2))
        return [Located(str(path), Lines(error.before), problem)]
    except LikesoError as error:
        raise typer.BadParameter(str(error)) from None
    lines, analysis = Lines(text), AnalysedFile(text, path.parent).finish(run_job)
    return [Located(str(path), lines, each) for each in analysis.diagnostics()]
