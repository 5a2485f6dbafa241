"""Shows records as a Markdown table, a list of misses or a calibration plot."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from benchmarks.figures import Figures, Share, calibration_bins, guided_calls, summarise
from benchmarks.learners import PEER
from benchmarks.scoring import Call, Record

ByLearner: TypeAlias = Mapping[str, Sequence[Record]]


def table(suite: str, records: ByLearner, leaving_out: Sequence[str] = ()) -> str:
    """A column for each learner, and a row for each figure that any of them has."""
    columns = [_cells(summarise(own)) for own in records.values()]
    rows = [[suite, *records], ["---"] * (len(columns) + 1)]
    for label in columns[0]:
        if label not in leaving_out and any(column[label] for column in columns):
            rows.append([label, *(column[label] or "–" for column in columns)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def misses(records: Sequence[Record]) -> Iterator[str]:
    """For each task that misses any figure: which, the program and its first wrong row."""
    for record in records:
        missed: dict[Call, list[str]] = {}
        for label, call, failed in [
            ("not one-shot", record.first, not record.first.right),
            ("needless", record.first, record.first.right and record.first.question is not None),
            ("unsolved", record.corrected[-1], not record.solved),
            (f"ends {record.ending}", record.guided[-1], record.ending != "right"),
            ("unseen", record.guided[-1], record.unseen_error),
        ]:
            if failed:
                missed.setdefault(call, []).append(label)
        for call, labels in missed.items():
            yield f"{record.task}: {', '.join(labels)}; {_describe(call)}"


def plot_calibration(suites: Mapping[str, ByLearner], path: Path) -> None:
    """Confidence against the share that was right, over the calls of guided runs."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.5, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="grey", linestyle=":", label="perfect calibration")
    for suite, by_learner in suites.items():
        for learner, records in by_learner.items():
            if bins := calibration_bins(guided_calls(records)):
                said, right, calls = zip(*bins, strict=True)
                (line,) = axes.plot(said, right, linewidth=1, label=f"{learner} on {suite}")
                axes.scatter(said, right, s=calls, color=line.get_color(), alpha=0.5)
    axes.set(xlabel="confidence (a dot's area is its calls)", ylabel="share right on every row")
    axes.legend(loc="upper left", frameon=False)
    save_svg(figure, path)


def save_svg(figure: Any, path: Path) -> None:
    from matplotlib import rc_context

    # Text stays text, which keeps the file small; with a salt and no date it is reproducible.
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "likeso"}):
        figure.savefig(path, format="svg", metadata={"Date": None})


def _cells(figures: Figures) -> dict[str, str]:
    median, p95 = figures.seconds
    ratio = figures.ratio_to_peer
    return {
        "one-shot": _percent(figures.one_shot),
        "one-shot, `Substring` alone": _percent(figures.one_shot_substring),
        "solved": _percent(figures.solved),
        "guided right": _percent(figures.guided_right),
        "silent errors": _percent(figures.silent_errors),
        "unseen errors": _percent(figures.unseen_errors),
        "still asking at the limit": _percent(figures.still_asking),
        "ends with no program": _percent(figures.no_program),
        "needless questions": _percent(figures.needless_questions),
        "examples in a guided run that ends right": _number(figures.mean_examples, ".2f"),
        "rows in the review of such a run": _number(figures.mean_review, ".1f"),
        "calibration error, guided calls": _number(figures.calibration_error, ".3f"),
        "calibration error, first calls": _number(figures.first_calibration_error, ".3f"),
        "median, p95 of a call": f"{median * 1000:.1f} ms, {p95 * 1000:.1f} ms",
        f"ratio to {PEER} on the same calls": (
            f"{ratio.median:.2f}×, {ratio.p95:.2f}×" if ratio else ""
        ),
    }


def _percent(share: Share) -> str:
    return f"{share.hits / share.total:.1%} ({share.hits}/{share.total})" if share.total else ""


def _number(value: float | None, spec: str) -> str:
    return "" if value is None else format(value, spec)


def _describe(call: Call) -> str:
    text = f"examples {list(call.examples)}"
    if call.question is not None:
        text += f", asks row {call.question}"
    if call.confidence is not None:
        text += f", confidence {call.confidence:.2f}"
    text += f"\n    {call.program or call.crash or 'no program'}"
    if wrong := call.mistake:
        inputs, wanted, got = (
            json.dumps(value, ensure_ascii=False)
            for value in (wrong.inputs, wrong.wanted, wrong.got)
        )
        text += f"\n    row {wrong.row}: {inputs} -> {wanted}, got {got}"
    return text
